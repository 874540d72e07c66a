"""What a file's reader gives, and what its writer is given."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from scorekeeper.ledger import Game

LARGEST_FILE = 10_000_000  # bytes; over 10,000 deals even in UTF-16


@dataclass(frozen=True)
class IncomingGame:
    """A game that was read from a file, and is not stored yet."""

    game: Game
    notes: tuple[str, ...] = ()  # what was left out, changed or assumed, in sentences
    understood: tuple[str, ...] = ()  # how the file was read, in sentences
    other_readings: tuple[str, ...] = ()  # keys of `READINGS` that a person may want instead
    source: str = ""  # what tells it from any other game that is imported; by default its notation
    known_by_points: bool = False  # a stored game with the same points in every round is this game


def _no_picture(play: int) -> None:
    return None


@dataclass(frozen=True)
class OutgoingGame:
    """A game to be written to a file, with what the store knows of it."""

    game: Game
    stored_on: date | None = None  # which stands for its date, where none was set
    pictures: Callable[[int], bytes | None] = _no_picture  # a play's id to its JPEG

    @property
    def day(self) -> date | None:
        return self.game.date or self.stored_on
