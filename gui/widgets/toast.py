"""A passing message. It floats over the page, so that nothing moves under the pointer."""

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QWidget

from companion.actions import Action
from companion.design import SIZES
from gui.widgets.actions import ActionButton, Send
from gui.widgets.controls import Label
from gui.widgets.painting import text_width

SHOWN_FOR = 4000  # milliseconds
LONGER_BY_CHARACTER = 60
PADDING = 48  # pixels beside the words


class Toast(Label):
    """Clicks pass through the message, and only its button takes one."""

    def __init__(self, owner: QWidget, send: Send) -> None:
        super().__init__(role="toast")
        self._owner = owner
        self.over: QWidget | None = None  # whose head it covers, while that is visible; else it is at the window's foot
        self.setParent(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.way_back = ActionButton(send, "main")
        self.way_back.setParent(owner)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self.fade)
        self.fade()

    def fade(self) -> None:
        self.hide()
        self.way_back.hide()

    def tell(self, message: str, way_back: Action | None = None) -> None:
        self.setText(message)
        self.ensurePolished()
        button_width = 0
        if way_back:
            self.way_back.offer(way_back)
            button_width = self.way_back.sizeHint().width()
        whole = self._place(button_width)
        self.setGeometry(whole.adjusted(0, 0, -button_width, 0))
        self.way_back.setGeometry(whole.adjusted(whole.width() - button_width, 0, 0, 0))
        self.show()
        self.raise_()
        self.way_back.setVisible(way_back is not None)
        self.way_back.raise_()
        self._fading.start(SHOWN_FOR + LONGER_BY_CHARACTER * len(message))

    def _place(self, button_width: int) -> QRect:
        """Where the message and its button go."""
        if self.over and self.over.isVisible():
            width = self.over.width()
            height = max(self.heightForWidth(width - button_width), SIZES.main_target + SIZES.gap)
            corner = self.over.mapTo(self._owner, QPoint())
            return QRect(corner.x(), corner.y(), width, height)
        window = self._owner.size()
        width = min(text_width(self.font(), self.text()) + PADDING + button_width, window.width() * 3 // 4)
        height = max(self.heightForWidth(width - button_width), SIZES.target)
        return QRect((window.width() - width) // 2, window.height() - height - SIZES.gap_section, width, height)
