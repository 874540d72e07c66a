"""The page of stored games, with each player's record."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from companion.commands.laptop import Delete, ListGames, ReplayStored
from gui.link import Link
from gui.widgets.controls import Form, Label, button, column, row
from gui.widgets.listing import Listing
from scorekeeper.games import KINDS, is_draw
from scorekeeper.players import listed, tidy
from scorekeeper.storage import StoredGame


def title(game: StoredGame) -> str:
    return KINDS[game.kind].title if game.kind in KINDS else game.kind


def scores(game: StoredGame) -> str:
    totals = ", ".join(f"{tidy(player)} {(game.totals or {})[player]}" for player in game.players if not game.problem)
    return game.problem or totals + " (not sure)" * (not game.sure)


def _is_draw(game: StoredGame) -> bool:
    return is_draw(game.kind, game.players, game.totals or {}, game.winners)


def records(games: Sequence[StoredGame]) -> list[list[str]]:
    """Over finished games that are sure: player, game, played, won, average total, drawn."""
    played, won, drawn, points = (Counter[tuple[str, str]]() for _ in range(4))
    for game in (game for game in games if game.winners and game.totals and game.sure):
        at_the_top = drawn if _is_draw(game) else won
        for player in game.players:
            key = (tidy(player), title(game))
            played[key] += 1
            points[key] += (game.totals or {})[player]
            if player in game.winners:
                at_the_top[key] += 1
    ranked = sorted(played, key=lambda key: (-won[key], key))
    return [
        [*key, str(played[key]), str(won[key]), f"{points[key] / played[key]:.0f}", str(drawn[key])] for key in ranked
    ]


class HistoryPage(QWidget):
    resumed = Signal(object)  # a StoredGame
    exported = Signal(object)
    import_wanted = Signal()
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._games: Sequence[StoredGame] | None = None
        self.games = Listing("Stored games", "No games yet. Each one is kept here as you play it.")
        self.records = Listing("Each player's record", "No game has been finished yet.")
        self.resume = button("Open", lambda: self._with(self.resumed.emit), "main")
        self.replay = button("Replay", lambda: self._with(lambda game: link.send(ReplayStored(game.id))))
        self.export = button("Export…", lambda: self._with(self.exported.emit))
        self.delete = button("Delete…", lambda: self._with(self._ask_delete))
        self.games.itemSelectionChanged.connect(self._chosen)
        self.games.activated.connect(self.resume.click)
        others = button("Import…", self.import_wanted.emit), button("Back", self.left.emit)
        title = Label("History", "title", wrap=False)
        top = row(title, None, self.resume, self.replay, self.export, self.delete, *others)
        heading = Label("Finished games, by player", "heading")
        self.setLayout(column(top, (self.games, 3), heading, (self.records, 2), margin=12))

    def show_games(self, games: Sequence[StoredGame]) -> None:
        if games == self._games:
            return
        self._games = games
        lines = [
            [f"{game.started.astimezone():%Y-%m-%d %H:%M}", title(game), scores(game), _outcome(game)] for game in games
        ]
        self.games.fill(["Started", "Game", "Scores", "Winner"], lines)
        for narrow in (0, 1, 3):
            self.games.horizontalHeader().setSectionResizeMode(narrow, QHeaderView.ResizeMode.Fixed)
            self.games.setColumnWidth(narrow, 160)
        self.records.fill(["Player", "Game", "Played", "Won", "Average total", "Drawn"], records(games))
        self.games.selectRow(0)
        self._chosen()

    @property
    def _game(self) -> StoredGame | None:
        return self._games[at] if self._games and 0 <= (at := self.games.currentRow()) < len(self._games) else None

    def _chosen(self) -> None:
        game = self._game
        for each in (self.resume, self.replay, self.export):
            each.setEnabled(bool(game and not game.problem))
        self.resume.setText("Resume" if game and not game.winners else "Open")
        self.delete.setEnabled(bool(game))

    def _with(self, act: Callable[[StoredGame], object]) -> None:
        if self._game:
            act(self._game)

    def _ask_delete(self, game: StoredGame) -> None:
        def delete() -> None:
            self._link.send(Delete(game.id))
            self._link.send(ListGames())

        about = Label(f"{title(game)}: {scores(game)}. Its pictures go with it, and it cannot be brought back.")
        Form(self, "Delete this game?", "Delete", delete, about)


def _outcome(game: StoredGame) -> str:
    if game.problem:
        return "Cannot be opened"
    if not game.winners:
        return "In play"
    outcome = listed(map(tidy, game.winners))
    if _is_draw(game):
        outcome = f"Draw: {outcome}"
    return outcome if game.sure else f"{outcome}?"
