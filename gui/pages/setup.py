"""The page that sets up a game: which one, the players, the rules and the camera."""

from PySide6.QtWidgets import QFrame, QWidget

from companion.design import SIZES
from companion.setup_state import SetupScreen
from gui.link import Link
from gui.phones import Phones
from gui.setup.camera import CameraPanel
from gui.setup.players import PlayersPanel
from gui.setup.rules import RulesPanel
from gui.widgets.actions import ActionButton, Buttons
from gui.widgets.controls import Label, button
from gui.widgets.flow import Flow
from gui.widgets.layouts import Scrolling, boxed, column, row, show_only
from gui.widgets.painting import RIGHT


class SetupPage(QWidget):
    """In mid-game it shows the camera alone."""

    def __init__(self, link: Link, phones: Phones) -> None:
        super().__init__()
        self._link = link
        self._setup: SetupScreen | None = None
        self.title = Label(role="title", wrap=False)
        self.problem = Label(role="strong")
        self.problem.setAlignment(RIGHT | self.problem.alignment().AlignVCenter)
        self.cancel = ActionButton(link.send)
        self.start = button("Start", self._start, "main")
        self.start.setMinimumSize(240, SIZES.main_target)
        self.games = Buttons(link.send, role="key", layout=Flow(SIZES.gap_small, fill=True))
        self.players = PlayersPanel(link)
        self.players.entered_nothing.connect(self._start)
        self.rules = RulesPanel(link.send)
        self.camera = CameraPanel(link, phones)
        self._headings: dict[str, Label] = {}
        self._steps = {
            "players": self._step("players", Scrolling(column(self.players))),
            "rules": self._step("rules", self.rules),
            "camera": self._step("camera", Scrolling(column(self.camera))),
        }
        top = row(self.title, (self.problem, 1), self.cancel, self.start)
        steps = row((self._steps["players"], 8), (self._steps["rules"], 7), (self._steps["camera"], 10))
        self.setLayout(column(top, self.games, (steps, 1), margin=SIZES.gap_large))

    def _step(self, name: str, contents: QWidget) -> QFrame:
        self._headings[name] = Label(role="heading")
        return boxed(column(self._headings[name], (contents, 1), margin=SIZES.gap_large), "panel")

    def show_setup(self, setup: SetupScreen | None) -> None:
        if setup == self._setup:
            return
        self._setup = setup
        self.camera.show_camera(setup.camera if setup else None)
        if setup is None:
            self.players.line.clear()
            return
        steps = {str(step.name): step for step in setup.steps}
        self.title.say(setup.title)
        self.problem.say(setup.start.hint)
        self.start.say(setup.start.label)
        self.cancel.offer(setup.cancel)
        self.games.offer(setup.games)
        if setup.players:
            self.players.show_players(setup.players)
        if setup.rules:
            self.rules.show_rules(setup.rules, steps["rules"].problem)
        for name, heading in self._headings.items():
            heading.say(steps[name].title if name in steps else "")
        show_only({self.games: setup.games, **{frame: name in steps for name, frame in self._steps.items()}})

    def take_focus(self) -> None:
        if self.players.isVisible():
            self.players.line.setFocus()
        else:
            self.start.setFocus()

    def _start(self) -> None:
        """A name that is typed, and not yet added, is seated first."""
        self.players.add_typed(then=self._send_start)

    def _send_start(self) -> None:
        if self._setup and self._setup.start.command:
            self._link.send(self._setup.start.command)
        elif self._setup:
            self._link.told.emit(self._setup.start.hint)
