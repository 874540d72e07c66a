"""Turns what is read of one camera's frames into all the kinds of record."""

from itertools import count

from vision.reader import Reader
from vision.tracker.observing.gaps import Gaps
from vision.tracker.observing.gathers import Gathers
from vision.tracker.observing.landings import Landings
from vision.tracker.observing.watcher import Look
from vision.tracker.records import Record


class Observer:
    def __init__(self, reader: Reader | None) -> None:
        """`reader` is for second looks."""
        ids = count(1)
        self.landings = Landings(ids, reader)
        self._gathers = Gathers(ids, self.landings.plane)
        self._gaps = Gaps(ids)

    def update(self, look: Look, paused: bool = False, broken: bool = False) -> list[Record]:
        """The records that are new or have changed. With `broken`, the picture broke off before this look."""
        landings = self.landings.update(look)
        unread = self.landings.unread.update(look, landings)
        gathers = self._gathers.update(look, [*landings, *unread])
        for gather in gathers:
            self.landings.unread.gathered(gather.left or gather.time)
        return [*self._gaps.update(look, paused, broken), *landings, *unread, *gathers]
