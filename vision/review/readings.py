"""The ways to read each photograph: for each turn that it may have, its tricks and the cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median

from scorekeeper.errors import InputError
from vision.review.layouts import Pictured, Slots, around, ring_offset, rows_turned, upright_excess
from vision.review.shots import Shot
from vision.review.turns import PictureTurn, Weighed, usual_shape, weigh_turns

STILL_TURNED = 1.0  # the cost of a turn that the next photograph has too
ILL_FITTING = 10.0  # the cost of cards that lie nowhere near their seats
MOST_MISFIT = 3.0  # cards are often laid carelessly
UPSIDE_DOWN = 5.0  # the cost of rows being upside down in most photographs
OTHER_OVERLAP = 6.0  # the cost of a row's cards overlapping the other way from those of the rest
BETWEEN_SEATS = 0.7  # of the way to the midpoint between two seats, from which neither is plainly at the bottom


@dataclass(frozen=True, eq=False)
class TurnedShot:
    """One photograph's tricks, if it is turned so."""

    tricks: tuple[Pictured, ...]
    turn: PictureTurn
    cost: float
    cost_if_still: float  # if the next photograph is turned so too


@dataclass(frozen=True)
class Readings:
    """The readings of each photograph, the cheapest first, if the usual one is the right way up or if it is not."""

    each: list[list[TurnedShot]]
    cost: float = 0.0
    between_seats: bool = False


def by_photograph(tricks: Sequence[Pictured]) -> list[tuple[Pictured, ...]]:
    return [tuple(group) for _, group in groupby(tricks, key=lambda trick: trick.shot)]


def _reading(tricks: tuple[Pictured, ...], turn: PictureTurn, weighed: Weighed, misfit: float = 0.0) -> TurnedShot:
    evidence = weighed.evidence + misfit
    return TurnedShot(tricks, turn, weighed.rarity + evidence, min(weighed.rarity, STILL_TURNED) + evidence)


def _cheapest(readings: Sequence[TurnedShot]) -> list[TurnedShot]:
    """Of those that seat the cards alike only the cheapest, with costs that start from nothing."""
    ranked = sorted(readings, key=lambda reading: reading.cost)
    least = ranked[0].cost
    kept: dict[object, TurnedShot] = {}
    for reading in ranked:
        rebased = replace(reading, cost=reading.cost - least, cost_if_still=max(reading.cost_if_still - least, 0))
        kept.setdefault(tuple(trick.ways for trick in reading.tricks), rebased)
    return list(kept.values())


def _seated(ways: Sequence[Slots], shift: int, playing: Sequence[int]) -> tuple[Slots, ...]:
    """The ways by those who play, where the first player's card is so many places round. No other seat has a card."""
    shifted = [way[shift:] + way[:shift] for way in ways]
    possible = [way for way in shifted if all(seat in playing for seat, seen in enumerate(way) if seen)]
    return tuple(tuple(way[seat] for seat in playing) for way in possible)


def of_rings(tricks: Sequence[Pictured], seats: int, bottom: int, playing: Sequence[int]) -> list[Readings]:
    """`bottom` is the seat at the bottom of the usual photograph, and `playing` are those that play, in turn."""
    shots = [trick.shot for trick in tricks]
    weights, usual = weigh_turns(shots, seats), usual_shape(shots)
    offset = ring_offset([trick for trick in tricks if trick.shot in usual], seats)
    each, clashing = [], []
    for trick in tricks:
        fits = [around(trick.sightings, seats, offset + quarters * math.pi / 2) for quarters in range(4)]
        least = min(misfit for _, misfit in fits)
        readings = []
        for turn, weighed in weights[trick.shot].items():
            ways, misfit = fits[turn.quarters]
            seated = replace(trick, ways=_seated(ways, (turn.seats - bottom) % seats, playing))
            readings.append(_reading((seated,), turn, weighed, min(ILL_FITTING * (misfit - least), MOST_MISFIT)))
        possible = [reading for reading in readings if reading.tricks[0].ways]
        if min(readings, key=lambda reading: reading.cost) not in possible:
            clashing.append(trick.shot)
        if not possible or len(clashing) > len(tricks) / 2:
            raise InputError(f"{trick.shot.path.name} shows a card at the seat of the player who sits out")
        each.append(_cheapest(possible))
    return [Readings(each, between_seats=abs(offset) > BETWEEN_SEATS * math.pi / seats)]


def _upside_down(tricks: tuple[Pictured, ...]) -> tuple[Pictured, ...]:
    return tuple(replace(trick, ways=tuple(way[::-1] for way in trick.ways)) for trick in reversed(tricks))


def of_rows(tricks: Sequence[Pictured], seats: int) -> list[Readings]:
    """The cards of a row show whether it is sideways, but not which end is which."""
    shots: list[Shot] = list(dict.fromkeys(trick.shot for trick in tricks))
    weights = weigh_turns(shots, 1)
    as_read = {shot: int(rows_turned(shot, seats)) for shot in shots}  # quarter turns
    usual = usual_shape(shots)
    mostly_sideways = sum(as_read[shot] for shot in usual) > len(usual) / 2
    usual_turns = {1: 0.0, 3: 0.0} if mostly_sideways else {0: 0.0, 2: UPSIDE_DOWN}
    found = []
    for usual_turn, cost in usual_turns.items():
        each = []
        usual_excess = median(upright_excess(shot, usual_turn) for shot in usual)
        for own in by_photograph(tricks):
            shot = own[0].shot
            readings = []
            for quarters, laid in ((as_read[shot], own), (as_read[shot] + 2, _upside_down(own))):
                turn = PictureTurn((quarters - usual_turn) % 4)
                # Overlapping hides the same corner of every card, so the indices that show tell up from down.
                excess = upright_excess(shot, quarters)
                other_way = excess * usual_excess < 0 and min(abs(excess), abs(usual_excess)) > 1
                readings.append(_reading(laid, turn, weights[shot][turn], OTHER_OVERLAP if other_way else 0.0))
            each.append(_cheapest(readings))
        found.append(Readings(each, cost))
    return found
