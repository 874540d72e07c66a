"""Locks that tell copies of Trickwatch about one another. The system releases them if their holder crashes."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from scorekeeper.errors import StorageError

PATIENCE = 10  # seconds to wait while another copy writes


def _folder(path: Path) -> Path:
    store = path.resolve()
    return store.with_name(f"{store.stem}-locks")


def _take(path: Path, name: str, wait: float = 0) -> BaseFileLock:
    """Take the store's lock of this name. Raises `Timeout` if another has it."""
    lock = FileLock(_folder(path) / f"{name}.lock", mode=0o600, thread_local=False)
    try:
        _folder(path).mkdir(mode=0o700, exist_ok=True)
        lock.acquire(timeout=wait)
    except Timeout:
        raise
    except (OSError, NotImplementedError):
        pass  # a read-only or full disk takes no lock, and its games must still open
    return lock


@contextmanager
def turn(path: Path, name: str) -> Iterator[None]:
    """Wait for a turn at work that only one copy may do at a time."""
    try:
        lock = _take(path, name, PATIENCE)
    except Timeout:
        raise StorageError(f"cannot use {path}: another copy of Trickwatch is holding it") from None
    try:
        yield
    finally:
        lock.release()


def enter(path: Path) -> BaseFileLock:
    """Mark the store as open, until the lock that is returned is released."""
    with turn(path, "opening"):
        numbers = itertools.count(1)
        while True:
            with suppress(Timeout):
                return _take(path, f"copy-{next(numbers)}")


@contextmanager
def alone(path: Path) -> Iterator[None]:
    """Refuse if any copy has the store open, and keep all from opening it meanwhile."""
    with turn(path, "opening"):
        for file in _folder(path).glob("copy-*.lock"):
            try:
                _take(path, file.stem).release()
            except Timeout:
                raise StorageError("the stored games are open in another copy of Trickwatch; close it first") from None
        yield


def hold_game(path: Path, id: int) -> BaseFileLock:
    """Mark a game as being played, until the lock that is returned is released."""
    try:
        return _take(path, f"game-{id}")
    except Timeout:
        raise StorageError("that game is open in another copy of Trickwatch; close it there first") from None
