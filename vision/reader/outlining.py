"""Finds the outlines of cards: runs the outliner on a small picture, and counts its cells' votes."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.index import Array, transformed
from vision.outline import CardOutline
from vision.reader import votes
from vision.reader.runtime import Network
from vision.reader.votes import GROUND, LOG_RADIUS, LONGEST, SHORTEST, STRETCH

EASIEST_LENGTH = 60.0  # pixels; the length to which a card is brought where its size is known
LARGEST_SEARCH = 1_000_000  # pixels
CLOSE_SIDE, CLOSE_LENGTH = 128, 66.0  # pixels in a side of a close look, and in the length of its card
CLOSE_TURN = np.array([[0.0, -1], [1, 0]])  # a quarter turn
SAME_SHARE = 0.7  # of an outline, which must lie in one from a close look for the two to be of one card
BLOCK = 32  # sides are padded to a multiple of this, so that few sizes need preparing
LEAST_ACCURACY = 0.1  # a vote that the network trusts less is not counted
LEADING_ACCURACY = 0.35  # an outline needs one vote that it trusts this much
AGREEING = 0.45  # radii; votes whose corners lie this near are for one card
MOST_OVERLAP = 0.85  # the share of an outline that may lie in another
HIDDEN_SLACK = 0.25  # the share of a card by which two may overlap, beyond what seems to be hidden of them
MOST_CARDS = 200
LEAST_CHANCE = 0.1
RANGE_SLACK = 1.2  # times, by which an outline may be shorter or longer than the network was taught
# An outline's *support* is the sum of its votes' accuracies. It is as likely a card as not where its support is
# this much, and its best vote this accurate.
EVEN_SUPPORT, EVEN_ACCURACY = 2.5, 0.55
SUPPORT_POWER, ACCURACY_POWER = 2.0, 2.0  # how steeply its odds rise with each


def _chances(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def _apart(some: Array, vote: Array) -> Array:
    """About how far the corners of some votes lie from those of one, in its radii."""
    difference = some - vote
    # At a corner, which is √2 radii out, a change of size, stretch or angle counts √2 times.
    scales = math.exp(-2 * vote[LOG_RADIUS].real), 2, 2, 2 / 4**2
    return np.sqrt((difference.real**2 + difference.imag**2) @ scales)


def _chance_of_card(accuracies: Array) -> float:
    best = min(float(accuracies.max()), 0.99)
    odds = (float(accuracies.sum()) / EVEN_SUPPORT) ** SUPPORT_POWER
    odds *= (best / (1 - best) * (1 - EVEN_ACCURACY) / EVEN_ACCURACY) ** ACCURACY_POWER
    return float(odds / (1 + odds))


def count_votes(raw: Array) -> list[CardOutline]:
    """The outlines that the network's (channels, rows, columns) output votes for."""
    rows, columns = np.nonzero(raw[votes.ACCURATE] > np.log(LEAST_ACCURACY / (1 - LEAST_ACCURACY)))
    cells = raw[:, rows, columns].T
    cast = votes.decode(cells[:, votes.GEOMETRY], votes.cell_centres(rows, columns))
    accuracy, face_up, visible = _chances(cells[:, [votes.ACCURATE, votes.FACE_UP, votes.VISIBLE]]).T
    outlines: list[CardOutline] = []
    uncounted = np.argsort(-accuracy)
    while len(uncounted) and accuracy[uncounted[0]] >= LEADING_ACCURACY and len(outlines) < MOST_CARDS:
        left = cast[uncounted]
        vote = left[0]
        for _ in range(2):  # from the surest vote to the middle of those that agree with it
            agreeing = _apart(left, vote) < AGREEING
            agreeing[0] = True
            voters = uncounted[agreeing]
            weights = accuracy[voters] ** 2 / (accuracy[voters] ** 2).sum()
            vote = weights @ cast[voters]
        uncounted = uncounted[~agreeing]
        chance = _chance_of_card(accuracy[voters])
        if chance >= LEAST_CHANCE and abs(vote[STRETCH]) < 0.9:
            shown = float(weights @ visible[voters])
            outlines.append(CardOutline(votes.to_corners(vote), float(weights @ face_up[voters]), chance, shown))
    return outlines


