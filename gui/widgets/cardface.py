"""Draws cards. Suits are shapes of our own, so they never depend on a font or on colour alone."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from companion.design import DARK, DOUBT_SIGN, LIGHT, SIZES
from gui.widgets.controls import ActsOnce
from gui.widgets.painting import draw_sign, smooth, write
from gui.widgets.theme import colour
from scorekeeper import Card, Suit
from scorekeeper.cards import BIG_JOKER, RANKS

SHAPE = 0.72  # a card's width over its height
HIGHLIGHT = QColor(DARK.accent)  # felt and pictures are dark in both themes, so what is marked on them is light
_SPOKEN_RANKS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def _diamond() -> QPainterPath:
    path = QPainterPath()
    path.addPolygon([QPointF(0, -1), QPointF(0.74, 0), QPointF(0, 1), QPointF(-0.74, 0)])
    return path


def _heart() -> QPainterPath:
    path = QPainterPath(QPointF(0, 1))
    path.cubicTo(-0.4, 0.4, -0.95, 0.05, -0.95, -0.45)
    path.cubicTo(-0.95, -1.05, -0.15, -1.1, 0, -0.5)
    path.cubicTo(0.15, -1.1, 0.95, -1.05, 0.95, -0.45)
    path.cubicTo(0.95, 0.05, 0.4, 0.4, 0, 1)
    return path


def _clover() -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for x, y, radius in ((0, -0.56, 0.44), (-0.52, 0.2, 0.44), (0.52, 0.2, 0.44), (0, 0, 0.25)):
        path.addEllipse(QPointF(x, y), radius, radius)
    return path


def _with_stem(leaf: QPainterPath) -> QPainterPath:
    stem = QPainterPath()
    stem.addPolygon([QPointF(0, 0), QPointF(0.1, 0.7), QPointF(0.36, 1), QPointF(-0.36, 1), QPointF(-0.1, 0.7)])
    # Uniting flattens curves to the nearest unit, so it is done large.
    enlarge = QTransform.fromScale(200, 200)
    shrink, _ = enlarge.inverted()
    return shrink.map(enlarge.map(leaf).united(enlarge.map(stem)))


@cache
def _pip(suit: Suit) -> QPainterPath:
    """A suit's shape, in a box from -1 to 1."""
    if suit == Suit.DIAMONDS:
        return _diamond()
    if suit == Suit.HEARTS:
        return _heart()
    if suit == Suit.CLUBS:
        return _with_stem(_clover())
    upside_down = QTransform(0.92, 0, 0, -0.84, 0, -0.16)
    return _with_stem(upside_down.map(_heart()))


def _ink(suit: Suit) -> QColor:
    return colour("card_red" if suit in (Suit.DIAMONDS, Suit.HEARTS) else "card_black")


def draw_pip(painter: QPainter, suit: Suit, centre: QPointF, radius: float) -> None:
    placed = QTransform(radius, 0, 0, radius, centre.x(), centre.y()).map(_pip(suit))
    painter.fillPath(placed, _ink(suit))


def _corner_radius(box: QRectF) -> float:
    return min(box.width(), box.height()) / 8


def draw_card(painter: QPainter, box: QRectF, card: Card | None, face_down: bool = False) -> None:
    """Draw a card: rank over pip in a tall box, and side by side in a wide one. None is a card that is not known."""
    painter.setPen(QPen(QColor(0, 0, 0, 90), 1))
    painter.setBrush(colour("card_back" if face_down else "card"))
    painter.drawRoundedRect(box, _corner_radius(box), _corner_radius(box))
    if face_down:
        return
    if card is None:
        write(painter, box, "?", min(box.width(), box.height()) * 0.65, colour("card_black"), bold=True)
    elif card.is_joker:
        _draw_joker(painter, box, card)
    elif box.height() > box.width():
        _draw_rank_over_pip(painter, box, card)
    else:
        _draw_rank_beside_pip(painter, box, card)


def _draw_joker(painter: QPainter, box: QRectF, card: Card) -> None:
    ink = colour("card_red" if card == BIG_JOKER else "card_black")
    size = min(box.width() * 0.28, box.height() * 0.36)
    which, joker = card.symbol.split()
    write(painter, box.translated(0, -size * 0.6), which, size, ink, bold=True)
    write(painter, box.translated(0, size * 0.6), joker, size, ink, bold=True)


