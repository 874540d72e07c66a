"""Keeps the grid of motion fixed to the table, however the camera shakes, turns or loses sight of it."""

import numpy as np

from vision.index import Array
from vision.sources import Frame
from vision.tracker.observing.motion import BECOMES_BACKGROUND, Motion, plainly_differ, sampled, thumbnail
from vision.tracker.observing.registration import TURN, Registration, turn_of

# Seconds.
GAP = 2.0  # frames further apart than this are not compared
FOUND_WITHIN = 1.0  # for which a table that was lost is still sought, once cards show again
IDLE_AFTER = BECOMES_BACKGROUND + 0.3  # with no change, after which thumbnails are enough
IDLE_FOR = 0.4  # between full comparisons then, which find what is too faint for a thumbnail
JUST_NOW = 0.1

UPHEAVAL = 0.8  # the share of the picture that changes at once when the lens is covered
OFF_GRID = 0.04  # of the picture's width; after a larger shift, too much of it lies outside the grid


class Stabiliser:
    """Follows one table. If it is `lost`, a new stabiliser must begin on what is now in view."""

    def __init__(self, frame: Frame) -> None:
        small = self._sample(frame)
        self.hidden = False  # the table cannot be found in the latest picture
        self.lost = False  # and will not be found again
        self.idle = False  # nothing has changed for a while, so the latest picture was hardly looked at
        self.turns = 0  # how often the camera has been turned
        self._registration = Registration(small, frame.time)
        self._enlarge_first = self._enlarge
        self._found = self._compared = frame.time
        self._thumbnail: Array | None = None  # of the last picture that was compared, while nothing changes
        self._new_grid(small, frame.time)
        self._update_maps()

    def _sample(self, frame: Frame) -> Array:
        small = sampled(frame.picture)
        self._shape = height, width = frame.picture.shape[:2]
        self._enlarge = np.diag([width / small.shape[1], height / small.shape[0], 1])
        return small

    def _new_grid(self, small: Array, time: float) -> None:
        self.motion = Motion(small, time)
        self._grid = self._registration.to_table

    def _update_maps(self) -> None:
        """`to_table` takes the latest picture's pixels to the first one's, and `to_grid` takes them to the grid."""
        self.to_table = self._enlarge_first @ self._registration.to_table @ np.linalg.inv(self._enlarge)
        self.from_grid = self._enlarge @ np.linalg.inv(self._registration.to_table) @ self._grid
        self.to_grid = np.linalg.inv(self.from_grid)

    def update(self, frame: Frame, saw_card: float) -> None:
        """`saw_card` is when a card was last read clearly: if they show and the table does not, it is another."""
        if self.hidden and saw_card > self._found + FOUND_WITHIN:
            self.lost = True
            return
        resized = frame.picture.shape[:2] != self._shape
        self.idle = not resized and self._is_unchanged(frame)
        if self.idle:
            return
        place, motion = self._registration.to_table, self.motion
        small = self._sample(frame)
        if resized or self._may_be_another_view(frame, small):
            self._find_again(small, frame.time)
        else:
            self._follow(small, frame.time)
        if self._registration.to_table is not place or self.motion is not motion:
            self._update_maps()
        self._compared = frame.time
        quiet = not self.hidden and frame.time - self.motion.last_changed > IDLE_AFTER
        self._thumbnail = thumbnail(frame.picture) if quiet else None

    def _is_unchanged(self, frame: Frame) -> bool:
        if self._thumbnail is None or frame.after_gap or frame.time - self._compared >= IDLE_FOR:
            return False
        return not plainly_differ(self._thumbnail, thumbnail(frame.picture))

    def _may_be_another_view(self, frame: Frame, small: Array) -> bool:
        """Whether the picture broke off and is not as it was, as when another phone has taken over."""
        broke_off = frame.after_gap or frame.time - self._compared > GAP
        return broke_off and self.motion.compare(small, self._shift()) > 0

    def _find_again(self, small: Array, time: float) -> None:
        """The table must show plainly in a picture that may come from anywhere."""
        registration, before = self._registration, self._registration.to_table
        unmoved = not self.hidden and registration.is_unmoved(small)
        found = registration.follow(small, time) and registration.plainly
        if unmoved and not found:
            registration.to_table = before
            registration.renew(time)
        elif not found:
            self.lost = True
            return
        if self._turned_since(before):
            self.turns += 1
        self.hidden, self._found = False, time
        self._new_grid(small, time)

    def _turned_since(self, to_table: Array) -> bool:
        return abs(turn_of(np.linalg.inv(to_table) @ self._registration.to_table)) > TURN

    def _shift(self) -> Array | None:
        """From the sampled picture to the grid, or None where they are the same."""
        if self._registration.to_table is self._grid:
            return None
        return np.linalg.inv(self._grid) @ self._registration.to_table

    def _follow(self, small: Array, time: float) -> None:
        changed = self.motion.compare(small, self._shift())
        if changed or self.hidden:
            self._register(small, time, upheaval=changed > UPHEAVAL)
        else:
            self._found = max(self._found, time - JUST_NOW)
        self.motion.update(time)
        shift = self._shift()
        off_grid = shift is not None and abs(shift[:2, 2]).max() > OFF_GRID * small.shape[1]
        if off_grid or time - self._compared > GAP:
            self._new_grid(small, time)

    def _register(self, small: Array, time: float, upheaval: bool) -> None:
        """Find the table in a picture that has changed, and compare again if it was the camera that moved."""
        registration, before = self._registration, self._registration.to_table
        if registration.follow(small, time):
            self.hidden, self._found = False, time
        elif registration.firm or upheaval:
            self.hidden = True
        elif not self.hidden and time - self._found > FOUND_WITHIN:  # it is only bare
            self._found = time
            registration.renew(time)
        if registration.to_table is before:
            return
        if self._turned_since(before):
            self.turns += 1
            self._new_grid(small, time)
        else:
            self.motion.compare(small, self._shift())
