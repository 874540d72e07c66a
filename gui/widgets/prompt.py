"""A small dialog that asks for one thing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from companion.actions import sentence
from gui.widgets.controls import Act, Label, button
from gui.widgets.layouts import LayoutPart, column, fit, row
from scorekeeper import TrickwatchError

CLOSE = "Close"  # as the verb, for a dialog that only tells, and so has nothing to cancel


class Prompt(QDialog):
    """A title, some parts, and a button named by `verb`. It never holds up the game behind it.

    The button calls `act`. The dialog stays open if that returns False, or raises an error, which it shows.
    """

    def __init__(self, owner: QWidget, title: str, verb: str, act: Act, *parts: LayoutPart) -> None:
        super().__init__(owner)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        self._act = act
        self.problem = Label(role="warning")
        self.go = button(verb, self._submit, "main")
        self.go.setDefault(True)
        buttons = row(None)
        if verb != CLOSE:
            buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(self.go)
        self.setLayout(column(Label(title, "heading"), *parts, self.problem, buttons, margin=16))
        self.open()
        fit(self)

    def _submit(self) -> None:
        try:
            if self._act() is not False:
                self.accept()
        except TrickwatchError as error:
            self.problem.say(sentence(error))
