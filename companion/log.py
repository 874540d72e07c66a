"""The log file, and what becomes of an error that nobody expected: it is logged, and told once."""

import logging
import platform
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion import home
from scorekeeper import TrickwatchError

LARGEST = 500_000  # bytes in a file
EARLIER_FILES = 2
_ADDRESS = re.compile(r"\b((?:https?|rtsps?)://)(?:.*@)?([^\s/?#'\"]*)\S*", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"(?:[^\s'\"]+@)?(\b\d+(?:\.\d+){3}(?::\d+)?|\b[\w.-]+:\d{2,5})(?:[/?][^\s'\"]*)?")

_listeners: list[Callable[[str], object]] = []
_reported_faults: set[tuple[object, ...]] = set()
_lock = threading.Lock()


def path() -> Path:
    return home.folder() / "trickwatch.log"


def read() -> str:
    try:
        return path().read_text("utf-8", errors="replace")
    except OSError:
        return ""


def scrubbed(text: str) -> str:
    """With only the host left of any address: a password or a token may be anywhere else in it."""
    return _BARE_ADDRESS.sub(r"\1", _ADDRESS.sub(r"\1\2", text))


class _File(RotatingFileHandler):
    """Made when there is first something to say. A log that cannot be written stops nothing."""

    def format(self, record: logging.LogRecord) -> str:
        return scrubbed(super().format(record))

    def _open(self) -> TextIOWrapper:
        home.prepare(Path(self.baseFilename))
        return super()._open()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        pass


def about() -> str:
    return f"trickwatch {home.version()}, Python {platform.python_version()}, {platform.platform()}"


@contextmanager
def kept(tell: Callable[[str], object]) -> Iterator[None]:
    """Meanwhile, warnings go to the file, and what any thread or Qt slot lets escape goes to `unexpected`."""
    file = _File(path(), maxBytes=LARGEST, backupCount=EARLIER_FILES, encoding="utf-8", errors="replace", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(threadName)s %(name)s: %(message)s"))
    hooks = sys.excepthook, threading.excepthook
    sys.excepthook = lambda kind, error, trace: unexpected(error)
    threading.excepthook = lambda caught: unexpected(caught.exc_value) if caught.exc_value else None
    logging.root.addHandler(file)
    stop = listen(tell)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = hooks
        stop()
        logging.root.removeHandler(file)
        file.close()
        _reported_faults.clear()


def listen(tell: Callable[[str], object]) -> Callable[[], None]:
    """`tell` gets a sentence for each new unexpected error, on the thread that met it. Returns how to stop."""
    _listeners.append(tell)
    return lambda: _listeners.remove(tell)


def unexpected(error: BaseException) -> None:
    """The same fault on every frame is one entry and one message."""
    frames = traceback.extract_tb(error.__traceback__)
    fault = (type(error), *((frame.filename, frame.lineno) for frame in frames[-1:]))
    with _lock:
        if fault in _reported_faults:
            return
        _reported_faults.add(fault)
    logging.getLogger(__name__).error("Unexpected error in %s", about(), exc_info=error)
    for tell in list(_listeners):
        tell(f"Something went wrong inside Trickwatch ({type(error).__name__}). The details are in {path()}.")


@contextmanager
def surviving() -> Iterator[None]:
    """For one frame or one command: an unexpected error ends only that. Our own errors pass through."""
    try:
        yield
    except TrickwatchError:
        raise
    except Exception as error:
        unexpected(error)
