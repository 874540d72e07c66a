"""Which player has which seat. The play gives only their order, and the first of them sits at the picture's bottom."""

import cmath
import math

from scorekeeper.tricks.chance import SURE
from vision.tracker.result import Layout
from vision.tracker.seats.belief import BOTTOM, rearranged, trust

CLEARLY_NEARER = math.radians(14)  # to the bottom of the picture than any other seat, however many cards were seen
CLEARLY = 5.3  # the log of the odds for a seat that is so much nearer, beyond the error of its direction
ROUGH_GUESS = 0.6  # the chance of the likeliest seat, where the directions make little sense
ROOMIER = 1.4  # times any other gap between seats; at a square table it is about 1.6, since arms bunch
NEARLY_ONE_SEAT = math.radians(25)
STEADY = 0.5  # the trust in the arms from which their order can be judged
BUNCHED = 0.3  # the length of the seats' mean direction, beyond which their order says more than any one of them


def _directions(layout: Layout) -> list[complex]:
    """Arms are skewed where the play is near one player, and the sides that cards lie on mean nothing in a heap."""
    weight = min(1.5 * trust(layout.sides, layout.plays), 1)
    return [approach + weight * side for approach, side in zip(layout.approaches, layout.sides, strict=True)]


def _from_the_bottom(direction: complex) -> float:
    return abs(cmath.phase(direction / BOTTOM))


def _error(layout: Layout) -> float:
    """Radians. Few or scattered cards give the directions less exactly."""
    plays = layout.plays or 1
    steadiness = max(sum(map(abs, layout.approaches)), sum(map(abs, layout.sides))) / plays
    return math.sqrt(len(layout.sides) / plays) * max(1.1 - steadiness, 0.15)


def bottom_chances(layout: Layout) -> list[float]:
    """Return the chance that each seat is the one at the bottom of the picture."""
    count, directions = len(layout.sides), _directions(layout)
    steps = [cmath.exp(2j * math.pi * seat / count) for seat in range(count)]
    # The first seat's direction, had all been evenly spaced. It is long where they are in order round the table.
    first = sum(direction / step for direction, step in zip(directions, steps, strict=True)) or BOTTOM
    angles = [_from_the_bottom(direction or first * step) for direction, step in zip(directions, steps, strict=True)]
    evenly = [_from_the_bottom(first * step) for step in steps]
    nearest, orderly = angles.index(min(angles)), abs(first) > 0.2 * layout.plays
    # Play that is far to one side bunches the arms, so the seats must not say otherwise when spaced evenly.
    agrees = evenly[nearest] - min(evenly) < 2 * CLEARLY_NEARER
    bunched = orderly and all(layout.approaches) and abs(sum(directions)) > BUNCHED * sum(map(abs, directions))
    clear_lead = CLEARLY_NEARER + 2 * _error(layout)
    odds = [math.exp(-CLEARLY * (angle - angles[nearest]) / clear_lead) for angle in angles]
    chances = [each / sum(odds) for each in odds]
    if orderly and agrees and (chances[nearest] >= SURE or not bunched):
        return chances
    likeliest = evenly.index(min(evenly)) if bunched else nearest
    return [ROUGH_GUESS if seat == likeliest else (1 - ROUGH_GUESS) / (count - 1) for seat in range(count)]


def first_seat(layout: Layout) -> tuple[int, bool]:
    """Return the seat that is likeliest at the bottom of the picture, and whether that is sure."""
    chances = bottom_chances(layout)
    return chances.index(max(chances)), max(chances) >= SURE


def rotated(layout: Layout, by: int) -> Layout:
    """What was taken for each seat is really the one this many places to its left."""
    count = len(layout.sides)
    return rearranged(layout, [(seat - by) % count for seat in range(count)])


def in_order(layout: Layout) -> Layout:
    """Play goes clockwise, so two seats that were learnt the other way round are each other."""
    directions = _directions(layout)
    if not all(directions):
        return layout
    seats = sorted(range(len(directions)), key=lambda seat: cmath.phase(directions[seat]))
    rotations = [seats[at:] + seats[:at] for at in range(len(seats))]
    return rearranged(layout, max(rotations, key=lambda each: sum(seat == place for place, seat in enumerate(each))))


def _gaps(directions: list[complex]) -> list[float]:
    """The angle before each of these, clockwise."""
    return [cmath.phase(direction / directions[n - 1]) % math.tau for n, direction in enumerate(directions)]


def is_out_of_order(layout: Layout) -> bool:
    """Whether the seats, taken in turn, go round the table more than once. Close neighbours may cross."""
    directions = _directions(layout)
    if not all(directions) or trust(layout.approaches, layout.plays) < STEADY:
        return False
    steps = [gap - math.tau if gap > math.tau - NEARLY_ONE_SEAT else gap for gap in _gaps(directions)]
    return sum(steps) > 1.5 * math.tau


def with_room_for(layout: Layout, out: int, leader: int) -> tuple[Layout, int]:
    """The order of play cannot show where someone sits who plays no card: it is in the widest gap between the others.

    Returns the leader's new seat too.
    """
    directions = _directions(layout)
    seats = [seat for seat in range(len(directions)) if seat != out]
    if not all(directions[seat] for seat in seats):
        return layout, leader
    gaps = _gaps([directions[seat] for seat in seats])
    seats.insert(gaps.index(max(gaps)), out)
    return rearranged(layout, seats), seats.index(leader)


def plainly_out(layout: Layout, out: int) -> bool:
    """Whether the others sit so that there is far more room at this seat than anywhere else."""
    directions = _directions(layout)
    others = directions[out + 1 :] + directions[:out]
    if not all(others):
        return False
    room, *rest = _gaps(others)
    return room > ROOMIER * max(rest)
