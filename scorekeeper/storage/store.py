"""Reads and writes games, checking all that it reads."""

import json
import shutil
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from scorekeeper import history
from scorekeeper.codec import decode, encode
from scorekeeper.errors import InputError, StorageError
from scorekeeper.games import KINDS
from scorekeeper.history import REDO, UNDO, Step
from scorekeeper.ledger import Game, strangers
from scorekeeper.storage import backups, files, locks
from scorekeeper.storage.files import APPLICATION_ID, DELETED, MIGRATIONS, VERSION, DamagedError

PICTURES_NEED = 200_000_000  # bytes free, so that pictures never take the room that scores need
MOST_LOST = 100  # so that a damaged counter does not list games without end
_ROWS = """SELECT id, kind, started, players, rules, steps, summary, checksum, id IN (SELECT game FROM suspects)
           FROM games LEFT JOIN seals ON game = id"""


@dataclass(frozen=True)
class StoredGame:
    id: int
    kind: str
    started: datetime
    players: tuple[str, ...] = ()
    totals: dict[str, int] | None = None
    winners: tuple[str, ...] = ()
    problem: str | None = None  # why it cannot be opened
    sure: bool = True


def _checksum(*parts: object) -> int:
    return zlib.crc32("\n".join(map(str, parts)).encode(errors="replace"))


def _when(text: Any) -> datetime:
    with suppress(ValueError, TypeError):
        if (when := datetime.fromisoformat(text)).tzinfo and 1970 < when.year < 3000:
            return when
    return datetime.fromtimestamp(0, UTC)


