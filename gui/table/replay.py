"""Steps through one deal with its pictures: one that was photographed, or any that is stored."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from companion.commands import Command
from companion.state import CallRound, Replay
from gui.link import Link
from gui.table.alert import AlertView, Exhibits
from gui.table.calls import CallsView
from gui.table.felt import Felt
from gui.table.questions import Questions
from gui.table.tricks import DealGrid
from gui.widgets.controls import Label, button, named
from gui.widgets.layouts import Scrolling, boxed, column, row, show_only
from gui.widgets.picture import Picture


class ReplayView(QWidget):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.shown: Replay | None = None
        self.at = 0  # the place of the trick that is shown
        self.outcome = Label(role="large")
        self.picture = Picture("The trick")
        self.trick = Felt(link.send)
        self.back = named(button("◀", lambda: self.step(-1), "key"), "Previous trick")
        self.on = named(button("▶", lambda: self.step(1), "key"), "Next trick")
        self.stepper = boxed(
            row(column(None, self.back, None), (self.picture, 1), (self.trick, 1), column(None, self.on, None))
        )
        self.story = Label(role="heading")
        self.running = Label()
        self.calls = CallsView(link.send)
        self.questions = Questions(link)
        self.alert = AlertView(link)
        self.exhibits = Exhibits(link)
        self.grid = DealGrid(self._card_clicked)
        self.middle = boxed(
            row((self.stepper, 3), (column(self.story, self.running, self.calls, (self.questions, 1)), 2))
        )
        self._revoke = boxed(row((self.exhibits, 1), (self.alert, 1)))
        whole = Scrolling(column(self.outcome, (self.middle, 1), (self._revoke, 1), self.grid))
        whole.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        whole.setMinimumWidth(400)
        self.setLayout(column(whole))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_replay(self, replay: Replay) -> None:
        if not self.shown or (replay.id, replay.deal) != (self.shown.id, self.shown.deal):
            self.at = 0
        self.shown = replay
        self.outcome.say(replay.outcome, "large" if replay.sure else "quiet")
        self.grid.show_deal([trick.slots for trick in replay.tricks])
        self.questions.show_questions(replay.questions)
        still_to_make = [place for place, call in enumerate(replay.calls) if not call.made]
        self.calls.show_calls(CallRound(replay.calls, min(still_to_make, default=None)))
        if replay.alert:
            self.alert.show_alert(replay.alert)
            self.exhibits.show_exhibits(replay.alert.exhibits)
        show_only(
            {
                self.grid: replay.tricks,
                self.stepper: replay.tricks,
                self.calls: replay.calls,
                self._revoke: replay.alert,
                self.middle: not replay.alert,
            }
        )
        self.step(0)

    def step(self, by: int) -> None:
        if self.shown is None:
            return
        tricks = self.shown.tricks
        self.at = max(min(self.at + by, len(tricks) - 1), 0)
        self.back.setEnabled(self.at > 0)
        self.on.setEnabled(self.at < len(tricks) - 1)
        if not tricks:
            self.story.say(self.shown.empty)
            self.running.say("")
            return
        trick = tricks[self.at]
        self.story.say(trick.story)
        self.running.say(trick.running)
        self._link.illustrate(self.picture, trick.picture)
        self.trick.show_trick(trick.slots)
        show_only({self.picture: trick.picture, self.trick: not trick.picture})

    def turn_to(self, picture: str | None) -> None:
        """Step to the first trick in this picture, if there is one."""
        pictures = [trick.picture for trick in self.shown.tricks] if self.shown else []
        if picture and picture in pictures:
            self.step(pictures.index(picture) - self.at)

    def _card_clicked(self, command: Command | None) -> None:
        for place, slots in enumerate(self.grid.tricks):
            if any(slot.command is command for slot in slots):
                self.step(place - self.at)
                break
        self._link.send(command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)
