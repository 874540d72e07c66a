"""Draws cards. Suits are shapes of our own, so they never depend on a font or on colour alone."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gui.widgets.controls import smooth, write
from gui.widgets.theme import colour
from scorekeeper import Card, Suit
from scorekeeper.cards import RANKS

PAPER, BACK, MARK = QColor("#fdfcf8"), QColor("#5d7fa3"), QColor("#f2b632")
DOUBT = QColor("#fbe6a2")  # the paper of a card that is not sure
_INKS = {False: QColor("#17191c"), True: QColor("#c4202a")}
_SPOKEN = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


@cache
def _pip(suit: Suit) -> QPainterPath:
    """In a box from -1 to 1."""
    path = QPainterPath()
    if suit == Suit.DIAMONDS:
        path.addPolygon([QPointF(0, -1), QPointF(0.74, 0), QPointF(0, 1), QPointF(-0.74, 0)])
        return path
    if suit == Suit.CLUBS:
        path.setFillRule(Qt.FillRule.WindingFill)
        for x, y, radius in ((0, -0.56, 0.44), (-0.52, 0.2, 0.44), (0.52, 0.2, 0.44), (0, 0, 0.25)):
            path.addEllipse(QPointF(x, y), radius, radius)
    else:
        path.moveTo(0, 1)
        path.cubicTo(-0.4, 0.4, -0.95, 0.05, -0.95, -0.45)
        path.cubicTo(-0.95, -1.05, -0.15, -1.1, 0, -0.5)
        path.cubicTo(0.15, -1.1, 0.95, -1.05, 0.95, -0.45)
        path.cubicTo(0.95, 0.05, 0.4, 0.4, 0, 1)
        if suit == Suit.HEARTS:
            return path
        path = QTransform(0.92, 0, 0, -0.84, 0, -0.16).map(path)
    stem = QPainterPath()
    stem.addPolygon([QPointF(0, 0), QPointF(0.1, 0.7), QPointF(0.36, 1), QPointF(-0.36, 1), QPointF(-0.1, 0.7)])
    # Uniting flattens curves to the nearest unit, so it is done large.
    large = QTransform.fromScale(200, 200)
    return large.inverted()[0].map(large.map(path).united(large.map(stem)))


def draw_pip(painter: QPainter, suit: Suit, centre: QPointF, radius: float) -> None:
    placed = QTransform(radius, 0, 0, radius, centre.x(), centre.y()).map(_pip(suit))
    painter.fillPath(placed, _INKS[suit in "DH"])


def draw_card(
    painter: QPainter, box: QRectF, card: Card | None, face_down: bool = False, paper: QColor = PAPER
) -> None:
    """Rank over pip in a tall box, and side by side in a wide one."""
    short = min(box.width(), box.height())
    painter.setPen(QPen(QColor(0, 0, 0, 70), 1))
    painter.setBrush(BACK if face_down else paper)
    painter.drawRoundedRect(box, short / 8, short / 8)
    if face_down:
        return
    if card is None:
        write(painter, box, "?", short * 0.65, _INKS[False], True)
        return
    x, y, width, height = box.x(), box.y(), box.width(), box.height()
    if height > width:
        rank, pip, size = (
            QRectF(x, y + height * 0.04, width, height * 0.48),
            QPointF(x + width / 2, y + height * 0.72),
            width * 0.56,
        )
    else:
        size = min(height * 0.68, width * 0.42)
        rank, pip = (
            QRectF(x + width / 2 - size * 1.2, y, size * 1.35, height),
            QPointF(x + width / 2 + size * 0.62, y + height / 2),
        )
    write(painter, rank, RANKS[card.rank], size, _INKS[card.suit in "DH"], True)
    draw_pip(painter, card.suit, pip, size * (0.5 if height > width else 0.43))


def spoken(card: Card | None) -> str:
    return f"{_SPOKEN.get(card.rank, card.rank)} of {card.suit.name.lower()}" if card else "unknown card"


class CardButton(QAbstractButton):
    """A card to click. With nothing in it, an outline where a card will go."""

    def __init__(self, card: Card | None = None, width: int = 50, height: int = 32) -> None:
        super().__init__()
        self._hint = QSize(width, height)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setMinimumSize(20, 14)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.card, self._look = card, (card is not None, False, False, False)
        self.setAccessibleName(spoken(card))

    def hold(
        self,
        card: Card | None,
        whose: str,
        laid: bool = True,
        face_down: bool = False,
        marked: bool = False,
        doubted: bool = False,
    ) -> None:
        what = "face down" if face_down else spoken(card) if laid else "no card yet"
        self.setAccessibleName((f"{whose}: {what}" if whose else what) + ", not sure" * doubted)
        if (card, look := (laid, face_down, marked, doubted)) != (self.card, self._look):
            self.card, self._look = card, look
            self.update()

    def sizeHint(self) -> QSize:
        return self._hint

    def paintEvent(self, event: object) -> None:
        laid, face_down, marked, doubted = self._look
        box = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        radius = min(box.width(), box.height()) / 8
        with smooth(self) as painter:
            painter.setOpacity(1 if self.isEnabled() or not laid else 0.25)
            if laid:
                draw_card(painter, box, self.card, face_down, DOUBT if doubted else PAPER)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            line = Qt.PenStyle.DashLine if doubted or not laid else Qt.PenStyle.SolidLine
            if self.hasFocus():
                painter.setPen(QPen(colour("text"), 3))
            elif marked or (doubted and face_down):
                painter.setPen(QPen(MARK, 3, line))
            else:
                painter.setPen(Qt.PenStyle.NoPen if laid else QPen(QColor(150, 165, 158, 150), 1.2, line))
            painter.drawRoundedRect(box, radius, radius)


def icon() -> QIcon:
    picture = QPixmap(256, 256)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#1c6b4a"))
        painter.drawRoundedRect(8, 8, 240, 240, 52, 52)
        eye = QPainterPath(QPointF(24, 128))
        eye.quadTo(128, -6, 232, 128)
        eye.quadTo(128, 262, 24, 128)
        painter.fillPath(eye, PAPER)
        draw_pip(painter, Suit.HEARTS, QPointF(128, 130), 48)
    return QIcon(picture)
