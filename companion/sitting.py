"""One game as it is being played: its lock, its clock, its place in the store and its pictures."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from companion.scribe import SECOND_LOOK
from scorekeeper import Store
from scorekeeper.ledger import Game

G = TypeVar("G", bound=Game)
PICTURES_IN_MEMORY = 400  # of a game that is not stored; older ones are dropped


class Sitting(Generic[G]):
    """Any thread may change the game inside `changing`. Listeners get a copy that is theirs to read."""

    def __init__(self, game: G, store: Store | None = None, id: int | None = None) -> None:
        """A game that has no id in the store yet is added to it."""
        self._game, self.store = game, store
        self.id = store.add(game) if store and id is None else id
        self.listener: Callable[[G], None] | None = None
        self.snapshot = game._snapshot()
        self._lock = threading.RLock()
        self._pictures: dict[int, bytes] = {}
        self._began = time.monotonic() - getattr(game, "clock", 0.0)
        self._stopped: float | None = None
        self.paused_for = 0.0  # seconds, in all

    @property
    def clock(self) -> float:
        """Seconds of play, for a timed game."""
        return (self._stopped or time.monotonic()) - self._began - self.paused_for

    def stop_clock(self, stopped: bool) -> None:
        now = time.monotonic()
        self.paused_for += now - (self._stopped or now)
        self._stopped = now if stopped else None

    @contextmanager
    def changing(self) -> Iterator[G]:
        with self._lock:
            steps = len(self._game._history)
            try:
                yield self._game
            finally:
                if len(self._game._history) != steps:
                    self.snapshot = self._game._snapshot()
                    if self.listener:
                        self.listener(self.snapshot)

    def keep_pictures(self, pictures: Mapping[int, bytes]) -> None:
        for play, jpeg in pictures.items():
            if not (self.store and self.id and self.store.add_picture(self.id, play, jpeg)):
                self._pictures[play] = jpeg
        for play in list(self._pictures)[:-PICTURES_IN_MEMORY]:
            del self._pictures[play]

    def picture(self, play: int) -> bytes | None:
        return self._pictures.get(play) or (self.store.picture(self.id, play) if self.store and self.id else None)


def undo(game: Game) -> None:
    """Take back the last thing that a person could see happen."""
    while game.next_undo == SECOND_LOOK:
        game.undo()
    game.undo()


def redo(game: Game) -> None:
    game.redo()
    while game.next_redo == SECOND_LOOK:
        game.redo()
