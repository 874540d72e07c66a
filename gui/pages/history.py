"""The page of stored games, with each player's record."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QHeaderView, QWidget

from gui.widgets.controls import Form, Label, button, column, row
from gui.widgets.sheet import Table
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from scorekeeper.storage import StoredGame


def title(game: StoredGame) -> str:
    return KINDS[game.kind].title if game.kind in KINDS else game.kind


def scores(game: StoredGame) -> str:
    return game.problem or ", ".join(f"{player} {(game.totals or {})[player]}" for player in game.players)


def records(games: Sequence[StoredGame]) -> list[list[str]]:
    """Over finished games: player, game, played, won, average total."""
    played, won, points = (Counter[tuple[str, str]]() for _ in range(3))
    for game in (game for game in games if game.winners and game.totals):
        for player in game.players:
            played[key := (player, title(game))] += 1
            won[key] += player in game.winners
            points[key] += (game.totals or {})[player]
    ranked = sorted(played, key=lambda key: (-won[key], key))
    return [[*key, str(played[key]), str(won[key]), f"{points[key] / played[key]:.0f}"] for key in ranked]


class HistoryPage(QWidget):
    # Each gives a stored game's id.
    resumed = Signal(int)
    replayed = Signal(int)
    exported = Signal(int)
    deleted = Signal(int)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._games: Sequence[StoredGame] = ()
        self.games, self.records = Table("Stored games"), Table("Each player's record")
        self.resume = button("Open", lambda: self._send(self.resumed), "main")
        self.replay = button("Replay", lambda: self._send(self.replayed))
        self.export = button("Export…", lambda: self._send(self.exported))
        self.delete = button("Delete…", self._ask_delete)
        self.games.itemSelectionChanged.connect(self._chosen)
        self.games.activated.connect(self.resume.click)
        top = row(
            Label("History", "title", wrap=False),
            None,
            self.resume,
            self.replay,
            self.export,
            self.delete,
            button("Back", self.left.emit),
        )
        self.setLayout(
            column(top, (self.games, 3), Label("Finished games, by player", "heading"), (self.records, 2), margin=14)
        )

    def show_games(self, games: Sequence[StoredGame]) -> None:
        self._games = games
        lines = [
            [
                f"{game.started.astimezone():%Y-%m-%d %H:%M}",
                title(game),
                scores(game),
                listed(game.winners) or "In play",
            ]
            for game in games
        ]
        self.games.fill(["Started", "Game", "Scores", "Winner"], lines)
        for narrow in (0, 1, 3):
            self.games.horizontalHeader().setSectionResizeMode(narrow, QHeaderView.ResizeMode.Fixed)
            self.games.setColumnWidth(narrow, 170)
        self.records.fill(["Player", "Game", "Played", "Won", "Average total"], records(games))
        self.games.selectRow(0)
        self._chosen()

    @property
    def _game(self) -> StoredGame | None:
        return self._games[at] if 0 <= (at := self.games.currentRow()) < len(self._games) else None

    def _chosen(self) -> None:
        game = self._game
        for each in (self.resume, self.replay, self.export):
            each.setEnabled(bool(game and not game.problem))
        self.resume.setText("Open" if game and game.winners else "Resume")
        self.delete.setEnabled(bool(game))

    def _send(self, signal: SignalInstance) -> None:
        if self._game:
            signal.emit(self._game.id)

    def _ask_delete(self) -> None:
        if game := self._game:
            about = Label(f"{title(game)}: {scores(game)}. Its pictures go with it, and it cannot be brought back.")
            Form(self, "Delete this game?", "Delete", lambda: self.deleted.emit(game.id), about)
