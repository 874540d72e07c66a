"""Reads a table's frames, and tells what it sees."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from companion.following.closeups import Replays
from vision.index import Array
from vision.reader import Reader, health
from vision.reader.learning import Example
from vision.reader.marking import close_up
from vision.sighting import READ, Sighting
from vision.sources import Frame
from vision.tracker.gaps import Gaps
from vision.tracker.landings import Landings
from vision.tracker.records import Landing, Record
from vision.tracker.watcher import Look, Watcher

JUDGED_ON = 6  # the latest cards, from which the camera's health is told
TICK = 0.35  # seconds between tellings of the time alone, since waiting is evidence too
QUIET = 12.0  # seconds after the last record, from which it is not


@dataclass(frozen=True)
class Seen:
    """What a follower tells a scribe. Its ids and its times are the follower's own."""

    time: float
    records: Sequence[Record] = ()
    first: bool = False  # of this follower
    last: bool = False
    pictures: Mapping[int, bytes] = field(default_factory=dict, repr=False)  # by landing
    replays: Mapping[int, list[bytes]] = field(default_factory=dict, repr=False)
    patches: Mapping[int, Array] = field(default_factory=dict, repr=False, compare=False)  # of each one's index


class Follower:
    def __init__(
        self,
        reader: Reader,
        tell: Callable[[Seen], None],
        pictures: bool = False,
        replays: bool = False,
        clock: float = 0.0,
    ) -> None:
        """`clock` is the seconds of play so far, in a game that has begun."""
        self.paused = False
        self.advice: list[str] = []
        self._tell, self._watcher, ids = tell, Watcher(reader), count(1)
        self._landings, self._gaps = Landings(ids), Gaps(ids)
        self._pictures, self._replays = pictures or replays, Replays() if replays else None
        self._clock, self._began, self._broken = clock, float("inf"), False
        self._now = self._stirred = clock
        self._told: float | None = None
        self._pictured: dict[int, bool] = {}  # landings, with whether they had come to rest
        self._judged: deque[health.Vitals] = deque(maxlen=JUDGED_ON)

    @property
    def sightings(self) -> list[Sighting]:
        return [seen for seen in self._landings.visible() if seen.confidence >= READ]

    def see(self, frame: Frame) -> None:
        self._began, self._broken = min(self._began, frame.time), self._broken or frame.after_gap
        frame = replace(frame, time=frame.time - self._began + self._clock, after_gap=self._broken)
        if look := self._watcher.update(frame):
            self.take(look, frame)

    def take(self, look: Look, frame: Frame | None = None) -> None:
        """What was read of a frame, which need not be at hand."""
        landings = self._landings.update(look)
        records: list[Record] = [*self._gaps.update(look, self.paused, self._broken), *landings]
        self._now, self._broken = look.time, False
        pictures = self._close_ups(landings, frame) if frame else {}
        pictured = {id: seen for id in pictures if (seen := self._landings.sighting(id))}
        patches = {id: Example.of(frame.picture, seen.poses[0], None).patch for id, seen in pictured.items() if frame}
        replays = self._replays.see(frame) if frame and self._replays else {}
        due = self._told is None or (look.time - self._told >= TICK and self._told < self._stirred + QUIET)
        if records or replays or due:
            self._say(Seen(look.time, records, pictures=pictures, replays=replays, patches=patches))

    def _close_ups(self, landings: Sequence[Landing], frame: Frame) -> dict[int, bytes]:
        pictures = {}
        for landing in landings:
            if self._pictured.get(landing.id) != landing.rested and (seen := self._landings.sighting(landing.id)):
                self._pictured[landing.id] = landing.rested
                if self._pictures:
                    pictures[landing.id] = close_up(frame.picture, seen.centre, seen.poses, landing.rested)
                if landing.rested:
                    self._judge(health.vitals(frame.picture, seen.poses[0], landing.cards[0][1]))
                if landing.rested and self._replays:
                    self._replays.film(landing, seen)
        return pictures

    def _judge(self, vitals: health.Vitals) -> None:
        self._judged.append(vitals)
        self.advice = health.advice(list(self._judged)) if len(self._judged) == JUDGED_ON else []

    def _say(self, seen: Seen) -> None:
        first, self._told = self._told is None, seen.time
        self._stirred = seen.time if seen.records else self._stirred
        self._tell(replace(seen, first=first))

    def finish(self) -> None:
        self._say(Seen(self._now, last=True))
