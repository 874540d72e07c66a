"""Games with their pictures and evidence, kept in one SQLite file."""

from scorekeeper.storage.files import ConflictError, DamagedError, newest_backup
from scorekeeper.storage.migrations import APPLICATION_ID, VERSION
from scorekeeper.storage.restoring import restore
from scorekeeper.storage.store import Store
from scorekeeper.storage.summaries import StoredGame

__all__ = [
    "APPLICATION_ID",
    "VERSION",
    "ConflictError",
    "DamagedError",
    "Store",
    "StoredGame",
    "newest_backup",
    "restore",
]
