"""The store, for a table that must go on whatever the disk does: a game stays in memory until it can be saved."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime
from weakref import WeakSet

from companion import home
from companion.actions import Action, sentence
from companion.commands.laptop import Restore
from companion.sitting import Sitting
from companion.state import Laptop, Question
from scorekeeper import StorageError, Store, TrickwatchError
from scorekeeper.history import steps
from scorekeeper.ledger import Game
from scorekeeper.players import listed
from scorekeeper.storage import ConflictError, DamagedError, files, locks, newest_backup, restore
from scorekeeper.storage.backups import still_held

REMEMBERED_GAMES = 50  # whose players are suggested
SEPARATED = "Another program changed or deleted the stored game, so this one is now stored as a game of its own."


class Shelf:
    def __init__(self) -> None:
        self.laptop = Laptop()
        self.unsaved: dict[Sitting, str] = {}  # each with the reason, even after it has left the table
        self.problem: StorageError | None = None  # with the store as a whole
        self._store: Store | None = None
        self._written = False
        self._separated: WeakSet[Sitting] = WeakSet()
        self._table: Sitting | None = None
        self._table_lock = ExitStack()

    @property
    def in_use(self) -> bool:
        return self._store is not None

    def _opened(self) -> Store:
        if self._store is None:
            try:
                self._store = home.open_store()
            except StorageError as error:
                self._troubled(error)
                raise
            self._troubled(self._store.problem)
            backup = newest_backup(home.games())
            if not backup or date.fromtimestamp(backup.stat().st_mtime) != date.today():
                self._store.back_up()
        return self._store

    def _writable(self) -> Store:
        if self._store and self._store.problem:  # it may have been opened on a full disk
            with home.open_store() as trial:
                if not trial.problem:
                    self._shut()
        return self._opened()

    def _shut(self) -> None:
        if self._store:
            self._store.close()
        self._store = None

    def _troubled(self, error: StorageError | None) -> None:
        self.problem = error
        trouble = Question("store", sentence(error), ()) if error else None
        if isinstance(error, DamagedError) and (backup := newest_backup(home.games())):
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            text = f"The file of stored games is damaged. There is a backup from {made.day} {made:%B %Y, %H:%M}."
            hint = "Games that are whole stay as they are. The damaged file is set aside, not deleted"
            trouble = Question("store", text, (Action("Bring back the backup", Restore(), True, hint=hint),))
        self.laptop = replace(self.laptop, trouble=trouble)

    def look(self, everything: bool = False) -> None:
        """Bring `laptop` up to date. Once all the games have been asked for, they are kept so too."""
        everything |= self.laptop.games is not None
        games = []
        try:
            games = self._opened().games(None if everything else REMEMBERED_GAMES) if home.games().exists() else []
        except StorageError as error:
            self._troubled(error)
        unfinished = next((game for game in games[:1] if not (game.winners or game.problem)), None)
        players = tuple(dict.fromkeys(player for game in games[:REMEMBERED_GAMES] for player in game.players))
        shown = tuple(games) if everything else None
        self.laptop = replace(self.laptop, unfinished=unfinished, players=players, games=shown)

    def check(self) -> None:
        """Open the store now, so that `problem` is known before there is a game to lose."""
        with suppress(StorageError):
            self._opened()

    def add(self, game: Game) -> Sitting:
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
        store = self._opened()
        return Sitting(store.open(id, saving=False), store, id)

    def save(self, sitting: Sitting) -> None:
        if sitting.stored is None and sitting not in self.unsaved:
            return
        try:
            self._write(sitting)
        except TrickwatchError as error:
            self.unsaved[sitting] = str(error)
            if isinstance(error, DamagedError):
                self._troubled(error)
        else:
            self._written = True
            self.unsaved.pop(sitting, None)

    def _write(self, sitting: Sitting) -> None:
        store = self._writable()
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
        plays = [play.id for deal in sitting.tricks.deals for play in deal.plays] if sitting.scribe else []
        pictures = {play: jpeg for play in plays if (jpeg := sitting.jpeg(play))}
        sitting.move_to(store, store.add(sitting.game, saving=False))
        sitting.keep_pictures(pictures)
        if sitting is self._table:
            self._table_lock.close()
            self._lock_game(sitting.stored)

    @contextmanager
    def bearing(self, sitting: Sitting) -> Iterator[None]:
        """For work that stands even if what the camera saw cannot be stored."""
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

    def note(self, sitting: Sitting) -> tuple[str, ...]:
        if sitting not in self.unsaved:
            return (SEPARATED,) if sitting in self._separated else ()
        kept = "The game is kept in memory, and is saved as soon as it can be. Export it if you must close first."
        return (f"{sentence(self.unsaved[sitting])} {kept}",)

    def left_unsaved(self, table: Sitting | None) -> Question | None:
        for sitting, why in self.unsaved.items():
            if sitting is not table:
                text = f"The game of {listed(sitting.game.players)} is not saved yet, and is lost if you close now."
                return Question("unsaved", f"{text} {sentence(why)}", ())
        return None

    def delete(self, id: int) -> str | None:
        """Delete a game that is on no other copy's table. Returns what there is to say about it, if anything."""
        if not (self._table and self._table.stored == id):
            locks.hold_game(home.games(), id).release()
        copies = self._opened().delete(id)
        self._written = True
        self.unsaved = {sitting: why for sitting, why in self.unsaved.items() if sitting.stored != id}
        self.look()
        return still_held(copies)

    def restore(self, open_: list[Sitting]) -> str:
        """Mend the store. The games that are open may be newer than any copy of them, so they are saved again."""
        self._shut()
        try:
            _, aside = restore(home.games())
        finally:
            for sitting in open_:
                if sitting.stored is not None:
                    self.unsaved[sitting] = ""
            self.retry()
            self.look()
        return f"The damaged games are back as the backup had them. The damaged file is kept as {aside.name}."

    def close(self) -> None:
        self.retry()
        if self._store and self._written:
            with suppress(StorageError):
                if not self._store.back_up() and not self._store.is_sound():
                    self._troubled(files.damaged(home.games()))
        self._shut()
        self.put_on_table(None)
