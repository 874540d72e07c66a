"""The companion's actions, as buttons and as menus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from companion.actions import Action, Group
from companion.commands import Command
from companion.design import SIZES
from gui.widgets.controls import Button, action, literal, restyle, tip
from gui.widgets.flow import Flow
from gui.widgets.layouts import discard

Send = Callable[[Command | None], object]
KEYS = {"pause": "Ctrl+P", "earlier": "Ctrl+T", "points": "Ctrl+D", "by-hand": "Ctrl+K"}  # by an action's name


class ActionButton(Button):
    """A button that shows whichever action it was last offered, and sends its command."""

    def __init__(self, send: Send, role: str = "") -> None:
        """With no `role`, it stands out while its action is the main one. A "choice" shows its hint too."""
        super().__init__(role=role)
        self.offered = Action("", None)
        self._role = role
        self.clicked.connect(lambda: send(self.offered.command))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.offered.repeats:
            self.mousePressEvent(event)

    def nextCheckState(self) -> None:
        """The state says what is checked, and a click does not."""

    def offer(self, offered: Action) -> None:
        looks_the_same = replace(offered, command=None) == replace(self.offered, command=None)
        self.offered = offered
        self.setEnabled(offered.command is not None)
        if looks_the_same:
            return
        if self._role == "choice":
            self.say(offered.label, offered.hint)
        else:
            self.say(offered.label)
            self.setToolTip(tip(offered.hint))
        self.setCheckable(offered.checked is not None)
        self.setChecked(bool(offered.checked))
        if not self._role:
            restyle(self, "main" if offered.main else "")


class Buttons(QWidget):
    """A button for each of some actions. They are used again, so that a change of state loses no click or focus."""

    def __init__(
        self, send: Send, actions: Sequence[Action] = (), role: str = "", layout: QLayout | None = None
    ) -> None:
        """Unless a `layout` is given, they run on from line to line."""
        super().__init__()
        self._send = send
        self._role = role
        if layout is None:
            layout = Flow(SIZES.gap_small if role == "key" else SIZES.gap)
        self._layout = layout
        self.buttons: list[ActionButton] = []
        self.setLayout(layout)
        self.offer(actions)

    def offer(self, actions: Sequence[Action]) -> None:
        while len(self.buttons) > len(actions):
            spare = self.buttons.pop()
            self._layout.removeWidget(spare)
            discard(spare)
        while len(self.buttons) < len(actions):
            added = ActionButton(self._send, self._role)
            self.buttons.append(added)
            self._layout.addWidget(added)
            added.show()
        for made, offered in zip(self.buttons, actions, strict=True):
            if offered != made.offered:
                made.offer(offered)


def menu_entry(menu: QMenu, offered: Action, send: Send) -> QAction:
    keys = KEYS.get(offered.name, "")
    entry = action(menu, literal(offered.label), partial(send, offered.command), keys, offered.checked)
    entry.setEnabled(offered.command is not None)
    return entry


def fill_menu(menu: QMenu, groups: Sequence[Group], send: Send) -> None:
    menu.clear()
    for group in groups:
        menu.addSeparator()
        for offered in group.actions:
            menu.addAction(menu_entry(menu, offered, send))
