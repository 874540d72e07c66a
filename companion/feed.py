"""Runs a source on a thread of its own, for a window: frames go to whoever is looking."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from companion import log
from scorekeeper import TrickwatchError
from vision.index import Array
from vision.reader import Reader, health
from vision.reader.marking import annotated
from vision.sighting import Sighting
from vision.sources import Frame, Source
from vision.sources.cameras import open_source
from vision.sources.framing import Framing
from vision.sources.recorder import Recorder
from vision.tracker.observing.watcher import LOOK_EVERY

PREVIEW_SIZE = 720  # pixels on the longer side
PREVIEW_EVERY = 1 / 15
SCAN_EVERY = 0.4  # seconds
CHECK_EVERY = 0.8


class FrameHandler(Protocol):
    @property
    def advice(self) -> Sequence[str]: ...

    @property
    def sightings(self) -> Sequence[Sighting]: ...

    def see(self, frame: Frame) -> None: ...

    def finish(self) -> None: ...


class Scanner:
    """Reads whatever lies there a few times a second: for the camera check, and for counting cards."""

    def __init__(self, reader: Reader, checking: bool = False, jokers: bool = False) -> None:
        self._reader = reader
        self._checking = checking
        self._jokers = jokers
        self._interval = CHECK_EVERY if checking else SCAN_EVERY
        self._last_read_time = -float("inf")
        self.sightings: Sequence[Sighting] = ()
        self.advice: list[str] = []

    def see(self, frame: Frame) -> None:
        if abs(frame.time - self._last_read_time) < self._interval:
            return
        self._last_read_time = frame.time
        self.sightings = self._reader.read(frame.picture, self._jokers)
        if self._checking:
            self.advice = health.check(self._reader, frame.picture, self.sightings) or []

    def finish(self) -> None:
        self.sightings = ()


@dataclass(frozen=True)
class SourceSettings:
    """Which source, and how to take it."""

    source: str | tuple[str, ...]  # several files are one recording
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
    framing: Framing = field(default_factory=Framing)  # by which the picture was cut


class Feed:
    """A thread that gives each frame of a source to a handler, and tells a preview of it."""

    def __init__(
        self,
        source_settings: SourceSettings,
        reader: Callable[[], Reader],
        handler: Callable[[Reader], FrameHandler],
        tell: Callable[[Preview], None],
        after: "Feed | None" = None,
        opener: Callable[[], Source] | None = None,
    ) -> None:
        """`after` is a feed that is closing, and must let go of the camera first. `opener` is for a phone."""
        self._open = opener or partial(
            open_source, source_settings.source, source_settings.speed, LOOK_EVERY, patient=True
        )
        self._reader = reader
        self.picture: Array | None = None  # the latest, at its full size
        self._finishing = False
        self._last_preview_time = 0.0
        self.source_settings = source_settings
        self._tell = tell
        self.handler: FrameHandler | None = None
        self.scanning = False  # also read the whole picture, as Scanner does
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(handler, after), name="feed", daemon=True)
        self._thread.start()

    def _run(self, make_handler: Callable[[Reader], FrameHandler], after: "Feed | None") -> None:
        if after:
            after.join()
        source = None
        try:
            source = self._open()
            reader = self._reader()
            self.handler = make_handler(reader)
            self._pump(source, self.handler, Scanner(reader))
        except TrickwatchError as error:
            self._tell(Preview(problem=str(error), ended=True))
        except Exception as error:
            log.unexpected(error)
            self._tell(Preview(problem=f"reading the camera failed; see {log.path()}", ended=True))
        finally:
            if source:
                source.close()

    def _pump(self, source: Source, handler: FrameHandler, scanner: Scanner) -> None:
        for frame in source.frames():
            if self._stopping.is_set():
                break
            with log.surviving():
                if frame:
                    self._take(frame, source, handler, scanner)
                elif source.problem:
                    self._tell(Preview(problem=source.problem))
        if self._finishing or not self._stopping.is_set():
            handler.finish()
            self._tell(Preview(ended=True))

    def _take(self, frame: Frame, source: Source, handler: FrameHandler, scanner: Scanner) -> None:
        height, width = frame.picture.shape[:2]
        framing = self.source_settings.framing
        frame = replace(frame, picture=framing.cut(frame.picture))
        if self.source_settings.recorder:
            self.source_settings.recorder.add(frame)
        self.picture = frame.picture
        reader = self._reader()  # which learns here, if the deck has changed
        handler.see(frame)
        scanning = self.scanning  # read once, since the companion's thread may change it
        if scanning:
            scanner.see(frame)
        if time.monotonic() - self._last_preview_time >= PREVIEW_EVERY * 0.9:
            self._last_preview_time = time.monotonic()
            seen = scanner.sightings if scanning else handler.sightings
            detail = f"{width}×{height}"
            if rate := getattr(source, "rate", 0):
                detail += f", {rate:.0f} frames a second"
            small = annotated(frame.picture, seen, PREVIEW_SIZE, reader.name)
            self._tell(Preview(small, seen, handler.advice, detail=detail, framing=framing))

    def stop(self, finish: bool = False) -> None:
        """With `finish`, the handler is told that no more will come, as at the end of a video."""
        if finish:
            self._finishing = True
        self._stopping.set()

    def join(self) -> None:
        self.stop()
        self._thread.join()
