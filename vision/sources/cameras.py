"""Cameras and streams: always the newest frame, and picked up again when they fail."""

import re
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from scorekeeper.errors import InputError, quoted
from scorekeeper.players import listed
from vision.sources.video import Frame, Source, VideoFile

OPEN_WITHIN = 7.0  # seconds
STALLED_AFTER = 2.0
STREAM_TIMEOUT = 3000  # milliseconds; OpenCV's own is 30 s
SIZES = ((1920, 1080), (1280, 720))
LEAST_RATE = 8.0  # frames a second; below it, a smaller picture is tried
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_PERMISSION = "; allow it under System Settings, Privacy & Security, Camera" * (sys.platform == "darwin")


@dataclass(frozen=True)
class CameraName:
    number: int
    name: str


def list_cameras() -> list[CameraName]:
    try:
        return [CameraName(each.index, each.name) for each in enumerate_cameras(BACKEND)]
    except (OSError, ImportError, NotImplementedError):
        return []


def is_address(source: str) -> bool:
    return bool(re.match(r"(https?|rtsps?)://", source, re.IGNORECASE))


def without_secrets(address: str) -> str:
    """Only the scheme and the host: some cameras take their password in the path or the query."""
    scheme, _, rest = address.partition("://")
    return f"{scheme}://{re.split('[/?#]', rest.rpartition('@')[2])[0]}"


def _rate(capture: cv2.VideoCapture) -> float:
    """Measured, since a camera may report 30 frames a second and give 4."""
    if not all(capture.grab() for _ in range(2)):
        return 0.0
    start = time.monotonic()
    return sum(capture.grab() for _ in range(4)) / max(time.monotonic() - start, 1e-3)


def _open_camera(number: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(number, BACKEND)
    for width, height in SIZES if capture.isOpened() else ():
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        capture.set(cv2.CAP_PROP_FPS, 30)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # last, for DirectShow
        if BACKEND == cv2.CAP_V4L2:  # which fitted the size and rate to the old format
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
            capture.set(cv2.CAP_PROP_FPS, 30)
        if _rate(capture) >= LEAST_RATE:
            break
    return capture


def _open_stream(address: str) -> cv2.VideoCapture:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT, cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT]
    scheme, _, rest = address.partition("://")
    return cv2.VideoCapture(f"{scheme.lower()}://{rest}", cv2.CAP_FFMPEG, limits)


class Live:
    """Drains a capture on a thread of its own, so that a slow reader never builds a backlog."""

    live = True

    def __init__(self, name: str, connect: Callable[[], cv2.VideoCapture]) -> None:
        self.name, self._connect = name, connect
        self.problem: str | None = None
        self._newest: Frame | None = None
        self._times: deque[float] = deque(maxlen=30)
        self._arrived, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._drain, name="camera", daemon=True)
        self._thread.start()

    @property
    def rate(self) -> float:
        times = list(self._times)
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 5 and times[-1] > times[0] else 0.0

    def _drain(self) -> None:
        while not self._closing.is_set():
            capture = self._connect()
            try:
                while not self._closing.is_set() and capture.isOpened():
                    read, picture = capture.read()
                    if not read:
                        break
                    self._newest = Frame(picture, time.monotonic())
                    self._times.append(self._newest.time)
                    self._arrived.set()
            except cv2.error:
                pass  # some back ends raise where others return False
            finally:
                capture.release()
            self._closing.wait(0.5)

    def wait(self) -> None:
        """For the first frame. macOS refuses at first while it asks for permission, so this retries."""
        if not self._arrived.wait(OPEN_WITHIN):
            self._closing.set()
            self._thread.join(1.5)
            hint = "check the address" if is_address(self.name) else f"is it plugged in and free{_PERMISSION}?"
            raise InputError(f"no picture comes from {self.name}; {hint}")

    def frames(self) -> Iterator[Frame | None]:
        given, since = None, time.monotonic()
        while not self._closing.is_set():
            self._arrived.wait(0.1)
            self._arrived.clear()
            if (frame := self._newest) is not given:
                given, since, self.problem = frame, time.monotonic(), None
                yield frame
                continue
            if time.monotonic() - since > (STALLED_AFTER if given else OPEN_WITHIN):
                self.problem = f"No picture comes from {self.name}. Trying again."
            yield None

    def close(self) -> None:
        self._closing.set()
        self._thread.join(STREAM_TIMEOUT / 1000 * 2 + 1)


def _by_name(wanted: str) -> CameraName | None:
    cameras = list_cameras()
    found = [each for each in cameras if each.name.casefold() == wanted.casefold()]
    return next(iter(found or [each for each in cameras if wanted.casefold() in each.name.casefold()]), None)


def open_source(source: str, speed: float | None = None, step: float = 0.0) -> Source:
    """A camera's number or name, a video file, or an http or rtsp address. A live one opens behind."""
    if is_address(source):
        return Live(without_secrets(source), lambda: _open_stream(source))
    if "://" in source:
        raise InputError(f"{without_secrets(source)} is not an http or rtsp address")
    if number := re.fullmatch(r"(?:/dev/video)?(\d{1,3})", source):
        if BACKEND == cv2.CAP_V4L2 and not Path(f"/dev/video{int(number[1])}").exists():
            raise InputError(f"there is no camera {number[1]}; {_cameras_here()}")
        return Live(f"camera {number[1]}", lambda: _open_camera(int(number[1])))
    path = Path(source)
    if source and (camera := _by_name(source)) and not path.is_file():
        # Plugged in again, a camera may get another number; its old one may go to another camera.
        return Live(
            camera.name, lambda: _open_camera(now.number) if (now := _by_name(camera.name)) else cv2.VideoCapture()
        )
    if path.suffix or len(path.parts) > 1 or (len(source) < 200 and source and path.exists()):
        return VideoFile(path, speed, step)
    raise InputError(f"there is no camera or file called {quoted(source)}; {_cameras_here()}")


def _cameras_here() -> str:
    names = [f"{each.number} ({each.name})" for each in list_cameras()]
    return f"the cameras here are {listed(names)}" if names else "no camera is connected"
