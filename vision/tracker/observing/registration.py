"""Finds the table again in each picture, so that shake, a knock or a turn of the camera moves no card.

It follows patches of whatever lies still: the cloth's grain, or on a plain cloth the cards and piles. Only patches
that are spread over the picture can show that the camera moved, so a trick that is swept away does not.
Where most patches have gone, SIFT keypoints tell whether the camera was turned.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.index import Array, transformed

PATCH = 9  # pixels a side
MOST_PATCHES = 48
ALIKE = 0.65  # the correlation from which two patches show the same thing
FEWEST = 6  # patches that can tell where the table is
SPREAD = 0.15  # of the picture's longer side: the least standard deviation of their places
MOST = 0.6  # of the patches; while so many show, the camera has not moved
BETTER = 1.5  # times as many patches must show at another place of the table, for that to be believed
PLENTY = 24  # patches, which do not all go unless the view does
RENEW_AFTER, RENEW_ANYWAY_AFTER = 1.0, 4.0  # seconds: when many patches have gone, and in any case
SEEK_EVERY = 0.3  # seconds between searches far and wide, while they find nothing
PLAINLY = 0.4  # the share of the patches that show where the table is beyond doubt; a few match anywhere by chance
MOST_KEYPOINTS = 400
FEWEST_KEYPOINTS = 12  # that must agree on a turn
DISTINCT = 0.8  # a keypoint's best match is at most this far from it, as a share of its second best
TILES = 3, 4  # rows and columns, in which two whole pictures are compared
SAME_TILE = 0.6  # the median of their correlations, from which the pictures show one cloth
LOPSIDED = 0.2  # by which that must be less for the picture turned half round, or such a turn would not show
TURN = math.radians(15)  # from which the camera was turned, and not only knocked
_GRID = np.stack(np.meshgrid(*[np.arange(PATCH) - PATCH // 2] * 2), -1).reshape(-1, 2)


def _detail(picture: Array) -> Array:
    """Contrast without brightness, and clipped, so that dimming changes little and grain counts as much as print."""
    grey = cv2.add(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.array([12.0]))
    around = cv2.blur(grey, (7, 7))
    return cv2.addWeighted(cv2.divide(grey, around, scale=128), 6, around, 0, -640)


def _patches(detail: Array, points: Array, matrix: Array) -> Array:
    middles, around = transformed(points, matrix[:2]).astype(np.float32), (matrix[:2, :2] @ _GRID.T).astype(np.float32)
    patches = cv2.remap(detail, middles[:, :1] + around[0], middles[:, 1:] + around[1], cv2.INTER_LINEAR)
    patches = patches.astype(np.float32)
    patches -= patches.mean(1, keepdims=True)
    return patches / (np.linalg.norm(patches, axis=1, keepdims=True) + PATCH)


def _keypoints(detail: Array) -> tuple[Array, Array]:
    """Places and descriptors, which are the same however the picture is turned."""
    keypoints, descriptors = cv2.SIFT.create(MOST_KEYPOINTS, contrastThreshold=0.01).detectAndCompute(detail, None)
    return np.array([each.pt for each in keypoints], np.float32), descriptors


def _likeness(one: Array, other: Array) -> float:
    """The median correlation between the tiles of two pictures, so that cards which came or went count for little."""
    rows, columns = TILES
    height, width = one.shape[0] // rows, one.shape[1] // columns
    tiles = (np.s_[y * height : (y + 1) * height, x * width : (x + 1) * width] for y, x in np.ndindex(TILES))
    return float(np.median([cv2.matchTemplate(one[tile], other[tile], cv2.TM_CCOEFF_NORMED) for tile in tiles]))


def turn_of(matrix: Array) -> float:
    """The angle by which a map turns the picture, in radians."""
    return math.atan2(matrix[1, 0] - matrix[0, 1], matrix[0, 0] + matrix[1, 1])


@dataclass(frozen=True)
class _Key:
    """A picture whose place on the table is known."""

    time: float
    detail: Array
    to_table: Array
    points: Array
    patches: Array

    @staticmethod
    def of(detail: Array, to_table: Array, time: float, points: Array | None = None) -> "_Key":
        if points is None:
            corners = cv2.goodFeaturesToTrack(detail, MOST_PATCHES, 0.01, max(detail.shape) / 12, blockSize=5)
            points = np.zeros((0, 2), np.float32) if corners is None else corners[:, 0]
        patches = _patches(detail, points, np.eye(3)) if len(points) else points
        return _Key(time, detail, to_table, points, patches)

    def found(self, detail: Array, to_table: Array) -> Array:
        """Those of its points that show in another picture, supposing that picture's place."""
        if not len(self.points):
            return self.points
        there = _patches(detail, self.points, np.linalg.inv(to_table) @ self.to_table)
        return self.points[(there * self.patches).sum(1) > ALIKE]

    def tells(self, points: Array) -> bool:
        """Whether these are enough, and far enough apart, to tell where the table is."""
        return len(points) >= FEWEST and bool(np.linalg.norm(points.std(0)) > SPREAD * max(self.detail.shape))

    def fitted(self, detail: Array, guess: Array) -> Array:
        """Another picture's place, from a guess at it."""
        start = transformed(self.points, (np.linalg.inv(guess) @ self.to_table)[:2]).astype(np.float32)
        ends, followed, _ = cv2.calcOpticalFlowPyrLK(
            self.detail, detail, self.points, start, winSize=(11, 11), maxLevel=2, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        if (kept := followed[:, 0] > 0).sum() < FEWEST:
            return guess
        matrix, _ = cv2.estimateAffinePartial2D(ends[kept], self.points[kept], ransacReprojThreshold=0.5, maxIters=300)
        sound = matrix is not None and 0.6 < np.linalg.det(matrix[:, :2]) < 1.6
        return self.to_table @ np.vstack([matrix, [0, 0, 1]]) if sound else guess

    def slid(self, detail: Array) -> Array:
        """A guess at another picture's place, however far it has slid."""
        (x, y), _ = cv2.phaseCorrelate(detail.astype(np.float32), self.detail.astype(np.float32))
        return self.to_table @ np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])

    @cached_property
    def keypoints(self) -> tuple[Array, Array]:
        return _keypoints(self.detail)

    def matched(self, detail: Array) -> Array | None:
        """Another picture's place, however it is turned and whatever its shape, if enough keypoints agree on one."""
        own_places, own = self.keypoints
        if len(own_places) < FEWEST_KEYPOINTS:
            return None
        places, descriptors = _keypoints(detail)
        if len(places) < FEWEST_KEYPOINTS:
            return None
        pairs = cv2.BFMatcher().knnMatch(descriptors, own, k=2)
        matches = {best.trainIdx: best.queryIdx for best, second in pairs if best.distance < DISTINCT * second.distance}
        if len(matches) < FEWEST_KEYPOINTS:
            return None
        starts, ends = places[list(matches.values())], own_places[list(matches)]
        matrix, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=1.5)
        if matrix is None or agree.sum() < FEWEST_KEYPOINTS or not self.tells(ends[agree[:, 0] > 0]):
            return None
        # Keypoints are not exact enough for patches, so fit those too, in the picture as it would be if turned back.
        turned_back = cv2.warpAffine(detail, matrix, self.detail.shape[::-1], borderValue=(128,))
        return self.fitted(turned_back, self.to_table) @ np.vstack([matrix, [0, 0, 1]])


