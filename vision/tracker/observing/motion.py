"""Where the table changed, and where something came onto it or went from it, on a coarse grid of cells."""

import cv2
import numpy as np

from vision.index import Array

COLUMNS = 120
CELL = 2  # pixels of the sampled picture
CHANGE = 6  # grey levels in one cell; less and noise wakes the reader, more and a white card on white is lost
PRESENCE = 13  # grey levels from the background at which something is there
PLAIN_CHANGE = 24  # grey levels in a single pixel, which noise does not make
BECOMES_BACKGROUND = 1.2  # seconds of lying still
LONG_STANDING = 12.0  # seconds of lying still, which a pack does and a trick seldom does
APPROACH = 0.6  # seconds in which what came onto the table may have brought a card
WIDESPREAD = 0.3  # of the picture; what covers more is a change of light, and no arm
PALE = 0.75  # the least ratio of a colour's weakest channel to its strongest
_AROUND = np.ones((3, 3), np.uint8)


def _halved(picture: Array) -> Array:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _grid_size(picture: Array) -> tuple[int, int]:
    height, width = picture.shape[:2]
    step = max(max(width, height) / COLUMNS, 2 * CELL)
    return max(round(width / step), 1), max(round(height / step), 1)


def sampled(picture: Array) -> Array:
    """A small copy. Sampling some of the pixels averages out the noise, for far less than reading them all."""
    columns, rows = _grid_size(picture)
    return _halved(cv2.resize(picture, (columns * 2 * CELL, rows * 2 * CELL)))


def thumbnail(picture: Array) -> Array:
    """One pixel of each cell, which costs a tenth of a sampled copy."""
    return cv2.resize(picture, _grid_size(picture), interpolation=cv2.INTER_NEAREST)


def plainly_differ(one: Array, other: Array) -> bool:
    """Whether something has come or gone between two thumbnails."""
    return cv2.norm(one, other, cv2.NORM_INF) > PLAIN_CHANGE


def _apart(one: Array, other: Array) -> Array:
    """For each cell, the difference in the colour that differs most."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red)


def crowded(cells: Array, least: int) -> Array:
    """Those of the cells that have at least so many in the three by three around them."""
    return cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) >= least)


def corners_of(cells: Array) -> Array:
    """Two corners of a box around these cells, or none if there are none."""
    x, y, width, height = cv2.boundingRect(cells.view(np.uint8))
    if not width:
        return np.zeros((0, 2))
    return np.array([[x, y], [x + width, y + height]]) * CELL


def places_of(cells: Array) -> Array:
    """The middles of these cells; or none, where they are much of the picture."""
    rows, columns = np.divmod(np.flatnonzero(cells), cells.shape[1])
    if len(rows) >= WIDESPREAD * cells.size:
        return np.zeros((0, 2))
    return (np.column_stack([columns, rows]) + 0.5) * CELL


class Motion:
    """The grid is fixed to the table as its first picture shows it. Places are that picture's pixels."""

    def __init__(self, small: Array, time: float) -> None:
        self._steadied = small.copy()
        self._now = _halved(small)
        self._at_last_change = self._now.copy()
        self._background = self._now.copy()
        self._long_standing = self._now.copy()
        shape = self._now.shape[:2]
        self.last_changed = time  # anywhere
        # For each cell:
        self.changed = np.full(shape, time)  # when it last did
        self.came = np.full(shape, -np.inf)  # when something last came onto it
        self.present = np.zeros(shape, bool)  # whether something is there that has not yet become background
        self.tinged = np.zeros(shape, bool)  # whether it differs from the background at all, as white on white does
        self.just_went = np.zeros(shape, bool)  # whether the latest picture shows the background again
        self._changing = np.zeros(shape, bool)

    def compare(self, small: Array, shift: Array | None) -> float:
        """The share of cells that differ. Slow drift adds up, since each cell is compared with its last change."""
        if shift is not None:
            size = small.shape[1::-1]
            small = cv2.warpAffine(small, shift[:2], size, self._steadied, borderMode=cv2.BORDER_TRANSPARENT)
        self._now = _halved(small)
        self._changing = crowded(_apart(self._now, self._at_last_change) > CHANGE, 3)
        return np.count_nonzero(self._changing) / self._changing.size

    def update(self, time: float) -> None:
        """Take in the picture that was last compared."""
        if self._changing.any():
            cv2.copyTo(self._now, self._changing.view(np.uint8), self._at_last_change)
            self.changed[self._changing] = self.last_changed = time
        settled = self.present & (self.changed < time - BECOMES_BACKGROUND)
        cv2.copyTo(self._now, settled.view(np.uint8), self._background)
        cv2.copyTo(self._now, (self.changed < time - LONG_STANDING).view(np.uint8), self._long_standing)
        difference = _apart(self._now, self._background)
        present, self.tinged = difference > PRESENCE, difference > CHANGE
        self.came[present & ~self.present] = time
        self.just_went = self.present & ~present & ~settled
        self.present = present

    def recent(self) -> Array:
        """The cells that do not show what has lain there for long."""
        return _apart(self._now, self._long_standing) > PRESENCE

    def likeness_to_long_standing(self, cells: tuple[slice, slice]) -> float:
        """The correlation of some rows and columns with what has lain there for long, whatever the light is now."""
        now, before = (picture[cells].astype(float) for picture in (self._now, self._long_standing))
        now, before = now - now.mean((0, 1)), before - before.mean((0, 1))
        return float((now * before).sum() / (np.linalg.norm(now) * np.linalg.norm(before) + 1))

    def new(self) -> Array:
        """The cells on which something has just come, and has not only been uncovered."""
        return self.present & self.recent()

    def calm(self) -> Array:
        """The cells that are not changing, and have no neighbour that is."""
        return cv2.dilate(self._changing.view(np.uint8), _AROUND) == 0

    def contrast(self) -> Array:
        """For each cell, the grey levels between the darkest and the lightest around it."""
        return cv2.morphologyEx(self._now[..., 1], cv2.MORPH_GRADIENT, _AROUND)

    def pale(self) -> Array:
        """The cells that are lighter than the background, and less coloured than skin."""
        blue, green, red = cv2.split(self._now)
        least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        return (green > self._background[..., 1]) & (least > cv2.convertScaleAbs(most, alpha=PALE))

    def last_change(self, places: Array) -> float:
        columns, rows = (places // CELL).astype(int).clip(0, np.array(self.changed.shape[::-1]) - 1).T
        return float(self.changed[rows, columns].max())

    def approach(self, time: float) -> Array:
        """The places where something came just before this time."""
        return places_of((self.came >= time - APPROACH) & (self.came <= time))
