"""Learns from the play where its middle is and where each seat is, and tells which seat a card seems to come from."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from operator import mul

from vision.tracker.clues import Clue
from vision.tracker.costs import ANGLE, DISTANCE, TRUST, Costs, Scale
from vision.tracker.result import Layout

REMEMBERED = 80  # plays, for the seats' directions
MIDDLE_REMEMBERED = 16  # and for the middle, which drifts
USUAL_SPREAD = 1.6  # card diagonals from the middle of the picture, until the play has been found
FURTHEST = 3.5  # and from there, at which a card is still in the picture
CLEARLY_NEARER = math.radians(14)  # to the bottom of the picture, than any other seat
ROOMIER = 1.4  # times any other gap between seats; at a square table it is about 1.6, since arms bunch
STEADIEST = 6.0  # plays, beyond which a seat's direction is no surer a guide to its arm
BUNCHED = 0.3  # the length of the seats' mean direction, beyond which their order says more than any one of them
BOTTOM = 1j

_OUT = Scale(0.25, 0.5)
_WIDTHS = [(high - low) / 180 for low, high in pairwise((0, *ANGLE.edges, 180))]
_EDGES = [math.radians(edge) for edge in ANGLE.edges]


def blank(seats: int) -> Layout:
    return Layout(approaches=(0j,) * seats, sides=(0j,) * seats)


def even(seats: int) -> Layout:
    """A faint belief in seats that are evenly spaced, clockwise from the bottom."""
    ways = tuple(BOTTOM * cmath.exp(2j * math.pi * seat / seats) for seat in range(seats))
    return Layout(plays=seats, approaches=ways, sides=ways)


def loosened(layout: Layout) -> Layout:
    """After the camera has moved, the seats' old directions are only a hint."""
    share = min(1.5 * len(layout.sides) / (layout.plays or 1), 1)
    approaches, sides = (tuple(way * share for way in ways) for ways in (layout.approaches, layout.sides))
    return Layout(0j, 0.0, layout.plays * share, approaches, sides, layout.named)


def moved(layout: Layout, to: complex) -> Layout:
    """The play is now somewhere about this place."""
    return replace(layout, middle=to, spread=0.0)


def _arm(clue: Clue, own: complex) -> complex:
    """The direction that a seat's card came from. Where several arms moved, the seat's usual one counts for most."""
    pull = min(abs(own), STEADIEST) / (abs(own) or 1)
    fits = [chance * math.exp(pull * (way * own.conjugate()).real) for way, chance in clue.reading.arms]
    return sum(way * fit for (way, _), fit in zip(clue.reading.arms, fits, strict=True)) / (sum(fits) or 1)


def learnt(layout: Layout, plays: Sequence[tuple[int, Clue]]) -> Layout:
    """With one more trick's seats and cards."""
    if not plays:
        return layout
    weight = min(layout.plays, MIDDLE_REMEMBERED) if layout.spread else 0.0
    middle = (layout.middle * weight + sum(clue.at for _, clue in plays)) / (weight + len(plays))
    spread = (layout.spread * weight + sum(abs(clue.at - middle) for _, clue in plays)) / (weight + len(plays))
    kept = min(REMEMBERED / (layout.plays + len(plays)), 1)
    approaches, sides = [way * kept for way in layout.approaches], [way * kept for way in layout.sides]
    for seat, clue in plays:
        approaches[seat] += _arm(clue, approaches[seat])
        sides[seat] += (clue.at - middle) / max(abs(clue.at - middle), _OUT.edges[-1])
    if not weight and len(plays) < min(len(sides), 3):  # too few to tell a middle by
        middle, spread, sides = layout.middle, 0.0, list(layout.sides)
    count = layout.plays * kept + len(plays)
    return Layout(middle, spread and max(spread, 0.1), count, tuple(approaches), tuple(sides), layout.named)


def distance(layout: Layout, clue: Clue) -> str:
    return DISTANCE(abs(clue.at - layout.middle) - (layout.spread or USUAL_SPREAD))


@lru_cache(256)
def room(band: str, spread: float = 0.0) -> float:
    """The log of the area that lies within one of the bins of DISTANCE, beyond a circle of this radius."""
    edges, place = (-spread, *DISTANCE.edges, FURTHEST), DISTANCE.bins.index(band)
    return math.log((spread + edges[place + 1]) ** 2 - (spread + edges[place]) ** 2)


def _trust(ways: Sequence[complex], plays: float) -> float:
    """Near 1 where many cards have each come their seat's own way."""
    return sum(map(abs, ways)) / (plays + 2 * len(ways))


def cues(layout: Layout, clue: Clue) -> Iterator[tuple[str, str, Sequence[tuple[complex, float]], Sequence[complex]]]:
    """For each cue that says something: its part and row of the costs, what was seen, and each seat's own way."""
    out, reading = clue.at - layout.middle, clue.reading
    if reading.arms:
        trust = TRUST(_trust(layout.approaches, layout.plays))
        yield (
            "approach",
            f"{reading.clearness}, {trust}" + ", in a crowd" * clue.crowded,
            reading.arms,
            layout.approaches,
        )
    if out and layout.spread:
        row = "on the card before" if clue.on_top else f"{_OUT(abs(out))}, {TRUST(_trust(layout.sides, layout.plays))}"
        yield "side", row, ((out, 1.0),), layout.sides