class Registration:
    def __init__(self, picture: Array, time: float) -> None:
        self.to_table = np.eye(3)  # from this picture's pixels to the first one's
        self.firm = False  # whether failing to find the table means that it is hidden or moved, and not only bare
        self.plainly = True  # whether the latest picture showed much of the table
        self._matched = -np.inf  # when keypoints were last tried
        self._sought = -np.inf  # when a search far and wide last failed
        self._known = time  # when the table was last found
        self._detail = _detail(picture)
        self._key = _Key.of(self._detail, self.to_table, time)

    def renew(self, time: float) -> None:
        """Go on from the latest picture, and those of its patches that have lain still since the last such."""
        still = _Key.of(self._detail, self.to_table, time).found(self._key.detail, self._key.to_table)
        self._key, self.firm = _Key.of(self._detail, self.to_table, time, still), len(still) >= PLENTY

    def is_unmoved(self, picture: Array) -> bool:
        """Whether the cloth lies as in the latest picture, even if the patches were on cards that have gone."""
        detail = _detail(picture)
        if detail.shape != self._detail.shape:
            return False
        likeness = _likeness(self._detail, detail)
        return likeness > SAME_TILE and likeness > _likeness(self._detail, cv2.flip(detail, -1)) + LOPSIDED

    def follow(self, picture: Array, time: float) -> bool:
        """Whether the table was found. Where it was not, it is taken to lie as it did."""
        key = self._key
        detail = self._detail = _detail(picture)
        found, enough = key.found(detail, self.to_table), MOST * len(key.points)
        reshaped = detail.shape != key.detail.shape
        if reshaped:
            found = found[:0]
        elif len(found) < enough and key.tells(key.points) and time - self._sought >= SEEK_EVERY:
            found = self._seek(found, time)
        self.plainly = key.tells(found) and len(found) >= PLAINLY * len(key.points)
        if reshaped or (not self.plainly and key.tells(key.points) and time - self._matched >= SEEK_EVERY):
            self._matched = time
            place = key.matched(detail)
            if place is not None and (reshaped or abs(turn_of(np.linalg.inv(self.to_table) @ place)) > TURN):
                return self._turn_to(place, found, time)
        if not key.tells(found):
            return False
        self._known = time
        still_good = len(found) >= enough and self.firm
        if time - key.time > (RENEW_ANYWAY_AFTER if still_good else RENEW_AFTER):
            self.renew(time)
        return True

    def _seek(self, found: Array, time: float) -> Array:
        """The patches that show once the table has been sought: near where it was, and then anywhere."""
        found = self._better(found, self.to_table)
        if not self._key.tells(found):
            found = self._better(found, self._key.slid(self._detail))
        if not self._key.tells(found) and time - self._known > SEEK_EVERY:
            self._sought = time
        return found

    def _turn_to(self, place: Array, found: Array, time: float) -> bool:
        """Whether the patches bear out a turn. `found` are those that show if there was none."""
        there = self._key.found(self._detail, place)
        if not self._key.tells(there) or len(there) <= BETTER * len(found):
            return False
        self.to_table, self._known, self.plainly = place, time, True
        self.renew(time)
        return True

    def _better(self, found: Array, guess: Array) -> Array:
        """Move the table to near a guess, if more patches show there than were `found`. Returns those that do."""
        moved = self._key.fitted(self._detail, guess)
        there = self._key.found(self._detail, moved)
        if self._key.tells(there) and len(there) > BETTER * len(found):
            self.to_table, found = moved, there
        return found
