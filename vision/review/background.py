"""Finds how one photograph is turned against another, from the table behind the cards."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.index import Array, middle
from vision.reader.marking import shrunk
from vision.review.shots import Shot

SIZE = 480  # pixels on the longer side: enough for wood grain, and too few for a sensor's noise
FEATURES = 700
CARD_REACH = 1.5  # how far round a card is masked, in distances from its centre to its index
ALIKE = 60  # bits in which two features may differ
SLACK = 12  # pixels that a match may be out, since the phone's tilt differs between photographs
DIRECTIONS = 12  # in which matches are gathered
ENOUGH = 20  # matches that agree. Set lower, chance gives a turn; set higher, a faint grain gives none.
ALSO_FITS = 0.25  # of the best turn's matches. Tiles and checks look the same from several sides.


@dataclass(frozen=True)
class _Features:
    points: Array
    angles: Array  # degrees clockwise
    descriptors: Array


# A review is thought through again after each answer, with the same photographs.
_kept: WeakKeyDictionary[Shot, _Features] = WeakKeyDictionary()


def _features(shot: Shot) -> _Features:
    if shot not in _kept:
        small, scale = shrunk(shot.picture, SIZE)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        table = np.full(grey.shape, 255, np.uint8)
        for seen in shot.sightings:
            reach = CARD_REACH * np.linalg.norm(middle(seen.poses[0]) - seen.centre)
            cv2.circle(table, (seen.centre * scale).round().astype(int).tolist(), round(reach * scale), 0, -1)
        finder = cv2.ORB.create(FEATURES, nlevels=4, edgeThreshold=20, fastThreshold=7)
        found, descriptors = finder.detectAndCompute(grey, table)
        points = np.array([each.pt for each in found], np.float32)
        _kept[shot] = _Features(points, np.array([each.angle for each in found]), descriptors)
    return _kept[shot]


def apart(one: Array | float, other: Array | float) -> Array:
    """The degrees between two directions, from 0 to 180."""
    return np.abs((np.subtract(one, other) + 180) % 360 - 180)


def _agreeing(before: Array, after: Array, direction: float) -> tuple[int, float]:
    """How many of these matches agree on one turn near that direction, and the turn."""
    if len(before) < ENOUGH * ALSO_FITS:
        return 0, direction
    matrix, agree = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=SLACK, maxIters=300)
    if matrix is None:
        return 0, direction
    turn = float(np.degrees(np.arctan2(matrix[1, 0], matrix[0, 0])))
    zoom = np.hypot(matrix[0, 0], matrix[1, 0])
    if apart(turn, direction) > 360 / DIRECTIONS or not 0.4 < zoom < 2.5:
        return 0, direction
    # One spot gives a feature at each scale, and counts once.
    spots = np.unique(before[agree.ravel() > 0] // SLACK, axis=0)
    return len(spots), turn


def turns_between(one: Shot, other: Shot) -> list[float]:
    """The degrees clockwise by which the table in `one` may be turned in `other`. Empty if it does not tell."""
    before, after = _features(one), _features(other)
    if min(len(before.points), len(after.points)) < ENOUGH:
        return []
    nearest = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(before.descriptors, after.descriptors, k=4)
    pairs = [(match.queryIdx, match.trainIdx) for matches in nearest for match in matches if match.distance < ALIKE]
    if not pairs:
        return []
    old, new = np.array(pairs).T
    turned = after.angles[new] - before.angles[old]
    fits = []
    for direction in range(0, 360, 360 // DIRECTIONS):
        near = apart(turned, direction) < 0.75 * 360 / DIRECTIONS
        fits.append(_agreeing(before.points[old[near]], after.points[new[near]], direction))
    most = max(count for count, _ in fits)
    if most < ENOUGH:
        return []
    return [turn for count, turn in fits if count >= ALSO_FITS * most]
