"""A drop-down list of the companion's actions."""

from collections.abc import Sequence

from companion.actions import Action
from gui.widgets.actions import Send
from gui.widgets.controls import DropDown

LEAST_WIDTH = 200  # pixels


class ActionList(DropDown):
    """It shows the action that is checked, and sends the command of any other that is picked."""

    def __init__(self, name: str, send: Send) -> None:
        super().__init__(name)
        self._actions: Sequence[Action] = ()
        self.setMinimumWidth(LEAST_WIDTH)
        self.activated.connect(lambda number: send(self._actions[number].command))

    def offer(self, actions: Sequence[Action]) -> None:
        self._actions = actions
        self.clear()
        self.addItems([each.label for each in actions])
        self.setCurrentIndex(next((number for number, each in enumerate(actions) if each.checked), -1))
