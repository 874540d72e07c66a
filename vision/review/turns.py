"""Weighs the ways in which each photograph may be turned against the usual one.

A cost is a negative log chance: each point makes a thing about three times less likely.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from vision.index import Array, axes, middle
from vision.review.background import apart, turns_between
from vision.review.shots import Shot

# The costs of no turn and of one, two and three quarter turns.
SAME_SHAPE = (0.0, 10.5, 7.5, 10.5)
OTHER_SHAPE = (1.0, 0.0, 5.0, 0.0)  # no turn means that the phone itself was turned, and knew it
SQUARE = (0.0, 7.5, 7.5, 7.5)
RESTLESS = (0.0, 6.0, 2.5, 6.0)  # for the same shape, where several others show that the phone picks at random
ANOTHER_SEAT = 10.5  # set lower, it would explain many a real revoke away on a plain table
AGAINST_BACKGROUND = 12.0
BACKGROUND_SLACK = 30  # degrees by which a person may stand off their seat
AGAINST_LEAN = 8.0  # at most
LEAN_WEIGHT = 1.5  # set lower, half turns are missed; set higher, a phone held flat seems turned
LEAST_LEAN_ERROR = 0.12  # a deck's indices are not all of one size
SIZE_SCATTER = 0.02  # of an index's size as it is read
WELL_MEASURED = 0.95  # the clarity of a card, below which its indices' sizes are often misjudged too
REFERENCES = 3  # photographs against which the others' backgrounds are matched


@dataclass(frozen=True)
class PictureTurn:
    """How far clockwise the table is turned in a photograph: by the phone, and by where its holder sat."""

    quarters: int = 0
    seats: int = 0


@dataclass(frozen=True)
class Weighed:
    """The cost of a turn, in its two parts."""

    rarity: float  # how seldom it happens
    evidence: float  # what the photograph shows against it


def _degrees(turn: PictureTurn, seats: int) -> float:
    return 90 * turn.quarters + 360 * turn.seats / seats


def _shape(shot: Shot) -> int:
    """1 for landscape, -1 for portrait and 0 for a square."""
    height, width = shot.picture.shape[:2]
    return int(np.sign(width - height))


def usual_shape(shots: Sequence[Shot]) -> list[Shot]:
    """Those that have the shape that most have."""
    shape = Counter(map(_shape, shots)).most_common(1)[0][0]
    return [shot for shot in shots if _shape(shot) == shape]


def _rarities(shots: Sequence[Shot]) -> dict[Shot, tuple[float, ...]]:
    """The cost of each quarter turn, going by the photographs' shapes and by what their files say."""
    usual = usual_shape(shots)
    usual_sensor = Counter(shot.sensor_turn for shot in usual).most_common(1)[0][0]
    rarities: dict[Shot, tuple[float, ...]] = {}
    for shot in shots:
        costs: list[float] = list(RESTLESS if len(shots) - len(usual) > 1 else SAME_SHAPE)
        if shot not in usual:
            costs = list(OTHER_SHAPE)
        elif not _shape(shot):
            costs = list(SQUARE)
        if shot.sensor_turn is not None and usual_sensor is not None:
            by_phone = (shot.sensor_turn - usual_sensor) % 4
            if by_phone and (by_phone % 2 == 0) == (shot in usual):
                costs = [OTHER_SHAPE[0], *SQUARE[1:]]
                costs[by_phone] = 0.0
        rarities[shot] = tuple(costs)
    return rarities


def _lean(shot: Shot) -> tuple[complex, Array]:
    """Toward which side, and how fast, the indices grow: that side was nearer the phone.

    Also gives its variance across the picture and down it.
    """
    poses = np.array([pose for seen in shot.sightings if seen.clarity >= WELL_MEASURED for pose in seen.poses])
    if len(poses) < 4:
        return 0j, np.full(2, np.inf)
    at = middle(poses) / np.hypot(*shot.picture.shape[:2])
    sizes = np.log(np.abs(np.linalg.det(axes(poses))) + 1e-9) / 2
    at, sizes = at - at.mean(0), sizes - sizes.mean()
    spread = np.linalg.inv(at.T @ at + 1e-9 * np.eye(2))
    slope = spread @ at.T @ sizes
    # A few indices say little of their own scatter, so one of the usual scatter is counted among them.
    variance = (np.sum((sizes - at @ slope) ** 2) + SIZE_SCATTER**2) / (len(poses) - 2)
    return complex(*slope), variance * spread.diagonal()


