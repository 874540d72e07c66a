"""The other ways to share one trick's cards among its players.

The search keeps only so many accounts, and cards that came together can be shared in more ways than that.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vision.tracker.accounts import Step
from vision.tracker.clues import UNKNOWN
from vision.tracker.costs import FOLLOW, LEAD, TAKEN_BACK
from vision.tracker.moves import Moves
from vision.tracker.order import Turns
from vision.tracker.outline import Outline, Slot, Trick

WIDTH = 40  # ways that are followed through one trick


class Reseating(NamedTuple):
    number: int  # of the trick
    cost: float  # beyond that of the outline's own
    seats: dict[int, int]  # for the place of each card that moves
    cards: dict[Slot, int]


class _Way(NamedTuple):
    cost: float
    turns: Turns
    seats: tuple[int, ...]


def _taken(moves: Moves, trick: Trick, way: _Way, step: Step, before: Step | None) -> Iterator[_Way]:
    clue, turns, costs = moves.clues[step.place], way.turns, moves.costs
    earlier = moves.clues[before.place] if before else clue
    row = turns.row(clue, clue.time - earlier.time, clue.unseen > earlier.unseen)
    cost = way.cost + (costs.of("next", turns.state(clue.time), FOLLOW) if turns.reached else 0.0)
    for turn in turns.missing:
        if clue.pin.seat in (None, seat := trick.turns[turn]):
            spent = turns.cost(costs, row, turn) + moves.opening(clue, not turn and trick.number == 1)
            yield _Way(cost + spent - math.log(step.odds[seat]), turns.after(turn, clue.time), (*way.seats, seat))


def _ways(moves: Moves, trick: Trick, before: Step | None, within: float) -> Iterator[tuple[float, tuple[int, ...]]]:
    """The seats of the trick's cards in each other way, with how much more it costs."""
    own = _Way(0.0, Turns(tuple(range(len(trick.turns))), 0), ())
    ways = [own]
    for step in trick.steps:
        grown = [new for way in ways for new in _taken(moves, trick, way, step, before)]
        own = next((way for way in grown if way.seats == (*own.seats, step.seat)), own)
        others = sorted(way for way in grown if way is not own and way.cost < own.cost + within)
        ways, before = [own, *others[:WIDTH]], step
    ends = [
        cost
        + (moves.costs.of("next", turns.state(math.inf), LEAD) + turns.holes(moves.costs) if turns.missing else 0.0)
        for cost, turns, _ in ways
    ]
    return ((end - ends[0], way.seats) for end, way in zip(ends[1:], ways[1:], strict=True))


def reseatings(moves: Moves, outline: Outline, tricks: Sequence[Trick], within: float) -> Iterator[Reseating]:
    """Tricks in which a card was changed or entered by hand are left to the search."""
    typed, before = {number for number, _ in moves.said.added}, None
    for trick in tricks:
        plain = trick.number not in typed and all(step.role != TAKEN_BACK for step in trick.steps)
        for cost, seats in _ways(moves, trick, before, within) if plain else ():
            moved = [(step, seat) for step, seat in zip(trick.steps, seats, strict=True) if seat != step.seat]
            cards = {(trick.number, step.seat): UNKNOWN for step, _ in moved}
            cards |= {(trick.number, seat): outline.cards[trick.number, step.seat] for step, seat in moved}
            if (cost := cost + outline.misleading(cards)) < within:
                yield Reseating(trick.number, cost, {step.place: seat for step, seat in moved}, cards)
        before = trick.steps[-1] if trick.steps else before
