"""Learns from the play where its middle and its seats are, and tells how well each seat fits a card.

A seat's direction is the sum of the unit vectors that its cards gave, so its length says how sure it is.
"""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from vision.tracker.model import rows
from vision.tracker.model.costs import Costs
from vision.tracker.model.measures import ANGLE, DISTANCE, OFFSET, TRUST, Band
from vision.tracker.model.observations import Observation
from vision.tracker.model.readings import Arm, find_arms
from vision.tracker.records import Gather
from vision.tracker.result import Layout

REMEMBERED = 80  # plays, for the seats' directions
MIDDLE_REMEMBERED = 16  # and for the middle, which drifts
USUAL_SPREAD = 1.6  # card diagonals from the middle of the picture, until the play has been found
FURTHEST = 3.5  # and from there, at which a card is still in the picture
STEADIEST = 6.0  # plays, beyond which a seat's direction is no surer a guide to its arm
SOON_AFTER = 0.12, 1.0  # seconds after the next card, in which one shows that was under a hand
# A card that shows only briefly as the others go is mostly a play onto a heap. But this share of them lay hidden
# until their trick was gathered, so that their arm and place are the gatherer's.
SWEPT = 0.08
BOTTOM = 1j

_WIDTHS = [(high - low) / 180 for low, high in pairwise((0, *ANGLE.edges, 180))]
_EDGES = [math.radians(edge) for edge in ANGLE.edges]


def blank(seats: int) -> Layout:
    return Layout(approaches=(0j,) * seats, sides=(0j,) * seats)


def even(seats: int) -> Layout:
    """Return a faint belief in seats that are evenly spaced, clockwise from the bottom."""
    directions = tuple(BOTTOM * cmath.exp(2j * math.pi * seat / seats) for seat in range(seats))
    return Layout(plays=seats, approaches=directions, sides=directions)


def loosened(layout: Layout) -> Layout:
    """After the camera has moved, the seats' old directions are only a hint."""
    share = min(1.5 * len(layout.sides) / (layout.plays or 1), 1)
    approaches = tuple(direction * share for direction in layout.approaches)
    sides = tuple(direction * share for direction in layout.sides)
    return Layout(0j, 0.0, layout.plays * share, approaches, sides, layout.misnamed, layout.late_cards)


def moved(layout: Layout, to: complex) -> Layout:
    """The play is now somewhere about this place."""
    return Layout(to, 0.0, layout.plays, layout.approaches, layout.sides, layout.misnamed, layout.late_cards)


def rearranged(layout: Layout, seats: Sequence[int]) -> Layout:
    """Return the layout in which each seat has what was learnt for the one that is given in its place."""
    approaches = tuple(layout.approaches[seat] for seat in seats)
    return replace(layout, approaches=approaches, sides=tuple(layout.sides[seat] for seat in seats))


def _arm(arms: Sequence[Arm], usual: complex) -> complex:
    """The direction that a seat's card came from. Where several arms moved, the seat's usual one counts for most."""
    if len(arms) == 1:
        return arms[0].direction
    pull = min(abs(usual), STEADIEST) / (abs(usual) or 1)
    fits = [arm.chance * math.exp(pull * (arm.direction * usual.conjugate()).real) for arm in arms]
    return sum(arm.direction * fit for arm, fit in zip(arms, fits, strict=True)) / (sum(fits) or 1)


def _late_cards(plays: Sequence[tuple[int, Observation]], leader: int, seats: int) -> int:
    """Cards that come all at once are seen in any order, so those do not count."""
    count = 0
    for (seat, card), (next_seat, next_card) in pairwise(plays):
        passed = (next_seat - leader) % seats < (seat - leader) % seats
        if passed and SOON_AFTER[0] < next_card.time - card.time < SOON_AFTER[1]:
            count += 1
    return count


