"""The end of a game."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from companion.design import SIZES
from gui.widgets.cardface import SHAPE, draw_card
from gui.widgets.painting import LEFT, Canvas, sized, wrapped_height, write_wrapped
from gui.widgets.theme import colour
from scorekeeper import Card, Suit

ACE = 14


class WinnerBanner(Canvas):
    """Who has won, beside a fan of aces."""

    def __init__(self) -> None:
        super().__init__("The winner", 420, 110)
        self.outcome = ""

    def show_outcome(self, outcome: str) -> None:
        self.outcome = outcome
        self.setAccessibleDescription(outcome)
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("felt"))
        painter.drawRoundedRect(area, SIZES.panel_radius, SIZES.panel_radius)
        height = min(area.height() * 0.55, area.width() / 8)
        fan_width = height * 2.8
        for place, suit in enumerate(Suit):
            painter.save()
            painter.translate(QPointF(fan_width / 2, area.center().y() + height * 1.55))
            painter.rotate(place * 13 - 19.5)
            draw_card(painter, QRectF(-height * SHAPE / 2, -height * 2.1, height * SHAPE, height), Card(suit, ACE))
            painter.restore()
        words = area.adjusted(fan_width, SIZES.gap, -SIZES.gap_section, -SIZES.gap)
        font = sized(self.font(), height * 0.55, bold=True)
        while (
            wrapped_height(font, self.outcome, words.width()) > words.height() and font.pixelSize() > SIZES.text_small
        ):
            font.setPixelSize(font.pixelSize() - 1)
        write_wrapped(painter, words, self.outcome, font, colour("on_felt"), LEFT)
