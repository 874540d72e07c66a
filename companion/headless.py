"""Games that are followed with no window: which of them are stored, and from when."""

from companion.companion import Companion
from companion.shelf import Shelf
from companion.sitting import Sitting
from companion.state import State


class Keeper:
    """Stores whatever could not be had again: live play, and all that people enter."""

    def __init__(self, shelf: Shelf, live: bool, save: bool) -> None:
        """`save` asks for a game that is read from files to be stored too."""
        self.shelf = shelf
        self.table: Sitting | None = None
        self._live, self._save = live, save
        self._rematched = False

    def consider(self, sitting: Sitting) -> None:
        """Look at the game on the table, which is new or has changed."""
        if self.table is None and (self._live or self._save):
            self.shelf.check()
        if self.table and sitting is not self.table:
            self._rematched = True
            self.shelf.keep(self.table)  # the report at the end is only of the last game
        self.table = sitting
        self.shelf.put_on_table(sitting)
        if self._belongs_in_store(sitting):
            self.shelf.keep(sitting)

    def _belongs_in_store(self, sitting: Sitting) -> bool:
        if sitting.edits or self._rematched:
            return True
        if self._live:
            return any(deal.plays for deal in sitting.tricks.deals)
        return self._save


class Headless(Companion):
    """A companion whose only screens are phones. Start its game with `stored=False`."""

    def __init__(self, live: bool, save: bool) -> None:
        super().__init__(history=False)
        self.shelf = self._room.shelf
        self._keeper = Keeper(self.shelf, live, save)
        self.subscribe(self._consider)

    @property
    def table(self) -> Sitting | None:
        return self._keeper.table

    def _consider(self, state: State) -> None:
        # Subscribers hear of a change before its sender does, so it is stored before it is acknowledged.
        if state.table:
            self._keeper.consider(self._room.sitting())
