"""The store as a file: where its copies lie, and what SQLite's failures mean."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import StorageError
from scorekeeper.storage.locks import PATIENCE

DELETED = -1  # the count of steps in the seal of a deleted game
BACKUPS = 5  # one a day, besides those made before a migration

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
        name = getattr(error, "sqlite_errorname", "SQLITE_ERROR")  # such as SQLITE_IOERR_WRITE
        cause = _CAUSES.get(name.split("_")[1])
        if cause is None:
            raise damaged(path) from None
        raise StorageError(f"cannot use {path}: {cause}") from None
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
