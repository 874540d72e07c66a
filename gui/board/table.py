"""The felt, with every hand open at its seat and the trick in the middle."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from companion.design import SIZES
from gui.board.hand import HandView, hand_size
from gui.board.marks import MarkedCard
from gui.board.position import BoardPosition
from gui.widgets.actions import Send
from gui.widgets.cardface import SHAPE, CardLook
from gui.widgets.layouts import discard
from gui.widgets.painting import LEFT, Canvas, centred, write
from gui.widgets.theme import colour

EDGE = 8  # pixels between the felt's edge and anything on it
SIDE_SHARE = 0.28  # of the felt's width, that a hand at the side may take
CARD_WIDTHS = range(44, 17, -1)  # pixels, for a card in a hand; the widest that fits is used
FEWEST_COLUMNS = 5  # so that a hand is as wide as a long name
TALLEST_LYING = 130  # pixels, for a card of the trick
LEAST_FOR_A_HAND = 56  # pixels of height
LEAST_MIDDLE = 0.42  # of the felt's height, that is kept for the trick


class OpenTable(Canvas):
    """The first player sits at the bottom. A click on a card of the trick offers to correct it."""

    def __init__(self, send: Send) -> None:
        super().__init__("The table, with all hands open", 380)
        self._send = send
        self.position = BoardPosition((), 0, (), taken=False, player=None)
        self.trumps = ""
        self.hands: list[HandView] = []
        self.cards: list[MarkedCard] = []  # of the trick, by seat

    def show_position(self, position: BoardPosition) -> None:
        self.position = position
        self._make_seats(len(position.hands))
        self.setMinimumHeight(max(self._each_side + 2, 5) * LEAST_FOR_A_HAND)
        lying = {played.player: played for played in position.lying}
        for hand, view, card in zip(position.hands, self.hands, self.cards, strict=True):
            view.show_hand(hand, position)
            played = lying.get(hand.player)
            if played:
                look = CardLook(marked=played.took and position.taken, doubted=played.doubted)
                card.hold(played.card, look, hand.player)
            else:
                card.hold(None, CardLook(played=False), hand.player)
            card.mark(position.moment if played and played.step == position.step else None)
            card.setEnabled(played is not None)
            card.setToolTip("Correct this card" if played and played.command else "")
        self._arrange()

    def _make_seats(self, seats: int) -> None:
        while len(self.hands) > seats:
            discard(self.hands.pop())
            discard(self.cards.pop())
        while len(self.hands) < seats:
            view, card = HandView(), MarkedCard()
            card.clicked.connect(partial(self._correct, len(self.cards)))
            self.hands.append(view)
            self.cards.append(card)
            for part in (view, card):
                part.setParent(self)
                part.show()

    def _correct(self, seat: int) -> None:
        for played in self.position.lying:
            if played.player == self.position.hands[seat].player:
                self._send(played.command)

    @property
    def _each_side(self) -> int:
        """How many sit at the left, and as many at the right. If one is left over, they sit at the top."""
        return (len(self.hands) - 1) // 2

    @property
    def _has_top(self) -> bool:
        return len(self.hands) % 2 == 0

    def _boxes(self, area: QRectF, card_width: float) -> tuple[QRectF, QRectF]:
        """A box for a hand at the bottom or the top, and one for a hand at the side."""
        cards = max(len(hand.cards) for hand in self.position.hands)
        across = max(min(int(area.width() / card_width), cards), FEWEST_COLUMNS)
        most_at_side = max(int(area.width() * SIDE_SHARE / card_width), 1)
        rows_at_side = max(math.ceil(cards / most_at_side), 1)
        at_side = min(max(math.ceil(cards / rows_at_side), FEWEST_COLUMNS), most_at_side)
        wide, narrow = hand_size(cards, across, card_width), hand_size(cards, at_side, card_width)
        return QRectF(QPointF(), wide), QRectF(QPointF(), narrow)

    def _between(self, area: QRectF, wide: QRectF) -> QRectF:
        """The room between the hands at the bottom and the top."""
        top = wide.height() + SIZES.gap_small if self._has_top else SIZES.text_heading
        return area.adjusted(0, top, 0, -wide.height() - SIZES.gap_small)

    def _card_width(self, area: QRectF) -> float:
        for width in CARD_WIDTHS:
            wide, narrow = self._boxes(area, width)
            needed = max(narrow.height() * self._each_side, area.height() * LEAST_MIDDLE)
            is_broad_enough = FEWEST_COLUMNS * width <= area.width() * SIDE_SHARE
            if is_broad_enough and needed <= self._between(area, wide).height():
                return width
        return CARD_WIDTHS[-1]

    def _arrange(self) -> None:
        if not self.hands:
            return
        area = QRectF(self.rect()).adjusted(EDGE, EDGE, -EDGE, -EDGE)
        card_width = self._card_width(area)
        wide, narrow = self._boxes(area, card_width)
        between = self._between(area, wide)
        for seat, view in enumerate(self.hands):
            box = self._hand_box(seat, area, between, wide, narrow)
            view.columns = round(box.width() / card_width)
            view.setGeometry(box.toRect())
        margin = narrow.width() + SIZES.gap_large
        self._lay_trick(between.adjusted(margin, 0, -margin, 0))
        self.update()

    def _hand_box(self, seat: int, area: QRectF, between: QRectF, wide: QRectF, narrow: QRectF) -> QRectF:
        if seat == 0:
            return wide.translated(area.center().x() - wide.width() / 2, area.bottom() - wide.height())
        if 2 * seat == len(self.hands):
            return wide.translated(area.center().x() - wide.width() / 2, area.top())
        if seat <= self._each_side:
            left, from_the_bottom = area.left(), seat
        else:
            left, from_the_bottom = area.right() - narrow.width(), len(self.hands) - seat
        middle = between.bottom() - (from_the_bottom - 0.5) * between.height() / self._each_side
        return narrow.translated(left, middle - narrow.height() / 2)

    def _lay_trick(self, middle: QRectF) -> None:
        """The cards lie in three columns. One from the side is level with its player's hand."""
        rows = max(self._each_side, 2)
        height = min(middle.height() / rows - 2, (middle.width() / 3 - SIZES.gap_small) / SHAPE, TALLEST_LYING)
        height = max(height, SIZES.target)
        width = max(height * SHAPE, SIZES.target)
        across = min((middle.width() - width) / 2, width * 1.3)
        down = min((middle.height() - height) / 2, height * rows / 2)
        for seat, card in enumerate(self.cards):
            level = self.hands[seat].geometry().center().y()
            if seat == 0:
                place = middle.center() + QPointF(0, down)
            elif 2 * seat == len(self.cards):
                place = middle.center() - QPointF(0, down)
            elif seat <= self._each_side:
                place = QPointF(middle.center().x() - across, level)
            else:
                place = QPointF(middle.center().x() + across, level)
            card.setGeometry(centred(place, width, height).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("idle" if self.position.imagined else "felt"))
        painter.drawRoundedRect(area, SIZES.panel_radius, SIZES.panel_radius)
        corner = QRectF(EDGE + 4, EDGE, area.width() * 0.32, 20)
        write(painter, corner, self.trumps, SIZES.text_small, colour("on_felt"), align=LEFT)
