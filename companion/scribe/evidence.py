"""All that the cameras saw of one game, on one clock and under one run of ids."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.following import Seen
from vision.tracker.records import Cause, Gap, Landing, Record


def _end(record: Record) -> float | None:
    return record.end if isinstance(record, Gap) else record.left


def _ending(record: Record, end: float | None) -> Record:
    return replace(record, end=end) if isinstance(record, Gap) else replace(record, left=end)


def _between(records: Iterable[Record], since: float, until: float | None) -> list[Record]:
    found: list[Record] = []
    for each in records:
        if until is not None and each.time > until:
            continue
        if each.time > since or not since:
            found.append(each)
        elif isinstance(each, Gap) and (each.end is None or each.end > since):
            found.append(replace(each, time=since + 0.01))
    return found


class Evidence:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._records = {record.id: record for record in records}
        self._pauses = {id for id, each in self._records.items() if isinstance(each, Gap) and each.cause == "paused"}
        self.now = max((max(each.time, _end(each) or 0) for each in self._records.values()), default=0.0)
        self.unsaved: dict[int, Record] = {}
        self.ids = 0  # what is added to the present follower's
        self._later = 0.0  # and to its times
        self._followed = False  # whether any follower has spoken since the game was opened
        self._at_pause: tuple[float, list[Record]] | None = None  # while a pause lasts: its start, and the records then
        self._heed_pause()

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records.values())

    def __bool__(self) -> bool:
        return bool(self._records)

    def get(self, id: int) -> Record | None:
        return self._records.get(id)

    def _add(self, record: Record) -> None:
        self._records[record.id] = self.unsaved[record.id] = record
        if isinstance(record, Gap) and record.cause == "paused":
            self._pauses.add(record.id)

    def _heed_pause(self) -> None:
        pauses = [self._records[id] for id in self._pauses]
        start = min((each.time for each in pauses if _end(each) is None), default=None)
        if start is None:
            self._at_pause = None
        elif self._at_pause is None:
            before = [each for each in self if each.time <= start]
            self._at_pause = start, [_ending(x, None) if (_end(x) or 0) > start else x for x in before]

    def take(self, seen: Seen, dealing: bool) -> None:
        """`dealing` says that a deal is under way, some of which a first camera may have missed."""
        if seen.first:
            self._later = max(self.now - self.clock(self.now), self.now + 0.01 - seen.time) if self else 0.0
            for record in [each for each in self if _end(each) is None]:
                self._add(_ending(record, round(self.now, 2)))
            if self or dealing:
                time, until = round(self.now, 2), round(seen.time + self._later, 2)
                # A camera that takes over from another may stand anywhere.
                cause: Cause = "moved" if self._followed else "stopped"
                self._add(Gap(max(self._records, default=0) + 1, time, until, cause, shifted=True))
            self.ids, self._followed = max(self._records, default=0), True
        for record in seen.records:
            end = _end(record)
            moved = replace(record, id=record.id + self.ids, time=round(record.time + self._later, 2))
            self._add(moved if end is None else _ending(moved, round(end + self._later, 2)))
        self.now = max(self.now, seen.time + self._later)
        self._heed_pause()

    def between(self, since: float, until: float | None = None) -> list[Record]:
        """The landings after `since`, and the gaps that last beyond it. A `since` of 0 is from the start."""
        return _between(self, since, until)

    def to_score(self, since: float, until: float | None = None) -> list[Record]:
        """The same, but while a pause lasts they stay as they were when it began."""
        return _between(self._at_pause[1] if self._at_pause else self, since, until)

    @property
    def scored_until(self) -> float:
        """Now, or the start of a pause that still lasts."""
        return self._at_pause[0] if self._at_pause else self.now

    def landings(self, since: float, until: float | None = None) -> list[Landing]:
        return [each for each in self.between(since, until) if isinstance(each, Landing)]

    def clock(self, time: float) -> float:
        """The game's own, which stands still in a pause."""
        pauses = (self._records[id] for id in self._pauses)
        return round(time - sum(min(_end(each) or time, time) - each.time for each in pauses if each.time < time), 2)
