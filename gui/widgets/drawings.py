"""Small drawings that explain: where to put a camera, and how to lay cards for a photograph."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QAbstractButton

from gui.widgets.cardface import draw_card
from gui.widgets.controls import Canvas, smooth, write
from gui.widgets.theme import colour
from scorekeeper import Card


class Mounts(Canvas):
    """Seen from the side: a phone or webcam on a stack of books, and one on a lamp."""

    def __init__(self) -> None:
        super().__init__(
            "Two ways to stand the camera: on a stack of books beside the table's middle, or on a lamp above it",
            300,
            112,
        )
        self.setMaximumHeight(124)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        half, floor = area.width() / 2, area.height() - 36
        captions = (
            ("On a box or books", "35 cm up or more, 50 cm back"),
            ("On a lamp or a shelf", "50 to 100 cm above the cards"),
        )
        for side, (title, detail) in enumerate(captions):
            x = half * (side + 0.5)
            lens, cards = QPointF(x + 10, floor - 66) if side else QPointF(x - 52, floor - 54), x + (10 if side else 34)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(242, 182, 50, 70))
            painter.drawPolygon([lens, QPointF(cards - 42, floor), QPointF(cards + 42, floor)])
            painter.setPen(QPen(colour("quiet"), 3, c=Qt.PenCapStyle.RoundCap))
            if side:
                painter.drawPolyline(
                    [
                        QPointF(x - 72, floor - 3),
                        QPointF(x - 52, floor - 3),
                        QPointF(x - 62, floor - 3),
                        QPointF(x - 48, floor - 62),
                        lens,
                    ]
                )
            else:
                for book in range(4):
                    painter.fillRect(QRectF(x - 76 + book % 2 * 4, floor - 12 * (book + 1), 36, 10), colour("quiet"))
            painter.drawLine(QPointF(x - 84, floor), QPointF(x + 84, floor))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("text"))
            painter.drawRoundedRect(QRectF(lens.x() - 10, lens.y() - 7, 20, 13), 4, 4)
            for card in (-22, 4):
                painter.fillRect(QRectF(cards + card, floor - 5, 18, 3), colour("danger"))
            write(painter, QRectF(half * side, floor + 3, half, 17), title, 13, colour("text"), True)
            write(painter, QRectF(half * side, floor + 19, half, 16), detail, 12, colour("quiet"))


_LAYOUTS: dict[str, tuple[str, Sequence[tuple[str, float, float, float]]]] = {
    "seats": ("At the seats", [("2C", 0, 21, 0), ("9C", -30, 0, 90), ("KC", 0, -21, 0), ("4H", 30, 0, 90)]),
    "row": ("In a row", [(name, -42 + 28 * n, 0, 0) for n, name in enumerate(["2C", "9C", "KC", "4H"])]),
    "piles": (
        "Won cards",
        [
            (name, -40 + 20 * n, abs(n - 2) ** 2 * 2.5, n * 12 - 24)
            for n, name in enumerate(["2H", "7H", "9H", "KH", "QS"])
        ],
    ),
}


class LayoutButton(QAbstractButton):
    def __init__(self, layout: str, description: str) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setText(_LAYOUTS[layout][0])
        self.setToolTip(description.capitalize())
        self.setAccessibleDescription(description)
        self._cards = _LAYOUTS[layout][1]
        self.setMinimumSize(96, 92)

    def sizeHint(self) -> QSize:
        return QSize(104, 92)

    def paintEvent(self, event: object) -> None:
        box = QRectF(self.rect()).adjusted(2, 2, -2, -22)
        with smooth(self) as painter:
            painter.setOpacity(1 if self.isChecked() else 0.55)
            painter.setBrush(colour("felt"))
            if self.isChecked() or self.hasFocus():
                painter.setPen(QPen(colour("text" if self.hasFocus() else "accent"), 3))
            painter.drawRoundedRect(box, 8, 8)
            for name, x, y, angle in self._cards:
                painter.save()
                painter.translate(box.center() + QPointF(x, y) * 0.78)
                painter.rotate(angle)
                draw_card(painter, QRectF(-9.5, -13.5, 19, 27), Card.parse(name))
                painter.restore()
            painter.setOpacity(1)
            write(
                painter,
                QRectF(0, box.bottom() + 2, self.width(), 20),
                self.text(),
                13,
                colour("text"),
                self.isChecked(),
            )
