"""Keeps the computer awake while a game is on the table."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from wakepy import keep


class Awake:
    def __init__(self) -> None:
        # Asking the desktop can be slow, and must begin and end on one thread.
        self._thread = ThreadPoolExecutor(1, "awake")
        self._request = ExitStack()
        self._on = False

    def keep(self, on: bool) -> None:
        if on != self._on:
            self._on = on
            self._thread.submit(self._begin if on else self._request.close)

    def _begin(self) -> None:
        self._request.enter_context(keep.presenting(on_fail="pass"))

    def close(self) -> None:
        self.keep(False)
        self._thread.shutdown()