def _halved(picture: Array) -> Array:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def _reduced(picture: Array, back: Array, size: list[int]) -> Array:
    """A small picture whose pixels the 2x3 map `back` takes to those of this one."""
    back = back.copy()
    while np.linalg.det(back[:, :2]) >= 4 and min(picture.shape[:2]) >= 2:
        picture = _halved(picture)
        back /= 2
        back[:, 2] -= 0.25  # coordinates are of pixels' centres
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, back, size, None, flags, cv2.BORDER_CONSTANT, (GROUND,) * 3)


def find_outlines(network: Network, picture: Array, step: Array) -> list[CardOutline]:
    """`step` is a symmetric 2x2 matrix that takes the pixels which the network is shown to those of the picture."""
    height, width = picture.shape[:2]
    step = step * max(np.sqrt(height * width / np.linalg.det(step) / LARGEST_SEARCH), 1)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]]) @ np.linalg.inv(step).T
    size = np.ceil(np.ptp(corners, axis=0) / BLOCK).astype(int).clip(1) * BLOCK
    back = np.column_stack([step, step @ (corners.min(0) + 0.5) - 0.5])
    return _outlines_in(network, _reduced(picture, back, size.tolist()), back)


def _outlines_in(network: Network, small: Array, back: Array) -> list[CardOutline]:
    found = count_votes(network(small[None])[0])
    in_range = [outline for outline in found if SHORTEST / RANGE_SLACK < outline.length < LONGEST * RANGE_SLACK]
    return [replace(outline, corners=transformed(outline.corners, back)) for outline in in_range]


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-4)


def looked_at_again(network: Network, picture: Array, outline: CardOutline, tilt: Array) -> CardOutline:
    """The outline after a close look from another angle, in which a card is still there and a pattern seldom is.

    `tilt` is the 2x2 matrix by which the camera foreshortens the table.
    """
    reduction = replace(outline, corners=outline.corners @ np.linalg.inv(tilt).T).length / CLOSE_LENGTH
    x0, y0 = (outline.centre - CLOSE_SIDE * reduction * 0.75).clip(0).astype(int)
    x1, y1 = (outline.centre + CLOSE_SIDE * reduction * 0.75).clip(0).astype(int)
    part = picture[y0:y1, x0:x1]
    if not part.size:
        return replace(outline, chance=0.0)
    # It is cut at twice the size and halved, so that a fine weave does not turn into a coarse one.
    step = tilt @ CLOSE_TURN * reduction / 2
    to_part = np.column_stack([step, outline.centre - (x0, y0) - step @ np.full(2, CLOSE_SIDE - 0.5)])
    small = _halved(_reduced(part, to_part, [2 * CLOSE_SIDE] * 2))
    back = np.column_stack([2 * step, outline.centre - step @ np.full(2, CLOSE_SIDE - 1)])
    found = _outlines_in(network, small, back)
    same = [each for each in found if each.shared_area(outline) > SAME_SHARE * max(each.area, outline.area)]
    if not same:
        return replace(outline, chance=min(outline.chance, LEAST_CHANCE))
    second = max(same, key=lambda each: each.chance)
    odds = math.sqrt(_odds(outline.chance) * _odds(second.chance))
    likelier = max(outline, second, key=lambda each: each.chance)
    return replace(likelier, chance=odds / (1 + odds), face_up=(outline.face_up + second.face_up) / 2)


def _may_both_be_there(one: CardOutline, other: CardOutline) -> bool:
    """Where two cards overlap, one of them must be hidden. If both seem to show there, they are one card."""
    overlap = one.shared_area(other) / min(one.area, other.area)
    hidden = (1 - one.visible) + (1 - other.visible)
    return overlap < min(hidden + HIDDEN_SLACK, MOST_OVERLAP)


def without_repeats(outlines: list[CardOutline]) -> list[CardOutline]:
    """Each card once, the likeliest first."""
    kept: list[CardOutline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.chance):
        if all(_may_both_be_there(outline, other) for other in kept):
            kept.append(outline)
    return kept
