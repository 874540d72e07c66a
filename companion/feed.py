"""Runs a source on a thread of its own, for a window: frames go to whoever is looking."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from scorekeeper import TrickwatchError
from vision.index import Array
from vision.reader import Reader, health
from vision.reader.marking import annotated
from vision.sighting import Sighting
from vision.sources import Frame, Source
from vision.sources.cameras import open_source
from vision.sources.framing import Framing
from vision.sources.recorder import Recorder

PREVIEW_SIZE = 720  # pixels on the longer side
PREVIEW_EVERY = 1 / 15
SCAN_EVERY = 0.4


class FrameHandler(Protocol):
    advice: list[str]

    @property
    def sightings(self) -> Sequence[Sighting]: ...

    def see(self, frame: Frame) -> None: ...

    def finish(self) -> None: ...


class Scanner:
    """Reads whatever lies there a few times a second: for the camera check, and for counting cards."""

    def __init__(self, reader: Reader, checking: bool = False) -> None:
        self._reader, self._checking, self._looked = reader, checking, -float("inf")
        self.sightings: Sequence[Sighting] = ()
        self.advice: list[str] = []

    def see(self, frame: Frame) -> None:
        if abs(frame.time - self._looked) >= SCAN_EVERY * (1 + self._checking):
            self._looked, self.sightings = frame.time, self._reader.read(frame.picture)
            if self._checking:
                self.advice = health.check(self._reader, frame.picture, self.sightings) or []

    def finish(self) -> None:
        self.sightings = ()


@dataclass(frozen=True)
class SourceSettings:
    """Which source, and how to take it."""

    source: str
    framing: Framing = field(default_factory=Framing)
    speed: float | None = 1.0  # of a video file; None is as fast as it can be read
    recorder: Recorder | None = None


@dataclass(frozen=True)
class Preview:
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
        source_settings: SourceSettings,
        handler: Callable[[Reader], FrameHandler],
        tell: Callable[[Preview], None],
        after: "Feed | None" = None,
    ) -> None:
        """`after` is a feed that is closing, and must let go of the camera first."""
        self.source_settings, self._tell = source_settings, tell
        self.handler: FrameHandler | None = None
        self.scanning = False  # also read the whole picture, as Scanner does
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(handler, after), name="feed", daemon=True)
        self._thread.start()

    def _run(self, make: Callable[[Reader], FrameHandler], after: "Feed | None") -> None:
        if after:
            after.join()
        source = None
        try:
            source = open_source(self.source_settings.source, self.source_settings.speed)
            reader = Reader()
            self.handler = make(reader)
            self._pump(source, self.handler, Scanner(reader))
        except TrickwatchError as error:
            self._tell(Preview(problem=str(error), ended=True))
        except Exception as error:
            self._tell(Preview(problem=f"reading the camera failed: {error!r}", ended=True))
            raise
        finally:
            if source:
                source.close()
            if self.source_settings.recorder:
                self.source_settings.recorder.close()

    def _pump(self, source: Source, handler: FrameHandler, scanner: Scanner) -> None:
        told = 0.0
        for frame in source.frames():
            if self._stopping.is_set():
                return
            if frame is None:
                if source.problem:
                    self._tell(Preview(problem=source.problem))
                continue
            height, width = frame.picture.shape[:2]
            frame = Frame(self.source_settings.framing.cut(frame.picture), frame.time)
            if self.source_settings.recorder:
                self.source_settings.recorder.add(frame)
            handler.see(frame)
            if self.scanning:
                scanner.see(frame)
            if time.monotonic() - told >= PREVIEW_EVERY * 0.9:
                told, rate = time.monotonic(), getattr(source, "rate", 0)
                seen = scanner.sightings if self.scanning else handler.sightings
                detail = f"{width}×{height}" + (f", {rate:.0f} frames a second" if rate else "")
                self._tell(Preview(annotated(frame.picture, seen, PREVIEW_SIZE), seen, handler.advice, None, detail))
        handler.finish()
        self._tell(Preview(ended=True))

    def stop(self) -> None:
        self._stopping.set()

    def join(self) -> None:
        self.stop()
        self._thread.join()
