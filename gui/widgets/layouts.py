"""Rows, columns and panels, put together in a line of code."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from companion.design import SIZES

# A part of a row or a column. None is empty room that stretches. A pair is a part with its share of the spare room.
LayoutPart = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
SCROLL_BAR = 12  # pixels of width that are kept for one
LEAST_SCROLLED = 60  # pixels of height
DEEPEST_NESTING = 12  # of widgets with layouts


def _filled(layout: QBoxLayout, parts: Sequence[LayoutPart], margin: int, gap: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for entry in parts:
        part, share = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout


def row(*parts: LayoutPart, margin: int = 0, gap: int = SIZES.gap) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, gap)


def column(*parts: LayoutPart, margin: int = 0, gap: int = SIZES.gap) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, gap)


def boxed(layout: QLayout, role: str = "", width: int = 0) -> QFrame:
    """A widget that holds a layout, so that it can be hidden or given a look as one."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    if width:
        frame.setFixedWidth(width)
    return frame


def panel(*parts: LayoutPart, width: int = 0) -> QFrame:
    """A column on a rounded ground."""
    return boxed(column(*parts, margin=SIZES.gap_large), "panel", width)


class Scrolling(QScrollArea):
    """Asks for all the room that its contents want, and scrolls up and down where it gets less."""

    def __init__(self, layout: QLayout, name: str = "") -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._contents = boxed(layout)
        self.setWidget(self._contents)
        self._contents.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        wanted = self._contents.sizeHint()
        height = wanted.height()
        if self.isVisible() and self._contents.hasHeightForWidth():
            height = self._contents.heightForWidth(self.viewport().width())
        return QSize(wanted.width() + SCROLL_BAR, height)

    def minimumSizeHint(self) -> QSize:
        width = self._contents.minimumSizeHint().width() + SCROLL_BAR
        return QSize(width, min(self.sizeHint().height(), LEAST_SCROLLED))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)


def show_only(wanted: Mapping[QWidget, object]) -> None:
    """Show the widgets that have something to show, and hide the others. Those go first, to make room."""
    for widget, contents in wanted.items():
        if not contents:
            widget.hide()
    for widget, contents in wanted.items():
        if contents:
            widget.show()


def finish_layouts() -> None:
    """Lay out now all that has changed. Qt takes a turn for each level, and would paint the half-done ones between."""
    for _ in range(DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def discard(widget: QWidget) -> None:
    """Take a widget off the screen now, and delete it once the click that it may be handling is over."""
    widget.hide()
    widget.deleteLater()


def empty(layout: QLayout) -> None:
    """Discard all that a layout holds."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            empty(inner)


def fit(dialog: QDialog) -> None:
    """Make a dialog as large as its contents ask, within the window that it belongs to."""
    owner = dialog.parentWidget() or dialog
    for _ in range(2):  # how tall it must be is known only once it has its width
        for scrolling in dialog.findChildren(Scrolling):
            scrolling.updateGeometry()
        dialog.resize(dialog.sizeHint().boundedTo(owner.window().size()))
