"""Checks that this computer can do the job, and says what to do where it cannot."""

import platform
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from companion import home, log
from scorekeeper import Hearts, Store, TrickwatchError
from scorekeeper.players import listed
from vision.reader import Reader
from vision.sources import VideoFile, photos
from vision.sources.cameras import camera_hint, list_cameras

PICTURE = Path(__file__).with_name("doctor.jpg")  # drawn by `python -m datasets.doctor`
CARDS = ["10H", "2C", "6S", "AD", "QS"]
CLIP_SECONDS = 3.0  # of the demo that are decoded
SLOWEST_READ = 0.25  # seconds; a slower machine misses cards that are soon covered
TIMED_READS = 5
LEAST_ROOM = 100_000_000  # bytes


@dataclass(frozen=True)
class Check:
    """The result of one check, with a sentence that says what was found or what to do."""

    name: str
    ok: bool
    detail: str
    needed: bool = True  # otherwise its failure is only advice

    @property
    def verdict(self) -> str:
        if self.ok:
            return "ok"
        return "FAILED" if self.needed else "poor"


def passed(checks: Iterable[Check]) -> bool:
    return all(check.ok for check in checks if check.needed)


def _reinstall() -> str:
    return "Download Trickwatch again" if getattr(sys, "frozen", False) else "Reinstall Trickwatch"


def check_reader(reader: Reader) -> Reader:
    """Return the reader if it reads a known picture, or else raise: a runtime may fail silently, and see nothing."""
    found = sorted(str(seen.card) for seen in reader.read(photos.load(PICTURE)))
    if found != CARDS:
        raise TrickwatchError(
            f"the card reader does not work on this computer ({platform.system()}, {platform.machine()}): in its test "
            f"picture it saw {' '.join(found) or 'no card'}, not {' '.join(CARDS)}. {_reinstall()}, and report it if "
            "that does not help. Scores can still be entered by hand"
        )
    return reader


def _reader() -> str:
    reader = check_reader(Reader())
    return f"It read all {len(CARDS)} cards of the test picture, in {reader.precision}."


def _clip_plays() -> bool:
    with suppress(TrickwatchError), closing(VideoFile(home.DEMO_CLIP)) as video:
        for frame in video.frames():
            if frame and frame.time >= CLIP_SECONDS and frame.picture.any():
                return True
    return False


def _video() -> str:
    if _clip_plays():
        return "The demo's clip plays."
    cure = _reinstall()
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        cure = "On an Intel Mac, OpenCV 4.13 and later has no FFmpeg: install opencv-python-headless 4.10.0.84"
    elif sys.platform == "win32":
        cure += "; on an N edition of Windows, add the Media Feature Pack under Settings, Optional features"
    raise TrickwatchError(f"the demo's clip does not play, so no video file or stream will. {cure}")


def _storage() -> str:
    folder = home.folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as trial, Store(Path(trial, "trial.sqlite")) as store:
            store.add(Hearts(home.DEMO_PLAYERS))
        free = shutil.disk_usage(folder).free
    except (OSError, TrickwatchError) as error:
        raise TrickwatchError(
            f"games cannot be kept in {folder} ({getattr(error, 'strerror', None) or error}). "
            "Make room or allow writing there, or name another folder in TRICKWATCH_HOME"
        ) from None
    if free < LEAST_ROOM:
        raise TrickwatchError(f"the disk of {folder} has only {free // 10**6} MB free. Make room on it")
    return f"Games can be kept in {folder}, which has {free / 1e9:.1f} GB free."


def _cameras() -> str:
    cameras = list_cameras()
    names = []
    for camera in cameras:
        remark = " (infrared, so of no use)" if camera.infrared else ""
        names.append(f"{camera.number}: {camera.name}{remark}")
    if any(not camera.infrared for camera in cameras):
        return f"Found {listed(names)}."
    found = f"Found only {listed(names)}" if cameras else "None found"
    return f"{found}. A phone, a video or photographs will do instead. For a webcam, {camera_hint()}."


def _speed() -> str:
    reader, picture = Reader(), photos.load(PICTURE)
    taken = []
    for _ in range(TIMED_READS):
        start = time.perf_counter()
        reader.read(picture)
        taken.append(time.perf_counter() - start)
    said = f"a {picture.shape[0]}p picture is read in {median(taken) * 1000:.0f} ms"
    if median(taken) > SLOWEST_READ:
        raise TrickwatchError(
            f"{said}, so quick play may be missed. Plug in the charger, close other programs, and mark the playing area"
        )
    return f"{said.capitalize()}."


def _run(name: str, check: Callable[[], str], needed: bool = True) -> Check:
    try:
        return Check(name, True, check(), needed)
    except TrickwatchError as error:
        problem = str(error)
        return Check(name, False, f"{problem[:1].upper()}{problem[1:]}.", needed)
    except Exception as error:
        log.unexpected(error)
        return Check(name, False, f"It failed with {type(error).__name__}; see {log.path()}. {_reinstall()}.", needed)


def examine(window: Callable[[], str]) -> Iterator[Check]:
    """Each check as it ends. `window` starts Qt and says how that went, or raises TrickwatchError."""
    yield _run("reader", _reader)
    yield _run("video", _video)
    yield _run("storage", _storage)
    yield _run("window", window)
    yield _run("cameras", _cameras, needed=False)
    yield _run("speed", _speed, needed=False)
