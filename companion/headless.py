"""Games that are followed with no window: which of them are stored, and from when."""

from companion.companion import Companion
from companion.open_game import OpenGame
from companion.saved_games import SavedGames
from companion.state import State


class Keeper:
    """Stores whatever could not be had again: live play, and all that people enter."""

    def __init__(self, saved_games: SavedGames, live: bool, save: bool) -> None:
        """`save` asks for a game that is read from files to be stored too."""
        self.saved_games = saved_games
        self.table: OpenGame | None = None
        self._live, self._save = live, save
        self._rematched = False

    def consider(self, open_game: OpenGame) -> None:
        """Look at the game on the table, which is new or has changed."""
        if self.table is None and (self._live or self._save):
            self.saved_games.check()
        if self.table and open_game is not self.table:
            self._rematched = True
            self.saved_games.keep(self.table)  # the report at the end is only of the last game
        self.table = open_game
        self.saved_games.put_on_table(open_game)
        if self._belongs_in_store(open_game):
            self.saved_games.keep(open_game)

    def _belongs_in_store(self, open_game: OpenGame) -> bool:
        if open_game.edits or self._rematched:
            return True
        if self._live:
            return any(deal.plays for deal in open_game.tricks.deals)
        return self._save


class Headless(Companion):
    """A companion whose only screens are phones. Start its game with `stored=False`."""

    def __init__(self, live: bool, save: bool) -> None:
        super().__init__(history=False)
        self.saved_games = self._workspace.saved_games
        self._keeper = Keeper(self.saved_games, live, save)
        self.subscribe(self._consider)

    @property
    def table(self) -> OpenGame | None:
        return self._keeper.table

    def _consider(self, state: State) -> None:
        # Subscribers hear of a change before its sender does, so it is stored before it is acknowledged.
        if state.table:
            self._keeper.consider(self._workspace.open_game())
