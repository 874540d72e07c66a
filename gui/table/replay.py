"""Steps through one deal with its pictures: one that was photographed, or any that is stored."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from companion.commands import Command
from companion.state import Replay
from gui.link import Link
from gui.table.alert import AlertView
from gui.table.calls import CallsView
from gui.table.questions import Questions
from gui.table.tricks import DealGrid, TrickView
from gui.widgets.controls import Label, button, named
from gui.widgets.layouts import boxed, column, row
from gui.widgets.picture import Picture


class ReplayView(QWidget):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link, self.at = link, 0
        self.shown: Replay | None = None
        self.picture, self.trick = Picture("The trick"), TrickView(link.send)
        self.grid, self.alert = DealGrid(self._clicked), AlertView(link)
        self.questions, self.calls = Questions(link), CallsView(link.send)
        self.story, self.running, self.outcome = Label(role="heading"), Label(), Label(role="large")
        self.back = named(button("◀", lambda: self.step(-1)), "Previous trick")
        self.on = named(button("▶", lambda: self.step(1)), "Next trick")
        self.stepper = boxed(row(self.back, (self.picture, 1), (self.trick, 1), self.on))
        beside = column(self.story, self.running, (self.calls, 2), (self.questions, 1))
        self.middle = boxed(row((self.stepper, 3), (beside, 2)))
        top = row((self.outcome, 1), self.calls.folded)
        self.setLayout(column(top, (self.middle, 2), (self.alert, 2), (self.grid, 1)))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_replay(self, replay: Replay) -> None:
        if not self.shown or (replay.id, replay.deal) != (self.shown.id, self.shown.deal):
            self.at = 0
        self.shown = replay
        self.outcome.say(replay.outcome, "large" if replay.sure else "quiet")
        self.grid.show_deal([trick.slots for trick in replay.tricks])
        self.grid.setVisible(bool(replay.tricks))
        self.stepper.setVisible(bool(replay.tricks))
        self.questions.show_questions(replay.questions)
        self.calls.show_calls(replay.calls)
        if replay.alert:
            self.alert.show_alert(replay.alert)
        self.alert.setVisible(replay.alert is not None)
        self.middle.setVisible(replay.alert is None)
        self.step(0)

    def step(self, by: int) -> None:
        tricks = self.shown.tricks if self.shown else ()
        self.at = max(min(self.at + by, len(tricks) - 1), 0)
        self.back.setEnabled(self.at > 0)
        self.on.setEnabled(self.at < len(tricks) - 1)
        trick = tricks[self.at] if tricks else None
        self.story.say(trick.story if trick else self.shown.empty if self.shown else "")
        self.running.say(trick.running if trick else "")
        if trick:
            self._link.illustrate(self.picture, trick.picture)
            self.trick.show_trick(trick.slots, "", False)
            self.picture.setVisible(trick.picture is not None)
            self.trick.setVisible(trick.picture is None)

    def turn_to(self, picture: str | None) -> None:
        """Step to the first trick in this picture, if there is one."""
        pictures = [trick.picture for trick in self.shown.tricks] if self.shown else []
        if picture and picture in pictures:
            self.step(pictures.index(picture) - self.at)

    def _clicked(self, command: Command | None) -> None:
        tricks = self.grid.tricks
        self.at = next(n for n, slots in enumerate(tricks) if any(slot.command is command for slot in slots))
        self.step(0)
        self._link.send(command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)
