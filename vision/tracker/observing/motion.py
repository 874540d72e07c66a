"""Where the table changed, and where something newly came onto it, on a coarse grid."""

import cv2
import numpy as np

from vision.index import Array

COLUMNS = 120
CELL = 2  # pixels of the sampled picture
CHANGE = 6  # grey levels in one cell; less and noise wakes the reader, more and a white card on white is lost
PRESENCE = 13  # grey levels from the background at which something is there
PRINT = 24  # grey levels between neighbouring cells, which a card has and a bare cloth or an arm has not
BECOMES_BACKGROUND = 1.2  # seconds of lying still
APPROACH = 0.6  # seconds in which what came onto the table may have brought a card
_AROUND = np.ones((3, 3), np.uint8)


def _halved(picture: Array) -> Array:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def sampled(picture: Array) -> Array:
    """A small copy. Sampling some of the pixels averages out the noise, for far less than reading them all."""
    height, width = picture.shape[:2]
    step = max(max(width, height) / COLUMNS, 2 * CELL)
    columns, rows = max(round(width / step), 1), max(round(height / step), 1)
    return _halved(cv2.resize(picture, (columns * 2 * CELL, rows * 2 * CELL)))


def _apart(one: Array, other: Array) -> Array:
    difference = cv2.absdiff(one, other)
    return np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2])


def _neighbours(cells: Array) -> Array:
    return cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False)


def _corners(cells: Array) -> Array:
    x, y, width, height = cv2.boundingRect(cells.view(np.uint8))
    return np.array([[x, y], [x + width, y + height]])[: 2 * bool(width)] * CELL


class Motion:
    """The grid is fixed to the table as its first picture shows it. Places are that picture's pixels."""

    def __init__(self, small: Array, time: float) -> None:
        self._steadied = small.copy()
        self._seen = self._now = _halved(small)
        self._background = self._seen.copy()
        self._changed = np.full(self._seen.shape[:2], time)
        self._came = np.full(self._seen.shape[:2], -np.inf)
        self._present = self._changing = np.zeros(self._seen.shape[:2], bool)

    def compare(self, small: Array, shift: Array | None) -> float:
        """The share of cells that differ. Slow drift adds up, since each cell is compared with its last change."""
        if shift is not None:
            small = cv2.warpAffine(
                small, shift[:2], small.shape[1::-1], self._steadied, borderMode=cv2.BORDER_TRANSPARENT
            )
        self._now = _halved(small)
        changed = _apart(self._now, self._seen) > CHANGE
        self._changing = changed & (_neighbours(changed) > 2)
        return np.count_nonzero(self._changing) / changed.size

    def update(self, time: float) -> None:
        """Take in the picture that was last compared."""
        now, changed = self._now, self._changing
        cv2.copyTo(now, changed.view(np.uint8), self._seen)
        self._changed[changed] = time
        settled = self._present & (self._changed < time - BECOMES_BACKGROUND)
        cv2.copyTo(now, settled.view(np.uint8), self._background)
        present = _apart(now, self._background) > PRESENCE
        self._came[present & ~self._present] = time
        self._present = present

    def changed_since(self, time: float) -> Array:
        """Two corners of a box around it, or none."""
        return _corners(self._changed >= time)

    def settled_since(self, time: float) -> Array:
        """The same, around whatever changed and now lies still, and has as much contrast as print."""
        settled = (self._changed >= time) & ~cv2.dilate(self._changing.view(np.uint8), _AROUND).view(bool)
        if settled.any():
            settled &= cv2.morphologyEx(self._now[..., 1], cv2.MORPH_GRADIENT, _AROUND) > PRINT
        return _corners(settled & (_neighbours(settled) > 4))

    def last_change(self, places: Array) -> float:
        columns, rows = (places // CELL).astype(int).clip(0, np.array(self._changed.shape[::-1]) - 1).T
        return float(self._changed[rows, columns].max())

    def approach(self, time: float) -> Array:
        """The places where something has just come; none, where that is much of the picture."""
        new = self._came >= time - APPROACH
        rows, columns = np.nonzero(new & (new.mean() < 0.3))
        return (np.column_stack([columns, rows]) + 0.5) * CELL
