"""Joins frames, the tracker and a game of Hearts. It runs the same with a window and without."""

from collections import deque

from companion.evidence import Evidence
from companion.scribe import Scribe
from companion.sitting import Sitting
from scorekeeper import Hearts, StorageError
from vision.reader import Reader, health
from vision.sighting import READ, Sighting
from vision.sources import Frame
from vision.tracker.watcher import Watcher

JUDGED_ON = 6  # the latest plays, from which the camera's health is told


class Follower:
    def __init__(self, sitting: Sitting[Hearts], reader: Reader, shown: bool = False) -> None:
        """`shown` is for a window: it keeps replays, and waits out a store that fails."""
        self.sitting, self.paused = sitting, False
        self.trouble: str | None = None  # with storing the game
        self.advice: list[str] = []
        self.evidence = Evidence(shown) if shown or sitting.store else None
        self._watcher, self._shown = Watcher(reader), shown
        with sitting.changing() as game:
            self._scribe = Scribe(game)
        self._offset: float | None = None
        self._vitals: dict[int, health.Vitals] = {}
        self._judged: deque[health.Vitals] = deque(maxlen=JUDGED_ON)

    @property
    def sightings(self) -> list[Sighting]:
        return [seen for seen in self._scribe.tracker.landings.visible() if seen.confidence >= READ]

    def see(self, frame: Frame) -> None:
        if self._offset is None:  # plays carry the game's clock, which goes on from a resumed game
            self._offset = (
                max(self.sitting.clock + self.sitting.paused_for if self._shown else 0, self.sitting.snapshot.clock)
                - frame.time
            )
        frame = Frame(frame.picture, frame.time + self._offset)
        if (look := self._watcher.update(frame)) is None:
            return
        with self.sitting.changing() as game:
            steps = len(game._history)
            try:
                landed = self._scribe.update(look, self.paused, self.sitting.paused_for)
                self.trouble = self.trouble if len(game._history) == steps else None
            except StorageError as error:
                if not self._shown:
                    raise
                self.trouble, landed = str(error), []
            plays, deal = dict(self._scribe.ids), game.deal
        if self.evidence:
            self.evidence.see(frame, landed)
            self.sitting.keep_pictures(self.evidence.claim(plays, deal.id if deal else None))
        for card in landed:
            self._vitals[card.id] = health.vitals(frame.picture, card.poses[0], float(card.chances.max()))
        if played := [self._vitals.pop(id) for id in list(self._vitals) if id in plays]:
            self._judged.extend(played)
            self.advice = health.advice(list(self._judged)) if len(self._judged) == JUDGED_ON else []
        self._vitals = dict(list(self._vitals.items())[-20:])

    def finish(self) -> None:
        with self.sitting.changing():
            self._scribe.finish()
