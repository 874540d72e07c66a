"""Decides where and when to read a video, so that a still table costs almost nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorekeeper.cards import Card
from vision.index import Array, spans
from vision.reader import Reader
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker.motion import Motion
from vision.view import Box, View

LOOK_EVERY = 0.062  # seconds; faster costs more, slower misses a card that is soon covered
LINGER = 0.22  # how long a place is still read after it last changed
SEARCH_EVERY = 0.15  # until the cards' size is known, every look is a search at all sizes
RESEARCH_AFTER = (2.0, 8.0)  # with no card in view, and in any case: the camera may have moved
GAP = 2.0  # frames further apart than this are not compared
MARGIN = 3.0  # spans around a change


@dataclass(frozen=True)
class Look:
    """What was read at one moment. Outside `box`, the table is as it was."""

    time: float
    size: tuple[int, int]
    box: Box | None = None
    sightings: Sequence[Sighting] = ()
    view: View | None = None
    ages: Array | None = None  # see Motion.ages


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._motion: Motion | None = None
        self._looked = self._searched = self._saw_card = -np.inf
        self._samples: dict[Card, Array] = {}
        self.view: View | None = None

    def update(self, frame: Frame) -> Look | None:
        """None for a frame that comes too soon after the last."""
        picture, time = frame.picture, frame.time
        if time - self._looked < LOOK_EVERY:
            return None
        if self._motion is None or self._motion.shape != picture.shape or time - self._looked > GAP:
            self._motion, self._searched = Motion(picture, time), -np.inf
        else:
            self._motion.update(picture, time)
        before, self._looked, size = self._looked, time, (picture.shape[1], picture.shape[0])
        box = self._motion.changed_since(min(time - LINGER, max(before, time - GAP)))
        if box is None or (self.view is None and time - self._searched < SEARCH_EVERY):
            return Look(time, size, view=self.view)
        idle, anyway = RESEARCH_AFTER
        if self.view is None or time - self._searched > (idle if time - self._saw_card > idle else anyway):
            self._searched, box = time, (0, 0, *size)
            sightings = self._reader.look(picture, thorough=True)
        else:
            margin = MARGIN * self.view.spans[0] * np.array([-1, -1, 1, 1])
            x0, y0, x1, y1 = (box + margin).clip(0, size * 2).astype(int).tolist()
            box = (x0, y0, x1, y1)
            sightings = self._reader.look_at(picture, box, self.view)
        self._learn(sightings, time)
        return Look(time, size, box, sightings, self.view, self._motion.ages(time) if sightings else None)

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
