"""Frames from a video file, and what every source has in common."""

import math
import re
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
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
LEAST_RATE, MOST_RATE, USUAL_RATE = 1, 240, 30  # frames a second; a file that claims another is taken for the usual
AHEAD = 6  # frames of a file that is not paced, which are decoded while the caller works on an earlier one
LONGEST_SLEEP = 0.2  # seconds for which a paced file keeps its caller waiting


@dataclass(frozen=True)
class Frame:
    picture: Array  # BGR
    time: float  # seconds, from any start
    after_gap: bool = False  # the picture broke off before this one, however near the times are


class Source(Protocol):
    """Anything that gives frames: a file, a camera, a stream or a phone."""

    name: str  # safe to show: it holds no password
    live: bool
    problem: str | None  # why no frames are coming, while none are

    def frames(self) -> Iterator[Frame | None]:
        """Each frame as it comes. While there is no picture, None comes a few times a second."""

    def close(self) -> None: ...


def _open(path: Path) -> tuple[cv2.VideoCapture, Hdr | None]:
    """A capture with its first frame grabbed, and how to play it if it is HDR."""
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


def _waiting_until(due: float) -> Iterator[None]:
    """Sleep until then, giving None now and again so that the caller may stop."""
    while (left := due - time.monotonic()) > 0:
        time.sleep(min(left, LONGEST_SLEEP))
        if left > LONGEST_SLEEP:
            yield None


class VideoFile:
    """One file, or the several into which a camera split one recording."""

    live = False
    problem: str | None = None

    def __init__(self, paths: Path | Sequence[Path], speed: float | None = None, step: float = 0.0) -> None:
        """`speed` paces the frames, with 1 for real time. Those within `step` seconds of the last are skipped."""
        self._paths = [paths] if isinstance(paths, Path) else list(paths)
        self.name, self._speed, self._step = self._paths[0].name, speed, step
        for path in self._paths:  # now, and not after an hour of the first
            capture, hdr = _open(path)
            if not capture.grab() and len(self._paths) == 1:
                raise InputError(f"{path} is a single picture, not a video; try trickwatch read")
        self._capture, self._hdr = cv2.VideoCapture(), hdr
        self._decoder: ThreadPoolExecutor | None = None

    def _grab_all(self) -> Iterator[float]:
        """The time of each frame, while the capture holds it unconverted."""
        file_begins = 0.0
        for path in self._paths:
            capture, self._hdr = _open(path)
            self._capture = capture
            rate = capture.get(cv2.CAP_PROP_FPS)
            if not LEAST_RATE <= rate <= MOST_RATE:
                rate = USUAL_RATE
            interval = 1 / rate
            first_stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            in_file = 0.0
            yield file_begins
            while any(capture.grab() for _ in range(BAD_FRAMES)):
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 - first_stamp
                in_file = stamp if stamp > in_file else in_file + interval  # stamps may be missing or go back
                yield file_begins + in_file
            file_begins += in_file + interval

    def frames(self) -> Iterator[Frame | None]:
        return self._decoded() if self._speed else self._decoded_ahead()

    def _decoded_ahead(self) -> Iterator[Frame]:
        """A camera's frames are decoded on a thread of their own, and so are these."""
        self._stop_decoding()
        frames = self._decoded()
        decoder = self._decoder = ThreadPoolExecutor(1, "decoder")
        try:
            coming = deque(decoder.submit(next, frames, None) for _ in range(AHEAD))
            while self._decoder is decoder and (frame := coming.popleft().result()):
                coming.append(decoder.submit(next, frames, None))
                yield frame
        finally:
            decoder.shutdown(wait=False, cancel_futures=True)

    def _stop_decoding(self) -> None:
        if self._decoder:
            self._decoder.shutdown(cancel_futures=True)
        self._decoder = None

    def _decoded(self) -> Iterator[Frame | None]:
        began = time.monotonic()
        last_given = -math.inf
        for now in self._grab_all():
            if self._speed:
                yield from _waiting_until(began + now / self._speed)
            if now - last_given >= self._step:
                decoded, picture = self._capture.retrieve()
                if decoded:
                    last_given = now
                    yield Frame(self._hdr.ordinary(picture) if self._hdr else picture, now)

    def close(self) -> None:
        self._stop_decoding()
        self._capture.release()