def learnt(layout: Layout, plays: Sequence[tuple[int, Observation]], leader: int = 0) -> Layout:
    """Return the layout with one more trick's seats and cards, which are in the order in which they came."""
    if not plays:
        return layout
    weight = min(layout.plays, MIDDLE_REMEMBERED) if layout.spread else 0.0
    middle = (layout.middle * weight + sum(card.at for _, card in plays)) / (weight + len(plays))
    spread = (layout.spread * weight + sum(abs(card.at - middle) for _, card in plays)) / (weight + len(plays))
    kept = min(REMEMBERED / (layout.plays + len(plays)), 1)
    approaches = [direction * kept for direction in layout.approaches]
    sides = [direction * kept for direction in layout.sides]
    for seat, card in plays:
        approaches[seat] += _arm(card.reading.arms, approaches[seat])
        sides[seat] += (card.at - middle) / max(abs(card.at - middle), OFFSET.edges[-1])
    if not weight and len(plays) < min(len(sides), 3):  # too few to tell a middle by
        middle, spread, sides = layout.middle, 0.0, list(layout.sides)
    if spread:
        spread = max(spread, 0.1)
    count = layout.plays * kept + len(plays)
    late_cards = layout.late_cards * kept + _late_cards(plays, leader, len(sides))
    return Layout(middle, spread, count, tuple(approaches), tuple(sides), layout.misnamed, late_cards)


def distance(layout: Layout, at: complex) -> Band:
    """Return how far a place is beyond the usual spread of the play."""
    return DISTANCE(abs(at - layout.middle) - (layout.spread or USUAL_SPREAD))


@lru_cache(256)
def log_area(band: Band, spread: float = 0.0) -> float:
    """Return the log of the area that lies within one band of DISTANCE, beyond a circle of this radius."""
    edges, place = (-spread, *DISTANCE.edges, FURTHEST), DISTANCE.bands.index(band)
    return math.log((spread + edges[place + 1]) ** 2 - (spread + edges[place]) ** 2)


def trust(directions: Sequence[complex], plays: float) -> float:
    """Near 1 where many cards have each come their seat's own way."""
    return sum(map(abs, directions)) / (plays + 2 * len(directions))


class Cue(NamedTuple):
    """Something seen that points to a seat."""

    row: rows.Row
    seen: Sequence[Arm]  # the directions that it may point in
    usual: Sequence[complex]  # for each seat; 0 where that is not known

    def weights(self, seat: int) -> list[float]:
        """Return the weight of each of the row's columns, for one seat."""
        weights = [0.0] * len(_WIDTHS)
        for direction, chance in self.seen:
            band = bisect_right(_EDGES, abs(cmath.phase(direction / self.usual[seat])))
            weights[band] += chance / _WIDTHS[band]
        return weights


def cues_of_a_card(layout: Layout, card: Observation) -> Iterator[Cue]:
    """The arm that brought it, and the side of the middle on which it lies."""
    offset, reading = card.at - layout.middle, card.reading
    if reading.arms:
        row = rows.Approach(reading.clearness, TRUST(trust(layout.approaches, layout.plays)), card.crowded)
        yield Cue(row, reading.arms, layout.approaches)
    if offset and layout.spread:
        side = rows.Side(OFFSET(abs(offset)), TRUST(trust(layout.sides, layout.plays)))
        yield Cue(rows.SideOnTop() if card.on_top else side, (Arm(offset, 1.0),), layout.sides)


def cues_of_a_gather(layout: Layout, gather: Gather) -> Iterator[Cue]:
    """The way that the cards went, or else the arm that took them. The two mostly agree, so only one counts."""
    if gather.way:
        yield Cue(rows.GatherWay(by_the_arm=False), (Arm(gather.way, 1.0),), layout.approaches)
    elif arms := find_arms(gather.at, gather.approach)[0]:
        yield Cue(rows.GatherWay(by_the_arm=True), arms, layout.approaches)


def fits(cues: Iterator[Cue], seats: int, costs: Costs) -> list[float]:
    """Return how well each seat fits these cues, with a mean of 1."""
    found = [1.0] * seats
    for cue in cues:
        chances = costs.chances(cue.row)
        for seat, usual in enumerate(cue.usual):
            if not usual:
                continue
            fit = 0.0
            for direction, chance in cue.seen:
                band = bisect_right(_EDGES, abs(cmath.phase(direction / usual)))
                fit += chance * chances[band] / _WIDTHS[band]
            found[seat] *= fit
    mean = sum(found) / seats
    return [fit / mean for fit in found]


def seat_fits(layout: Layout, card: Observation, costs: Costs) -> list[float]:
    found = fits(cues_of_a_card(layout, card), len(layout.sides), costs)
    if card.in_a_sweep:
        return [SWEPT + (1 - SWEPT) * fit for fit in found]
    return found
