"""The end of a game: who won, and what next."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from companion.actions import Action
from gui.widgets.actions import Buttons, Send
from gui.widgets.cardface import draw_card
from gui.widgets.layouts import row
from gui.widgets.painting import Canvas, write
from gui.widgets.theme import colour
from scorekeeper import Card, Suit

FAN = 150  # pixels that the fan of aces takes


class Winner(Canvas):
    def __init__(self, send: Send) -> None:
        super().__init__("The winner", 420, 76)
        self.setMaximumHeight(116)
        self.outcome = ""
        self.next = Buttons(send, layout=row())
        self.setLayout(row(None, self.next, margin=18))

    def show_outcome(self, outcome: str, actions: Sequence[Action]) -> None:
        self.outcome = outcome
        self.setAccessibleDescription(outcome)
        self.next.offer(actions)
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("felt"))
        painter.drawRoundedRect(area, 14, 14)
        tall = area.height() * 0.6
        for place, suit in enumerate(Suit):
            painter.save()
            painter.translate(QPointF(FAN / 2 + 8, area.center().y() + tall * 1.55))
            painter.rotate(place * 13 - 19.5)
            draw_card(painter, QRectF(-tall * 0.36, -tall * 2.1, tall * 0.72, tall), Card(suit, 14))
            painter.restore()
        box, left = area.adjusted(FAN + 24, 0, -self.next.width() - 36, 0), Qt.AlignmentFlag.AlignLeft
        write(painter, box, self.outcome, tall * 0.66, colour("on_felt"), True, left)
