"""Reads a table's frames, on the feed's thread, and tells what it sees. It knows no game."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from companion.evidence import Evidence
from vision.reader import Reader, health
from vision.sighting import READ, Sighting
from vision.sources import Frame
from vision.tracker.landings import Landings
from vision.tracker.watcher import Look, Watcher

JUDGED_ON = 6  # the latest cards, from which the camera's health is told


@dataclass(frozen=True)
class Seen:
    """What a follower tells a scribe."""

    look: Look | None  # None once no more will come
    frame: Frame | None = None
    paused: bool = False
    evidence: Evidence | None = field(default=None, repr=False)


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
        self._tell, self._watcher, self._landings = tell, Watcher(reader), Landings()
        self._evidence = Evidence(replays) if pictures or replays else None
        self._clock, self._began = clock, float("inf")
        self._judged: deque[health.Vitals] = deque(maxlen=JUDGED_ON)

    @property
    def sightings(self) -> list[Sighting]:
        return [seen for seen in self._landings.visible() if seen.confidence >= READ]

    def see(self, frame: Frame) -> None:
        self._began = min(self._began, frame.time)
        frame = replace(frame, time=frame.time - self._began + self._clock)
        if (look := self._watcher.update(frame)) is None:
            return
        for card in (card for card in self._landings.update(look) if card.rested):
            self._judged.append(health.vitals(frame.picture, card.poses[0], float(card.chances.max())))
            self.advice = health.advice(list(self._judged)) if len(self._judged) == JUDGED_ON else []
        del self._landings.all[:-20]
        self._tell(Seen(look, frame, self.paused, self._evidence))

    def blind(self) -> None:
        """The source has no picture just now."""

    def finish(self) -> None:
        self._tell(Seen(None))
