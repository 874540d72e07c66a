"""A passing message. It floats over the page, so that nothing moves under the pointer."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from companion.actions import Action
from companion.design import SIZES
from gui.widgets.actions import ActionButton, Send
from gui.widgets.controls import Label

SHOWN_FOR = 4000  # milliseconds
LONGER_BY_CHARACTER = 60
GAP = 8  # pixels between the message and its button


class Toast(Label):
    """Clicks pass through the message, and only its button takes one."""

    def __init__(self, owner: QWidget, send: Send) -> None:
        super().__init__(role="toast")
        self._owner = owner
        self.setParent(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.way_back = ActionButton(send)
        self.way_back.setParent(owner)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._fade)
        self._fade()

    def _fade(self) -> None:
        self.hide()
        self.way_back.hide()

    def tell(self, message: str, way_back: Action | None = None) -> None:
        self.setText(message)
        self.ensurePolished()
        room = self._owner.size()
        wide = min(self.fontMetrics().horizontalAdvance(message) + 48, room.width() * 3 // 4)
        tall = max(self.heightForWidth(wide), SIZES.target)
        self.setGeometry((room.width() - wide) // 2, room.height() - tall - 20, wide, tall)
        self.show()
        self.raise_()
        self.way_back.setVisible(way_back is not None)
        if way_back:
            self.way_back.offer(way_back)
            self.way_back.setGeometry(self.x() + wide + GAP, self.y(), self.way_back.sizeHint().width(), tall)
            self.way_back.raise_()
        self._fading.start(SHOWN_FOR + LONGER_BY_CHARACTER * len(message))
