"""Labels, buttons, layouts and small dialogs. All of them show a user's text as plain text."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontMetrics, QKeySequence, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from companion.actions import sentence
from gui.widgets.theme import colour
from scorekeeper import TrickwatchError

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None  # None is a stretch
Parts = Part | tuple[QWidget | QLayout, int]
Act = Callable[[], object]
CENTRE = Qt.AlignmentFlag.AlignCenter
_NOTICES = ("warning", "good")


class Label(QLabel):
    """Wraps, and never makes the window wider. A notice shows only while it has something to say."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(40)
        self.setText(text)
        if role in _NOTICES and not text:
            self.hide()

    def say(self, text: str, role: str = "") -> None:
        if role:
            restyle(self, role)
        if text != self.text():
            self.setText(text)
            if self.property("role") in _NOTICES:
                self.setVisible(bool(text))


def restyle(widget: QWidget, role: str) -> None:
    if role != (widget.property("role") or ""):
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def literal(text: str, longest: int = 70) -> str:
    """For a button or a menu, where an ampersand would mark a shortcut."""
    return (text if len(text) <= longest else text[: longest - 1] + "…").replace("&", "&&")


def tip(text: str) -> str:
    """For a tool tip, which would take a name with angle brackets in it for markup."""
    return text and f"<qt>{escape(text)}</qt>"


def button(text: str, act: Act, role: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: act())
    return made


def action(
    owner: QWidget, text: str, act: Act, keys: QKeySequence.StandardKey | str = "", checked: bool | None = None
) -> QAction:
    made = QAction(text, owner)
    made.setShortcut(QKeySequence(keys))
    made.setCheckable(checked is not None)
    made.setChecked(bool(checked))
    made.triggered.connect(lambda: act())
    return made


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def _stroke(widget: QWidget, ink: QColor, x: float, *points: tuple[float, float]) -> None:
    """A style sheet can only take such marks from picture files."""
    with smooth(widget) as painter:
        painter.setPen(QPen(ink, 2, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline([QPointF(x + across, widget.height() / 2 + down) for across, down in points])


class Check(QCheckBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            _stroke(self, colour("on_accent"), 10, (-4.5, 0.5), (-1.5, 3.5), (4.5, -3.5))


class _Combo(QComboBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _stroke(self, colour("quiet"), self.width() - 15, (-4, -2), (0, 2), (4, -2))


def combo(name: str, items: Iterable[str], current: str | None = None) -> QComboBox:
    made = named(_Combo(), name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(9)
    made.addItems(list(items))
    if current:
        made.setCurrentText(current)
    return made


def _filled(layout: QBoxLayout, parts: Sequence[Parts], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(8)
    for each in parts:
        part, stretch = each if isinstance(each, tuple) else (each, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def row(*parts: Parts, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: Parts, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def boxed(layout: QLayout, role: str = "", width: int = 0) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    if width:
        frame.setFixedWidth(width)
    return frame


def panel(*parts: Parts, width: int = 0) -> QFrame:
    return boxed(column(*parts, margin=12), "panel", width)


class Scrolling(QScrollArea):
    """Asks for all the room that its contents want, and scrolls up and down where it gets less."""

    def __init__(self, layout: QLayout, name: str = "") -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._inner = boxed(layout)
        self.setWidget(self._inner)
        self._inner.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        wanted = self._inner.sizeHint()
        tall = self._inner.heightForWidth(self.viewport().width()) if self.isVisible() else -1
        return QSize(wanted.width() + 12, wanted.height() if tall < 0 else tall)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._inner.minimumSizeHint().width() + 12, min(self.sizeHint().height(), 60))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


def fit(dialog: QDialog) -> None:
    """As large as its contents ask, within the window that it belongs to."""
    owner = dialog.parentWidget() or dialog
    for _ in range(2):  # how tall it must be is known only once it has its width
        for each in dialog.findChildren(Scrolling):
            each.updateGeometry()
        dialog.resize(dialog.sizeHint().boundedTo(owner.window().size()))


class Form(QDialog):
    """Stays open, with the reason, if `accept` raises. It never holds up the game behind it."""

    def __init__(self, owner: QWidget, title: str, verb: str, accept: Act, *parts: Parts) -> None:
        super().__init__(owner)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self._accept, self.problem = accept, Label(role="warning")
        self.go = button(verb, self._submit, "main")
        self.go.setDefault(True)
        buttons = row(None, *[button("Cancel", self.reject)] * (verb != "Close"), self.go)
        self.setLayout(column(Label(title, "heading"), *parts, self.problem, buttons, margin=16))
        self.open()
        fit(self)

    def _submit(self) -> None:
        try:
            if self._accept() is not False:
                self.accept()
        except TrickwatchError as error:
            self.problem.say(sentence(error))


class Canvas(QWidget):
    """A widget that paints itself, smoothly, in whatever room it is given."""

    def __init__(self, name: str, width: int = 0, height: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(width, height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: object) -> None:
        with smooth(self) as painter:
            self.draw(painter, QRectF(self.rect()))


def smooth(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    ink: QColor,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line, made a little smaller and then cut short if it does not fit."""
    font = QFont(painter.font())
    font.setBold(bold)
    font.setPixelSize(max(int(size), 6))
    if (wide := QFontMetrics(font).horizontalAdvance(text)) > box.width():
        font.setPixelSize(max(int(size * max(box.width() / wide * 0.96, 0.62)), 6))
    painter.save()
    painter.setFont(font)
    painter.setPen(ink)
    shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()) + 1)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, shown)
    painter.restore()
