"""The page of stored games, with each player's record."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from companion.commands.laptop import Delete, ListGames, ReplayStored
from companion.design import SIZES
from gui.link import Link
from gui.widgets.controls import Label, button
from gui.widgets.layouts import column, row
from gui.widgets.listing import Listing
from gui.widgets.prompt import Prompt
from scorekeeper.games import KINDS, is_draw
from scorekeeper.players import listed, tidy
from scorekeeper.storage import StoredGame

GAME_HEADING = ("Started", "Game", "Scores", "Winner")
RECORD_HEADING = ("Player", "Game", "Played", "Won", "Average total", "Drawn")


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


@dataclass
class _PlayerRecord:
    played: int = 0
    won: int = 0
    drawn: int = 0
    points: int = 0


def records(games: Sequence[StoredGame]) -> list[list[str]]:
    """A line for each player at each game, as RECORD_HEADING names it. Only finished games that are sure count."""
    found: dict[tuple[str, str], _PlayerRecord] = defaultdict(_PlayerRecord)
    for game in games:
        if not (game.winners and game.totals and game.sure):
            continue
        for player in game.players:
            record = found[tidy(player), title(game)]
            record.played += 1
            record.points += game.totals[player]
            if player in game.winners and _is_draw(game):
                record.drawn += 1
            elif player in game.winners:
                record.won += 1
    lines = []
    for key in sorted(found, key=lambda key: (-found[key].won, key)):
        record = found[key]
        lines.append(
            [*key, str(record.played), str(record.won), f"{record.points / record.played:.0f}", str(record.drawn)]
        )
    return lines


class HistoryPage(QWidget):
    resumed = Signal(object)  # a StoredGame
    exported = Signal(object)  # the same
    import_wanted = Signal()
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._games: Sequence[StoredGame] | None = None
        self.games = Listing("Stored games", "No games yet. Each one is kept here as you play it.")
        self.records = Listing("Each player's record", "No game has been finished yet.")
        self.resume = button("Open", lambda: self._with_chosen(self.resumed.emit), "main")
        self.replay = button("Replay", lambda: self._with_chosen(lambda game: link.send(ReplayStored(game.id))))
        self.export = button("Export…", lambda: self._with_chosen(self.exported.emit))
        self.delete = button("Delete…", lambda: self._with_chosen(self._ask_delete))
        self.games.itemSelectionChanged.connect(self._enable_buttons)
        self.games.activated.connect(self.resume.click)
        top = row(Label("History", "title", wrap=False), None, self.resume, self.replay, self.export, self.delete)
        top.addSpacing(SIZES.gap_section)
        top.addWidget(button("Import…", self.import_wanted.emit))
        top.addWidget(button("Back", self.left.emit))
        heading = Label("Finished games, by player", "heading")
        self.setLayout(column(top, (self.games, 3), heading, (self.records, 2), margin=SIZES.gap_large))

    def show_games(self, games: Sequence[StoredGame]) -> None:
        if games == self._games:
            return
        self._games = games
        self.games.fill(GAME_HEADING, [_line(game) for game in games])
        for name in ("Started", "Game", "Winner"):
            across = GAME_HEADING.index(name)
            self.games.horizontalHeader().setSectionResizeMode(across, QHeaderView.ResizeMode.ResizeToContents)
        self.records.fill(RECORD_HEADING, records(games))
        self.games.selectRow(0)
        self._enable_buttons()

    @property
    def _game(self) -> StoredGame | None:
        """The game that is chosen in the list."""
        place = self.games.currentRow()
        if self._games and 0 <= place < len(self._games):
            return self._games[place]
        return None

    def _enable_buttons(self) -> None:
        game = self._game
        for needs_whole_game in (self.resume, self.replay, self.export):
            needs_whole_game.setEnabled(bool(game and not game.problem))
        self.resume.say("Resume" if game and not game.winners else "Open")
        self.delete.setEnabled(bool(game))

    def _with_chosen(self, act: Callable[[StoredGame], object]) -> None:
        if self._game:
            act(self._game)

    def _ask_delete(self, game: StoredGame) -> None:
        def delete() -> None:
            self._link.send(Delete(game.id))
            self._link.send(ListGames())

        about = Label(f"{title(game)}: {scores(game)}. Its pictures go with it, and it cannot be brought back.")
        Prompt(self, "Delete this game?", "Delete", delete, about)


def _line(game: StoredGame) -> list[str]:
    return [f"{game.started.astimezone():%Y-%m-%d %H:%M}", title(game), scores(game), _outcome(game)]


def _outcome(game: StoredGame) -> str:
    if game.problem:
        return "Cannot be opened"
    if not game.winners:
        return "In play"
    outcome = listed(map(tidy, game.winners))
    if _is_draw(game):
        outcome = f"Draw: {outcome}"
    return outcome if game.sure else f"{outcome}?"
