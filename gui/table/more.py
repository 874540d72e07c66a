"""The dialogs behind the table's small buttons: all else that may be done, and the questions that wait."""

from collections.abc import Sequence
from functools import partial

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

WIDTH = 1180  # pixels, where the window has them


def _add_line(grid: QGridLayout, label: str, buttons: QWidget) -> None:
    down = grid.rowCount()
    heading = Label(label, "strong", wrap=False)
    heading.setMinimumHeight(SIZES.target)
    grid.addWidget(heading, down, 0, Qt.AlignmentFlag.AlignTop)
    grid.addWidget(buttons, down, 1)


class MoreDialog(Prompt):
    """The table's menu, as a few named groups of buttons. Any of them closes it."""

    def __init__(self, owner: QWidget, link: Link, groups: Sequence[Group], sharing: Sequence[QAction]) -> None:
        self._link = link
        grid = QGridLayout()
        grid.setSpacing(SIZES.gap_large)
        grid.setColumnStretch(1, 1)
        for group in groups:
            if not group.apart:
                _add_line(grid, group.label, Buttons(self._send, group.actions))
        _add_line(grid, "Share", self._sharing_buttons(sharing))
        for group in groups:
            if group.apart:
                grid.addWidget(boxed(row(), "rule"), grid.rowCount(), 0, 1, 2)
                _add_line(grid, group.label, Buttons(self._send, group.actions))
        super().__init__(owner, "More", CLOSE, lambda: None, (Scrolling(column(grid, None)), 1))
        self.setMinimumWidth(min(WIDTH, owner.window().width()))
        fit(self)

    def _sharing_buttons(self, entries: Sequence[QAction]) -> QWidget:
        flow = Flow()
        for entry in entries:
            flow.addWidget(button(entry.text().replace("&", ""), partial(self._share, entry)))
        return boxed(flow)

    def _share(self, entry: QAction) -> None:
        self.accept()
        entry.trigger()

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