def _draw_rank_over_pip(painter: QPainter, box: QRectF, card: Card) -> None:
    size = box.width() * 0.56
    rank = QRectF(box.x(), box.y() + box.height() * 0.04, box.width(), box.height() * 0.48)
    write(painter, rank, RANKS[card.rank], size, _ink(card.suit), bold=True)
    draw_pip(painter, card.suit, QPointF(box.center().x(), box.y() + box.height() * 0.72), size * 0.5)


def _draw_rank_beside_pip(painter: QPainter, box: QRectF, card: Card) -> None:
    size = min(box.height() * 0.68, box.width() * 0.42)
    rank = QRectF(box.center().x() - size * 1.2, box.y(), size * 1.35, box.height())
    write(painter, rank, RANKS[card.rank], size, _ink(card.suit), bold=True)
    draw_pip(painter, card.suit, box.center() + QPointF(size * 0.62, 0), size * 0.43)


def spoken(card: Card | None) -> str:
    """Such as "queen of spades"."""
    if card is None:
        return "unknown card"
    if card.is_joker:
        return card.symbol.lower()
    return f"{_SPOKEN_RANKS.get(card.rank, card.rank)} of {card.suit.name.lower()}"


@dataclass(frozen=True)
class CardLook:
    """How a card lies."""

    played: bool = True  # otherwise there is only an outline, where a card will go
    face_down: bool = False
    marked: bool = False  # it is chosen, took the trick, or is the place of whoever is to play
    doubted: bool = False


class CardButton(ActsOnce, QAbstractButton):
    """A card to click."""

    def __init__(self, card: Card | None = None) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setMinimumSize(SIZES.target, SIZES.target)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.card = card
        self.look = CardLook(played=card is not None)
        self.setAccessibleName(spoken(card))

    def hold(self, card: Card | None, look: CardLook, whose: str = "") -> None:
        """Show this card. `whose` is for a screen reader."""
        if look.face_down:
            name = "face down"
        elif look.played:
            name = spoken(card)
        else:
            name = "no card yet"
        if whose:
            name = f"{whose}: {name}"
        if look.doubted:
            name += ", not sure"
        self.setAccessibleName(name)
        if (card, look) != (self.card, self.look):
            self.card = card
            self.look = look
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(SIZES.target + 6, SIZES.target)

    def _outline(self) -> QPen:
        line = Qt.PenStyle.SolidLine if self.look.played else Qt.PenStyle.DashLine
        if self.hasFocus():
            return QPen(colour("card_back"), 5)
        if self.look.doubted:
            return QPen(colour("doubt"), 4)
        if self.look.marked:
            return QPen(HIGHLIGHT, 4, line)
        if not self.look.played:
            return QPen(QColor(160, 175, 168, 170), 1.5, line)
        return QPen(Qt.PenStyle.NoPen)

    def paintEvent(self, event: object) -> None:
        box = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        with smooth(self) as painter:
            if self.look.played:
                painter.setOpacity(1 if self.isEnabled() else 0.2)
                draw_card(painter, box, self.card, self.look.face_down)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(self._outline())
            painter.drawRoundedRect(box, _corner_radius(box), _corner_radius(box))
            if self.look.doubted:
                radius = max(box.width() / 7, 7)
                corner = box.topRight() + QPointF(1 - radius, radius - 1)
                draw_sign(painter, corner, radius, DOUBT_SIGN, colour("doubt"), colour("on_doubt"))


def icon() -> QIcon:
    """The program's icon: an eye with a heart for its pupil."""
    picture = QPixmap(256, 256)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(LIGHT.felt))
        painter.drawRoundedRect(8, 8, 240, 240, 52, 52)
        eye = QPainterPath(QPointF(24, 128))
        eye.quadTo(128, -6, 232, 128)
        eye.quadTo(128, 262, 24, 128)
        painter.fillPath(eye, QColor(LIGHT.card))
        draw_pip(painter, Suit.HEARTS, QPointF(128, 130), 48)
    return QIcon(picture)
