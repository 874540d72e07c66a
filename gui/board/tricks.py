"""The deal as a list: a line for each trick, and under it the moments that fell in it."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPen, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from companion.board import BoardTrick, DealBoard
from companion.design import SIZES
from gui.board.marks import SIGNS, MarkedCard
from gui.board.position import moments_at
from gui.widgets.cardface import CardLook
from gui.widgets.controls import button
from gui.widgets.layouts import Scrolling, column, empty, row
from gui.widgets.painting import LEFT, RIGHT, Canvas, write
from gui.widgets.theme import colour

NUMBER_WIDTH = 28  # pixels
WIDEST_CARD = 58
LEAST_FOR_NAME = 70
MOST_IN_A_ROW = 7  # cards


class TrickLine(Canvas):
    """A trick's number, who led, and its cards from the lead. The one that took it is outlined."""

    def __init__(self, board: DealBoard, trick: BoardTrick) -> None:
        super().__init__(trick.story)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._trick = trick
        self._step = 0
        self.cards: dict[int, MarkedCard] = {}  # by step
        for played in trick.cards:
            card = MarkedCard()
            look = CardLook(marked=played.took, doubted=played.doubted)
            card.hold(played.card, look, f"Trick {trick.number}, {played.player}")
            card.mark(next(iter(moments_at(board, played.step)), None))
            card.setMaximumWidth(WIDEST_CARD)
            self.cards[played.step] = card
        cards = list(self.cards.values())
        in_a_row = len(cards) if len(cards) <= MOST_IN_A_ROW else math.ceil(len(cards) / 2)
        rows = column(*(row(None, *cards[n : n + in_a_row], gap=0) for n in range(0, len(cards), in_a_row)), gap=5)
        rows.setContentsMargins(NUMBER_WIDTH, 1, 2, 5)
        self.setLayout(rows)

    def show_step(self, step: int) -> None:
        if step in self.cards or self._step in self.cards:
            self.update()
        self._step = step

    def draw(self, painter: QPainter, area: QRectF) -> None:
        current = self.cards.get(self._step)
        if current:
            painter.setBrush(colour("tint"))
            painter.drawRoundedRect(area, SIZES.radius, SIZES.radius)
            under = QRectF(current.geometry()).adjusted(4, 0, -4, 2)
            painter.setPen(QPen(colour("text"), 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(under.bottomLeft(), under.bottomRight())
        number = QRectF(0, 0, NUMBER_WIDTH - 4, area.height() - 4)
        write(painter, number, str(self._trick.number), SIZES.text_body, colour("quiet"), bold=True, align=RIGHT)
        first_card = next(iter(self.cards.values()))
        name = QRectF(NUMBER_WIDTH + 6, 0, first_card.x() - NUMBER_WIDTH - 10, number.height())
        if name.width() >= LEAST_FOR_NAME:
            write(painter, name, self._trick.cards[0].player, SIZES.text_body, colour("text"), align=LEFT)


class TrickList(Scrolling):
    """A click on a card or a moment goes to that step."""

    chosen = Signal(int)

    def __init__(self) -> None:
        listing = column(gap=1)
        super().__init__(column(listing, None), "The tricks, each from its lead")
        self._list = listing
        self._shown: object = None
        self._step = 0
        self.lines: list[TrickLine] = []

    def show_board(self, board: DealBoard) -> None:
        if (board.tricks, board.moments) == self._shown:
            return
        self._shown = (board.tricks, board.moments)
        empty(self._list)
        self.lines = [TrickLine(board, trick) for trick in board.tricks]
        for line in self.lines:
            self._list.addWidget(line)
            for step, card in line.cards.items():
                card.clicked.connect(partial(self._choose, step))
                for moment in moments_at(board, step):
                    words = f"{SIGNS[moment.kind][0]}  {moment.text}"
                    remark = button("", partial(self._choose, step), "sentence")
                    remark.say("", words)
                    remark.setAccessibleName(moment.text)
                    remark.align = LEFT
                    self._list.addWidget(remark)

    def _choose(self, step: int) -> None:
        self.chosen.emit(step)

    def show_step(self, step: int) -> None:
        for line in self.lines:
            line.show_step(step)
        if step != self._step:
            self._step = step
            self._scroll_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._scroll_soon()

    def _scroll_soon(self) -> None:
        QTimer.singleShot(0, self, self._scroll_to_step)  # once the lines are laid out

    def _scroll_to_step(self) -> None:
        for line in self.lines:
            if max(self._step, 1) in line.cards:
                self.ensureWidgetVisible(line, 0, 0)
