"""Notes the stretches in which cards may have been played unseen."""

from collections.abc import Iterator
from dataclasses import replace

from vision.tracker.observing.watcher import Look
from vision.tracker.records import Cause, Gap

BLIND = 1.5  # seconds without a picture in which a card may have come and gone
BLINK = 0.4  # seconds for which the table may be lost, as in a knock's blur, with nothing missed


class Gaps:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._open: dict[Cause, Gap] = {}
        self._looked: float | None = None
        self._found = 0.0  # when the table last showed

    def _begin(self, cause: Cause, time: float) -> list[Gap]:
        if cause in self._open:
            return []
        self._open[cause] = Gap(next(self._ids), round(time, 2), cause=cause)
        return [self._open[cause]]

    def _end(self, cause: Cause, time: float) -> list[Gap]:
        if cause not in self._open:
            return []
        return [replace(self._open.pop(cause), end=round(time, 2))]

    def update(self, look: Look, paused: bool = False, broken: bool = False) -> list[Gap]:
        """The gaps that have begun or ended. With `broken`, the picture broke off before this look."""
        time = look.time
        news: list[Gap] = []
        if self._looked is not None and (broken or time - self._looked > BLIND):
            news.append(Gap(next(self._ids), round(self._looked, 2), round(time, 2)))
        if paused:
            news += self._begin("paused", time)
        else:
            news += self._end("paused", time)
        if look.shifted:
            self._begin("hidden", self._found)
            (hidden,) = self._end("hidden", time)
            news.append(replace(hidden, cause="moved", shifted=True))
        elif not look.hidden:
            news += self._end("hidden", time)
        elif time - self._found > BLINK:
            news += self._begin("hidden", self._found)
        self._looked = time
        if not look.hidden:
            self._found = time
        return news
