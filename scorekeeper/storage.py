"""Games and their evidence pictures, kept in one SQLite file."""

import json
import shutil
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Self

from scorekeeper import history
from scorekeeper.codec import decode, encode
from scorekeeper.errors import InputError, StorageError
from scorekeeper.games import KINDS
from scorekeeper.history import Step
from scorekeeper.ledger import Game

APPLICATION_ID = 0x54724B57
PICTURES_NEED = 200_000_000  # bytes free, so that pictures never take the room that scores need
PATIENCE = 10  # seconds to wait while another copy writes

# Step n takes a file from version n to version n + 1.
_MIGRATIONS = (
    (
        """CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
           started TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL)""",
        """CREATE TABLE steps (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           number INTEGER NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
           PRIMARY KEY (game, number)) WITHOUT ROWID""",
        """CREATE TABLE pictures (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           play INTEGER NOT NULL, jpeg BLOB NOT NULL, PRIMARY KEY (game, play))""",
    ),
)
VERSION = len(_MIGRATIONS)
_DAMAGED = "it is damaged, or is not a Trickwatch file; move it aside to start afresh"
_CAUSES = {
    "FULL": "the disk is full; free some space and try again",
    "READONLY": "it or its folder is read-only",
    "CANTOPEN": "it cannot be opened; its folder may be read-only",
    "PERM": "permission is denied",
    "IOERR": "the disk would not take it; it may be full",
    "BUSY": "another program is holding it",
    "LOCKED": "another program is holding it",
    "CONSTRAINT": "this game was changed or deleted by another copy of Trickwatch; open it again",
}


@dataclass(frozen=True)
class StoredGame:
    id: int
    kind: str
    started: datetime
    players: tuple[str, ...] = ()
    totals: dict[str, int] | None = None
    winners: tuple[str, ...] = ()
    problem: str | None = None  # why it cannot be opened


class Store:
    """Once a game is added or opened, each of its steps is on disk before it takes effect."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._lock = threading.RLock()
        with self._guard():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, PATIENCE, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _version(self) -> int:
        owner, version, tables = self._db.execute(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version"""
        ).fetchone()
        if owner != APPLICATION_ID and (owner or tables):
            raise StorageError(f"cannot use {self.path}: {_DAMAGED}")
        if version > VERSION:
            raise StorageError(f"cannot use {self.path}: a newer Trickwatch wrote it; please upgrade")
        return int(version)

    def _prepare(self) -> None:
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA synchronous = FULL")
        if self._version() == VERSION:
            return
        self._db.execute("PRAGMA auto_vacuum = FULL")  # deleting a game gives its space back
        with self._transaction():
            for migration in _MIGRATIONS[self._version() :]:
                for statement in migration:
                    self._db.execute(statement)
            self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.ProgrammingError:
            raise StorageError(f"cannot use {self.path}: it has been closed") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
            raise StorageError(f"cannot use {self.path}: {_CAUSES.get(code, _DAMAGED)}") from None
        except OSError as error:
            raise StorageError(f"cannot use {self.path}: {error.strerror}") from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._guard(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _insert(self, id: int, number: int, step: Step) -> None:
        body = encode(step)
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (id, number, body, zlib.crc32(body.encode())))

    def _append(self, id: int, number: int, step: Step) -> None:
        with self._transaction():
            self._insert(id, number, step)

    def add(self, game: Game) -> int:
        """Store a game with all its history, and keep storing it from now on. Returns its id."""
        players, rules = history.opening(game)
        started = datetime.now(UTC).isoformat(timespec="seconds")
        row = (game.kind, started, json.dumps(players), json.dumps(rules.options()))
        with self._transaction():
            id = self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            assert id is not None
            for number, step in enumerate(history.steps(game)):
                self._insert(id, number, step)
        history.set_journal(game, partial(self._append, id))
        return id

    def _row(self, id: int) -> tuple[str, str, str]:
        query = "SELECT kind, players, rules FROM games WHERE id = ?"
        row: tuple[str, str, str] | None = None
        if 0 < id < 2**63:
            row = self._db.execute(query, (id,)).fetchone()
        if row is None:
            raise InputError(f"there is no stored game {id}")
        return row

    def open(self, id: int) -> Game:
        """The game as it stood, with its undo history."""
        with self._guard():
            name, players, options = self._row(id)
            query = "SELECT number, body, checksum FROM steps WHERE game = ? ORDER BY number"
            steps = self._db.execute(query, (id,)).fetchall()
        try:
            kind = KINDS[name]
            game = kind.start(json.loads(players), kind.rules().with_options(json.loads(options)))
            for expected, (number, body, checksum) in enumerate(steps):
                if (number, checksum) != (expected, zlib.crc32(body.encode())):
                    raise ValueError(number)
            history.replay(game, (decode(body, history.event_kinds(game)) for _, body, _ in steps))
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = "is damaged, or a newer Trickwatch wrote it"
            raise StorageError(f"game {id} in {self.path} {cause}") from None
        history.set_journal(game, partial(self._append, id))
        return game

    def games(self, latest: int | None = None) -> list[StoredGame]:
        """Newest first. A game that cannot be opened is listed with its problem."""
        with self._guard():
            query = "SELECT id, kind, started FROM games ORDER BY id DESC LIMIT ?"
            rows = self._db.execute(query, (-1 if latest is None else latest,)).fetchall()
        found = []
        for id, kind, text in rows:
            started = datetime.fromtimestamp(0, UTC)
            with suppress(ValueError, TypeError):
                started = datetime.fromisoformat(text)
            try:
                game = self.open(id)
                found.append(StoredGame(id, kind, started, game.players, game.totals, game.winners))
            except StorageError as error:
                found.append(StoredGame(id, kind, started, problem=str(error)))
            except InputError:
                continue  # another copy has just deleted it
        return found

    def delete(self, id: int) -> None:
        """Delete a game and its pictures."""
        with self._transaction():
            self._row(id)
            self._db.execute("DELETE FROM games WHERE id = ?", (id,))

    def add_picture(self, id: int, play: int, jpeg: bytes) -> bool:
        """Keep a play's evidence. False, and nothing else, where space is low."""
        with suppress(StorageError, OSError):
            if shutil.disk_usage(self.path.parent).free >= PICTURES_NEED:
                with self._transaction():
                    self._db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)", (id, play, jpeg))
                return True
        return False

    def picture(self, id: int, play: int) -> bytes | None:
        with self._guard():
            query = "SELECT jpeg FROM pictures WHERE game = ? AND play = ?"
            row = self._db.execute(query, (id, play)).fetchone()
        return bytes(row[0]) if row else None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