def _against_leans(shots: Sequence[Shot]) -> dict[Shot, Array]:
    """A phone is held flat, or tilted toward its holder. For each quarter turn, the cost of leaning otherwise."""
    leans = {shot: _lean(shot) for shot in shots}
    usual = np.array([leans[shot][0] for shot in usual_shape(shots)])
    sides = 1j ** np.arange(4)
    near_side = max(sides, key=lambda side: np.median((usual / side).real))
    # A phone that is held flat leans every way, and then a lean says little.
    scatter = 1.5 * np.median(abs((usual / near_side).imag))
    misreading = np.median([variances[int(abs(near_side.real) > 0.5)] for _, variances in leans.values()])
    wobble = np.sqrt(max(scatter**2 - misreading, LEAST_LEAN_ERROR**2))
    costs = {}
    for shot, (lean, variances) in leans.items():
        near = near_side * sides  # after each turn
        along, across = (lean / near).real, (lean / near).imag
        level = abs(near.real) > 0.5
        along_variance = wobble**2 + np.where(level, variances[0], variances[1])
        across_variance = wobble**2 + np.where(level, variances[1], variances[0])
        wrong = (along.clip(max=0) ** 2 / along_variance + across**2 / across_variance) / 2
        costs[shot] = (LEAN_WEIGHT * (wrong - wrong.min())).clip(max=AGAINST_LEAN)
    return costs


def _against_background(degrees: Array, fitting: Sequence[float]) -> Array:
    off = apart(degrees[:, None], np.array(fitting)).min(1)
    return np.where(off <= max(BACKGROUND_SLACK, off.min() + 15), 0.0, AGAINST_BACKGROUND)


def _against_backgrounds(costs: dict[Shot, Array], degrees: Array) -> dict[Shot, Array]:
    """For the photographs whose background tells, its cost for each turn. `costs` are those from all else."""
    shots = list(costs)
    verdicts: dict[Shot, list[Array]] = {}
    for place in np.unique(np.linspace(0, len(shots) - 1, REFERENCES).astype(int)):
        reference = shots[place]
        fitting = {shot: turns for shot in shots if shot is not reference and (turns := turns_between(reference, shot))}
        # The reference may itself be turned. It is given the turn that suits all the photographs best.
        totals = costs[reference].copy()
        for shot, turns in fitting.items():
            totals += [(costs[shot] + _against_background(degrees - own, turns)).min() for own in degrees]
        own = degrees[totals.argmin()]
        for shot, turns in fitting.items():
            verdicts.setdefault(shot, []).append(_against_background(degrees - own, turns))
        if len(fitting) > len(shots) / 2:
            likeliest = {shot: degrees[(costs[shot] + verdicts[shot][-1]).argmin()] for shot in fitting}
            own_turns = [likeliest[shot] - turn for shot, turns in fitting.items() for turn in turns]
            verdicts.setdefault(reference, []).append(_against_background(degrees, own_turns))
    # A turn is ruled out only if every reference rules it out.
    return {shot: np.min(each, axis=0) for shot, each in verdicts.items()}


def weigh_turns(shots: Sequence[Shot], seats: int) -> dict[Shot, dict[PictureTurn, Weighed]]:
    """Each photograph's turns. With one seat, only the phone's turns count. Every photograph shows some card."""
    turns = [PictureTurn(quarters, moved) for quarters, moved in product(range(4), range(seats))]
    quarters = [turn.quarters for turn in turns]
    by_seat = np.array([ANOTHER_SEAT if turn.seats else 0.0 for turn in turns])
    degrees = np.array([_degrees(turn, seats) for turn in turns])
    rarities = {shot: np.array(costs)[quarters] + by_seat for shot, costs in _rarities(shots).items()}
    leans = {shot: costs[quarters] for shot, costs in _against_leans(shots).items()}
    so_far = {shot: rarities[shot] + leans[shot] for shot in shots}
    backgrounds = _against_backgrounds(so_far, degrees)
    weighed = {}
    for shot in shots:
        rarity, evidence = rarities[shot], leans[shot] + backgrounds.get(shot, 0)
        weighed[shot] = dict(zip(turns, map(Weighed, rarity.tolist(), evidence.tolist()), strict=True))
    return weighed
