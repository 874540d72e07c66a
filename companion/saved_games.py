"""The store, for a table that must go on whatever the disk does: a game stays in memory until it can be saved."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, datetime
from weakref import WeakSet

from companion import home
from companion.actions import sentence
from companion.open_game import OpenGame
from scorekeeper import StorageError, Store, TrickwatchError
from scorekeeper.exchange import IncomingGame
from scorekeeper.history import steps
from scorekeeper.ledger import Game
from scorekeeper.storage import ConflictError, DamagedError, StoredGame, files, locks, newest_backup, restore
from scorekeeper.storage.backups import still_held
from scorekeeper.storage.seasons import already_stored

REMEMBERED_GAMES = 50  # whose players are suggested
SEPARATED = "Another program changed or deleted the stored game, so this one is now stored as a game of its own."


class SavedGames:
    def __init__(self) -> None:
        self.games: tuple[StoredGame, ...] | None = None  # all of them, once they have been asked for
        self.unfinished: StoredGame | None = None  # the newest game, if it can be resumed
        self.recent: tuple[StoredGame, ...] = ()  # the newest first
        self.players: tuple[str, ...] = ()  # of recent games, the latest first
        self.unsaved: dict[OpenGame, str] = {}  # each with the reason, even after it has left the table
        self.problem: StorageError | None = None  # with the store as a whole
        self.backup_made: datetime | None = None  # if the problem is damage, and a backup could mend it
        self._store: Store | None = None
        self._written = False  # so a backup is due on closing
        self._separated: WeakSet[OpenGame] = WeakSet()  # games that were stored anew after a conflict
        self._table: OpenGame | None = None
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
        """Bring the lists of recent games up to date; and `games` too, from when `everything` is first asked for."""
        everything = everything or self.games is not None
        games = []
        if home.games().exists():
            try:
                games = self._open_store().games(None if everything else REMEMBERED_GAMES)
            except StorageError as error:
                self._note_problem(error)
        self.recent = tuple(games[:REMEMBERED_GAMES])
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

    def add(self, game: Game) -> OpenGame:
        """Store a game, and return it opened."""
        open_game = OpenGame(game)
        self.keep(open_game)
        if self._store and steps(game):  # it was played elsewhere, and is brought in whole
            self._store.back_up()
        return open_game

    def find_repeats(self, incoming: Sequence[IncomingGame]) -> list[int | None]:
        """For each of a file's games, the id of the stored game that it repeats, or None."""
        try:
            return already_stored(self._open_store(), incoming)
        except StorageError:  # they are then kept in memory, as any game is
            return [None] * len(incoming)

    def add_new(self, incoming: Sequence[IncomingGame]) -> tuple[list[OpenGame], list[int]]:
        """Store those of a file's games that are not stored yet. Returns them opened, and the ids of the others."""
        ids = self.find_repeats(incoming)
        added = [OpenGame(each.game) for each, id in zip(incoming, ids, strict=True) if id is None]
        for open_game in added:
            self.keep(open_game)
        if self._store and added:
            self._store.back_up()
        return added, [id for id in ids if id is not None]

    def keep(self, open_game: OpenGame) -> None:
        """Store a game from now on, with all that it holds so far."""
        if open_game.stored is None and open_game not in self.unsaved:
            self.unsaved[open_game] = ""
            self.save(open_game)

    def put_on_table(self, open_game: OpenGame | None) -> None:
        """Keep other copies from putting this game on their tables, and let go of the last. Refuses one in use."""
        if open_game is not self._table:
            self._lock_game(open_game.stored if open_game else None)
            self._table = open_game

    def _lock_game(self, id: int | None) -> None:
        lock = None if id is None else locks.hold_game(home.games(), id)
        self._table_lock.close()
        if lock:
            self._table_lock.callback(lock.release)

    def open(self, id: int) -> OpenGame:
        for open_game in self.unsaved:
            if open_game.stored == id:
                return open_game
        store = self._open_store()
        return OpenGame(store.open(id, saving=False), store, id)

    def save_changes(self, open_game: OpenGame) -> bool:
        """Save a game if it has changed since that was last tried. Returns whether it had."""
        if open_game.changes == open_game.saved:
            return False
        open_game.saved = open_game.changes
        self.save(open_game)
        return True

    def save(self, open_game: OpenGame) -> None:
        """Write a game that is being kept. If that fails, it is listed in `unsaved`."""
        if open_game.stored is None and open_game not in self.unsaved:
            return
        try:
            self._write(open_game)
        except TrickwatchError as error:
            self.unsaved[open_game] = str(error)
            if isinstance(error, DamagedError):
                self._note_problem(error)
        else:
            self._written = True
            self.unsaved.pop(open_game, None)

    def _write(self, open_game: OpenGame) -> None:
        store = self._writable_store()
        if open_game.stored is None:
            self._store_afresh(store, open_game)
            return
        if store is not open_game.store:
            try:
                store.attach(open_game.stored, open_game.game)
            except (ConflictError, DamagedError):
                self._store_afresh(store, open_game)
                return
            open_game.move_to(store, open_game.stored)
        try:
            store.save(open_game.stored, open_game.game)
        except ConflictError:
            self._store_afresh(store, open_game)
            self._separated.add(open_game)

    def _store_afresh(self, store: Store, open_game: OpenGame) -> None:
        """Store a game under a new number, with the pictures that can still be had."""
        plays = [play.id for deal in open_game.deals for play in deal.plays]
        pictures = {play: jpeg for play in plays if (jpeg := open_game.jpeg(play))}
        open_game.move_to(store, store.add(open_game.game, saving=False))
        open_game.keep_pictures(pictures)
        if open_game is self._table:
            self._table_lock.close()
            self._lock_game(open_game.stored)

    @contextmanager
    def surviving_failure(self, open_game: OpenGame) -> Iterator[None]:
        """Let the game go on in memory if what the camera saw cannot be stored meanwhile."""
        try:
            yield
        except ConflictError:
            open_game.move_to(None, None)
            self._separated.add(open_game)
            self.keep(open_game)
        except StorageError as error:
            self.unsaved[open_game] = str(error)

    def retry(self) -> None:
        for open_game in list(self.unsaved):
            self.save(open_game)

    def notes(self, open_game: OpenGame) -> tuple[str, ...]:
        """What the table should know of how a game is being stored."""
        if open_game in self.unsaved:
            kept = "The game is kept in memory, and is saved as soon as it can be. Export it if you must close first."
            return (f"{sentence(self.unsaved[open_game])} {kept}",)
        if open_game in self._separated:
            return (SEPARATED,)
        return ()

    def delete(self, id: int) -> str | None:
        """Delete a game that is on no other copy's table. Returns what there is to say about it, if anything."""
        if not (self._table and self._table.stored == id):
            locks.hold_game(home.games(), id).release()
        copies = self._open_store().delete(id)
        self._written = True
        self.unsaved = {open_game: why for open_game, why in self.unsaved.items() if open_game.stored != id}
        self.list_games()
        return still_held(copies)

    def restore(self, open_games: list[OpenGame]) -> str:
        """Mend the store. The games that are open may be newer than any copy of them, so they are saved again."""
        self._close_store()
        try:
            _, aside = restore(home.games())
        finally:
            for open_game in open_games:
                if open_game.stored is not None:
                    self.unsaved[open_game] = ""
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
