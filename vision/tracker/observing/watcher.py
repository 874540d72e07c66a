"""Decides where and when to read a video, so that a still table costs almost nothing.

Whatever has just stopped moving is read at once, and so is a card that has just been seen in a new place. All else
that changed is swept up a few times a second, for cards that were taken away or that never lie quite still.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from scorekeeper.cards import Card
from vision.index import Array, spans, transformed
from vision.reader import Reader
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker.observing.motion import Motion, sampled
from vision.tracker.observing.registration import TURN, Registration, turn_of
from vision.view import Box, View

LOOK_EVERY = 0.062  # seconds; faster costs more, slower misses a card that is soon covered
SWEEP_EVERY = 0.26
LINGER = 0.1  # how long a place is still read after it last changed
NEW_PLACE = 0.45  # spans from where a card was last read
SEARCH_EVERY = 0.15  # until the cards' size is known, every look is a search at all sizes
RESEARCH_AFTER = (2.0, 8.0)  # with no card in view, and in any case: the camera may have moved
GAP = 2.0  # frames further apart than this are not compared
MARGIN = 3.0  # spans around a change
UPHEAVAL = 0.8  # the share of the picture that changes at once when the lens is covered
FOUND_WITHIN = 1.0  # seconds for which a table that was lost is still sought, once cards show again
OFF_GRID = 0.04  # of the picture's width; after a larger shift, too much of it lies outside the grid of motion
APPROACH_POINTS = 120
LEAST_BELIEF = 0.3  # that it is a card at all


@dataclass(frozen=True)
class Look:
    """What was read at one moment. Nothing is known of the table outside `box`."""

    time: float
    size: tuple[int, int]
    box: Box | None = None
    sightings: Sequence[Sighting] = ()
    view: View | None = None
    approach: Array | None = None  # pixels where something has just come
    to_table: Array = field(default_factory=lambda: np.eye(3))  # from this picture's pixels to the first one's
    still: Sequence[float] = ()  # for each sighting, when the picture last changed there
    hidden: bool = False  # the table cannot be found in the picture
    shifted: bool = False  # and was not found again: from this look on, it is another table


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.jokers = False  # whether the pack has them
        self._size = (0, 0)
        self._looked = self._searched = self._swept = self._saw_card = self._found = -np.inf
        self._hidden = False
        self._samples: dict[Card, Array] = {}
        self._places: dict[Card, tuple[Array, float]] = {}  # where each card was last read, and since when
        self._fresh: list[Array] = []  # of the cards that are to be read once more
        self.view: View | None = None

    def update(self, frame: Frame) -> Look | None:
        """None for a frame that comes too soon after the last."""
        picture, time = frame.picture, frame.time
        if time - self._looked < LOOK_EVERY:
            return None
        small, size, before = sampled(picture), (picture.shape[1], picture.shape[0]), self._looked
        shifted = self._hidden and self._saw_card > self._found + FOUND_WITHIN
        first, resized, self._size = self._size == (0, 0), size != self._size, size
        self._enlarge = np.diag([size[0] / small.shape[1], size[1] / small.shape[0], 1])
        if not (first or shifted):
            if resized or self._may_be_another_view(frame, small):
                shifted = not self._find_again(small, time)
            else:
                self._follow(small, time)
        if resized:
            self._forget_view()
        if first or shifted:
            self._begin(small, time)
        self._looked = time
        to_table = self._enlarge_first @ self._table.to_table @ np.linalg.inv(self._enlarge)
        from_grid = self._enlarge @ np.linalg.inv(self._table.to_table) @ self._grid
        box, sightings, approach, still = None, list[Sighting](), None, list[float]()
        if len(due := self._due(time, before)):
            box, sightings = self._read(picture, transformed(due, from_grid[:2]), time)
            if self.jokers:
                sightings = [seen.with_joker_as_card() for seen in sightings]
        self._fresh = []
        if sightings:
            self._learn(sightings, time)
            came = self._motion.approach(time)
            approach = transformed(came[:: len(came) // APPROACH_POINTS + 1], from_grid[:2]).astype(np.float32)
            still = [self._place(seen, np.linalg.inv(from_grid)[:2], time) for seen in sightings]
        return Look(time, size, box, sightings, self.view, approach, to_table, still, self._hidden, shifted)

    def _due(self, time: float, before: float) -> Array:
        """Places on the grid of motion, around all that is to be read now."""
        sweeping = time - self._swept >= (SWEEP_EVERY if self.view else SEARCH_EVERY)
        due = [*self._fresh]
        if sweeping and len(changed := self._motion.changed_since(self._swept - LINGER)):
            self._swept = time
            due.append(changed)
        elif self.view:
            due.append(self._motion.settled_since(min(time - LINGER, before)))
        return np.concatenate([np.zeros((0, 2)), *due])

    def _place(self, seen: Sighting, to_grid: Array, time: float) -> float:
        """Note where a card was read. Returns when the picture last changed there."""
        places = transformed(seen.poses[:, :2].reshape(-1, 2), to_grid)
        was, since = self._places.get(seen.card, (places, -np.inf))
        if abs(places[:, None] - was).max(2).min() > NEW_PLACE * seen.span * to_grid[0, 0] or since == -np.inf:
            was, since = places, time
        changed = self._motion.last_change(places[:2])
        # A card in a new place is read twice, and again if it has not yet lain still for long enough to be at rest.
        if seen.confidence >= LEAST_BELIEF and time - since < LINGER * (1 if time - changed < LINGER else 0.5):
            self._fresh.append(places)
        self._places[seen.card] = was, since
        return changed

    def _begin(self, small: Array, time: float) -> None:
        self._table, self._hidden, self._found = Registration(small, time), False, time
        self._enlarge_first = self._enlarge
        self._regrid(small, time)

    def _forget_view(self) -> None:
        """The cards' size and squash in the picture must be learnt again."""
        self.view, self._samples = None, {}

    def _may_be_another_view(self, frame: Frame, small: Array) -> bool:
        """Whether the picture broke off and is not as it was, as when another phone has taken over."""
        broke_off = frame.after_gap or frame.time - self._looked > GAP
        return broke_off and self._motion.compare(small, self._shift()) > 0

    def _find_again(self, small: Array, time: float) -> bool:
        """Whether the table shows plainly in a picture that may come from anywhere."""
        before = self._table.to_table
        if not (self._table.follow(small, time) and self._table.plainly):
            return False
        if self._turned_since(before):
            self._forget_view()
        self._hidden, self._found = False, time
        self._regrid(small, time)
        return True

    def _turned_since(self, to_table: Array) -> bool:
        return abs(turn_of(np.linalg.inv(to_table) @ self._table.to_table)) > TURN

    def _regrid(self, small: Array, time: float) -> None:
        self._motion, self._grid, self._searched = Motion(small, time), self._table.to_table, -np.inf
        self._swept = time - SWEEP_EVERY - LINGER
        self._places, self._fresh = {}, []

    def _shift(self) -> Array | None:
        """From this picture to the grid of motion."""
        return None if self._table.to_table is self._grid else np.linalg.inv(self._grid) @ self._table.to_table

    def _follow(self, small: Array, time: float) -> None:
        table, before = self._table, self._table.to_table
        if (changed := self._motion.compare(small, self._shift())) or self._hidden:
            found = table.follow(small, time)
            self._hidden = not found and (self._hidden or table.firm or changed > UPHEAVAL)
            if found:
                self._found = time
            elif not self._hidden and time - self._found > FOUND_WITHIN:
                self._found = time
                table.renew(time)
            if self._turned_since(before):
                self._forget_view()
                self._regrid(small, time)
            elif table.to_table is not before:
                self._motion.compare(small, self._shift())
        else:
            self._found = max(self._found, time - LINGER)
        self._motion.update(time)
        shift = self._shift()
        if time - self._looked > GAP or (shift is not None and abs(shift[:2, 2]).max() > OFF_GRID * small.shape[1]):
            self._regrid(small, time)

    def _read(self, picture: Array, changed: Array, time: float) -> tuple[Box, list[Sighting]]:
        idle, anyway = RESEARCH_AFTER
        if self.view is None or time - self._searched > (idle if time - self._saw_card > idle else anyway):
            self._searched = time
            return (0, 0, *self._size), self._reader.look(picture, thorough=True, jokers=self.jokers)
        margin = MARGIN * self.view.spans[0]
        x0, y0, x1, y1 = np.clip([changed.min(0) - margin, changed.max(0) + margin], 0, self._size).astype(int).flat
        box = (int(x0), int(y0), int(x1), int(y1))
        return box, self._reader.look_at(picture, box, self.view, self.jokers) if x0 < x1 and y0 < y1 else []

    def _learn(self, sightings: Sequence[Sighting], time: float) -> None:
        clear = {seen.card: seen.poses[0] for seen in sightings if seen.confidence > 0.95}
        if not clear:
            return
        fresh = time - self._saw_card > 0.5 or not clear.keys() <= self._samples.keys()
        self._saw_card = time
        older = [(card, pose) for card, pose in self._samples.items() if card not in clear]
        self._samples = dict(older[-20:]) | clear
        if fresh:
            # The table is the farthest thing in view, so the smallest cards are the ones that lie on it.
            poses = np.stack(list(self._samples.values()))
            sizes = spans(poses)
            self.view = View.of(poses[sizes <= np.percentile(sizes, 20) * 1.4])
