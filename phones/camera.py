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
CONNECTED_FOR = 5.0  # seconds of silence, after which it is no longer listed as connected
BACKLOG_BYTES = 24_000_000  # waiting for a slow reader; more than this, or than the next, is dropped as a gap
BACKLOG_SECONDS = 30.0
THINNING = 0.03  # a reader that is behind skips this many seconds between frames, for each second that it is behind
THINNEST = 0.25  # and never more than this, or it would miss a card that is soon covered
NO_PHONE = "No phone is the camera yet. On a phone, choose Camera."
ANOTHER_PHONE = "Another phone is the camera. Take over?"
LOST = "No picture comes from the phone. Keep its camera page open and its screen on."


class PhoneSource:
    """A still table repeats its last picture as the phone's clock runs, so only a real break is a gap."""

    name = SOURCE
    live = True

    def __init__(self, after_gap: bool = False) -> None:
        """With `after_gap`, it takes the place of another camera, so that its first frame follows a gap."""
        self.problem: str | None = None
        self.closed = False
        self._begins_after_gap = after_gap
        self._changed = threading.Condition()
        self._waiting: deque[Patch] = deque()
        self._waiting_bytes = 0
        self._run: str | None = None
        self._next = 0  # the number of the patch that is due
        self._offset = 0.0  # from the phone's clock to this computer's
        self._latest = 0.0  # the time of the newest patch
        self._heard: float | None = None

    @property
    def behind(self) -> float:
        """Seconds of frames that wait for the reader."""
        with self._changed:
            return self._latest - self._waiting[0].time if self._waiting else 0.0

    def add(self, patches: Sequence[Patch]) -> bool:
        """Queue the patches. Return False if their run cannot be followed, and the phone must begin another."""
        with self._changed:
            self._changed.notify_all()
            return all(self._queue(patch, patches[-1].time) for patch in patches)

    def end_run(self) -> None:
        """Take nothing more until a whole picture comes, which will follow a gap."""
        with self._changed:
            self._run = None

    def _queue(self, patch: Patch, newest: float) -> bool:
        self._heard = time.monotonic()
        if patch.run != self._run and patch.is_whole_picture:
            self._run, self._next = patch.run, 0
            self._offset = max(self._heard - newest, self._latest - patch.time)
        if patch.run != self._run or patch.number > self._next:
            return False
        if patch.number < self._next:  # sent again, since the reply was lost
            return True
        self._next += 1
        self._latest = max(patch.time + self._offset, self._latest + 0.001)
        self._waiting.append(replace(patch, time=self._latest))
        self._waiting_bytes += len(patch.jpeg)
        if self._waiting_bytes > BACKLOG_BYTES or self.behind > BACKLOG_SECONDS:
            self._waiting.clear()
            self._waiting_bytes = 0
            self._run = None
            return False
        return True

    def _take(self) -> Patch | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting, 0.1):
                return None
            self._waiting_bytes -= len(self._waiting[0].jpeg)
            return self._waiting.popleft()

    def _note_silence(self) -> None:
        if self._heard is None:
            self.problem = NO_PHONE
        elif time.monotonic() - self._heard > STALLED_AFTER:
            self.problem = LOST

    def frames(self) -> Iterator[Frame | None]:
        picture = None
        last_given: float | None = None  # the time of the last frame
        after_gap = self._begins_after_gap
        while not self.closed:
            patch = self._take()
            if patch is None:
                self._note_silence()
                yield None
                continue
            if patch.is_whole_picture and last_given is not None:
                after_gap = True
            picture = patch.laid_on(picture)
            if picture is None:
                with self._changed:
                    if self._run == patch.run:
                        self._run = None
                continue
            skipped_for = min((self._latest - patch.time) * THINNING, THINNEST)
            if last_given is None or patch.time - last_given >= skipped_for:
                self.problem = None
                yield Frame(picture, patch.time, after_gap=after_gap)
                last_given, after_gap = patch.time, False

    def close(self) -> None:
        self.closed = True


class PhoneCamera:
    """Joins whichever phone is the camera to whichever source is open."""

    def __init__(self) -> None:
        self.holder: Phone | None = None  # it stays the camera however long it is silent
        self.replaces_another = False  # the source that opens next takes the place of the computer's camera
        self._heard = 0.0
        self._source: PhoneSource | None = None

    @property
    def watched(self) -> bool:
        return self._source is not None and not self._source.closed

    @property
    def behind(self) -> float:
        return self._source.behind if self._source else 0.0

    @property
    def connected(self) -> Phone | None:
        """The phone that is the camera, unless it has fallen silent."""
        return self.holder if time.monotonic() - self._heard < CONNECTED_FOR else None

    def held_by_another(self, phone: Phone) -> bool:
        holder = self.holder
        return holder is not None and holder.id != phone.id

    def open(self) -> PhoneSource:
        self._source = PhoneSource(after_gap=self.replaces_another)
        self.replaces_another = False
        return self._source

    def give_to(self, phone: Phone | None) -> None:
        """The next picture follows a gap, since the table may lie otherwise in it."""
        self.holder, self._heard = phone, time.monotonic()
        if self._source:
            self._source.end_run()

    def receive(self, phone: Phone, patches: Sequence[Patch]) -> bool:
        """Take a phone's patches. Return False if it must begin another run.

        While no phone is the camera, the first to send a picture becomes it.
        """
        if self.held_by_another(phone):
            raise Refusal(409, ANOTHER_PHONE)
        if self.holder is None and any(patch.is_whole_picture for patch in patches):
            self.give_to(phone)
        if self.holder is None:
            return not patches
        self.holder, self._heard = phone, time.monotonic()
        return self._source is not None and self.watched and self._source.add(patches)
