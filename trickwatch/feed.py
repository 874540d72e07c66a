"""Runs a source on a thread of its own, for a window: frames go to whoever is looking."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from scorekeeper import TrickwatchError
from vision import health
from vision.cameras import open_source
from vision.framing import Framing
from vision.index import Array
from vision.marking import annotated
from vision.reader import Reader
from vision.recorder import Recorder
from vision.sighting import Sighting
from vision.sources import Frame, Source

PREVIEW_SIZE = 720  # pixels on the longer side
PREVIEW_EVERY = 1 / 15
GLANCE_EVERY = 0.4


class Onlooker(Protocol):
    advice: list[str]

    @property
    def sightings(self) -> Sequence[Sighting]: ...

    def see(self, frame: Frame) -> None: ...

    def finish(self) -> None: ...


class Glance:
    """Reads whatever lies there a few times a second: for the camera check, and for counting cards."""

    def __init__(self, reader: Reader, checking: bool = False) -> None:
        self._reader, self._checking, self._looked = reader, checking, -float("inf")
        self.sightings: Sequence[Sighting] = ()
        self.advice: list[str] = []

    def see(self, frame: Frame) -> None:
        if abs(frame.time - self._looked) >= GLANCE_EVERY * (1 + self._checking):
            self._looked, self.sightings = frame.time, self._reader.read(frame.picture)
            if self._checking:
                self.advice = health.check(self._reader, frame.picture, self.sightings) or []

    def finish(self) -> None:
        self.sightings = ()


@dataclass(frozen=True)
class Tuning:
    """Which source, and how to take it."""

    source: str
    framing: Framing = field(default_factory=Framing)
    speed: float | None = 1.0  # of a video file; None is as fast as it can be read
    recorder: Recorder | None = None


@dataclass(frozen=True)
class Sight:
    """What the window is told of the camera."""

    picture: Array | None = None  # small, BGR, with the cards marked
    sightings: Sequence[Sighting] = ()
    advice: Sequence[str] = ()
    problem: str | None = None
    detail: str = ""  # the size and measured rate of the picture
    ended: bool = False


class Feed:
    def __init__(
        self,
        tuning: Tuning,
        onlooker: Callable[[Reader], Onlooker],
        tell: Callable[[Sight], None],
        after: "Feed | None" = None,
    ) -> None:
        """`after` is a feed that is closing, and must let go of the camera first."""
        self.tuning, self._tell = tuning, tell
        self.onlooker: Onlooker | None = None
        self.glancing = False  # also read the whole picture, as Glance does
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(onlooker, after), name="feed", daemon=True)
        self._thread.start()

    def _run(self, make: Callable[[Reader], Onlooker], after: "Feed | None") -> None:
        if after:
            after.join()
        source = None
        try:
            source = open_source(self.tuning.source, self.tuning.speed)
            reader = Reader()
            self.onlooker = make(reader)
            self._pump(source, self.onlooker, Glance(reader))
        except TrickwatchError as error:
            self._tell(Sight(problem=str(error), ended=True))
        except Exception as error:
            self._tell(Sight(problem=f"reading the camera failed: {error!r}", ended=True))
            raise
        finally:
            if source:
                source.close()
            if self.tuning.recorder:
                self.tuning.recorder.close()

    def _pump(self, source: Source, onlooker: Onlooker, glance: Glance) -> None:
        told = 0.0
        for frame in source.frames():
            if self._stopping.is_set():
                return
            if frame is None:
                if source.problem:
                    self._tell(Sight(problem=source.problem))
                continue
            height, width = frame.picture.shape[:2]
            frame = Frame(self.tuning.framing.cut(frame.picture), frame.time)
            if self.tuning.recorder:
                self.tuning.recorder.add(frame)
            onlooker.see(frame)
            if self.glancing:
                glance.see(frame)
            if time.monotonic() - told >= PREVIEW_EVERY * 0.9:
                told, rate = time.monotonic(), getattr(source, "rate", 0)
                seen = glance.sightings if self.glancing else onlooker.sightings
                detail = f"{width}×{height}" + (f", {rate:.0f} frames a second" if rate else "")
                self._tell(Sight(annotated(frame.picture, seen, PREVIEW_SIZE), seen, onlooker.advice, None, detail))
        onlooker.finish()
        self._tell(Sight(ended=True))

    def stop(self) -> None:
        self._stopping.set()

    def join(self) -> None:
        self.stop()
        self._thread.join()
