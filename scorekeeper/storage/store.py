"""Reads and writes games, checking all that it reads."""

import json
import shutil
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any, Self

from scorekeeper import codec, history
from scorekeeper.errors import InputError, StorageError
from scorekeeper.exchange import OutgoingGame
from scorekeeper.history import REDO, UNDO, Step
from scorekeeper.ledger import Game, strangers
from scorekeeper.storage import backups, files, locks, migrations
from scorekeeper.storage.checksums import SELECT_ROWS, GameRow, checksum, picture_checksum, read_steps, write_steps
from scorekeeper.storage.files import DELETED, DamagedError
from scorekeeper.storage.migrations import APPLICATION_ID, VERSION
from scorekeeper.storage.summaries import StoredGame, is_whole, listed_game, summarise

PICTURES_NEED = 200_000_000  # bytes free, so that pictures never take the room that scores need
MOST_LOST = 100  # so that a damaged counter does not list games without end


def _start_time(text: Any) -> datetime:
    """When a game began, or the start of 1970 where that is damaged."""
    with suppress(ValueError, TypeError):
        when = datetime.fromisoformat(text)
        if when.tzinfo and 1970 < when.year < 3000:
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
        is_empty = not owner and not tables
        is_ours = owner == APPLICATION_ID and version >= 1
        if not (is_empty or is_ours):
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
                version = self._version()
                if version < VERSION:
                    self._upgrade(version)
                self._db.execute(f"{SELECT_ROWS} LIMIT 0")
        except StorageError as error:
            # What can still be read is offered, and the file is left as it is.
            self._db.execute("PRAGMA writable_schema = ON")  # which passes over a table that is not understood
            if not self._version():
                raise
            self.problem = error
            migrations.stand_in_for_missing_tables(self._db)

    def _upgrade(self, version: int) -> None:
        unreadable: set[int] = set()
        if version:
            if not migrations.can_be_upgraded(self._db, version):
                raise files.damaged(self.path)
            unreadable = migrations.unreadable_games(self._db)
            backups.back_up(self._db, self.path, f"version-{version}", must_be_sound=False)
        self._db.execute("PRAGMA auto_vacuum = FULL")  # deleting a game gives its space back
        with self._transaction():
            migrations.upgrade_store(self._db, self._version(), unreadable)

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
        """Note how many steps a game has. Without `game`, its totals are left to a replay."""
        query = "SELECT id, kind, started, players, rules FROM games WHERE id = ?"
        heading = self._db.execute(query, (id,)).fetchone() or ()
        summary = None if game is None else summarise(game)
        seal = (id, steps, summary, checksum(*heading, steps, summary), self._evidence_count(id))
        self._db.execute("INSERT OR REPLACE INTO seals VALUES (?, ?, ?, ?, ?)", seal)

    def _evidence_count(self, id: int) -> int:
        row = self._db.execute("SELECT records FROM seals WHERE game = ?", (id,)).fetchone()
        if row and isinstance(row[0], int) and 0 <= row[0] < 2**31:
            return row[0]
        return 0

    def _insert(self, id: int, first: int, steps: Sequence[Step], game: Game | None) -> None:
        write_steps(self._db, id, first, [codec.encode(step) for step in steps])
        self._seal(id, first + len(steps), game)

    def _follow(self, id: int, game: Game, saving: bool) -> None:
        def append(number: int, step: Step) -> None:
            totals_are_known = step.label not in (UNDO, REDO)  # these are stored before they take effect
            with self._transaction():
                self._insert(id, number, [step], game if totals_are_known else None)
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
        new = history.steps(game)[self._saved[id] :]
        if new:
            with self._transaction():
                self._insert(id, self._saved[id], new, game)
            self._saved[id] += len(new)

    def attach(self, id: int, game: Game) -> None:
        """Let `save` go on with a game that was opened from an earlier `Store`. What is stored must be its start."""
        try:
            stored = self._load(id)
        except InputError:
            raise files.conflict(self.path) from None
        on_disk = [codec.encode(step) for step in history.steps(stored)]
        in_hand = [codec.encode(step) for step in history.steps(game)[: len(on_disk)]]
        if on_disk != in_hand or history.opening(stored) != history.opening(game):
            raise files.conflict(self.path)
        self._saved[id] = len(on_disk)

    def _lost(self, present: Iterable[object]) -> list[int]:
        """The games that were stored and never deleted, but are not there."""
        deleted = self._db.execute("SELECT game FROM seals WHERE steps = ?", (DELETED,))
        known = set(present) | {id for (id,) in deleted}
        counts = self._db.execute("SELECT seq FROM sqlite_sequence UNION SELECT max(game) FROM seals").fetchall()
        last_issued = max((count for (count,) in counts if isinstance(count, int)), default=0)
        last = min(last_issued, len(known) + MOST_LOST)
        return [id for id in range(1, last + 1) if id not in known]

    def _broken(self, id: int) -> DamagedError:
        return DamagedError(f"game {id} in {self.path} is damaged, or a newer Trickwatch wrote it")

    def _row(self, id: int) -> GameRow:
        if isinstance(id, int) and 0 < id < 2**63:
            columns = self._db.execute(f"{SELECT_ROWS} WHERE id = ?", (id,)).fetchone()
            if columns:
                return GameRow(*columns)
        others = [each for (each,) in self._db.execute("SELECT id FROM games") if each != id]
        if id in self._lost(others):
            raise self._broken(id)
        raise InputError(f"there is no stored game {id}")

    def _suspect(self, id: int) -> DamagedError:
        """Note that a game would not open, so that the list says so too. Returns the error to raise."""
        with suppress(StorageError), self._transaction():
            self._db.execute("INSERT OR IGNORE INTO suspects VALUES (?)", (id,))
        return self._broken(id)

    def _load(self, id: int) -> Game:
        bodies = None
        with self._guard(), self._db:
            self._db.execute("BEGIN")  # so that the steps and their seal are of one moment
            row = self._row(id)
            version = self._version()  # which is an older one where the file could not be upgraded
            with suppress(ValueError):
                bodies = read_steps(self._db, row)
        if bodies is None:
            raise self._suspect(id)
        try:
            game = codec.replayed(migrations.read_game(row, bodies, version))
        except codec.UNREADABLE:
            raise self._suspect(id) from None
        if not row.is_sealed and strangers(game):  # only the seal has a checksum of the players' names
            raise self._suspect(id)
        if not is_whole(row.summary):
            with suppress(StorageError, InputError), self._transaction():
                if self._row(id).step_count == row.step_count:
                    self._seal(id, len(bodies), game)
        return game

    def open(self, id: int, *, saving: bool = True) -> Game:
        """The game as it stood, with its undo history. `saving` is as for `add`."""
        game = self._load(id)
        self._follow(id, game, saving)
        return game

    def stored_on(self, id: int) -> date:
        """The day on which a game was first stored, by this computer's clock."""
        with self._guard():
            return _start_time(self._row(id).started).astimezone().date()

    def outgoing(self, id: int) -> OutgoingGame:
        """A stored game, to be written to a file."""
        return OutgoingGame(self._load(id), self.stored_on(id), partial(self.picture, id))

    def games(self, latest: int | None = None) -> list[StoredGame]:
        """Newest first. A game that cannot be opened is listed with its problem."""
        with self._guard():
            present = [GameRow(*columns) for columns in self._db.execute(SELECT_ROWS)]
            rows = {row.id: row for row in present if isinstance(row.id, int) and row.id > 0}
            for id in self._lost(rows):
                rows[id] = GameRow(id)
        ids = sorted(rows, reverse=True)
        if latest is not None and latest >= 0:
            ids = ids[:latest]
        found = []
        for id in ids:
            with suppress(InputError):  # another copy has just deleted it
                found.append(self._listed(rows[id]))
        return found

    def _listed(self, row: GameRow) -> StoredGame:
        kind, started = str(row.kind), _start_time(row.started)
        summary = row.summary
        if not is_whole(summary) or row.suspect or not row.seal_matches:
            try:
                summary = summarise(self._load(row.id))
            except StorageError as error:
                return StoredGame(row.id, kind, started, problem=str(error))
        return listed_game(row.id, kind, started, summary)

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
            row = self._row(id)
        except DamagedError:
            return None
        if row.is_sealed and not row.seal_matches:
            return None
        return row.started, row.players

    def _insert_picture(self, id: int, play: int, jpeg: bytes) -> None:
        row = (id, play, jpeg, picture_checksum(id, play, jpeg))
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
            query = "SELECT jpeg, checksum FROM pictures WHERE game = ? AND play = ?"
            for jpeg, expected in self._db.execute(query, (id, play)).fetchall():
                if isinstance(jpeg, bytes) and expected in (None, picture_checksum(id, play, jpeg)):
                    return jpeg
        return None

    def add_evidence(self, id: int, records: Iterable[str]) -> None:
        """Keep more of what the camera saw of a game: all of these, or none."""
        with self._transaction():
            if self._db.execute("SELECT 1 FROM seals WHERE game = ? AND steps = ?", (id, DELETED)).fetchone():
                raise files.conflict(self.path)
            if not self._row(id).is_sealed:
                raise InputError(f"game {id} has not been opened")
            first = self._evidence_count(id)
            rows = [(id, number, body, checksum(id, number, body)) for number, body in enumerate(records, first)]
            self._db.executemany("INSERT INTO evidence VALUES (?, ?, ?, ?)", rows)
            self._db.execute("UPDATE seals SET records = ? WHERE game = ?", (first + len(rows), id))

    def evidence(self, id: int) -> list[str]:
        """All that the camera saw of a game, in the order in which it was added."""
        with self._guard():
            query = "SELECT body, checksum FROM evidence WHERE game = ? ORDER BY number"
            rows = self._db.execute(query, (id,)).fetchall()
            count = self._evidence_count(id)
            self._row(id)  # which refuses a game that is not there
        may_be_hidden = self.problem and not rows  # an empty table may be standing in for a damaged one
        changed = any(expected != checksum(id, number, body) for number, (body, expected) in enumerate(rows))
        if may_be_hidden or changed or len(rows) != count:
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
            if self.problem or not room:
                return None
            games = self.games()
            for game in games:
                if game.problem:
                    backups.keep_newest(self.path, f"before-damage-to-game-{game.id}")
            if games:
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
