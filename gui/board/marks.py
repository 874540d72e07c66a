"""The signs of a revoke, of a card that cost a trick and of a turning point, and a card that bears one."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from companion.board import Moment
from companion.design import REVOKE_SIGN
from gui.widgets.cardface import CardButton
from gui.widgets.painting import draw_sign, smooth
from gui.widgets.theme import colour

# For each kind of moment: its sign, and the names of its ground and its ink.
SIGNS = {
    "revoke": (REVOKE_SIGN, "revoke", "on_revoke"),
    "cost": ("▼", "card_back", "card"),
    "turning point": ("★", "card_back", "card"),
}
RADIUS = 9  # pixels


def draw_mark(painter: QPainter, centre: QPointF, moment: Moment, radius: float = RADIUS) -> None:
    sign, ground, ink = SIGNS[moment.kind]
    draw_sign(painter, centre, radius, sign, colour(ground), colour(ink))


class MarkedCard(CardButton):
    """A card to click, with the sign of a moment in its corner."""

    def __init__(self) -> None:
        super().__init__()
        self.moment: Moment | None = None

    def mark(self, moment: Moment | None) -> None:
        self.moment = moment
        self.setAccessibleDescription(moment.text if moment else "")
        self.update()

    def paintEvent(self, event: object) -> None:
        super().paintEvent(event)
        if self.moment:
            radius = max(self.width() / 6, RADIUS - 1)
            with smooth(self) as painter:
                draw_mark(painter, QPointF(self.width() - radius, self.height() - radius), self.moment, radius)
