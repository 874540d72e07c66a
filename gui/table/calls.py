"""Bids, trump and the like, at one tap each. Once all are made they fold away to a line."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from companion.state import Call
from gui.widgets.actions import Buttons, Send
from gui.widgets.controls import Button, Label, literal, named
from gui.widgets.layouts import Scrolling, column, empty


class CallsView(QFrame):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._send, self._grid = send, QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setVerticalSpacing(10)
        self.rows: list[tuple[str, Buttons]] = []
        self.setLayout(column(Scrolling(column(self._grid, None), "Calls"), margin=10))
        self.folded = Button()  # what has been called; a click opens the panel again
        self.folded.setCheckable(True)
        self.folded.setToolTip("Change a call")
        self._open = False
        self.folded.clicked.connect(self._reveal)

    def show_calls(self, calls: Sequence[Call]) -> None:
        if [call.label for call in calls] != [label for label, _ in self.rows]:
            empty(self._grid)
            self.rows = [(call.label, named(Buttons(self._send, role="key"), call.label)) for call in calls]
            for down, (label, keys) in enumerate(self.rows):
                name = Label(label, "strong")
                name.setFixedWidth(min(name.fontMetrics().horizontalAdvance(label) + 14, 110))
                name.setMinimumHeight(28)
                self._grid.addWidget(name, down, 0, Qt.AlignmentFlag.AlignTop)
                self._grid.addWidget(keys, down, 1)
        for call, (_, keys) in zip(calls, self.rows, strict=True):
            keys.offer(call.actions)
        self._open = not all(call.made for call in calls)
        made = literal("  ·  ".join(f"{call.label} {call.made}" for call in calls if call.made))
        if made != self.folded.text():
            self.folded.say(made)
            self.folded.setChecked(False)
        self.folded.setVisible(bool(calls) and not self._open)
        self._reveal()

    def _reveal(self) -> None:
        self.setVisible(self._open or self.folded.isChecked())
