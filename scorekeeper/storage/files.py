"""The store as a file: its schema, where its copies lie, and what SQLite's failures mean."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import StorageError
from scorekeeper.storage.locks import PATIENCE

APPLICATION_ID = 0x54724B57
DELETED = -1  # the count of steps in the seal of a deleted game
BACKUPS = 5  # one a day, besides those made before a migration

# Step n takes a file from version n to version n + 1.
MIGRATIONS = (
    (
        """CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
           started TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL)""",
        """CREATE TABLE steps (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           number INTEGER NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
           PRIMARY KEY (game, number)) WITHOUT ROWID""",
        """CREATE TABLE pictures (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           play INTEGER NOT NULL, jpeg BLOB NOT NULL, PRIMARY KEY (game, play))""",
    ),
    (
        # A seal's checksum covers its game's row, its count of steps and its summary. A deleted game keeps a seal
        # of -1 steps, so that one which is merely gone can be told. `records` counts its evidence.
        """CREATE TABLE seals (game INTEGER PRIMARY KEY, steps INTEGER NOT NULL, summary TEXT, checksum INTEGER,
           records INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE evidence (game INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL,
           checksum INTEGER NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID""",
        "ALTER TABLE pictures ADD COLUMN checksum INTEGER",
        "CREATE TABLE suspects (game INTEGER PRIMARY KEY)",  # whose summary may not stand in for a replay
        "CREATE TRIGGER edited AFTER UPDATE ON steps BEGIN INSERT OR IGNORE INTO suspects VALUES (old.game); END",
        """WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT 1000000)
           INSERT INTO seals SELECT id, -1, NULL, NULL, 0 FROM (SELECT id FROM ids LIMIT
               coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0))
           WHERE id NOT IN (SELECT id FROM games) AND id NOT IN (SELECT game FROM steps)""",
    ),
)
VERSION = len(MIGRATIONS)
_CAUSES = {
    "FULL": "the disk is full; free some space and try again",
    "READONLY": "it or its folder is read-only",
    "CANTOPEN": "it cannot be opened; its folder may be read-only",
    "PERM": "permission is denied",
    "IOERR": "the disk would not take it; it may be full",
    "BUSY": "another program is holding it",
    "LOCKED": "another program is holding it",
}


class DamagedError(StorageError):
    """The file itself is at fault, so a backup may help."""


class ConflictError(StorageError):
    """Another program has changed or deleted the game, so these steps cannot follow what is stored."""


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def backups(path: Path) -> list[Path]:
    """The store's backups, newest first."""
    with suppress(OSError):
        return sorted(backup_folder(path).glob("*.sqlite"), key=lambda each: each.stat().st_mtime, reverse=True)
    return []


def newest_backup(path: Path) -> Path | None:
    return next(iter(backups(path)), None)


def set_aside(path: Path) -> list[Path]:
    """The damaged files that restoring has replaced."""
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}-set-aside-*.sqlite"))


def conflict(path: Path) -> ConflictError:
    cause = "this game was changed or deleted by another copy of Trickwatch; open it again"
    return ConflictError(f"cannot use {path}: {cause}")


def damaged(path: Path) -> DamagedError:
    advice = "move it aside to start afresh"
    if backup := newest_backup(path):
        advice = f"`trickwatch games restore` sets it aside and brings back {backup.name}"
    return DamagedError(f"cannot use {path}: it is damaged, or is not a Trickwatch file; {advice}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise StorageError(f"cannot use {path}: it has been closed") from None
    except sqlite3.IntegrityError:
        raise conflict(path) from None
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:  # SQLite quotes bad bytes, and believes sizes
        cause = _CAUSES.get(getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1])
        raise StorageError(f"cannot use {path}: {cause}") if cause else damaged(path) from None
    except OSError as error:
        raise StorageError(f"cannot use {path}: {error.strerror}") from None


def connect(path: Path) -> sqlite3.Connection:
    with suppress(OSError):  # it is there already, or SQLite will name the cause
        path.touch(mode=0o600, exist_ok=False)  # SQLite gives the journal the same mode
    database = sqlite3.connect(path, PATIENCE, isolation_level=None, check_same_thread=False)
    database.text_factory = lambda data: data.decode(errors="replace")  # one bad row must not hide the rest
    database.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
    return database


def is_sound(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
