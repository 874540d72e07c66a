"""A passing message. It floats over the page, so that nothing moves under the pointer."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Label

SHOWN_FOR = 4000, 60  # milliseconds, and more for each character


class Toast(Label):
    def __init__(self, owner: QWidget) -> None:
        super().__init__(role="toast")
        self._owner = owner
        self.setParent(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self.hide)
        self.hide()

    def tell(self, message: str) -> None:
        self.setText(message)
        self.ensurePolished()
        room = self._owner.size()
        wide = min(self.fontMetrics().horizontalAdvance(message) + 48, room.width() * 3 // 4)
        tall = self.heightForWidth(wide)
        self.setGeometry((room.width() - wide) // 2, room.height() - tall - 20, wide, tall)
        self.show()
        self.raise_()
        self._fading.start(SHOWN_FOR[0] + SHOWN_FOR[1] * len(message))
