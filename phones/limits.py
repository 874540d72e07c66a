"""What a phone may ask of the server. docs/phones.md states the same figures."""

import time

COMMAND_BYTES = 16_000
FRAME_BYTES = 2_000_000
FRAME_PIXELS = 2560 * 1440
BATCH_BYTES = 4_000_000  # the frames of one request
BATCH_FRAMES = 200
PHOTO_BYTES = 60_000_000
UPLOADS = 4  # at once, from all phones together

PHONES = 16
CONNECTIONS = 200
REQUESTS_A_SECOND = 100  # from one address
REQUESTS_AT_ONCE = 300

SILENCE = 20.0  # seconds after which a phone that says nothing, or takes nothing, is let go
STREAM = 25.0  # seconds after which a page must ask for the state again, so that a vanished one frees its place
ADDRESSES_KEPT = 256


class Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Allowances:
    """How many more requests each address may make just now."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, address: str) -> bool:
        now = time.monotonic()
        left, then = self._left.pop(address, (REQUESTS_AT_ONCE, now))
        left = min(left + (now - then) * REQUESTS_A_SECOND, REQUESTS_AT_ONCE)
        allowed = left >= 1
        if allowed:
            left -= 1
        self._left[address] = (left, now)
        if len(self._left) > ADDRESSES_KEPT:
            longest_silent = next(iter(self._left))
            del self._left[longest_silent]
        return allowed
