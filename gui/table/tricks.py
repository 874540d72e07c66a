"""A whole deal as a grid, in which every card can be clicked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from companion.design import SIZES
from companion.state import TrickSlot
from gui.widgets.actions import Send
from gui.widgets.cardface import CardButton, CardLook
from gui.widgets.layouts import discard
from gui.widgets.painting import RIGHT, Canvas, write
from gui.widgets.theme import colour


class DealGrid(Canvas):
    """A row for each player and a column for each trick."""

    NAMES_WIDTH = 104  # pixels
    HEAD_HEIGHT = 18
    WIDEST_CARD = 80

    def __init__(self, send: Send) -> None:
        super().__init__("The tricks of this deal")
        self._send = send
        self.tricks: Sequence[Sequence[TrickSlot]] = ()
        self.slots: list[TrickSlot] = []  # trick by trick
        self.buttons: list[CardButton] = []

    def show_deal(self, tricks: Sequence[Sequence[TrickSlot]]) -> None:
        if tricks == self.tricks:
            return
        self.tricks = tricks
        self.slots = [slot for trick in tricks for slot in trick]
        while len(self.buttons) > len(self.slots):
            discard(self.buttons.pop())
        while len(self.buttons) < len(self.slots):
            self.buttons.append(self._new_button(len(self.buttons)))
        seats = len(tricks[0]) if tricks else 0
        for number, (slot, card) in enumerate(zip(self.slots, self.buttons, strict=True)):
            look = CardLook(slot.played, slot.hidden, slot.marked, slot.doubted)
            card.hold(slot.card, look, f"{slot.player}, trick {number // seats + 1}")
            card.setEnabled(slot.command is not None or slot.played)
        # Last, since Qt calls `resizeEvent` from inside these, and by then the buttons must be those of the tricks.
        self.setMinimumWidth(self.NAMES_WIDTH + len(tricks) * SIZES.target)
        self.setFixedHeight(self.HEAD_HEIGHT + seats * SIZES.target)
        self._place()

    def _new_button(self, number: int) -> CardButton:
        card = CardButton()
        card.setParent(self)
        card.clicked.connect(partial(self._clicked, number))
        card.show()
        return card

    def _clicked(self, number: int) -> None:
        self._send(self.slots[number].command)

    def _box(self, number: int) -> QRect:
        trick, seat = divmod(number, len(self.tricks[0]))
        width = min((self.width() - self.NAMES_WIDTH) // len(self.tricks), self.WIDEST_CARD)
        return QRect(self.NAMES_WIDTH + trick * width, self.HEAD_HEIGHT + seat * SIZES.target, width, SIZES.target)

    def _place(self) -> None:
        for number, card in enumerate(self.buttons):
            card.setGeometry(self._box(number))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        for seat, slot in enumerate(self.tricks[0] if self.tricks else ()):
            name = QRectF(0, self._box(seat).y(), self.NAMES_WIDTH - SIZES.gap, SIZES.target)
            write(painter, name, slot.player, SIZES.text_body, colour("text"), align=RIGHT)
        for number, trick in enumerate(self.tricks):
            first_card = self._box(number * len(trick))
            head = QRectF(first_card.x(), 0, first_card.width(), self.HEAD_HEIGHT)
            write(painter, head, str(number + 1), SIZES.text_small, colour("quiet"))
