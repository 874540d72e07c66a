"""The companion's actions, as buttons and as menus."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from companion.actions import Action, Group
from companion.commands import Command
from gui.widgets.controls import action, literal, restyle, row, tip
from gui.widgets.flow import Flow

Send = Callable[[Command | None], object]
KEYS = {"pause": "Ctrl+P", "earlier": "Ctrl+T", "points": "Ctrl+D", "by-hand": "Ctrl+K"}  # by an action's name


class ActionButton(QPushButton):
    def __init__(self, send: Send, role: str = "", longest: int = 40) -> None:
        super().__init__()
        self.offered, self._role, self._longest = Action("", None), role, longest
        self.setAutoDefault(False)
        self.clicked.connect(lambda: send(self.offered.command))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would act on the state that the first has made: undo twice, or bid for the next player."""
        if self.offered.repeats:
            super().mouseDoubleClickEvent(event)

    def nextCheckState(self) -> None:
        """The state says what is checked, and a click does not."""

    def offer(self, offered: Action, text: str = "") -> None:
        """With `text`, the action's label is the tool tip."""
        self.offered, role = offered, self._role or "main" * offered.main
        self.setText(literal(text or offered.label, self._longest))
        self.setToolTip(tip(offered.hint or offered.label * (bool(text) or len(offered.label) > self._longest)))
        self.setEnabled(offered.command is not None)
        self.setCheckable(offered.checked is not None)
        self.setChecked(bool(offered.checked))
        restyle(self, role)


class Buttons(QWidget):
    """They are kept while their number is the same, so that a change of state loses no click and no focus."""

    def __init__(
        self, send: Send, actions: Sequence[Action] = (), role: str = "", wrap: bool = True, longest: int = 40
    ) -> None:
        super().__init__()
        self._make = partial(ActionButton, send, role, longest)
        self._layout = Flow(4 if role else 6) if wrap else row()
        self.buttons: list[ActionButton] = []
        self.setLayout(self._layout)
        self.offer(actions)

    def offer(self, actions: Sequence[Action]) -> None:
        while len(self.buttons) > len(actions):
            self._layout.removeWidget(spare := self.buttons.pop())
            spare.hide()
            spare.deleteLater()
        while len(self.buttons) < len(actions):
            self.buttons.append(self._make())
            self._layout.addWidget(self.buttons[-1])
            self.buttons[-1].show()
        for made, offered in zip(self.buttons, actions, strict=True):
            if offered != made.offered:
                made.offer(offered)


def fill_menu(menu: QMenu, groups: Sequence[Group], send: Send) -> None:
    menu.clear()
    for group in groups:
        menu.addSeparator()
        for each in group.actions:
            made = action(menu, literal(each.label), partial(send, each.command), KEYS.get(each.name, ""), each.checked)
            made.setEnabled(each.command is not None)
            menu.addAction(made)
