"""Labels, buttons, tick boxes and drop-down lists. All of them show a user's text as plain text."""

from collections.abc import Callable, Iterable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QWidget,
)

from companion.design import SIZES
from gui.widgets.painting import CENTRE, round_pen, sized, smooth, text_width, wrapped_height, write_wrapped
from gui.widgets.theme import colour

W = TypeVar("W", bound=QWidget)
Act = Callable[[], object]
_NOTICE_ROLES = ("warning", "doubt")


class Label(QLabel):
    """Text that wraps, and never makes the window wider. A notice shows only while it has something to say."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = True, optional: bool = False) -> None:
        """With `optional`, any label is hidden while it is empty, as a notice is."""
        super().__init__()
        self._optional = optional or role in _NOTICE_ROLES
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(40)
        self.setText(text)
        if self._optional and not text:
            self.hide()

    def say(self, text: str, role: str = "") -> None:
        if role:
            restyle(self, role)
        if text != self.text():
            self.setText(text)
            if self._optional:
                self.setVisible(bool(text))


def restyle(widget: QWidget, role: str) -> None:
    """Give a widget another of the theme's looks."""
    if role != (widget.property("role") or ""):
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def literal(text: str) -> str:
    """A text for a button or a menu, where a lone ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """A text for a tool tip, which would take a name with angle brackets in it for markup."""
    return f"<qt>{escape(text)}</qt>" if text else ""


def named(widget: W, name: str) -> W:
    """Give a widget the name that a screen reader speaks."""
    widget.setAccessibleName(name)
    return widget


class ActsOnce:
    """Makes a control ignore the second click of a double click.

    That click would act on whatever the first has put under the pointer: undo twice, or bid for the next player.
    """

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        event.accept()


class Button(ActsOnce, QPushButton):
    """A button that is large enough for a finger. Its words wrap, and it may have a line of detail under them."""

    PADDING = 14  # pixels at each side
    KEY_PADDING = 6  # the same, for a key or a seat
    NARROWEST = 130  # pixels; a button is not squeezed further to make its words wrap

    def __init__(self, words: str = "", role: str = "") -> None:
        super().__init__()
        self._heights: dict[int, tuple[int, int]] = {}  # by width; layouts ask for each many times
        self.words = ""
        self.detail = ""
        self.align = CENTRE
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a click leaves the keyboard where it was
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(policy.Policy.Preferred)
        policy.setVerticalPolicy(policy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.say(words)

    def say(self, words: str, detail: str = "") -> None:
        if (words, detail) != (self.words, self.detail):
            self.words = words
            self.detail = detail
            self._heights.clear()
            self.setText(literal(words))
            self.setAccessibleDescription(detail)
            self.updateGeometry()
            self.update()

    @property
    def _padding(self) -> int:
        return self.KEY_PADDING if self.property("role") in ("key", "seat") else self.PADDING

    @property
    def _detail_font(self) -> QFont:
        return sized(self.font(), self.font().pixelSize() * 0.88)

    @property
    def _least_side(self) -> int:
        """A button grows with its type."""
        return max(SIZES.target * self.font().pixelSize() // SIZES.text_body, SIZES.target)

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        widest = max(text_width(self.font(), self.words), text_width(self._detail_font, self.detail))
        width = max(widest + 2 * self._padding + 2, self._least_side)
        return QSize(width, self.heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), self.NARROWEST), SIZES.target)

    def _text_heights(self, width: int) -> tuple[int, int]:
        """How tall the words and the detail are, on a button of this width."""
        if width not in self._heights:
            room = width - 2 * self._padding
            words_height = wrapped_height(self.font(), self.words, room)
            self._heights[width] = words_height, wrapped_height(self._detail_font, self.detail, room)
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._heights.clear()
        super().changeEvent(event)

    def heightForWidth(self, width: int) -> int:
        return max(sum(self._text_heights(width)) + SIZES.gap, self._least_side)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return presses the button that has the focus, and not a dialog's main one."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def _inks(self) -> tuple[QColor, QColor]:
        """The colours of the words and of the detail."""
        if not self.isEnabled():
            return colour("edge"), colour("edge")
        if self.isChecked() or self.property("role") == "main":
            return colour("on_accent"), colour("on_accent")
        return colour("text"), colour("quiet")

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        words_height, detail_height = self._text_heights(self.width())
        words_ink, detail_ink = self._inks()
        top = (self.height() - words_height - detail_height) / 2
        words = QRectF(self._padding, top, self.width() - 2 * self._padding, words_height)
        detail = QRectF(words.left(), words.bottom(), words.width(), detail_height)
        with smooth(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonBevel, option, painter, self)
            write_wrapped(painter, words, self.words, self.font(), words_ink, self.align)
            if self.detail:
                write_wrapped(painter, detail, self.detail, self._detail_font, detail_ink, self.align)


def button(words: str, act: Act, role: str = "") -> Button:
    made = Button(words, role)
    made.clicked.connect(lambda: act())
    return made


def action(
    owner: QWidget, text: str, act: Act, keys: QKeySequence.StandardKey | str = "", checked: bool | None = None
) -> QAction:
    """An entry for a menu. With `checked`, it is a switch."""
    made = QAction(text, owner)
    made.setShortcut(QKeySequence(keys))
    made.setCheckable(checked is not None)
    made.setChecked(bool(checked))
    made.triggered.connect(lambda: act())
    return made


def _draw_mark(widget: QWidget, ink: QColor, x: float, points: Iterable[tuple[float, float]]) -> None:
    """Draw a line through points around `x`, half way down. A style sheet can take such marks only from files."""
    with smooth(widget) as painter:
        painter.setPen(round_pen(ink, 2))
        painter.drawPolyline([QPointF(x + across, widget.height() / 2 + down) for across, down in points])


class TickBox(ActsOnce, QCheckBox):
    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            _draw_mark(self, colour("on_accent"), 12, [(-5, 0.5), (-1.5, 4), (5, -4)])


class DropDown(QComboBox):
    def __init__(self, name: str, items: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own ignores the theme, and leaves the chosen row blank
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItems(list(items))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + SIZES.gap_section)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a form must not change a choice that passes under the pointer."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _draw_mark(self, colour("quiet"), self.width() - 16, [(-4, -2), (0, 2), (4, -2)])
