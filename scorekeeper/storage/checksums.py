"""The checksums that the store keeps beside all that it writes, and the reading of a game that checks them."""

import sqlite3
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

SELECT_ROWS = """SELECT id, kind, started, players, rules, steps, summary, checksum, id IN (SELECT game FROM suspects)
                 FROM games LEFT JOIN seals ON game = id"""


def checksum(*parts: object) -> int:
    text = "\n".join(str(part) for part in parts)
    return zlib.crc32(text.encode(errors="replace"))


def picture_checksum(game: int, play: int, jpeg: bytes) -> int:
    return zlib.crc32(jpeg, checksum(game, play))


class GameRow(NamedTuple):
    """A game's row with its seal, as `SELECT_ROWS` gives it. In a damaged file, any part may be of any type.

    The seal is what shows that no step is missing. It also holds the summary that the list of games shows.
    """

    id: int
    kind: Any = ""
    started: Any = ""
    players: Any = ""
    rules: Any = ""
    step_count: Any = None  # None where the game has no seal
    summary: Any = None  # None where the totals are not known without a replay
    checksum: Any = None
    suspect: bool = True  # its summary may not stand in for a replay

    @property
    def heading(self) -> tuple[Any, ...]:
        """The columns of the `games` table."""
        return self.id, self.kind, self.started, self.players, self.rules

    @property
    def is_sealed(self) -> bool:
        return self.step_count is not None

    @property
    def seal_matches(self) -> bool:
        return bool(self.checksum == checksum(*self.heading, self.step_count, self.summary))


def read_steps(database: sqlite3.Connection, row: GameRow) -> list[str]:
    """A game's steps, as JSON. Raises ValueError if they, or the game's row, are not as they were written."""
    query = "SELECT number, body, checksum FROM steps WHERE game = ? ORDER BY number"
    stored = database.execute(query, (row.id,)).fetchall()
    id_was_issued = database.execute("SELECT 1 FROM sqlite_sequence WHERE seq >= ?", (row.id,)).fetchall()
    if row.is_sealed and (row.step_count != len(stored) or not row.seal_matches):
        raise ValueError("the seal is broken")
    if not (row.is_sealed or stored or id_was_issued):
        raise ValueError("it is another game's row, whose id has changed")
    for place, (number, body, expected) in enumerate(stored):
        if number != place or expected != checksum(body):
            raise ValueError(f"step {place} is missing or changed")
    return [body for _, body, _ in stored]


def write_steps(database: sqlite3.Connection, game: int, first: int, bodies: Sequence[str]) -> None:
    """Add steps to a game, numbered from `first`."""
    rows = [(game, number, body, checksum(body)) for number, body in enumerate(bodies, first)]
    database.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)
