"""The page of stored games."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from companion.commands.laptop import Delete, ListGames, ReplayStored
from companion.design import SIZES
from gui.board.kept import KeptList
from gui.history.corrections import ask_date, ask_merge
from gui.link import Link
from gui.widgets.controls import Label, button
from gui.widgets.layouts import column, row
from gui.widgets.listing import Listing
from gui.widgets.prompt import Prompt
from scorekeeper.games import KINDS, is_draw
from scorekeeper.players import listed, tidy
from scorekeeper.storage import StoredGame

GAME_HEADING = ("Date", "Game", "Scores", "Winner")
COLUMN_WIDTHS = {"Date": 125, "Game": 150, "Winner": 270}  # pixels; the scores have the rest
ROW_HEIGHT = 52  # pixels, for two lines


def title(game: StoredGame) -> str:
    return KINDS[game.kind].title if game.kind in KINDS else game.kind


def scores(game: StoredGame) -> str:
    """Such as "Ann 15, Ben 1", or else why the game cannot be opened."""
    if game.problem or not game.totals:
        return game.problem or ""
    totals = ", ".join(f"{tidy(player)} {game.totals[player]}" for player in game.players)
    return totals if game.sure else f"{totals} (not sure)"


def _is_draw(game: StoredGame) -> bool:
    return is_draw(game.kind, game.players, game.totals or {}, game.winners)


class HistoryPage(QWidget):
    resumed = Signal(object)  # a StoredGame
    exported = Signal(object)  # the same
    import_wanted = Signal()
    export_all_wanted = Signal()
    standings_wanted = Signal()
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._given: Sequence[StoredGame] | None = None
        self._games: Sequence[StoredGame] = ()  # as they are listed, the latest date first
        blank = "No games yet. Each one is kept here as you play it, and a spreadsheet can be dropped here."
        self.games = Listing("Stored games", blank, ROW_HEIGHT)
        self.resume = button("Open", lambda: self._with_chosen(self.resumed.emit), "main")
        self.replay = button("Replay", lambda: self._with_chosen(lambda game: link.send(ReplayStored(game.id))))
        self.date = button("Set the date…", lambda: self._with_chosen(self._ask_date))
        self.export = button("Export…", lambda: self._with_chosen(self.exported.emit))
        self.delete = button("Delete…", lambda: self._with_chosen(self._ask_delete))
        self._for_all = [
            button("Standings", self.standings_wanted.emit),
            button("Merge players…", lambda: ask_merge(self, link, self._games)),
            button("Export all…", self.export_all_wanted.emit),
        ]
        self.games.itemSelectionChanged.connect(self._enable_buttons)
        self.games.activated.connect(self.resume.click)
        top = row(Label("History", "title", wrap=False), None, *self._for_all)
        top.addWidget(button("Import…", self.import_wanted.emit))
        top.addWidget(button("Back", self.left.emit))
        for_the_chosen = row(self.resume, self.replay, self.date, self.export, None, self.delete)
        self.kept = KeptList(link.send)
        self.setLayout(column(top, (self.games, 3), for_the_chosen, (self.kept, 2), margin=SIZES.gap_large))

    def show_games(self, games: Sequence[StoredGame]) -> None:
        """The chosen game stays chosen, wherever a new date puts it."""
        if games == self._given:
            return
        chosen = self._game.id if self._game and len(games) == len(self._games) else None
        self._given = games
        self._games = sorted(games, key=lambda game: (game.date, game.id), reverse=True)
        self.games.fill(GAME_HEADING, [_line(game) for game in self._games], range(len(GAME_HEADING)))
        header = self.games.horizontalHeader()
        for name, width in COLUMN_WIDTHS.items():
            header.setSectionResizeMode(GAME_HEADING.index(name), QHeaderView.ResizeMode.Fixed)
            header.resizeSection(GAME_HEADING.index(name), width)
        self.games.selectRow(next((place for place, game in enumerate(self._games) if game.id == chosen), 0))
        self._enable_buttons()

    @property
    def _game(self) -> StoredGame | None:
        """The game that is chosen in the list."""
        place = self.games.currentRow()
        if 0 <= place < len(self._games):
            return self._games[place]
        return None

    def _enable_buttons(self) -> None:
        game = self._game
        for needs_whole_game in (self.resume, self.replay, self.date, self.export):
            needs_whole_game.setEnabled(bool(game and not game.problem))
        self.resume.say("Resume" if game and not game.winners else "Open")
        self.delete.setEnabled(bool(game))
        for needs_games in self._for_all:
            needs_games.setEnabled(bool(self._games))

    def _with_chosen(self, act: Callable[[StoredGame], object]) -> None:
        if self._game:
            act(self._game)

    def _ask_date(self, game: StoredGame) -> None:
        ask_date(self, self._link, game, f"{title(game)}: {scores(game)}")

    def _ask_delete(self, game: StoredGame) -> None:
        def delete() -> None:
            self._link.send(Delete(game.id))
            self._link.send(ListGames())

        about = Label(f"{title(game)}: {scores(game)}. Its pictures go with it, and it cannot be brought back.")
        Prompt(self, "Delete this game?", "Delete", delete, about)


def _line(game: StoredGame) -> list[str]:
    return [str(game.date), title(game), scores(game), _outcome(game)]


def _outcome(game: StoredGame) -> str:
    if game.problem:
        return "Cannot be opened"
    if not game.winners:
        return "In play"
    outcome = listed(map(tidy, game.winners))
    if _is_draw(game):
        outcome = f"Draw: {outcome}"
    return outcome if game.sure else f"{outcome}?"
