"""The store, for a table that must go on whatever the disk does: a game stays in memory until it can be saved."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime

from companion import home
from companion.actions import Action, sentence
from companion.commands.laptop import Restore
from companion.sitting import Sitting
from companion.state import Laptop, Question
from scorekeeper import StorageError, Store, TrickwatchError
from scorekeeper.ledger import Game
from scorekeeper.players import listed
from scorekeeper.storage import DamagedError, newest_backup, restore

REMEMBERED_GAMES = 50  # whose players are suggested


class Shelf:
    def __init__(self) -> None:
        self.laptop = Laptop()
        self.unsaved: dict[Sitting, str] = {}  # each with the reason, even after it has left the table
        self._store: Store | None = None
        self._written = False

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
        trouble = Question("store", sentence(error), ()) if error else None
        if isinstance(error, DamagedError) and (backup := newest_backup(home.games())):
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            text = f"The file of stored games is damaged. There is a backup from {made.day} {made:%B %Y, %H:%M}."
            hint = "The damaged file is set aside, not deleted"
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

    def add(self, game: Game) -> Sitting:
        try:
            store = self._writable()
            return Sitting(game, store, store.add(game, saving=False))
        except StorageError as error:
            self.unsaved[sitting := Sitting(game)] = str(error)
            return sitting

    def open(self, id: int) -> Sitting:
        for sitting in self.unsaved:
            if sitting.stored == id:
                return sitting
        store = self._opened()
        return Sitting(store.open(id, saving=False), store, id)

    def save(self, sitting: Sitting) -> None:
        try:
            if sitting.stored is not None:
                if (store := self._writable()) is not sitting.store:
                    store.open(sitting.stored, saving=False)  # so that it knows how much is on disk
                    sitting.move_to(store, sitting.stored)
                store.save(sitting.stored, sitting.game)
            elif sitting in self.unsaved:
                store = self._writable()
                sitting.move_to(store, store.add(sitting.game, saving=False))
            else:
                return
        except TrickwatchError as error:
            self.unsaved[sitting] = str(error)
            if isinstance(error, DamagedError):
                self._troubled(error)
        else:
            self._written = True
            self.unsaved.pop(sitting, None)

    @contextmanager
    def bearing(self, sitting: Sitting) -> Iterator[None]:
        """For work that stands even if what the camera saw cannot be stored."""
        try:
            yield
        except StorageError as error:
            self.unsaved[sitting] = str(error)

    def retry(self) -> None:
        for sitting in list(self.unsaved):
            self.save(sitting)

    def note(self, sitting: Sitting) -> tuple[str, ...]:
        if sitting not in self.unsaved:
            return ()
        kept = "The game is kept in memory, and is saved as soon as it can be. Export it if you must close first."
        return (f"{sentence(self.unsaved[sitting])} {kept}",)

    def left_unsaved(self, table: Sitting | None) -> Question | None:
        for sitting, why in self.unsaved.items():
            if sitting is not table:
                text = f"The game of {listed(sitting.game.players)} is not saved yet, and is lost if you close now."
                return Question("unsaved", f"{text} {sentence(why)}", ())
        return None

    def delete(self, id: int) -> None:
        self._opened().delete(id)
        self.unsaved = {sitting: why for sitting, why in self.unsaved.items() if sitting.stored != id}
        self.look()

    def restore(self, open_: list[Sitting]) -> str:
        """The games that are open may be newer than the backup, so they are stored in it afresh."""
        self._shut()
        _, aside = restore(home.games())
        for sitting in [*open_, *self.unsaved]:
            if sitting.stored is not None:
                sitting.move_to(None, None)
                self.unsaved[sitting] = ""
        self.retry()
        self.look()
        return f"The backup is in use. The damaged file is kept as {aside.name}."

    def close(self) -> None:
        self.retry()
        if self._store and self._written:
            with suppress(StorageError):
                self._store.back_up()
        self._shut()
