"""The store as a file: its schema, its backups, and what SQLite's failures mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from scorekeeper.errors import StorageError

APPLICATION_ID = 0x54724B57
PATIENCE = 10  # seconds to wait while another copy writes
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
    "CONSTRAINT": "this game was changed or deleted by another copy of Trickwatch; open it again",
}


class DamagedError(StorageError):
    """The file itself is at fault, so a backup may help."""


def _backups(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def newest_backup(path: Path) -> Path | None:
    with suppress(OSError):
        return max(_backups(path).glob("*.sqlite"), key=lambda each: each.stat().st_mtime, default=None)
    return None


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
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:  # SQLite quotes bad bytes, and believes sizes
        cause = _CAUSES.get(getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1])
        raise StorageError(f"cannot use {path}: {cause}") if cause else damaged(path) from None
    except OSError as error:
        raise StorageError(f"cannot use {path}: {error.strerror}") from None


def connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, PATIENCE, isolation_level=None, check_same_thread=False)
    database.text_factory = lambda data: data.decode(errors="replace")  # one bad row must not hide the rest
    return database


def is_sound(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """Whole and sound, or not at all."""
    partial = target.with_suffix(".part")
    try:
        with closing(connect(partial)) as copy:
            source.backup(copy)
            if not is_sound(copy):
                raise sqlite3.DatabaseError
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up(database: sqlite3.Connection, path: Path, name: str | None = None) -> Path:
    """Copy the store under a name that is kept for good, or else as today's of the rolling backups."""
    (folder := _backups(path)).mkdir(exist_ok=True)
    _copy(database, target := folder / f"{name or datetime.now().date()}.sqlite")
    for old in sorted(folder.glob("????-??-??.sqlite"))[:-BACKUPS]:
        old.unlink()
    return target


def restore(path: Path) -> tuple[Path, Path]:
    """Put the newest backup in the place of a store that is closed. Returns it, and where the store was set aside."""
    if (backup := newest_backup(path)) is None:
        raise StorageError(f"there is no backup of {path}")
    aside = path.with_name(f"{path.stem}-set-aside-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite")
    with explained(backup), closing(connect(backup)) as source:
        _copy(source, restored := path.with_suffix(".restored"))
        for ending in ("-journal", ""):  # a journal left behind would be played into the wrong file
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
        restored.replace(path)
    return backup, aside
