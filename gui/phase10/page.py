"""The score pad."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSizePolicy, QSpinBox

from companion.feed import Preview
from gui.pages.game import GamePage
from gui.phase10.counter import Counter
from gui.widgets.controls import Form, Label, action, boxed, button, choose, column, combo, literal, named, panel, row
from gui.widgets.scores import Tile
from scorekeeper import Phase10
from scorekeeper.games import sheet
from scorekeeper.phase10.game import MOST_POINTS, Hand
from scorekeeper.phase10.report import oddity
from scorekeeper.players import listed


@dataclass(frozen=True)
class Line:
    task: Label
    made: QCheckBox
    phase: QComboBox
    points: QSpinBox


class Phase10Page(GamePage[Phase10]):
    def build(self) -> None:
        game, grid = self.link.game, QGridLayout()
        self.setAcceptDrops(True)
        self._editing: Hand | None = None
        self.lines: dict[str, Line] = {}
        grid.setVerticalSpacing(3)
        for down, player in enumerate(game.players):
            points = named(QSpinBox(maximum=MOST_POINTS, singleStep=5, suffix=" points"), f"{player}'s points")
            made = named(QCheckBox("Made it"), f"{player} made the phase")
            line = self.lines[player] = Line(
                Label(wrap=False), made, combo(f"The phase that {player} made", ()), points
            )
            line.task.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            name = Label(player if len(player) < 15 else player[:13] + "…", "heading", wrap=False)
            for across, widget in enumerate((name, line.task, made, line.phase, points)):
                grid.addWidget(widget, down, across)
            line.phase.setVisible(game.rules.progress == "any-order")
            made.setVisible(game.rules.progress != "growing")
        grid.setColumnStretch(1, 1)
        self.counter, self.note = Counter(game, self.link.worker), Label(role="warning")
        self.counter.counted.connect(lambda player, points: self.lines[player].points.setValue(points))
        self.counter.made.connect(self._made)
        self.score = button("Score the hand", self._score, "main")
        self.remove, self.cancel = button("Remove the hand", self._remove), button("Cancel", self._clear)
        self.sheet.chosen.connect(self.edit)
        self.commands = [
            action(self, "&Score the hand", self._score, "Ctrl+Return"),
            action(self, "&Dealer…", self._ask_dealer),
            action(self, "&Head start…", self.ask_head_start),
        ]
        hint = Label("Double-click a hand in the sheet to correct it.", "quiet")
        pad = column(panel(grid, row((hint, 1), self.remove, self.cancel, self.score)), self.note, (self.sheet, 1))
        side = boxed(column(self.camera, self.warning, (self.counter, 1)), width=360)
        self.camera.setFixedHeight(150)
        self.setLayout(column(self.scores, row((self.status, 1), self.undo), (row((pad, 1), side), 1), margin=12))

    def refresh(self) -> None:
        super().refresh()
        game, hand = self.link.game, self._editing
        growing, free = game.rules.progress == "growing", game.rules.progress == "any-order"
        for player, line in self.lines.items():
            phase = game.phases[player]
            line.task.say(
                f"Hand {hand.number}"
                if hand
                else f"Phase {phase}: " * bool(phase and not growing and not free) + game.task(player)
            )
            chosen = line.phase.currentText()
            line.phase.clear()
            line.phase.addItems([str(each) for each in (game.rules.phases if hand else game.remaining[player])])
            line.phase.setCurrentText(chosen)
            for field in (line.made, line.phase, line.points):
                field.setEnabled(player in hand.points if hand else player in game.playing and not game.winners)
        self.score.setText(literal(f"Correct hand {hand.number}" if hand else "Score the hand"))
        self.score.setEnabled(bool(hand) or not game.winners)
        self.remove.setVisible(bool(hand))
        self.cancel.setVisible(bool(hand))
        self.note.say((game.hands and oddity(game.hands[-1], game)) or "")
        self.sheet.show_sheet(sheet(game))
        self.counter.follow(game)
        self.announce([self._tile(player) for player in game.players], self._status())

    def _tile(self, player: str) -> Tile:
        game, left = self.link.game, self.link.game.remaining[player]
        notes = {"growing": "{0} cards", "any-order": "{1} phases left"}
        note = notes.get(game.rules.progress, "Phase {0}").format(left[0], len(left)) if left else "Finished"
        return Tile(player, game.totals[player], note, player in game.winners)

    def _status(self) -> str:
        game = self.link.game
        if game.winners:
            return sheet(game).outcome.removesuffix(".") + "!"
        if game.playing != game.players:
            return f"A tie! {listed(game.playing)} replay phase {game.phases[game.playing[0]]}. {game.dealer} deals."
        return f"Hand {len(game.hands) + 1}. {game.dealer} deals."

    def see(self, preview: Preview) -> None:
        super().see(preview)
        self.counter.see(preview.sightings)

    def _made(self, player: str, phase: int) -> None:
        self.lines[player].made.setChecked(True)
        self.lines[player].phase.setCurrentText(str(phase))

    def _score(self) -> None:
        lines = {player: line for player, line in self.lines.items() if line.points.isEnabled()}
        free, hand = self.link.game.rules.progress == "any-order", self._editing.id if self._editing else None
        points = {player: line.points.value() for player, line in lines.items()}
        made = {
            p: int(line.phase.currentText()) if free else None for p, line in lines.items() if line.made.isChecked()
        }
        self.score.setEnabled(False)  # a double click must not score the hand twice
        self.link.do(lambda game: game.score_hand(points, made, hand), self._clear, self._refused)

    def _refused(self, reason: str) -> None:
        self.refresh()
        self.link.worker.failed.emit(reason)

    def edit(self, number: int) -> None:
        self._editing = hand = self.link.game.hands[number]
        self.refresh()
        for player, line in self.lines.items():
            line.points.setValue(hand.points.get(player, 0))
            line.made.setChecked(player in hand.made)
            line.phase.setCurrentText(str(hand.made.get(player)))

    def _remove(self) -> None:
        if hand := self._editing:
            self.link.do(lambda game: game.remove_hand(hand.id), self._clear)

    def _clear(self) -> None:
        self._editing = None
        for line in self.lines.values():
            line.points.setValue(0)
            line.made.setChecked(False)
        self.refresh()

    def _ask_dealer(self) -> None:
        choose(
            self,
            "Who deals?",
            self.link.game.players,
            lambda player: self.link.do(lambda game: game.set_dealer(player)),
        )

    def ask_head_start(self) -> Form:
        game = self.link.game
        player, phase = combo("Player", game.players), combo("Phase", map(str, game.rules.phases))

        def accept() -> None:
            who, at = player.currentText(), int(phase.currentText())
            self.link.do(lambda game: game.start_at(who, at))

        return Form(self, "Let a player start at a later phase", "Set", accept, row(player, phase))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.counter.read_photo(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))
