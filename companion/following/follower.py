"""Reads a table's frames, and tells what it sees."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.following.closeups import Replays
from vision.index import Array
from vision.reader import Reader, health
from vision.reader.learning import Example
from vision.reader.marking import close_up
from vision.sighting import READ, Sighting
from vision.sources import Frame
from vision.tracker.observing.observer import Observer
from vision.tracker.observing.watcher import Look, Watcher
from vision.tracker.records import Landing, Record, UnreadCard

JUDGED_ON = 6  # the latest cards, from which the camera's health is told
TICK = 0.35  # seconds between reports of the time alone, since waiting is evidence too
QUIET = 12.0  # seconds after the last record, when those reports stop


@dataclass(frozen=True)
class Seen:
    """What a follower tells a tracked game. Its ids and its times are the follower's own."""

    time: float
    records: Sequence[Record] = ()
    first: bool = False  # of this follower
    last: bool = False
    pictures: Mapping[int, bytes] = field(default_factory=dict, repr=False)  # by landing
    replays: Mapping[int, list[bytes]] = field(default_factory=dict, repr=False)
    patches: Mapping[int, Array] = field(default_factory=dict, repr=False, compare=False)  # of each one's index
    more_soon: bool = False  # the follower will tell the time within a TICK, so long work may be left until then


class Follower:
    """Turns one camera's frames into records and pictures, and passes them to `tell`."""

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
        self.jokers = False  # whether the game is played with them
        self._tell = tell
        self._watcher = Watcher(reader)
        self._observer = Observer(reader)
        self._landings = self._observer.landings
        self._takes_pictures = pictures or replays
        self._replays = Replays() if replays else None
        self._clock = clock
        self._first_frame_time = float("inf")
        self._after_gap = False  # frames were lost since the last one that was read
        self._now = clock
        self._last_record_time = clock
        self._last_told_time: float | None = None
        self._pictured: dict[int, bool] = {}  # landings, with whether they had come to rest
        self._judged: deque[health.Vitals] = deque(maxlen=JUDGED_ON)
        self._camera_advice: list[str] = []
        self._deck = health.DeckWatch()

    @property
    def advice(self) -> list[str]:
        return [*self._deck.advice, *self._camera_advice]

    @property
    def sightings(self) -> list[Sighting]:
        return [seen for seen in self._landings.visible() if seen.clarity >= READ]

    def see(self, frame: Frame) -> None:
        self._first_frame_time = min(self._first_frame_time, frame.time)
        self._after_gap = self._after_gap or frame.after_gap
        frame = replace(frame, time=frame.time - self._first_frame_time + self._clock, after_gap=self._after_gap)
        self._watcher.jokers = self.jokers
        if look := self._watcher.update(frame):
            self.take(look, frame)

    def take(self, look: Look, frame: Frame | None = None) -> None:
        """Take what was read of a frame, which need not be at hand."""
        records = self._observer.update(look, self.paused, self._after_gap)
        landings = [record for record in records if isinstance(record, Landing)]
        self._judge_deck(records)
        self._now = look.time
        self._after_gap = False
        seen = Seen(look.time, records, more_soon=True)
        if frame:
            pictures = self._close_ups(landings, frame)
            replays = self._replays.see(frame) if self._replays else {}
            seen = replace(seen, pictures=pictures, replays=replays, patches=self._patches(pictures, frame))
        if seen.records or seen.replays or self._time_is_due():
            self._report(seen)

    def _time_is_due(self) -> bool:
        """Whether to tell the time, though nothing has happened."""
        if self._last_told_time is None:
            return True
        return self._now - self._last_told_time >= TICK and self._last_told_time < self._last_record_time + QUIET

    def _patches(self, landings: Iterable[int], frame: Frame) -> dict[int, Array]:
        patches = {}
        for id in landings:
            if seen := self._landings.sighting(id):
                patches[id] = Example.of(frame.picture, seen.poses[0], None).patch
        return patches

    def _close_ups(self, landings: Sequence[Landing], frame: Frame) -> dict[int, bytes]:
        pictures = {}
        for landing in landings:
            if self._pictured.get(landing.id) != landing.rested and (seen := self._landings.sighting(landing.id)):
                self._pictured[landing.id] = landing.rested
                if self._takes_pictures:
                    pictures[landing.id] = close_up(frame.picture, seen.centre, seen.poses, landing.rested)
                if landing.rested:
                    self._judge(health.vitals(frame.picture, seen.poses[0], seen.clarity))
                if landing.rested and self._replays:
                    self._replays.film(landing, seen)
        return pictures

    def _judge_deck(self, records: Iterable[Record]) -> None:
        for record in records:
            if isinstance(record, Landing) and record.rested:
                self._deck.note(record.id, named=True)
            elif isinstance(record, UnreadCard) and record.face_up:
                self._deck.note(record.id, named=False)

    def _judge(self, vitals: health.Vitals) -> None:
        self._judged.append(vitals)
        self._camera_advice = health.advice(list(self._judged)) if len(self._judged) == JUDGED_ON else []

    def _report(self, seen: Seen) -> None:
        first = self._last_told_time is None
        self._last_told_time = seen.time
        if seen.records:
            self._last_record_time = seen.time
        self._tell(replace(seen, first=first))

    def finish(self) -> None:
        self._report(Seen(self._now, last=True))
