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
WANTED_RATE = 30  # frames a second
LEAST_RATE = 8.0  # frames a second; below it, a smaller picture is tried
STARTING_READS = 5  # DirectShow gives up on each after 1 s, and a camera that is starting may need several
TIMED_READS = 4
LONGEST_NAME = 200  # letters; the system may refuse to look for a file with a longer one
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
    """This computer's cameras, the best first: colour before infrared, and real before virtual."""
    try:
        found = [CameraName(each.index, each.name or f"camera {each.index}") for each in enumerate_cameras(_backend())]
    except (OSError, ImportError, NotImplementedError):
        return []
    return sorted(found, key=lambda each: (each.infrared, "virtual" in each.name.casefold(), each.number))


def camera_hint() -> str:
    permission = _PERMISSIONS.get(SYSTEM, "check that you are in the group “video”")
    return f"plug it in, close other programs that use it, and {permission}"


def ask_permission() -> None:
    """Have macOS ask whether the camera may be used, without waiting for the answer.

    It shows its question only if the main thread asks, and cameras are opened on another.
    """
    if SYSTEM == "darwin" and threading.current_thread() is threading.main_thread():
        from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

        AVCaptureDevice.requestAccessForMediaType_completionHandler_(AVMediaTypeVideo, lambda granted: None)


def _rate(capture: cv2.VideoCapture) -> float:
    """The frames a second that a camera really gives: it may report 30 and give 4.

    Frames are read and not just grabbed, since under DirectShow only a read waits.
    """

    def gives_frame() -> bool:
        return capture.read()[0]

    started = any(gives_frame() for _ in range(STARTING_READS))
    if not started or not gives_frame():  # the second frame may have been waiting, so it is not timed either
        return 0.0
    start = time.monotonic()
    frames = sum(gives_frame() for _ in range(TIMED_READS))
    return frames / max(time.monotonic() - start, 1e-3)


def _ask_for_size(capture: cv2.VideoCapture, width: int, height: int) -> None:
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
    capture.set(cv2.CAP_PROP_FPS, WANTED_RATE)


def _open_camera(number: int) -> cv2.VideoCapture:
    """A capture at the largest size that comes quickly enough."""
    capture = cv2.VideoCapture(number, _backend())
    if not capture.isOpened():
        return capture
    for width, height in SIZES:
        _ask_for_size(capture, width, height)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # last, for DirectShow
        if _backend() == cv2.CAP_V4L2:  # which fitted the size and rate to the old format
            _ask_for_size(capture, width, height)
        if _rate(capture) >= LEAST_RATE:
            break
    return capture


def _camera(name: str, connect: Callable[[], cv2.VideoCapture], step: float) -> Live:
    ask_permission()
    # DirectShow's grab() returns at once, so there a frame cannot be passed over without taking it.
    return Live(name, connect, camera_hint(), 0.0 if _backend() == cv2.CAP_DSHOW else step)


def _by_name(wanted: str) -> CameraName | None:
    """The camera of that name, or else the first whose name holds it."""
    cameras = list_cameras()
    exact = [each for each in cameras if each.name.casefold() == wanted.casefold()]
    partial = [each for each in cameras if wanted.casefold() in each.name.casefold()]
    found = exact or partial
    return found[0] if found else None


def _open_named(name: str) -> cv2.VideoCapture:
    """Look the camera up each time, since it may get another number when it is plugged in again."""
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


def _means_a_file(source: str) -> bool:
    path = Path(source)
    has_extension = re.fullmatch(r"\.\w+", path.suffix)  # the dot in "USB2.0 HD Camera" begins none
    if has_extension or len(path.parts) > 1:
        return True
    return 0 < len(source) < LONGEST_NAME and path.exists()


def open_source(
    source: str | Sequence[str], speed: float | None = None, step: float = 0.0, patient: bool = False
) -> Source:
    """Open a camera by its number or name, a stream's address, a video file, or several files of one recording.

    A camera or stream connects on a thread of its own, so this returns at once. Frames within `step` seconds of the
    last are dropped before they are converted. `speed` paces a file, with 1 for real time.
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
    if _means_a_file(source):
        return VideoFile(path, speed, step)
    if patient and source:
        return _camera(source, lambda: _open_named(source), step)
    raise InputError(f"there is no camera or file called {quoted(source)}; {_cameras_here()}")
