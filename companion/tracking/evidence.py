"""All that the cameras saw of one game, on one clock and under one run of ids."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from companion.following import Seen
from vision.tracker.records import Cause, Gap, Gather, Landing, Record


def _end(record: Record) -> float | None:
    return record.end if isinstance(record, Gap) else record.left


def _with_end(record: Record, end: float | None) -> Record:
    return replace(record, end=end) if isinstance(record, Gap) else replace(record, left=end)


def _up_to(records: Collection[Record], until: float) -> list[Record]:
    """A deal ends as its last card lands, so it also has the gathers that come before the next card."""
    later_landings = (each.time for each in records if isinstance(each, Landing) and each.time > until)
    next_card = min(later_landings, default=math.inf)
    return [each for each in records if each.time <= until or (isinstance(each, Gather) and each.time < next_card)]


def _between(records: Collection[Record], since: float, until: float | None) -> list[Record]:
    found: list[Record] = []
    for each in records if until is None else _up_to(records, until):
        if each.time > since or not since:
            found.append(each)
        elif isinstance(each, Gap) and (each.end is None or each.end > since):
            found.append(replace(each, time=since + 0.01))
    return found


class EvidenceLog:
    """A game's records. Each camera that is opened has a follower, whose ids and times start afresh."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._records = {record.id: record for record in records}
        self._pauses = {id for id, each in self._records.items() if isinstance(each, Gap) and each.cause == "paused"}
        self.now = max((max(each.time, _end(each) or 0) for each in self._records.values()), default=0.0)
        self.unsaved: dict[int, Record] = {}
        self.id_offset = 0  # added to the present follower's ids
        self._time_offset = 0.0  # and to its times
        self._followed = False  # whether any follower has spoken since the game was opened
        self._at_pause: tuple[float, list[Record]] | None = None  # while a pause lasts: its start, and the records then
        self._update_pause()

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

    def _update_pause(self) -> None:
        pauses = [self._records[id] for id in self._pauses]
        start = min((each.time for each in pauses if _end(each) is None), default=None)
        if start is None:
            self._at_pause = None
        elif self._at_pause is None:
            self._at_pause = start, self._as_at(start)

    def _as_at(self, time: float) -> list[Record]:
        """The records as they stood at this time: none that began later, and no end that came later."""
        records = []
        for record in self:
            if record.time > time:
                continue
            end = _end(record)
            records.append(_with_end(record, None) if end is not None and end > time else record)
        return records

    def take(self, seen: Seen, dealing: bool) -> None:
        """Add what a follower saw. `dealing` says that a deal is under way, of which a first camera may miss some."""
        if seen.first:
            self._change_follower(seen.time, dealing)
        for record in seen.records:
            end = _end(record)
            moved = replace(record, id=record.id + self.id_offset, time=round(record.time + self._time_offset, 2))
            if end is not None:
                moved = _with_end(moved, round(end + self._time_offset, 2))
            self._add(moved)
        self.now = max(self.now, seen.time + self._time_offset)
        self._update_pause()

    def _change_follower(self, its_time: float, dealing: bool) -> None:
        """End what the last follower left open, and put a gap before the new one."""
        self._time_offset = 0.0
        if self._records:
            paused_for = self.now - self.clock(self.now)
            self._time_offset = max(paused_for, self.now + 0.01 - its_time)
        for record in list(self):
            if _end(record) is None:
                self._add(_with_end(record, round(self.now, 2)))
        if self._records or dealing:
            start, end = round(self.now, 2), round(its_time + self._time_offset, 2)
            # A camera that takes over from another may stand anywhere.
            cause: Cause = "moved" if self._followed else "stopped"
            self._add(Gap(max(self._records, default=0) + 1, start, end, cause, shifted=True))
        self.id_offset = max(self._records, default=0)
        self._followed = True

    def between(self, since: float, until: float | None = None) -> list[Record]:
        """The records after `since`, and the gaps that last beyond it. A `since` of 0 is from the start."""
        return _between(self._records.values(), since, until)

    def to_score(self, since: float, until: float | None = None) -> list[Record]:
        """The same, but while a pause lasts they stay as they were when it began."""
        return _between(self._at_pause[1] if self._at_pause else self._records.values(), since, until)

    @property
    def scored_until(self) -> float:
        """Now, or the start of a pause that still lasts."""
        return self._at_pause[0] if self._at_pause else self.now

    def landings(self, since: float, until: float | None = None) -> list[Landing]:
        return [each for each in self.between(since, until) if isinstance(each, Landing)]

    def clock(self, time: float) -> float:
        """Turn a record's time into seconds of play, which stand still in a pause."""
        pauses = (self._records[id] for id in self._pauses)
        return round(time - sum(min(_end(each) or time, time) - each.time for each in pauses if each.time < time), 2)
