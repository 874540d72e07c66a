"""The dialogs behind the table's small buttons: all else that may be done, and the questions that wait."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from companion.actions import Group
from companion.commands import Command
from companion.design import SIZES
from companion.state import State
from gui.link import Link
from gui.table.questions import Questions
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, button
from gui.widgets.flow import Flow
from gui.widgets.layouts import Scrolling, boxed, column, fit, row
from gui.widgets.prompt import CLOSE, Prompt

WIDTH = 1080  # pixels, where the window has them


class MoreDialog(Prompt):
    """The table's menu, as a few named groups of buttons. Any of them closes it."""

    def __init__(self, owner: QWidget, link: Link, groups: Sequence[Group], sharing: Sequence[QAction]) -> None:
        grid = QGridLayout()
        grid.setSpacing(SIZES.gap_large)
        grid.setColumnStretch(1, 1)
        super().__init__(owner, "More", CLOSE, lambda: None, (Scrolling(column(grid, None)), 1))
        self._link = link
        self._grid = grid
        for group in groups:
            if not group.apart:
                self._add(group.label, Buttons(self._send, group.actions))
        self._add("Share", self._sharing_buttons(sharing))
        for group in groups:
            if group.apart:
                grid.addWidget(boxed(row(), "rule"), grid.rowCount(), 0, 1, 2)
                self._add(group.label, Buttons(self._send, group.actions))
        self.setMinimumWidth(min(WIDTH, owner.window().width()))
        fit(self)

    def _add(self, label: str, buttons: QWidget) -> None:
        down = self._grid.rowCount()
        heading = Label(label, "strong", wrap=False)
        heading.setMinimumHeight(SIZES.target)
        self._grid.addWidget(heading, down, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(buttons, down, 1)

    def _sharing_buttons(self, entries: Sequence[QAction]) -> QWidget:
        flow = Flow()
        for entry in entries:
            made = button(entry.text().replace("&", ""), self.accept)
            made.clicked.connect(entry.trigger)
            flow.addWidget(made)
        return boxed(flow)

    def _send(self, command: Command | None) -> None:
        self.accept()
        self._link.send(command)


class WaitingDialog(Prompt):
    """It follows the game, and closes when nothing waits any more, or a revoke needs the table."""

    def __init__(self, owner: QWidget, link: Link) -> None:
        questions = Questions(link)
        super().__init__(owner, "Questions and findings", CLOSE, lambda: None, (questions, 1))
        self.questions = questions
        self._alert = link.state.table.alert if link.state.table else None
        self.setMinimumWidth(600)
        link.changed.connect(self._show)
        self._show(link.state)
        fit(self)

    def _show(self, state: State) -> None:
        table = state.table
        if table and table.waiting and table.alert in (None, self._alert):
            self.questions.show_questions(table.waiting)
        else:
            self.accept()
