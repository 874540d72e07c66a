"""What cameras and streams share: always the newest frame, and picked up again when they fail."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

import cv2

from scorekeeper.errors import InputError
from vision.sources.video import Frame

# All in seconds.
OPEN_WITHIN = 7.0
STALLED_AFTER = 2.0
RETRY_AFTER = 0.5
RETRY_PASSWORD_AFTER = 10.0  # some cameras lock an account that is tried too often
CLOSE_WITHIN = 4.0  # a little longer than a stream's read may take
GIVE_UP_WITHIN = 1.5  # for the thread to end, when no frame has ever come
POLL = 0.1  # between looks at the clock while no frame comes

RATE_FRAMES, FEWEST_RATE_FRAMES = 30, 6  # over which the frame rate is measured


class WrongPassword(InputError):
    """The camera refused the login, which waiting will not cure."""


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
        self._times: deque[float] = deque(maxlen=RATE_FRAMES)
        self._arrived, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="camera", daemon=True)
        self._thread.start()

    @property
    def rate(self) -> float:
        """The frames a second that have lately come, or 0 until there are enough to tell."""
        times = list(self._times)
        if len(times) < FEWEST_RATE_FRAMES or times[-1] <= times[0]:
            return 0.0
        return (len(times) - 1) / (times[-1] - times[0])

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            last_failure = str(self._failure)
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
                if str(self._failure) != last_failure:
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
        """Wait for the first frame. If none comes in time, close, and raise the reason."""
        deadline = time.monotonic() + (OPEN_WITHIN if seconds is None else seconds)
        while not self._arrived.wait(POLL):
            if time.monotonic() > deadline or isinstance(self._failure, WrongPassword):
                self._closing.set()
                self._thread.join(GIVE_UP_WITHIN)
                raise self._failure

    def frames(self) -> Iterator[Frame | None]:
        given = None
        given_at = time.monotonic()
        while not self._closing.is_set():
            self._arrived.wait(POLL)
            self._arrived.clear()
            frame = self._newest
            if frame is not given:
                given, given_at = frame, time.monotonic()
                self.problem = None
                yield frame
                continue
            failure = self._failure
            patience = STALLED_AFTER if given else OPEN_WITHIN
            if time.monotonic() - given_at > patience or isinstance(failure, WrongPassword):
                self.problem = f"{str(failure).replace('no picture', 'No picture', 1)}. Trying again."
            yield None

    def close(self) -> None:
        self._closing.set()
        self._thread.join(CLOSE_WITHIN)
