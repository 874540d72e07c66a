"""The store, for a table that must go on whatever the disk does: a game stays in memory until it can be saved."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, datetime
from weakref import WeakSet

from companion import home
from companion.actions import sentence
from companion.sitting import Sitting
from scorekeeper import StorageError, Store, TrickwatchError
from scorekeeper.history import steps
from scorekeeper.ledger import Game
from scorekeeper.storage import ConflictError, DamagedError, StoredGame, files, locks, newest_backup, restore
from scorekeeper.storage.backups import still_held

REMEMBERED_GAMES = 50  # whose players are suggested
SEPARATED = "Another program changed or deleted the stored game, so this one is now stored as a game of its own."


class Shelf:
    def __init__(self) -> None:
        self.games: tuple[StoredGame, ...] | None = None  # all of them, once they have been asked for
        self.unfinished: StoredGame | None = None  # the newest game, if it can be resumed
        self.players: tuple[str, ...] = ()  # of recent games, the latest first
        self.unsaved: dict[Sitting, str] = {}  # each with the reason, even after it has left the table
        self.problem: StorageError | None = None  # with the store as a whole
        self.backup_made: datetime | None = None  # if the problem is damage, and a backup could mend it
        self._store: Store | None = None
        self._written = False  # so a backup is due on closing
        self._separated: WeakSet[Sitting] = WeakSet()  # games that were stored anew after a conflict
        self._table: Sitting | None = None
        self._table_lock = ExitStack()

    @property
    def in_use(self) -> bool:
        return self._store is not None

    def _open_store(self) -> Store:
        if self._store is None:
            try:
                self._store = home.open_store()
            except StorageError as error:
                self._note_problem(error)
                raise
            self._note_problem(self._store.problem)
            backup = newest_backup(home.games())
            if not backup or date.fromtimestamp(backup.stat().st_mtime) != date.today():
                self._store.back_up()
        return self._store

    def _writable_store(self) -> Store:
        if self._store and self._store.problem:  # it may have been opened on a full disk
            with home.open_store() as trial:
                if not trial.problem:
                    self._close_store()
        return self._open_store()

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
        self._store = None

    def _note_problem(self, error: StorageError | None) -> None:
        self.problem = error
        self.backup_made = None
        if isinstance(error, DamagedError) and (backup := newest_backup(home.games())):
            self.backup_made = datetime.fromtimestamp(backup.stat().st_mtime)

    def list_games(self, everything: bool = False) -> None:
        """Bring `unfinished` and `players` up to date; and `games` too, from when `everything` is first asked for."""
        everything = everything or self.games is not None
        games = []
        if home.games().exists():
            try:
                games = self._open_store().games(None if everything else REMEMBERED_GAMES)
            except StorageError as error:
                self._note_problem(error)
        self.unfinished = None
        if games and not (games[0].winners or games[0].problem):
            self.unfinished = games[0]
        self.players = tuple(dict.fromkeys(player for game in games[:REMEMBERED_GAMES] for player in game.players))
        if everything:
            self.games = tuple(games)

    def check(self) -> None:
        """Open the store now, so that `problem` is known before there is a game to lose."""
        with suppress(StorageError):
            self._open_store()

    def add(self, game: Game) -> Sitting:
        """Store a game, and return it opened."""
        sitting = Sitting(game)
        self.keep(sitting)
        if self._store and steps(game):  # it was played elsewhere, and is brought in whole
            self._store.back_up()
        return sitting

    def keep(self, sitting: Sitting) -> None:
        """Store a game from now on, with all that it holds so far."""
        if sitting.stored is None and sitting not in self.unsaved:
            self.unsaved[sitting] = ""
            self.save(sitting)

    def put_on_table(self, sitting: Sitting | None) -> None:
        """Keep other copies from putting this game on their tables, and let go of the last. Refuses one in use."""
        if sitting is not self._table:
            self._lock_game(sitting.stored if sitting else None)
            self._table = sitting

    def _lock_game(self, id: int | None) -> None:
        lock = None if id is None else locks.hold_game(home.games(), id)
        self._table_lock.close()
        if lock:
            self._table_lock.callback(lock.release)

    def open(self, id: int) -> Sitting:
        for sitting in self.unsaved:
            if sitting.stored == id:
                return sitting
        store = self._open_store()
        return Sitting(store.open(id, saving=False), store, id)

    def save_changes(self, sitting: Sitting) -> bool:
        """Save a game if it has changed since that was last tried. Returns whether it had."""
        if sitting.changes == sitting.saved:
            return False
        sitting.saved = sitting.changes
        self.save(sitting)
        return True

    def save(self, sitting: Sitting) -> None:
        """Write a game that is being kept. If that fails, it is listed in `unsaved`."""
        if sitting.stored is None and sitting not in self.unsaved:
            return
        try:
            self._write(sitting)
        except TrickwatchError as error:
            self.unsaved[sitting] = str(error)
            if isinstance(error, DamagedError):
                self._note_problem(error)
        else:
            self._written = True
            self.unsaved.pop(sitting, None)

    def _write(self, sitting: Sitting) -> None:
        store = self._writable_store()
        if sitting.stored is None:
            self._store_afresh(store, sitting)
            return
        if store is not sitting.store:
            try:
                store.attach(sitting.stored, sitting.game)
            except (ConflictError, DamagedError):
                self._store_afresh(store, sitting)
                return
            sitting.move_to(store, sitting.stored)
        try:
            store.save(sitting.stored, sitting.game)
        except ConflictError:
            self._store_afresh(store, sitting)
            self._separated.add(sitting)

    def _store_afresh(self, store: Store, sitting: Sitting) -> None:
        """Store a game under a new number, with the pictures that can still be had."""
        plays = [play.id for deal in sitting.deals for play in deal.plays]
        pictures = {play: jpeg for play in plays if (jpeg := sitting.jpeg(play))}
        sitting.move_to(store, store.add(sitting.game, saving=False))
        sitting.keep_pictures(pictures)
        if sitting is self._table:
            self._table_lock.close()
            self._lock_game(sitting.stored)

    @contextmanager
    def surviving_failure(self, sitting: Sitting) -> Iterator[None]:
        """Let the game go on in memory if what the camera saw cannot be stored meanwhile."""
        try:
            yield
        except ConflictError:
            sitting.move_to(None, None)
            self._separated.add(sitting)
            self.keep(sitting)
        except StorageError as error:
            self.unsaved[sitting] = str(error)

    def retry(self) -> None:
        for sitting in list(self.unsaved):
            self.save(sitting)

    def notes(self, sitting: Sitting) -> tuple[str, ...]:
        """What the table should know of how a game is being stored."""
        if sitting in self.unsaved:
            kept = "The game is kept in memory, and is saved as soon as it can be. Export it if you must close first."
            return (f"{sentence(self.unsaved[sitting])} {kept}",)
        if sitting in self._separated:
            return (SEPARATED,)
        return ()

    def delete(self, id: int) -> str | None:
        """Delete a game that is on no other copy's table. Returns what there is to say about it, if anything."""
        if not (self._table and self._table.stored == id):
            locks.hold_game(home.games(), id).release()
        copies = self._open_store().delete(id)
        self._written = True
        self.unsaved = {sitting: why for sitting, why in self.unsaved.items() if sitting.stored != id}
        self.list_games()
        return still_held(copies)

    def restore(self, open_games: list[Sitting]) -> str:
        """Mend the store. The games that are open may be newer than any copy of them, so they are saved again."""
        self._close_store()
        try:
            _, aside = restore(home.games())
        finally:
            for sitting in open_games:
                if sitting.stored is not None:
                    self.unsaved[sitting] = ""
            self.retry()
            self.list_games()
        return f"The damaged games are back as the backup had them. The damaged file is kept as {aside.name}."

    def close(self) -> None:
        self.retry()
        if self._store and self._written:
            with suppress(StorageError):
                if not self._store.back_up() and not self._store.is_sound():
                    self._note_problem(files.damaged(home.games()))
        self._close_store()
        self.put_on_table(None)