class Store:
    """Once a game is added or opened, each of its steps is on disk before it takes effect."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.problem: StorageError | None = None  # why games can be read from it, but none written
        self._lock = threading.RLock()
        self._saved: dict[int, int] = {}  # how many steps of each open game are on disk
        with self._guard(), ExitStack() as undo:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._presence = locks.enter(self.path)
            undo.callback(self._presence.release)
            self._db = files.connect(self.path)
            undo.callback(self._db.close)
            self._prepare()
            undo.pop_all()

    def _version(self) -> int:
        owner, version, tables = self._db.execute(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version"""
        ).fetchone()
        if (owner != APPLICATION_ID or version < 1) and (owner or tables):
            raise files.damaged(self.path)
        if version > VERSION:
            raise StorageError(f"cannot use {self.path}: a newer Trickwatch wrote it; please upgrade")
        return int(version)

    def _prepare(self) -> None:
        try:
            with self._guard():
                self._db.execute("PRAGMA foreign_keys = ON")
                self._db.execute("PRAGMA synchronous = FULL")
                self._db.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
                if (version := self._version()) < VERSION:
                    self._migrate(version)
                self._db.execute(f"{_ROWS} LIMIT 0")
        except StorageError as error:
            # What can still be read is offered, and the file is left as it is.
            self._db.execute("PRAGMA writable_schema = ON")  # which passes over a table that is not understood
            if not self._version():
                raise
            self.problem = error
            for statement in (each for each in MIGRATIONS[1] if each.startswith("CREATE TABLE")):
                try:
                    self._db.execute(f"SELECT game FROM {statement.split()[2]} LIMIT 0")
                except sqlite3.Error:
                    self._db.execute(statement.replace("CREATE", "CREATE TEMP"))

    def _migrate(self, version: int) -> None:
        if version:
            if not files.is_sound(self._db):
                raise files.damaged(self.path)
            backups.back_up(self._db, self.path, f"version-{version}")
        self._db.execute("PRAGMA auto_vacuum = FULL")  # deleting a game gives its space back
        with self._transaction():
            for migration in MIGRATIONS[self._version() :]:
                for statement in migration:
                    self._db.execute(statement)
            self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _guard(self) -> Iterator[None]:
        with files.explained(self.path), self._lock:
            yield

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if self.problem:
            raise type(self.problem)(*self.problem.args)
        with self._guard(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _seal(self, id: int, steps: int, game: Game | None) -> None:
        row = self._db.execute("SELECT id, kind, started, players, rules FROM games WHERE id = ?", (id,)).fetchone()
        summary = game and json.dumps([game.players, game.totals, game.winners, game.sure])
        seal = (id, steps, summary, _checksum(*row or (), steps, summary))
        self._db.execute("INSERT OR REPLACE INTO seals VALUES (?, ?, ?, ?, ?)", (*seal, self._records(id)))

    def _records(self, id: int) -> int:
        row = self._db.execute("SELECT records FROM seals WHERE game = ?", (id,)).fetchone()
        return row[0] if row and isinstance(row[0], int) and 0 <= row[0] < 2**31 else 0

    def _insert(self, id: int, first: int, steps: Sequence[Step], game: Game | None) -> None:
        bodies = enumerate(map(encode, steps), first)
        self._db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", ((id, *b, _checksum(b[1])) for b in bodies))
        self._seal(id, first + len(steps), game)

    def _follow(self, id: int, game: Game, saving: bool) -> None:
        def append(number: int, step: Step) -> None:
            with self._transaction():  # an undo is stored before it takes effect, so its totals are not known yet
                self._insert(id, number, [step], None if step.label in (UNDO, REDO) else game)
            self._saved[id] = number + 1

        self._saved[id] = len(history.steps(game))
        history.set_journal(game, append if saving else None)

    def add(self, game: Game, *, saving: bool = True) -> int:
        """Store a game with all its history, and keep storing it from now on. Returns its id.

        Without `saving`, later steps take effect whatever the disk does, and reach it only through `save`.
        """
        players, rules = history.opening(game)
        started = datetime.now(UTC).isoformat(timespec="seconds")
        row = (game.kind, started, json.dumps(players), json.dumps(rules.options()))
        with self._transaction():
            id = self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            assert id is not None
            self._insert(id, 0, history.steps(game), game)
        self._follow(id, game, saving)
        return id

    def save(self, id: int, game: Game) -> None:
        """Write the steps that are not on disk yet. If it fails, it can be tried again."""
        if id not in self._saved:
            raise InputError(f"game {id} was not added to this store or opened from it")
        if new := history.steps(game)[self._saved[id] :]:
            with self._transaction():
                self._insert(id, self._saved[id], new, game)
            self._saved[id] += len(new)

    def attach(self, id: int, game: Game) -> None:
        """Let `save` go on with a game that was opened from an earlier `Store`. What is stored must be its start."""
        try:
            stored = self._load(id)
        except InputError:
            raise files.conflict(self.path) from None
        on_disk = [encode(step) for step in history.steps(stored)]
        in_hand = [encode(step) for step in history.steps(game)[: len(on_disk)]]
        if on_disk != in_hand or history.opening(stored) != history.opening(game):
            raise files.conflict(self.path)
        self._saved[id] = len(on_disk)

    def _lost(self, present: Iterable[object]) -> list[int]:
        """The games that were stored and never deleted, but are not there."""
        known = {*present, *(id for (id,) in self._db.execute("SELECT game FROM seals WHERE steps = ?", (DELETED,)))}
        counts = self._db.execute("SELECT seq FROM sqlite_sequence UNION SELECT max(game) FROM seals").fetchall()
        last = max((count for (count,) in counts if isinstance(count, int)), default=0)
        return [id for id in range(1, min(last, len(known) + MOST_LOST) + 1) if id not in known]

    def _broken(self, id: int) -> DamagedError:
        return DamagedError(f"game {id} in {self.path} is damaged, or a newer Trickwatch wrote it")

    def _row(self, id: int) -> Sequence[Any]:
        row: Sequence[Any] | None = None
        if isinstance(id, int) and 0 < id < 2**63:
            row = self._db.execute(f"{_ROWS} WHERE id = ?", (id,)).fetchone()
        if row is None and id in self._lost(each for (each,) in self._db.execute("SELECT id FROM games") if each != id):
            raise self._broken(id)
        if row is None:
            raise InputError(f"there is no stored game {id}")
        return row

    def _load(self, id: int) -> Game:
        with self._guard(), self._db:
            self._db.execute("BEGIN")  # so that the steps and their seal are of one moment
            *row, count, summary, checksum, _ = self._row(id)
            query = "SELECT number, body, checksum FROM steps WHERE game = ? ORDER BY number"
            steps = self._db.execute(query, (id,)).fetchall()
            issued = self._db.execute("SELECT 1 FROM sqlite_sequence WHERE seq >= ?", (id,)).fetchall()
        try:
            if count is None and not steps and not issued:  # it is another game's row, whose id has changed
                raise ValueError(id)
            if count is not None and (count, checksum) != (len(steps), _checksum(*row, count, summary)):
                raise ValueError(count)
            if any((number, check) != (n, _checksum(body)) for n, (number, body, check) in enumerate(steps)):
                raise ValueError(steps)
            kind = KINDS[row[1]]
            game = kind.start(json.loads(row[3]), kind.rules().with_options(json.loads(row[4])))
            history.replay(game, (decode(body, history.event_kinds(game), kind.rules) for _, body, _ in steps))
            if count is None and strangers(game):  # version 1 has no checksum of the names
                raise ValueError(row)
        except (ValueError, LookupError, TypeError, AttributeError):
            with suppress(StorageError), self._transaction():
                self._db.execute("INSERT OR IGNORE INTO suspects VALUES (?)", (id,))
            raise self._broken(id) from None
        if summary is None:
            with suppress(StorageError, InputError), self._transaction():
                if self._row(id)[5] == count:
                    self._seal(id, len(steps), game)
        return game

    def open(self, id: int, *, saving: bool = True) -> Game:
        """The game as it stood, with its undo history. `saving` is as for `add`."""
        self._follow(id, game := self._load(id), saving)
        return game

    def games(self, latest: int | None = None) -> list[StoredGame]:
        """Newest first. A game that cannot be opened is listed with its problem."""
        with self._guard():
            rows = {row[0]: row for row in self._db.execute(_ROWS) if isinstance(row[0], int) and row[0] > 0}
            rows |= {id: (id, "", "", "", "", None, None, None, True) for id in self._lost(rows)}
        found = []
        for id in sorted(rows, reverse=True)[: None if latest is None or latest < 0 else latest]:
            *row, count, summary, checksum, suspect = rows[id]
            head = id, str(row[1]), _when(row[2])
            try:
                if summary and not suspect and checksum == _checksum(*row, count, summary):
                    players, totals, winners, sure = json.loads(summary)
                else:
                    game = self._load(id)
                    players, totals, winners, sure = game.players, game.totals, game.winners, game.sure
                found.append(StoredGame(*head, tuple(players), totals, tuple(winners), sure=sure))
            except StorageError as error:
                found.append(StoredGame(*head, problem=str(error)))
            except InputError:
                continue  # another copy has just deleted it
        return found

    def delete(self, id: int) -> list[Path]:
        """Delete a game, its pictures and its evidence, here and in every copy beside the file.

        Returns the copies that may still hold it, because they are too damaged to change or are read-only.
        """
        with self._transaction():
            heading = self._heading(id)
            self._db.execute("DELETE FROM games WHERE id = ?", (id,))
            for table in ("steps", "pictures", "evidence"):  # a game whose row is lost may still have these
                self._db.execute(f"DELETE FROM {table} WHERE game = ?", (id,))
            self._seal(id, DELETED, None)
        with self._guard():
            backups.compact(self._db)
            return backups.erase(self.path, id, heading)

    def _heading(self, id: int) -> tuple[object, object] | None:
        """A game's start and players, which tell it from one of the same number in another file. None if damaged."""
        try:
            *row, count, summary, checksum, _ = self._row(id)
        except DamagedError:
            return None
        if count is not None and checksum != _checksum(*row, count, summary):
            return None
        return row[2], row[3]

    def _insert_picture(self, id: int, play: int, jpeg: bytes) -> None:
        row = (id, play, jpeg, zlib.crc32(jpeg, _checksum(id, play)))
        self._db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?)", row)

    def add_picture(self, id: int, play: int, jpeg: bytes) -> bool:
        """Keep a play's evidence. False, and nothing else, where space is low."""
        with suppress(StorageError, OSError):
            if shutil.disk_usage(self.path.parent).free >= PICTURES_NEED:
                with self._transaction():
                    self._insert_picture(id, play, jpeg)
                return True
        return False

    def picture(self, id: int, play: int) -> bytes | None:
        """None where there is none, or it is damaged."""
        with suppress(DamagedError), self._guard():
            query = "SELECT * FROM pictures WHERE game = ? AND play = ?"
            for _, _, jpeg, *checksum in self._db.execute(query, (id, play)).fetchall():
                if isinstance(jpeg, bytes) and {*checksum} <= {None, zlib.crc32(jpeg, _checksum(id, play))}:
                    return jpeg
        return None

    def add_evidence(self, id: int, records: Iterable[str]) -> None:
        """Keep more of what the camera saw of a game: all of these, or none."""
        with self._transaction():
            if self._db.execute("SELECT 1 FROM seals WHERE game = ? AND steps = ?", (id, DELETED)).fetchone():
                raise files.conflict(self.path)
            if self._row(id)[5] is None:
                raise InputError(f"game {id} has not been opened")
            first = self._records(id)
            rows = [(id, n, body, _checksum(id, n, body)) for n, body in enumerate(records, first)]
            self._db.executemany("INSERT INTO evidence VALUES (?, ?, ?, ?)", rows)
            self._db.execute("UPDATE seals SET records = ? WHERE game = ?", (first + len(rows), id))

    def evidence(self, id: int) -> list[str]:
        with self._guard():
            query = "SELECT body, checksum FROM evidence WHERE game = ? ORDER BY number"
            rows, count = self._db.execute(query, (id,)).fetchall(), self._records(id)
            self._row(id)
        if (
            (self.problem and not rows)
            or len(rows) != count
            or any(check != _checksum(id, n, body) for n, (body, check) in enumerate(rows))
        ):
            raise DamagedError(f"what the camera saw of game {id} in {self.path} is damaged; its scores are not")
        return [body for body, _ in rows]

    def is_sound(self) -> bool:
        """Whether SQLite finds the file whole. A game in it may be damaged all the same."""
        with suppress(DamagedError), self._guard():
            return not isinstance(self.problem, DamagedError) and files.is_sound(self._db)
        return False

    def back_up(self) -> Path | None:
        """Make today's backup, beside the file. None where space is low, or where it would push out a better one."""
        with suppress(StorageError, OSError):
            room = shutil.disk_usage(self.path.parent).free >= self.path.stat().st_size + PICTURES_NEED
            if room and not self.problem and (games := self.games()):
                for game in games:
                    if game.problem:
                        backups.keep_newest(self.path, f"before-damage-to-game-{game.id}")
                with self._guard():
                    return backups.back_up(self._db, self.path)
        return None

    def close(self) -> None:
        with self._lock:
            self._db.close()
            self._presence.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
