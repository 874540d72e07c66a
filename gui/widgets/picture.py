"""Shows the camera's picture, a piece of evidence or a short replay."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen

from companion.following import REPLAY_RATE
from gui.widgets.cardface import MARK, draw_card
from gui.widgets.controls import CENTRE, Canvas
from gui.widgets.theme import colour
from scorekeeper import Card
from vision.index import Array

WHOLE = QRectF(0, 0, 1, 1)


class Picture(Canvas):
    def __init__(self, name: str, blank: str = "No picture", card: Card | None = None) -> None:
        """While it has no picture it shows the card, or else says `blank`."""
        super().__init__(name, 120, 90)
        self.image, self.blank, self._card = QImage(), blank, card
        self.wanted: str | None = None  # the id of the picture that it has, or is waiting for
        self.film: list[bytes] = []
        self._timer = QTimer(self, interval=1000 // REPLAY_RATE)
        self._timer.timeout.connect(self._advance)

    def show_array(self, picture: Array | None) -> None:
        self._timer.stop()
        self.image = QImage()
        if picture is not None:
            height, width = picture.shape[:2]
            self.image = QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_BGR888).copy()
        self.update()

    def show_jpeg(self, jpeg: bytes | None, replay: Sequence[bytes] = ()) -> None:
        """The replay goes round and round, resting each time on the still picture."""
        self.film = [*[jpeg] * (2 * REPLAY_RATE), *replay] if jpeg and replay else []
        self.image = QImage.fromData(jpeg) if jpeg else QImage()
        self._timer.start() if self.film else self._timer.stop()
        self.update()

    def _advance(self) -> None:
        if self.isVisible():
            self.film.append(self.film.pop(0))
            self.image = QImage.fromData(self.film[-1])
            self.update()

    def frame(self) -> QRectF:
        """Where the image lies in the widget."""
        box = QRectF(QPointF(), self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio).toSizeF())
        box.moveCenter(QRectF(self.rect()).center())
        return box

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self.image.isNull():
            painter.setBrush(QColor(128, 128, 128, 36))
            painter.drawRoundedRect(area, 8, 8)
            if self._card:
                box = QRectF(0, 0, (tall := min(area.height() - 12, 170)) * 0.72, tall)
                box.moveCenter(area.center())
                draw_card(painter, box, self._card)
            else:
                painter.setPen(colour("quiet"))
                painter.drawText(area.adjusted(16, 0, -16, 0), CENTRE | Qt.TextFlag.TextWordWrap, self.blank)
        else:
            rounded = QPainterPath()
            rounded.addRoundedRect(self.frame(), 8, 8)
            painter.save()
            painter.setClipPath(rounded)
            painter.drawImage(self.frame(), self.image)
            painter.restore()


class AreaPicture(Picture):
    """A preview on which the playing area is dragged out. Arrows move it; with Shift they size it."""

    changed = Signal()
    SMALLEST = 0.15

    def __init__(self) -> None:
        super().__init__("Camera preview and playing area", "No camera")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.area, self._anchor = QRectF(WHOLE), QPointF()

    def set_area(self, area: QRectF) -> None:
        area = area.normalized() & WHOLE
        if min(area.width(), area.height()) >= self.SMALLEST:
            self.area = area
            self.update()
            self.changed.emit()

    def _share(self, event: QMouseEvent) -> QPointF:
        box, at = self.frame(), event.position()
        return QPointF((at.x() - box.x()) / max(box.width(), 1), (at.y() - box.y()) / max(box.height(), 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Near a corner, that corner is dragged. Anywhere else begins a new area."""
        at, area = self._share(event), self.area
        corners = [area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()]
        held = [n for n, corner in enumerate(corners) if (corner - at).manhattanLength() < 0.08]
        self._anchor = corners[held[0] - 2] if held else at

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.image.isNull():
            self.set_area(QRectF(self._anchor, self._share(event)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
        x, y = (0.02 * step for step in steps.get(Qt.Key(event.key()), (0, 0)))
        if not (x or y):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.set_area(self.area.adjusted(0, 0, x, y))
        else:
            self.set_area(self.area.translated(x, y))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        super().draw(painter, area)
        if self.image.isNull():
            return
        box, share = self.frame(), self.area
        inner = QRectF(
            box.x() + share.x() * box.width(),
            box.y() + share.y() * box.height(),
            share.width() * box.width(),
            share.height() * box.height(),
        )
        outside = QPainterPath()
        outside.addRect(box)
        outside.addRect(inner)
        painter.fillPath(outside, QColor(0, 0, 0, 170))
        painter.setPen(QPen(MARK, 4 if self.hasFocus() else 2))
        painter.drawRect(inner.adjusted(1, 1, -1, -1))
        painter.setBrush(MARK)
        for corner in (inner.topLeft(), inner.topRight(), inner.bottomRight(), inner.bottomLeft()):
            painter.drawEllipse(corner, 6, 6)