def densities(seen: Sequence[tuple[complex, float]], own: complex) -> list[float]:
    """The weight of each column of a cue, for one seat."""
    weights = [0.0] * len(_WIDTHS)
    for way, chance in seen:
        place = bisect_right(_EDGES, abs(cmath.phase(way / own)))
        weights[place] += chance / _WIDTHS[place]
    return weights


def odds(layout: Layout, clue: Clue, costs: Costs) -> list[float]:
    """How well each seat fits a card, with a mean of 1."""
    fits = [1.0] * len(layout.sides)
    for part, row, seen, ways in cues(layout, clue):
        chances = costs.chances(part, row)
        for seat, own in enumerate(ways):
            if own:
                fits[seat] *= sum(map(mul, chances, densities(seen, own)))
    mean = sum(fits) / len(fits)
    return [fit / mean for fit in fits]


def turned(layout: Layout, by: int) -> Layout:
    """What was taken for each seat is really the one this many places to its left."""
    at = -by % len(layout.sides)
    approaches, sides = (ways[at:] + ways[:at] for ways in (layout.approaches, layout.sides))
    return replace(layout, approaches=approaches, sides=sides)


def in_order(layout: Layout) -> Layout:
    """Play goes clockwise, so two seats that were learnt the other way round are each other."""
    ways = _ways(layout)
    if not all(ways):
        return layout
    seats = sorted(range(len(ways)), key=lambda seat: cmath.phase(ways[seat]))
    turns = (seats[at:] + seats[:at] for at in range(len(seats)))
    seats = max(turns, key=lambda turn: sum(seat == place for place, seat in enumerate(turn)))
    approaches, sides = (tuple(each[seat] for seat in seats) for each in (layout.approaches, layout.sides))
    return replace(layout, approaches=approaches, sides=sides)


def _ways(layout: Layout) -> list[complex]:
    """Arms are skewed where the play is near one player, and the sides that cards lie on mean nothing in a heap."""
    weight = min(1.5 * _trust(layout.sides, layout.plays), 1)
    return [approach + weight * side for approach, side in zip(layout.approaches, layout.sides, strict=True)]


def with_room_for(layout: Layout, out: int, leader: int) -> tuple[Layout, int]:
    """The order of play cannot show where someone sits who plays no card: it is in the widest gap between the others.

    Returns the leader's new seat too.
    """
    ways = _ways(layout)
    seats = [seat for seat in range(len(ways)) if seat != out]
    if not all(ways[seat] for seat in seats):
        return layout, leader
    gaps = [cmath.phase(ways[seat] / ways[seats[n - 1]]) % math.tau for n, seat in enumerate(seats)]
    seats.insert(gaps.index(max(gaps)), out)
    approaches, sides = (tuple(each[seat] for seat in seats) for each in (layout.approaches, layout.sides))
    return replace(layout, approaches=approaches, sides=sides), seats.index(leader)


def plainly_out(layout: Layout, out: int) -> bool:
    """Whether the others sit so that there is far more room at this seat than anywhere else."""
    ways = _ways(layout)
    others = ways[out + 1 :] + ways[:out]
    if not all(others):
        return False
    room, *rest = [cmath.phase(way / others[n - 1]) % math.tau for n, way in enumerate(others)]
    return room > ROOMIER * max(rest)


def first_seat(layout: Layout) -> tuple[int, bool]:
    """Which seat is at the bottom of the picture, and whether that is clear."""
    count = len(layout.sides)
    ways = _ways(layout)
    steps = [cmath.exp(2j * math.pi * seat / count) for seat in range(count)]
    twist = sum(way / step for way, step in zip(ways, steps, strict=True)) or BOTTOM
    angles = [abs(cmath.phase((way or twist * step) / BOTTOM)) for way, step in zip(ways, steps, strict=True)]
    nearest, second = sorted(angles)[:2]
    steadiness = max(sum(map(abs, each)) for each in (layout.approaches, layout.sides)) / (layout.plays or 1)
    # Few or scattered cards give the directions less exactly.
    error = math.sqrt(count / (layout.plays or 1)) * max(1.1 - steadiness, 0.15)
    seat, evenly = angles.index(nearest), [abs(cmath.phase(twist * step / BOTTOM)) for step in steps]
    # Play that is far to one side bunches the arms, so the seats must not say otherwise when spaced evenly.
    orderly, agrees = abs(twist) > 0.2 * layout.plays, evenly[seat] - min(evenly) < 2 * CLEARLY_NEARER
    if orderly and agrees and second - nearest > CLEARLY_NEARER + 2 * error:
        return seat, True
    bunched = orderly and all(layout.approaches) and abs(sum(ways)) > BUNCHED * sum(map(abs, ways))
    return evenly.index(min(evenly)) if bunched else seat, False
