"""Frames from a video file, and what every source has in common."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2

from scorekeeper.errors import InputError
from vision.index import Array
from vision.sources.hdr import Hdr

getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # every failure gets a line of our own; it moved in OpenCV 4.13

_TEXT_CODECS = (b"ansi", b"bint")  # FFmpeg plays text files as films of a terminal
BAD_FRAMES = 30  # in a row, after which a file is taken to have ended


@dataclass(frozen=True)
class Frame:
    picture: Array  # BGR
    time: float  # seconds, from any start
    after_gap: bool = False  # the picture broke off before this one, however near the times are


class Source(Protocol):
    name: str  # safe to show: it holds no password
    live: bool
    problem: str | None  # why no frames are coming, while none are

    def frames(self) -> Iterator[Frame | None]:
        """None, a few times a second, while there is no picture."""

    def close(self) -> None: ...


def _open(path: Path) -> tuple[cv2.VideoCapture, Hdr | None]:
    """With its first frame grabbed."""
    try:
        with path.open("rb") as file:
            head = file.read(64)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    no_video = InputError(f"{path} is not a video that can be played")
    # A playlist would have FFmpeg fetch whatever it names.
    if re.match(rb"\s*(#EXTM3U|ffconcat|v=0|<)", head):
        raise no_video
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    codec = (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little")
    if hdr := Hdr.of(path, capture):
        capture = hdr.reopened(capture)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 would leave a phone's video on its side
    if codec in _TEXT_CODECS or not capture.grab():
        raise no_video
    return capture, hdr


class VideoFile:
    """One file, or the several into which a camera split one recording."""

    live = False
    problem: str | None = None

    def __init__(self, paths: Path | Sequence[Path], speed: float | None = None, step: float = 0.0) -> None:
        """`speed` paces the frames, with 1 for real time. Those within `step` seconds are skipped."""
        self._paths = [paths] if isinstance(paths, Path) else list(paths)
        self.name, self._speed, self._step = self._paths[0].name, speed, step
        for path in self._paths:  # now, and not after an hour of the first
            capture, _hdr = _open(path)
            if not capture.grab() and len(self._paths) == 1:
                raise InputError(f"{path} is a single picture, not a video; try trickwatch read")
        self._capture, self._hdr = cv2.VideoCapture(), _hdr

    def _grab_all(self) -> Iterator[float]:
        """The time of each frame, while the capture holds it unconverted."""
        begins = 0.0
        for path in self._paths:
            self._capture, self._hdr = capture, _ = _open(path)
            rate, first = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            now, interval = 0.0, 1 / (rate if 1 <= rate <= 240 else 30)
            yield begins
            while any(capture.grab() for _ in range(BAD_FRAMES)):
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 - first
                now = stamp if stamp > now else now + interval
                yield begins + now
            begins += now + interval

    def frames(self) -> Iterator[Frame | None]:
        began, given = time.monotonic(), -float("inf")
        for now in self._grab_all():
            while self._speed and (wait := began + now / self._speed - time.monotonic()) > 0:
                time.sleep(min(wait, 0.2))
                if wait > 0.2:
                    yield None
            if now - given >= self._step:
                decoded, picture = self._capture.retrieve()
                if decoded:
                    given = now
                    yield Frame(self._hdr.ordinary(picture) if self._hdr else picture, now)

    def close(self) -> None:
        self._capture.release()
