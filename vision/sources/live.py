"""What cameras and streams share: always the newest frame, and picked up again when they fail."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

import cv2

from scorekeeper.errors import InputError
from vision.sources.video import Frame

OPEN_WITHIN = 7.0  # seconds
STALLED_AFTER = 2.0
RETRY_AFTER = 0.5
RETRY_PASSWORD_AFTER = 10.0  # some cameras lock an account that is tried too often
CLOSE_WITHIN = 4.0  # a little longer than a stream's read may take


class WrongPassword(InputError):
    """Waiting will not cure it."""


class Live:
    """Drains a capture on a thread of its own, so that a slow reader never builds a backlog."""

    live = True

    def __init__(self, name: str, connect: Callable[[], cv2.VideoCapture], hint: str, step: float = 0.0) -> None:
        """`connect` raises InputError to say what is wrong; `hint` is for when it gives no reason.

        Frames within `step` seconds of the last are dropped before they are converted.
        """
        self.name, self._connect, self._step = name, connect, step
        self.problem: str | None = None
        self._silence = InputError(f"no picture comes from {name}; {hint}")
        self._failure = self._silence
        self._newest: Frame | None = None
        self._times: deque[float] = deque(maxlen=30)
        self._arrived, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="camera", daemon=True)
        self._thread.start()

    @property
    def rate(self) -> float:
        times = list(self._times)
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 5 and times[-1] > times[0] else 0.0

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            before = str(self._failure)
            try:
                capture = self._connect()
                try:
                    self._drain(capture)
                finally:
                    capture.release()
            except InputError as error:
                self._failure = error
            except Exception as error:  # some back ends raise where others return False
                self._failure = InputError(f"no picture comes from {self.name}; it failed with {type(error).__name__}")
                if str(self._failure) != before:
                    logging.getLogger(__name__).warning("%s failed", self.name, exc_info=error)
            self._closing.wait(RETRY_PASSWORD_AFTER if isinstance(self._failure, WrongPassword) else RETRY_AFTER)

    def _drain(self, capture: cv2.VideoCapture) -> None:
        self._failure = self._silence
        while not self._closing.is_set() and capture.grab():
            now = time.monotonic()
            if self._newest is None or now - self._newest.time >= self._step:
                decoded, picture = capture.retrieve()
                if not decoded:
                    return
                self._newest = Frame(picture, now)
                self._arrived.set()
            self._times.append(now)

    def wait(self, seconds: float | None = None) -> None:
        """For the first frame."""
        deadline = time.monotonic() + (OPEN_WITHIN if seconds is None else seconds)
        while not self._arrived.wait(0.1):
            if time.monotonic() > deadline or isinstance(self._failure, WrongPassword):
                self._closing.set()
                self._thread.join(1.5)
                raise self._failure

    def frames(self) -> Iterator[Frame | None]:
        given, since = None, time.monotonic()
        while not self._closing.is_set():
            self._arrived.wait(0.1)
            self._arrived.clear()
            if (frame := self._newest) is not given:
                given, since, self.problem = frame, time.monotonic(), None
                yield frame
                continue
            failure, patience = self._failure, STALLED_AFTER if given else OPEN_WITHIN
            if time.monotonic() - since > patience or isinstance(failure, WrongPassword):
                self.problem = f"{str(failure).replace('no picture', 'No picture', 1)}. Trying again."
            yield None

    def close(self) -> None:
        self._closing.set()
        self._thread.join(CLOSE_WITHIN)
