"""Small drawings that explain: where to put a camera, and how to lay cards for a photograph."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QAbstractButton

from companion.design import SIZES
from gui.widgets.cardface import draw_card
from gui.widgets.controls import ActsOnce
from gui.widgets.painting import Canvas, centred, round_pen, smooth, write
from gui.widgets.theme import colour
from scorekeeper import Card


class Mounts(Canvas):
    """Seen from the side: a phone or webcam on a stack of books, and one on a lamp."""

    WIDTH = 184  # of each drawing, before it is scaled to the room that there is
    HEIGHT = 76
    CAPTION_HEIGHT = 46

    def __init__(self) -> None:
        name = "Two ways to stand the camera: on a stack of books beside the table's middle, or on a lamp above it"
        super().__init__(name, 300, 120)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if area.height() > 0.6 * area.width():
            first = area.adjusted(0, 0, 0, -area.height() / 2)
            second = first.translated(0, first.height())
        else:
            first = area.adjusted(0, 0, -area.width() / 2, 0)
            second = first.translated(first.width(), 0)
        self._draw_mount(painter, first, self._draw_books, "A camera on a box or books", "35 cm up or more, 50 cm back")
        self._draw_mount(painter, second, self._draw_lamp, "Or on a lamp or a shelf", "50 to 100 cm above the cards")

    def _draw_mount(
        self, painter: QPainter, area: QRectF, draw: Callable[[QPainter], None], title: str, detail: str
    ) -> None:
        scale = min(area.width() / self.WIDTH, (area.height() - self.CAPTION_HEIGHT) / self.HEIGHT)
        table_top = area.center().y() + (self.HEIGHT * scale - self.CAPTION_HEIGHT) / 2
        painter.save()
        painter.translate(area.center().x(), table_top)  # each is drawn around the middle of its table
        painter.scale(scale, scale)
        draw(painter)
        painter.restore()
        caption = QRectF(area.left(), table_top + 3 + 2 * scale, area.width(), 17)
        write(painter, caption, title, SIZES.text_small + 1, colour("text"), bold=True)
        write(painter, caption.translated(0, 17), detail, SIZES.text_small + 1, colour("quiet"))

    def _draw_books(self, painter: QPainter) -> None:
        for book in range(4):
            painter.fillRect(QRectF(-76 + book % 2 * 4, -12 * (book + 1), 36, 10), colour("quiet"))
        self._draw_camera(painter, lens=QPointF(-52, -54), cards_x=34)

    def _draw_lamp(self, painter: QPainter) -> None:
        lens = QPointF(10, -66)
        painter.setPen(round_pen(colour("quiet"), 3))
        painter.drawPolyline([QPointF(-72, -3), QPointF(-52, -3), QPointF(-62, -3), QPointF(-48, -62), lens])
        self._draw_camera(painter, lens, cards_x=10)

    def _draw_camera(self, painter: QPainter, lens: QPointF, cards_x: float) -> None:
        """The camera, the cone of its view, and the table with two cards on it."""
        view = colour("accent")
        view.setAlpha(60)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(view)
        painter.drawPolygon([lens, QPointF(cards_x - 42, 0), QPointF(cards_x + 42, 0)])
        painter.setBrush(colour("text"))
        painter.drawRoundedRect(centred(lens, 20, 13), 4, 4)
        for offset in (-22, 4):
            painter.fillRect(QRectF(cards_x + offset, -5, 18, 3), colour("accent"))
        painter.setPen(round_pen(colour("quiet"), 3))
        painter.drawLine(QPointF(-84, 0), QPointF(84, 0))


class _DrawnCard(NamedTuple):
    name: str
    x: float  # pixels from the middle
    y: float
    angle: float  # degrees


LAYOUT_SCALE = 0.8  # so that the four layouts fit side by side
_AT_SEATS = [("2C", 0, 16, 0), ("9C", -23, 0, 90), ("KC", 0, -16, 0), ("4H", 23, 0, 90)]
_IN_A_ROW = [("2C", -33, 0, 0), ("9C", -11, 0, 0), ("KC", 11, 0, 0), ("4H", 33, 0, 0)]
_FANNED = [("2H", -31, 8, -24), ("7H", -16, 2, -12), ("9H", 0, 0, 0), ("KH", 16, 2, 12), ("QS", 31, 8, 24)]
_HANDS = [
    (name, x + step, y, 0)
    for names, x, y in (("AS KH", 0, -16), ("QS 9D", 29, 0), ("JH 8C", 0, 16), ("7D 4C", -29, 0))
    for name, step in zip(names.split(), (-4, 4), strict=True)
]
_LAYOUTS = {
    "seats": ("At the seats", _AT_SEATS),
    "row": ("In a row", _IN_A_ROW),
    "piles": ("Won cards", _FANNED),
    "hands": ("Hands", _HANDS),
}


class LayoutButton(ActsOnce, QAbstractButton):
    """One way to lay cards for a photograph, to be chosen from among the others."""

    def __init__(self, layout: str, description: str) -> None:
        super().__init__()
        title, cards = _LAYOUTS[layout]
        self._cards = [_DrawnCard(*card) for card in cards]
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setText(title)
        self.setToolTip(description.capitalize())
        self.setAccessibleDescription(description)
        self.setMinimumSize(76, 80)

    def sizeHint(self) -> QSize:
        return QSize(80, 80)

    def paintEvent(self, event: object) -> None:
        felt = QRectF(self.rect()).adjusted(2, 2, -2, -22)
        with smooth(self) as painter:
            caption = QRectF(0, felt.bottom() + 2, self.width(), 20)
            write(painter, caption, self.text(), SIZES.text_small, colour("text"), bold=self.isChecked())
            painter.setOpacity(1 if self.isChecked() else 0.55)
            painter.setBrush(colour("felt"))
            if self.hasFocus():
                painter.setPen(QPen(colour("text"), 3))
            elif self.isChecked():
                painter.setPen(QPen(colour("accent"), 3))
            painter.drawRoundedRect(felt, SIZES.radius, SIZES.radius)
            for card in self._cards:
                painter.save()
                painter.translate(felt.center())
                painter.scale(LAYOUT_SCALE, LAYOUT_SCALE)
                painter.translate(card.x, card.y)
                painter.rotate(card.angle)
                draw_card(painter, centred(QPointF(), 19, 27), Card.parse(card.name))
                painter.restore()
