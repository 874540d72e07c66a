"""Mends a damaged store from its backups, game by game, so that nothing sound is rolled back."""

# ruff: noqa: SLF001

import shutil
import tempfile
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from scorekeeper import history
from scorekeeper.errors import StorageError, TrickwatchError
from scorekeeper.storage import files, locks
from scorekeeper.storage.files import DELETED, DamagedError
from scorekeeper.storage.store import MOST_LOST, Store

_ENDINGS = ("-journal", "")  # a journal belongs with its file, and would harm any other


def _open_copy(path: Path, folder: Path, stack: ExitStack) -> Store | None:
    """Open a copy of a file, since opening may migrate it. None if it is missing or wholly damaged."""
    if not path.exists():
        return None
    copy = Path(tempfile.mkdtemp(dir=folder), path.name)
    for ending in _ENDINGS:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
    try:
        return stack.enter_context(Store(copy))
    except DamagedError:
        return None
    except StorageError as error:
        raise StorageError(str(error).replace(str(copy), str(path))) from None


def _readable_rows(store: Store, query: str, *values: object) -> list[Any]:
    """The rows that a query gives before it meets any damage."""
    rows = []
    with suppress(DamagedError), store._guard():
        for row in store._db.execute(query, values):
            rows.append(row)
    return rows


def _ids(store: Store, query: str, *values: object) -> set[int]:
    return {id for (id,) in _readable_rows(store, query, *values) if isinstance(id, int) and id > 0}


class _Salvage:
    """Fills a new store with each game from the first file that has it whole."""

    def __init__(self, target: Store) -> None:
        self._target = target
        self._copied: set[int] = set()
        self.settled: set[int] = set()  # copied, or known to have been deleted
        self.damaged: set[int] = set()  # in every file so far

    def take_from(self, source: Store) -> None:
        present = _ids(source, "SELECT id FROM games")
        deleted = _ids(source, "SELECT game FROM seals WHERE steps = ?", DELETED) - present - self.settled
        with self._target._transaction():
            for id in deleted:
                self._target._seal(id, DELETED, None)
        self.settled |= deleted

        known = present | _ids(source, "SELECT game FROM seals") | self.damaged
        with suppress(DamagedError), source._guard():
            known.update(source._lost(present))
        for id in sorted(known - self.settled):
            self._copy_game(source, id)
        self.damaged = known - self.settled
        for id in sorted(self._copied):
            self._copy_pictures_and_evidence(source, id)

    def _copy_game(self, source: Store, id: int) -> None:
        try:
            game = source._load(id)
        except TrickwatchError:
            return
        with self._target._transaction():
            self._target._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", source._row(id).heading)
            self._target._insert(id, 0, history.steps(game), game)
        self._copied.add(id)
        self.settled.add(id)

    def _copy_pictures_and_evidence(self, source: Store, id: int) -> None:
        """Add those that the copied game lacks, if this file has the same game."""
        target = self._target
        heading = "SELECT started, players FROM games WHERE id = ?"
        if _readable_rows(source, heading, id) != _readable_rows(target, heading, id):
            return
        plays = "SELECT play FROM pictures WHERE game = ?"
        with target._transaction():
            for play in _ids(source, plays, id) - _ids(target, plays, id):
                if jpeg := source.picture(id, play):
                    target._insert_picture(id, play, jpeg)
        if not target._evidence_count(id):
            with suppress(DamagedError):
                target.add_evidence(id, source.evidence(id))

    def reserve_ids(self) -> None:
        """Keep new games from taking the number of one that was lost or deleted."""
        believable = len(self.settled) + len(self.damaged) + MOST_LOST  # damage can make a number of any size
        last = max((id for id in self.settled | self.damaged if id <= believable), default=0)
        with self._target._transaction():
            self._target._db.execute("DELETE FROM seals WHERE steps = ? AND game > ?", (DELETED, last))
            self._target._db.execute("DELETE FROM sqlite_sequence")
            self._target._db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (max([last, *self._copied]),))


def _rebuild(path: Path, folder: Path) -> tuple[Path, Path]:
    """Make the mended store in this folder. Returns it, and the oldest backup that was needed."""
    with ExitStack() as stack:
        mended = stack.enter_context(Store(folder / "mended.sqlite"))
        salvage = _Salvage(mended)
        file_is_sound = False
        if present := _open_copy(path, folder, stack):
            salvage.take_from(present)
            file_is_sound = present.is_sound() and bool(salvage.settled or salvage.damaged)
        damaged = set(salvage.damaged)
        if file_is_sound and not damaged:
            raise StorageError(f"no game in {path} is damaged, so there is nothing to restore; nothing was changed")

        used = None
        for backup in files.backups(path):
            source = _open_copy(backup, folder, stack)
            if source is None:
                continue
            settled_before = len(salvage.settled)
            salvage.take_from(source)
            if used is None or len(salvage.settled) > settled_before:
                used = backup
            if source.is_sound() and not salvage.damaged:
                break
        if used is None:
            raise StorageError(f"there is no backup of {path} that can be read")
        if file_is_sound and damaged <= salvage.damaged:
            raise StorageError(f"no backup holds game {min(damaged)} whole; nothing was changed")
        salvage.reserve_ids()
        return mended.path, used


def restore(path: Path) -> tuple[Path, Path]:
    """Mend a store that no copy has open. Returns the backup that was used, and where the store was set aside.

    A game that is whole in no file stays in the list, as damaged.
    """
    if not files.backups(path):
        raise StorageError(f"there is no backup of {path}")
    aside = path.with_name(f"{path.stem}-set-aside-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite")
    with files.explained(path), locks.alone(path):
        folder = path.with_name(f"{path.stem}-restoring")
        shutil.rmtree(folder, ignore_errors=True)  # a crash may have left it
        folder.mkdir(mode=0o700)
        try:
            mended, backup = _rebuild(path, folder)
            for ending in _ENDINGS:
                with suppress(FileNotFoundError):
                    Path(f"{path}{ending}").rename(f"{aside}{ending}")
            mended.replace(path)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    return backup, aside
