"""This computer's cameras, and which source a person means by what they typed."""

import re
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from scorekeeper.errors import InputError, quoted
from scorekeeper.players import listed
from vision.sources.addresses import Address, is_address, without_secrets
from vision.sources.live import Live
from vision.sources.streams import Stream
from vision.sources.video import Source, VideoFile

SYSTEM = sys.platform
SIZES = ((1920, 1080), (1280, 720))
LEAST_RATE = 8.0  # frames a second; below it, a smaller picture is tried
STARTING_READS = 5  # DirectShow gives up on each after 1 s, and a camera that is starting may need several
_BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_PERMISSIONS = {
    "win32": "allow desktop apps under Settings, Privacy & security, Camera",
    "darwin": "allow it under System Settings, Privacy & Security, Camera",
}
# Linux cuts a name at 31 letters, which leaves only the I of Lenovo's "Integrated IR Camera".
_NO_COLOUR = re.compile(r"(?<![a-z])ir(?![a-z])|infra-?red|depth|: integrated i$", re.IGNORECASE)


@dataclass(frozen=True)
class CameraName:
    number: int
    name: str

    @property
    def infrared(self) -> bool:
        """A camera for face log-in, which cannot tell red from black."""
        return bool(_NO_COLOUR.search(self.name))


def _backend() -> int:
    return _BACKENDS.get(SYSTEM, cv2.CAP_V4L2)


def list_cameras() -> list[CameraName]:
    """The best to start with comes first: colour before infrared, and real before virtual."""
    try:
        found = [CameraName(each.index, each.name or f"camera {each.index}") for each in enumerate_cameras(_backend())]
    except (OSError, ImportError, NotImplementedError):
        return []
    return sorted(found, key=lambda each: (each.infrared, "virtual" in each.name.casefold(), each.number))


def camera_hint() -> str:
    permission = _PERMISSIONS.get(SYSTEM, "check that you are in the group “video”")
    return f"plug it in, close other programs that use it, and {permission}"


def ask_permission() -> None:
    """macOS shows its question only if the main thread asks, and cameras are opened on another. It does not wait."""
    if SYSTEM == "darwin" and threading.current_thread() is threading.main_thread():
        from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

        AVCaptureDevice.requestAccessForMediaType_completionHandler_(AVMediaTypeVideo, lambda granted: None)


def _rate(capture: cv2.VideoCapture) -> float:
    """Measured, since a camera may report 30 frames a second and give 4. Under DirectShow only a read waits."""
    if not any(capture.read()[0] for _ in range(STARTING_READS)) or not capture.read()[0]:
        return 0.0
    start = time.monotonic()
    return sum(capture.read()[0] for _ in range(4)) / max(time.monotonic() - start, 1e-3)


def _open_camera(number: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(number, _backend())
    for width, height in SIZES if capture.isOpened() else ():
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        capture.set(cv2.CAP_PROP_FPS, 30)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # last, for DirectShow
        if _backend() == cv2.CAP_V4L2:  # which fitted the size and rate to the old format
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
            capture.set(cv2.CAP_PROP_FPS, 30)
        if _rate(capture) >= LEAST_RATE:
            break
    return capture


def _camera(name: str, connect: Callable[[], cv2.VideoCapture], step: float) -> Live:
    ask_permission()
    # DirectShow's grab() returns at once, so there a frame cannot be passed over without taking it.
    return Live(name, connect, camera_hint(), 0.0 if _backend() == cv2.CAP_DSHOW else step)


def _by_name(wanted: str) -> CameraName | None:
    cameras = list_cameras()
    found = [each for each in cameras if each.name.casefold() == wanted.casefold()]
    return next(iter(found or [each for each in cameras if wanted.casefold() in each.name.casefold()]), None)


def _open_named(name: str) -> cv2.VideoCapture:
    """Plugged in again, a camera may get another number; its old one may go to another camera."""
    if camera := _by_name(name):
        return _open_camera(camera.number)
    raise InputError(f"there is no camera or file called {quoted(name)}; {_cameras_here()}")


def _open_numbered(number: int) -> cv2.VideoCapture:
    _check_number(number)
    return _open_camera(number)


def _check_number(number: int) -> None:
    if _backend() == cv2.CAP_V4L2 and not Path(f"/dev/video{number}").exists():
        raise InputError(f"there is no camera {number}; {_cameras_here()}")


def _cameras_here() -> str:
    names = [f"{each.number} ({each.name})" for each in list_cameras()]
    return f"the cameras here are {listed(names)}" if names else "no camera is connected"


def open_source(
    source: str | Sequence[str], speed: float | None = None, step: float = 0.0, patient: bool = False
) -> Source:
    """A camera's number or name, a stream's address, a video file, or several files that are one recording.

    A live one opens behind. Frames within `step` seconds of the last are dropped before they are converted.
    `patient` takes a camera that is not there yet for one that will be plugged in.
    """
    if not isinstance(source, str):
        if len(source) == 1:
            return open_source(source[0], speed, step, patient)
        if any(is_address(part) or "://" in part for part in source):
            raise InputError("only video files can be watched one after another; give one camera or address alone")
        return VideoFile([Path(part) for part in source], speed, step)
    if is_address(source):
        address = Address.parse(source)
        return Live(str(address), Stream(address).open, "check the address", step)
    if "://" in source:
        raise InputError(f"{without_secrets(source)} is not an http or rtsp address")
    if digits := re.fullmatch(r"(?:/dev/video)?(\d{1,3})", source):
        number = int(digits[1])
        if not patient:
            _check_number(number)
        return _camera(f"camera {number}", lambda: _open_numbered(number), step)
    path = Path(source)
    if source and (camera := _by_name(source)) and not path.is_file():
        return _camera(camera.name, lambda: _open_named(camera.name), step)
    # A dot in "USB2.0 HD Camera" makes no file of it.
    if re.fullmatch(r"\.\w+", path.suffix) or len(path.parts) > 1 or (0 < len(source) < 200 and path.exists()):
        return VideoFile(path, speed, step)
    if patient and source:
        return _camera(source, lambda: _open_named(source), step)
    raise InputError(f"there is no camera or file called {quoted(source)}; {_cameras_here()}")
