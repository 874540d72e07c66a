"""The other ways to share one trick's cards among its players.

The beam keeps only so many hypotheses, and cards that came together can be shared in more ways than that.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from vision.tracker.decide.explanation import Explanation, Trick
from vision.tracker.decide.names import Cards
from vision.tracker.model import rows
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.readings import UNKNOWN
from vision.tracker.model.roles import FOLLOW, LEAD
from vision.tracker.model.takers import likeliest_cards, taker_chances
from vision.tracker.model.turns import Turns

WIDTH = 40  # ways that are followed through one trick


class Reseating(NamedTuple):
    margin: float  # beyond the cost of the explanation's own way, as the search would have had it
    cost: float  # the same, with the names that the cards now have
    steps: dict[int, Step]  # of the trick, by their places
    cards: Cards


class _Way(NamedTuple):
    cost: float
    turns: Turns
    seats: tuple[int, ...]  # of the cards so far, as they came


def _with_card(explanation: Explanation, trick: Trick, way: _Way, step: Step, before: Step) -> Iterator[_Way]:
    model, slow_hands, turns = explanation.model, explanation.deal.layout.slow_hands, way.turns
    card, earlier = explanation.observation(step), explanation.observation(before)
    row = turns.row(card, card.time - earlier.time, card.gaps > earlier.gaps, slow_hands)
    cost = way.cost
    if turns.reached:
        cost += model.costs.of(rows.Next(turns.state(card.time)), FOLLOW)
    for turn in turns.missing:
        seat = trick.seats[turn]
        if card.given.seat in (None, seat):
            total = cost + turns.cost(model.costs, row, turn)
            if slow_hands and turn < turns.reached:
                total += model.cost_of_late_seat(step.fits, seat, way.seats[-1])
            else:
                total -= math.log(step.fits[seat])
            if (trick.number, turn) == (1, 0):
                total += model.cost_of_opening(card)
            yield _Way(total, turns.after(turn, card.time), (*way.seats, seat))


def _final_cost(model: DealModel, way: _Way) -> float:
    if not way.turns.missing:
        return way.cost
    moving_on = model.costs.of(rows.Next(way.turns.state(math.inf)), LEAD)
    return way.cost + moving_on + way.turns.cost_of_hidden(model.costs)


def _other_ways(
    explanation: Explanation, trick: Trick, before: Step, within: float
) -> list[tuple[float, tuple[int, ...]]]:
    """The seats of the trick's cards in each other way, with how much more it costs."""
    model = explanation.model
    own = _Way(0.0, Turns(tuple(range(len(trick.seats))), 0), ())
    others: list[_Way] = []
    for step in trick.steps:
        grown = [new for way in (own, *others) for new in _with_card(explanation, trick, way, step, before)]
        own = next((way for way in grown if way.seats == (*own.seats, step.seat)), own)
        others = [way for way in grown if way is not own and way.cost < own.cost + within]
        others = sorted(others, key=lambda way: way.cost)[:WIDTH]
        before = step
    return [(_final_cost(model, way) - _final_cost(model, own), way.seats) for way in others]


def _way_of(explanation: Explanation, trick: Trick, steps: Sequence[Step]) -> _Way:
    way, before = _Way(0.0, Turns(tuple(range(len(trick.seats))), 0), ()), steps[0]
    for step in steps:
        ways = _with_card(explanation, trick, way, step, before)
        way = next((each for each in ways if each.seats[-1] == step.seat), way._replace(cost=math.inf))
        before = step
    return way


def cost_of_seating(explanation: Explanation, trick: Trick, steps: Sequence[Step]) -> float:
    """Return the cost of the order and the seats of these steps, as the plays of a trick."""
    return _way_of(explanation, trick, steps).cost


def surprise(explanation: Explanation, trick: Trick) -> float:
    """Return how much more a finished trick costs than if its cards had all come in turn from their likeliest seats."""
    steps = trick.standing
    way = _way_of(explanation, trick, steps)
    return _final_cost(explanation.model, way) + sum(math.log(max(step.fits)) for step in steps)


def _cost_of_next_lead(explanation: Explanation, trick: Trick, steps: Sequence[Step]) -> float:
    """What the search charges for who led next, if the trick has these plays."""
    model, after = (
        explanation.model,
        next((each for each in explanation.tricks if each.number == trick.number + 1), None),
    )
    if after is None or not after.steps or after.seats[0] not in trick.seats:
        return 0.0
    chances = taker_chances(likeliest_cards(steps, trick.seats, model.observations), explanation.terms)
    after_a_gap = explanation.observation(after.steps[0]).gaps > explanation.observation(steps[-1]).gaps
    return model.cost_of_leading(chances, trick.seats.index(after.seats[0]), after_a_gap)


def reseatings(explanation: Explanation, tricks: Sequence[Trick], within: float) -> Iterator[Reseating]:
    """Tricks in which a card was changed or entered by hand are left to the search."""
    entered = {number for number, _ in explanation.model.constraints.added}
    before = None
    for trick in (trick for trick in tricks if trick.steps):
        if trick.number not in entered and len(trick.standing) == len(trick.steps):
            for cost, seats in _other_ways(explanation, trick, before or trick.steps[0], within):
                moved = [(step, seat) for step, seat in zip(trick.steps, seats, strict=True) if seat != step.seat]
                cards = {(trick.number, step.seat): UNKNOWN for step, _ in moved}
                cards |= {(trick.number, seat): explanation.card((trick.number, step.seat)) for step, seat in moved}
                with_names = cost + explanation.names.cost_of_leads(cards)
                if with_names < within:
                    steps = [replace(step, seat=seat) for step, seat in zip(trick.steps, seats, strict=True)]
                    cost += _cost_of_next_lead(explanation, trick, steps) - _cost_of_next_lead(
                        explanation, trick, trick.steps
                    )
                    yield Reseating(cost, with_names, {step.place: step for step in steps}, cards)
        before = trick.steps[-1]
