"""The copies that are kept beside the store: making backups, and erasing a deleted game from every copy."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from scorekeeper.players import listed
from scorekeeper.storage import files, locks

_DAILY = "????-??-??.sqlite"  # the names of the rolling backups


def _copy(source: sqlite3.Connection, target: Path, must_be_sound: bool) -> None:
    """Copy a database whole, or not at all."""
    partial = target.with_suffix(".part")
    try:
        with closing(files.connect(partial)) as copy:
            source.backup(copy)
            if must_be_sound and not files.is_sound(copy):
                raise sqlite3.DatabaseError
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _remove_unfinished(folder: Path) -> None:
    """Remove what a crash in the middle of a backup left behind."""
    for file in folder.glob("*.part*"):
        file.unlink()


def back_up(database: sqlite3.Connection, path: Path, name: str | None = None, must_be_sound: bool = True) -> Path:
    """Copy the store under a name that is kept for good, or else as today's of the rolling backups."""
    folder = files.backup_folder(path)
    folder.mkdir(mode=0o700, exist_ok=True)
    target = folder / f"{name or datetime.now().date()}.sqlite"
    with locks.turn(path, "backups"):
        _remove_unfinished(folder)
        _copy(database, target, must_be_sound)
        for old in sorted(folder.glob(_DAILY))[: -files.BACKUPS]:
            old.unlink()
    return target


def keep_newest(path: Path, name: str) -> None:
    """Keep the newest backup for good under this name, unless one has the name already."""
    newest = files.newest_backup(path)
    target = files.backup_folder(path) / f"{name}.sqlite"
    if newest and newest.match(_DAILY) and not target.exists():
        newest.rename(target)


def compact(database: sqlite3.Connection) -> None:
    """Write the file afresh, so that no scrap of a deleted row is left between the others."""
    with suppress(sqlite3.Error):  # on a full disk; the rows themselves were overwritten as they were deleted
        database.execute("VACUUM")


def _erase_from(copy: Path, id: int, heading: tuple[object, object] | None) -> None:
    with closing(files.connect(copy)) as database:
        found = database.execute("SELECT started, players FROM games WHERE id = ?", (id,)).fetchone()
        if heading and found and found != heading:
            return  # another game, which had this number before the store was begun afresh
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        with database:
            database.execute("BEGIN IMMEDIATE")
            database.execute("DELETE FROM games WHERE id = ?", (id,))
            for table in tables & {"steps", "pictures", "evidence"}:
                database.execute(f"DELETE FROM {table} WHERE game = ?", (id,))
            erased = database.total_changes
            if erased and "seals" in tables:
                database.execute("INSERT OR REPLACE INTO seals VALUES (?, ?, NULL, NULL, 0)", (id, files.DELETED))
        if erased:
            compact(database)


def erase(path: Path, id: int, heading: tuple[object, object] | None) -> list[Path]:
    """Erase a game from the backups and the files that were set aside. Returns those where that failed.

    `heading` is its start and its players, as stored. Where they are damaged, its number alone is gone by.
    """
    failed = []
    with locks.turn(path, "backups"):
        with suppress(OSError):
            _remove_unfinished(files.backup_folder(path))
        for copy in [*files.backups(path), *files.set_aside(path)]:
            try:
                before = copy.stat()
                _erase_from(copy, id, heading)
                os.utime(copy, ns=(before.st_atime_ns, before.st_mtime_ns))  # a backup's age is told by this
            except (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError):
                failed.append(copy)
    return failed


def still_held(copies: list[Path]) -> str | None:
    """What to say when a deleted game could not be erased from some copies of the store."""
    if not copies:
        return None
    names = listed([copy.name for copy in copies])
    return f"The game is deleted, but {names} could not be changed and may still hold it. Remove that by hand."
