"""One open hand on the felt."""

import math

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from companion.board import HeldCard, OpenHand
from companion.design import DARK, DOUBT_SIGN, SIZES
from gui.board.position import BoardPosition
from gui.widgets.cardface import HIGHLIGHT, draw_card, spoken
from gui.widgets.painting import Canvas, draw_sign, sized, text_width, write
from gui.widgets.theme import colour
from scorekeeper import Card

NAME_HEIGHT = 26  # pixels
NAME_PADDING = 8
CARD_TALLNESS = 1.42  # a place's height over its width


def hand_size(cards: int, columns: int, card_width: float) -> QSizeF:
    """The room that a hand needs, in rows of so many cards."""
    rows = math.ceil(cards / columns)
    return QSizeF(columns * card_width, NAME_HEIGHT + rows * card_width * CARD_TALLNESS)


class HandView(Canvas):
    """A player's name over their cards. A card that has been played leaves its place empty, so that none moves."""

    def __init__(self) -> None:
        super().__init__("A hand")
        self.hand = OpenHand("", ())
        self.held: tuple[HeldCard, ...] = ()
        self.picked: tuple[Card, ...] = ()
        self._active = False
        self.columns = 1

    def show_hand(self, hand: OpenHand, position: BoardPosition) -> None:
        self.hand = hand
        self.held = hand.at(position.step)
        self._active = hand.player == position.player
        self.picked = position.picked if self._active else ()
        cards = [spoken(held.card) + (", not sure" if held.doubted else "") for held in self.held]
        self.setAccessibleName(f"{hand.player}'s hand")
        self.setAccessibleDescription("; ".join(filter(None, [*cards, hand.note])))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        self._draw_name(painter, area)
        width = area.width() / self.columns
        spare_columns = max(self.columns - len(self.hand.cards), 0)
        for place, held in enumerate(self.hand.cards):
            down, across = divmod(place, self.columns)
            left = (across + spare_columns / 2) * width
            box = QRectF(left, NAME_HEIGHT + down * width * CARD_TALLNESS, width, width * CARD_TALLNESS)
            self._draw_place(painter, box.adjusted(1, 1.5, -1, -1.5), held)

    def _draw_name(self, painter: QPainter, area: QRectF) -> None:
        words = " · ".join(filter(None, (self.hand.player, self.hand.note)))
        width = text_width(sized(self.font(), SIZES.text_body, bold=True), words) + 2 * NAME_PADDING + 2
        plate = QRectF(0, 0, min(width, area.width()), NAME_HEIGHT - 3)
        plate.moveLeft((area.width() - plate.width()) / 2)
        painter.setBrush(HIGHLIGHT if self._active else QColor(0, 0, 0, 70))
        painter.drawRoundedRect(plate, SIZES.radius, SIZES.radius)
        ink = QColor(DARK.on_accent) if self._active else colour("on_felt")
        write(painter, plate.adjusted(3, 0, -3, 0), words, SIZES.text_body, ink, bold=True)

    def _draw_place(self, painter: QPainter, box: QRectF, held: HeldCard) -> None:
        painter.save()
        if held not in self.held:
            painter.setBrush(QColor(0, 0, 0, 35))
            painter.drawRoundedRect(box, 3, 3)
        elif held.card in self.picked:
            draw_card(painter, box, held.card)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(HIGHLIGHT, 3))
            painter.drawRoundedRect(box, 3, 3)
        else:
            painter.setOpacity(0.7 if self.picked else 1)
            draw_card(painter, box, held.card)
        if held in self.held and held.doubted:
            corner = box.adjusted(0, 0, -5, -5).bottomRight()
            draw_sign(painter, corner, 6, DOUBT_SIGN, colour("doubt"), colour("on_doubt"))
        painter.restore()
