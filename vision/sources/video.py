"""Frames from a video file, and what every source has in common."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2

from scorekeeper.errors import InputError
from vision.index import Array

_TEXT_CODECS = (b"ansi", b"bint")  # FFmpeg plays text files as films of a terminal
BAD_FRAMES = 30  # in a row, after which a file is taken to have ended

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # every failure gets a line of our own


@dataclass(frozen=True)
class Frame:
    picture: Array  # BGR
    time: float  # seconds, from any start


class Source(Protocol):
    name: str  # safe to show: it holds no password
    live: bool
    problem: str | None  # why no frames are coming, while none are

    def frames(self) -> Iterator[Frame | None]:
        """None, a few times a second, while there is no picture."""

    def close(self) -> None: ...


class VideoFile:
    live = False
    problem: str | None = None

    def __init__(self, path: Path, speed: float | None = None, step: float = 0.0) -> None:
        """`speed` paces the frames, with 1 for real time. Those within `step` seconds are skipped."""
        self.name, self._speed, self._step = path.name, speed, step
        try:
            with path.open("rb") as file:
                head = file.read(64)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        no_video = InputError(f"{path} is not a video that can be played")
        # A playlist would have FFmpeg fetch whatever it names.
        if re.match(rb"\s*(#EXTM3U|ffconcat|v=0|<)", head):
            raise no_video
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        codec = (int(self._capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little")
        if codec in _TEXT_CODECS or not self._capture.grab():
            self.close()
            raise no_video
        self._first = self._capture.retrieve()[1], self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if not self._capture.grab():
            self.close()
            raise InputError(f"{path} is a single picture, not a video; try trickwatch read")

    def _grabbed(self) -> bool:
        return any(self._capture.grab() for _ in range(BAD_FRAMES))

    def frames(self) -> Iterator[Frame | None]:
        rate, (picture, start) = self._capture.get(cv2.CAP_PROP_FPS), self._first
        began, now, given = time.monotonic(), 0.0, 0.0
        yield Frame(picture, 0.0)
        while True:
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 - start
            now = stamp if stamp > now else now + 1 / (rate if 1 <= rate <= 240 else 30)
            while self._speed and (wait := began + now / self._speed - time.monotonic()) > 0:
                time.sleep(min(wait, 0.2))
                if wait > 0.2:
                    yield None
            if now - given >= self._step:
                decoded, picture = self._capture.retrieve()
                if decoded:
                    given = now
                    yield Frame(picture, now)
            if not self._grabbed():
                return

    def close(self) -> None:
        self._capture.release()
