"""Shows the camera's picture, a piece of evidence or a short replay."""

from collections import deque
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen, QTransform

from companion.design import SIZES
from companion.following import REPLAY_RATE
from gui.widgets.cardface import HIGHLIGHT, SHAPE, draw_card
from gui.widgets.painting import Canvas, centred, write_wrapped
from gui.widgets.theme import colour
from scorekeeper import Card
from vision.index import Array

WHOLE = QRectF(0, 0, 1, 1)
REST_ON_STILL = 2  # seconds between one showing of a replay and the next
TALLEST_CARD = 170  # pixels
QUICKEST = QImage.Format.Format_RGB32  # for Qt to scale


def image_of(picture: Array | None) -> QImage:
    """A copy of a BGR picture. It is null where there is no picture."""
    if picture is None:
        return QImage()
    height, width = picture.shape[:2]
    return QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_BGR888).convertToFormat(QUICKEST)


def fitted(image: QImage, area: QRectF) -> QRectF:
    """The largest box of an image's shape that the middle of an area holds."""
    size = image.size().toSizeF().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    return centred(area.center(), size.width(), size.height())


def draw_image(painter: QPainter, box: QRectF, image: QImage, radius: float) -> None:
    """Fill a box that has round corners with an image."""
    brush = QBrush(image)
    brush.setTransform(QTransform(box.width() / image.width(), 0, 0, box.height() / image.height(), box.x(), box.y()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(box, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)


class Picture(Canvas):
    def __init__(self, name: str, blank: str = "No picture", card: Card | None = None) -> None:
        """While it has no picture it shows the card, or else says `blank`."""
        super().__init__(name, 120, 90)
        self.image = QImage()
        self.blank = blank
        self._card = card
        self.wanted: str | None = None  # the id of the picture that it has, or is waiting for
        self.film: deque[bytes] = deque()
        self._timer = QTimer(self, interval=1000 // REPLAY_RATE)
        self._timer.timeout.connect(self._advance)

    def show_array(self, picture: Array | None) -> None:
        self._timer.stop()
        self.image = image_of(picture)
        self.update()

    def show_jpeg(self, jpeg: bytes | None, replay: Sequence[bytes] = ()) -> None:
        """Show a still picture. Any replay goes round and round, resting on the still each time."""
        self.image = QImage.fromData(jpeg) if jpeg else QImage()
        self.film.clear()
        self._timer.stop()
        if jpeg and replay:
            self.film.extend([jpeg] * (REST_ON_STILL * REPLAY_RATE))
            self.film.extend(replay)
            self._timer.start()
        self.update()

    def _advance(self) -> None:
        if self.isVisible():
            self.image = QImage.fromData(self.film[0])
            self.film.rotate(-1)
            self.update()

    def frame(self) -> QRectF:
        """Where the image lies in the widget."""
        return fitted(self.image, QRectF(self.rect()))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.image.isNull():
            draw_image(painter, self.frame(), self.image, SIZES.radius)
            return
        painter.setBrush(colour("felt"))
        painter.drawRoundedRect(area, SIZES.radius, SIZES.radius)
        if self._card:
            height = min(area.height() - 16, TALLEST_CARD)
            draw_card(painter, centred(area.center(), height * SHAPE, height), self._card)
        else:
            write_wrapped(painter, area.adjusted(16, 0, -16, 0), self.blank, self.font(), colour("on_felt"))


def _corners(box: QRectF) -> list[QPointF]:
    """In order round the box, so that each is two places from its opposite."""
    return [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]


class AreaPicture(Picture):
    """A preview on which the playing area is dragged out. Arrows move it; with Shift they size it."""

    marked = Signal()  # someone has finished changing the area
    # All three are shares of the picture, as `area` is.
    SMALLEST = 0.15
    CORNER_REACH = 0.08
    KEY_STEP = 0.02

    def __init__(self) -> None:
        super().__init__("Camera preview and playing area", "No camera")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.area = QRectF(WHOLE)
        self._fixed_corner = QPointF()  # of the area that is being dragged out

    def set_area(self, area: QRectF) -> None:
        area = area.normalized() & WHOLE
        if min(area.width(), area.height()) >= self.SMALLEST:
            self.area = area
            self.update()

    def _place_of(self, event: QMouseEvent) -> QPointF:
        """Where the pointer is, in shares of the picture."""
        frame = self.frame()
        offset = event.position() - frame.topLeft()
        return QPointF(offset.x() / max(frame.width(), 1), offset.y() / max(frame.height(), 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Near a corner, that corner is dragged. Anywhere else begins a new area."""
        place = self._place_of(event)
        self._fixed_corner = place
        corners = _corners(self.area)
        for number, corner in enumerate(corners):
            if (corner - place).manhattanLength() < self.CORNER_REACH:
                self._fixed_corner = corners[number - 2]
                break

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.image.isNull():
            self.set_area(QRectF(self._fixed_corner, self._place_of(event)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.marked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrows = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
        if event.key() not in arrows:
            super().keyPressEvent(event)
            return
        step = QPointF(*arrows[Qt.Key(event.key())]) * self.KEY_STEP
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.set_area(self.area.adjusted(0, 0, step.x(), step.y()))
        else:
            self.set_area(self.area.translated(step))
        self.marked.emit()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        super().draw(painter, area)
        if self.image.isNull() or not self.isEnabled():
            return
        frame = self.frame()
        playing_area = QTransform(frame.width(), 0, 0, frame.height(), frame.x(), frame.y()).mapRect(self.area)
        outside = QPainterPath()
        outside.addRect(frame)
        outside.addRect(playing_area)
        painter.fillPath(outside, QColor(0, 0, 0, 170))
        painter.setPen(QPen(HIGHLIGHT, 4 if self.hasFocus() else 2))
        painter.drawRect(playing_area.adjusted(1, 1, -1, -1))
        painter.setBrush(HIGHLIGHT)
        for corner in _corners(playing_area):
            painter.drawEllipse(corner, 7, 7)
