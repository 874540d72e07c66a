"""Bids, trumps and the like: a chip for each call, and the keys of the one that is next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from companion.actions import Group
from companion.commands import Command
from companion.design import SIZES
from companion.state import Call, CallRound
from gui.widgets.actions import Buttons, Send
from gui.widgets.controls import Button, Label, TickBox, button, literal, restyle
from gui.widgets.flow import Flow
from gui.widgets.layouts import boxed, column, empty, row

NOT_MADE = "–"
LONGEST_ON_ONE_LINE = 14  # letters of a row's label


class KeyRows(QWidget):
    """Rows of keys, each after its label. A key keeps its place while the rows keep their labels."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send
        self.rows: list[tuple[str, Buttons]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(SIZES.gap_small)
        self._grid.setColumnStretch(1, 1)

    def show_rows(self, groups: Sequence[Group], labelled: bool = True) -> None:
        if [group.label for group in groups] != [label for label, _ in self.rows]:
            self._make_rows(groups, labelled)
        for group, (_, keys) in zip(groups, self.rows, strict=True):
            keys.offer(group.actions)

    def _make_rows(self, groups: Sequence[Group], labelled: bool) -> None:
        empty(self._grid)
        self.rows = []
        for down, group in enumerate(groups):
            keys = Buttons(self._send, role="key", layout=Flow(SIZES.gap_small, fill=True))
            keys.setAccessibleName(group.label)
            self.rows.append((group.label, keys))
            if labelled and group.label:
                label = Label(group.label, "strong")
                label.setWordWrap(len(group.label) > LONGEST_ON_ONE_LINE)
                label.setMinimumWidth(SIZES.target if label.wordWrap() else 0)
                self._grid.addWidget(label, down, 0)
                self._grid.addWidget(keys, down, 1)
            else:
                self._grid.addWidget(keys, down, 0, 1, 2)


class CallsView(QFrame):
    """A click on a chip brings that call's keys back, to put it right."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send
        self._round = CallRound((), None)
        self._asking = False
        self._reopened: int | None = None  # the call whose chip was clicked
        self.chips: list[Button] = []
        self._chip_row = Flow(SIZES.gap_small, fill=True)
        self.title = Label(role="heading")
        self.about = Label(role="quiet", wrap=False, optional=True)
        self.switch = TickBox()
        self.switch.toggled.connect(self._refresh)
        self.keys = KeyRows(self._press)
        self._chip_box = boxed(self._chip_row)
        self._open_call = boxed(column(row((self.title, 1), self.about, self.switch), self.keys, gap=SIZES.gap_small))
        self.setLayout(column(self._chip_box, self._open_call, margin=SIZES.gap))

    @property
    def _open(self) -> int | None:
        """The place of the call whose keys are shown."""
        if self._reopened is not None:
            return self._reopened
        return self._round.current if self._asking else None

    @property
    def call(self) -> Call | None:
        return None if self._open is None else self._round.calls[self._open]

    def show_calls(self, calls: CallRound, asking: bool = True) -> None:
        """Unless it is `asking`, it shows only its chips."""
        if (calls, asking) == (self._round, self._asking):
            return
        if [call.label for call in calls.calls] != [call.label for call in self._round.calls]:
            self._reopened = None
            empty(self._chip_row)
            self.chips = [button("", partial(self._reopen, place), "key") for place in range(len(calls.calls))]
            for chip in self.chips:
                chip.setCheckable(True)
                self._chip_row.addWidget(chip)
        self._round = calls
        self._asking = asking
        self._refresh()

    def _reopen(self, place: int) -> None:
        self._reopened = None if place == self._reopened else place
        self.switch.setChecked(False)
        self._refresh()

    def _press(self, command: Command | None) -> None:
        self._send(command)
        self._reopened = None
        self.switch.setChecked(False)
        self._refresh()

    def _refresh(self) -> None:
        for place, (chip, each) in enumerate(zip(self.chips, self._round.calls, strict=True)):
            chip.say(each.made or NOT_MADE, each.chip or each.label)
            chip.setAccessibleName(f"{each.label}: {each.made or 'not said'}")
            chip.setChecked(place == self._open)
        call = self.call
        restyle(self, "next" if call else "panel")
        self._chip_box.setVisible(call is None or len(self.chips) > 1 or self._reopened is not None)
        self._open_call.setVisible(call is not None)
        if call:
            self.title.say(call.label)
            self.about.say(self._round.about)
            self.switch.setText(literal(call.switch))
            self.switch.setVisible(bool(call.switch))
            rows = call.switched_rows if call.switch and self.switch.isChecked() else call.rows
            self.keys.show_rows(rows or [Group("", call.actions)])
