"""A phone as a source of frames. The server's thread queues patches, and the reader's thread makes pictures of them."""

import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from phones.limits import Refusal
from phones.patches import Patch
from phones.phone import Phone
from vision.sources import Frame

SOURCE = "phone"
STALLED_AFTER = 2.5  # seconds with no word from the phone, which speaks twice a second
HELD_FOR = 5.0
BACKLOG_BYTES = 24_000_000  # waiting for a slow reader; more than this, or than the next, is dropped as a gap
BACKLOG_SECONDS = 30.0
THINNING = 0.03  # a reader that is behind skips this many seconds between frames, for each second that it is behind
THINNEST = 0.25  # and never more than this, or it would miss a card that is soon covered
NO_PHONE = "No phone is the camera yet. On a phone, choose Camera."
LOST = "No picture comes from the phone. Keep its camera page open and its screen on."


class PhoneSource:
    """A still table repeats its last picture as the phone's clock runs, so only a real break is a gap."""

    name = SOURCE
    live = True

    def __init__(self) -> None:
        self.problem: str | None = None
        self.closed = False
        self._changed = threading.Condition()
        self._waiting: deque[Patch] = deque()
        self._waiting_bytes = 0
        self._run: str | None = None
        self._next = 0  # the number of the patch that is due
        self._offset = self._latest = 0.0
        self._heard: float | None = None

    @property
    def behind(self) -> float:
        """Seconds of frames that wait for the reader."""
        with self._changed:
            return self._latest - self._waiting[0].time if self._waiting else 0.0

    def add(self, patches: Sequence[Patch]) -> bool:
        """False if the run cannot be followed, and the phone must begin another."""
        with self._changed:
            self._changed.notify_all()
            return all(self._queue(patch, patches[-1].time) for patch in patches)

    def _queue(self, patch: Patch, newest: float) -> bool:
        self._heard = time.monotonic()
        if patch.run != self._run and patch.number == 0:
            self._run, self._next = patch.run, 0
            self._offset = max(self._heard - newest, self._latest - patch.time)
        if patch.run != self._run or patch.number > self._next:
            return False
        if patch.number < self._next:  # sent again, since the reply was lost
            return True
        self._next, self._latest = self._next + 1, max(patch.time + self._offset, self._latest + 0.001)
        self._waiting.append(replace(patch, time=self._latest))
        self._waiting_bytes += len(patch.jpeg)
        if self._waiting_bytes > BACKLOG_BYTES or self.behind > BACKLOG_SECONDS:
            self._waiting.clear()
            self._waiting_bytes, self._run = 0, None
        return self._run is not None

    def _take(self) -> Patch | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting, 0.1):
                return None
            self._waiting_bytes -= len(self._waiting[0].jpeg)
            return self._waiting.popleft()

    def frames(self) -> Iterator[Frame | None]:
        picture, given, broken = None, None, False
        while not self.closed:
            if (patch := self._take()) is None:
                if self._heard is None or time.monotonic() - self._heard > STALLED_AFTER:
                    self.problem = NO_PHONE if self._heard is None else LOST
                yield None
                continue
            broken = broken or (patch.number == 0 and given is not None)
            if (picture := patch.laid_on(picture)) is None:
                with self._changed:
                    self._run = None if self._run == patch.run else self._run
            elif given is None or patch.time - given >= min((self._latest - patch.time) * THINNING, THINNEST):
                frame, given, broken = Frame(picture, patch.time, after_gap=broken), patch.time, False
                self.problem = None
                yield frame

    def close(self) -> None:
        self.closed = True


class PhoneCamera:
    """Joins whichever phone is the camera to whichever source is open."""

    def __init__(self) -> None:
        self._holder: Phone | None = None
        self._heard = 0.0
        self._source: PhoneSource | None = None

    @property
    def watched(self) -> bool:
        return self._source is not None and not self._source.closed

    @property
    def behind(self) -> float:
        return self._source.behind if self._source else 0.0

    @property
    def holder(self) -> Phone | None:
        """One that has fallen silent gives way to any other."""
        return self._holder if time.monotonic() - self._heard < HELD_FOR else None

    def open(self) -> PhoneSource:
        self._source = PhoneSource()
        return self._source

    def give_to(self, phone: Phone | None) -> None:
        self._holder, self._heard = phone, time.monotonic()

    def receive(self, phone: Phone, patches: Sequence[Patch]) -> bool:
        """False if the phone must begin another run."""
        if (self.holder or phone).id != phone.id:
            raise Refusal(409, "another phone is the camera")
        self.give_to(phone)
        return self._source is not None and self.watched and self._source.add(patches)
