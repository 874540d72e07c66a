"""The page that sets up a game: which one, the players, the rules and the camera."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.actions import sentence
from gui.camera import CameraChooser
from gui.link import Link
from gui.preferences import Setup
from gui.widgets.controls import Label, button
from gui.widgets.layouts import Scrolling, column, panel, row
from gui.widgets.rules_form import RulesChooser
from gui.widgets.seating import SeatingEditor
from scorekeeper import TrickwatchError
from scorekeeper.games import KINDS


class SetupPage(QWidget):
    started = Signal(object)  # a Setup
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._last = Setup()
        self.kind = self._last.kind
        self.kinds = {name: button(kind.title, partial(self._choose, name), "game") for name, kind in KINDS.items()}
        for each in self.kinds.values():
            each.setCheckable(True)
            each.setAutoExclusive(True)
        self.seating, self.rules, self.camera = SeatingEditor(), RulesChooser(), CameraChooser(link)
        self.seats, self.problem = Label(role="quiet"), Label(role="warning")
        self.start = button("Start", self._start, "main")
        self.start.setMinimumWidth(160)
        self.seating.line.returnPressed.connect(self._start)
        self.seating.changed.connect(lambda: self.problem.say(""))
        players = panel(row(Label("Players", "heading", wrap=False), (self.seats, 1)), (self.seating, 1))
        table = Scrolling(column((players, 1), panel(row(Label("Rules", "heading", wrap=False), (self.rules, 1)))))
        camera = panel(Label("Camera", "heading"), (self.camera, 1))
        top = row(
            Label("New game", "title", wrap=False), None, self.problem, button("Back", self.left.emit), self.start
        )
        top.setStretchFactor(self.problem, 9)
        self.setLayout(column(top, row(*self.kinds.values()), (row((table, 2), (camera, 3)), 1), margin=12))

    def begin(self, last: Setup | None, known: Sequence[str]) -> None:
        self._last = setup = last or Setup()
        self._choose(setup.kind)
        self.seating.suggest(known)
        self.seating.set_players(setup.players)
        self.problem.say("")
        self.camera.begin(setup.source_settings(), take_best=last is None)
        self.seating.line.setFocus()

    def _choose(self, name: str) -> None:
        self.kind, kind = name, KINDS[name]
        self.kinds[name].setChecked(True)
        self.rules.set_rules(name, kind.rules().with_options(self._last.options if name == self._last.kind else {}))
        fewest, most = min(kind.seats), max(kind.seats)
        self.seats.say(f"{fewest}{f' to {most}' * (most > fewest)}, clockwise")
        self.problem.say("")

    def _start(self) -> None:
        setup = Setup(self.kind, self.seating.players, self.rules.rules.options()).with_camera(self.camera.chosen)
        try:
            setup.game()
        except TrickwatchError as error:
            self.problem.say(sentence(error))
        else:
            self.started.emit(setup)
