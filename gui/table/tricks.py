"""The trick on the table, and the whole deal as a grid. Every card in both can be clicked."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from companion.state import TrickSlot
from gui.widgets.actions import Send
from gui.widgets.cardface import HIGHLIGHT, CardButton, CardLook
from gui.widgets.painting import Canvas, write
from gui.widgets.seating import seat_point
from gui.widgets.theme import colour


class _Cards(Canvas):
    """Keeps a pool of buttons, one for each slot, and places them itself."""

    def __init__(self, name: str, width: int, height: int, send: Send) -> None:
        super().__init__(name, width, height)
        self.buttons: list[CardButton] = []
        self.slots: Sequence[TrickSlot] = ()
        self._send = send

    def _hold(self, slots: Sequence[TrickSlot], names: Sequence[str]) -> None:
        before, self.slots = self.slots, slots
        while len(self.buttons) < len(slots):
            made, number = CardButton(), len(self.buttons)
            made.setParent(self)
            made.setMinimumSize(20, 14)
            made.clicked.connect(lambda _=False, number=number: self._send(self.slots[number].command))
            self.buttons.append(made)
        for slot, name, made in zip(slots, names, self.buttons, strict=False):
            made.hold(slot.card, CardLook(slot.played, slot.hidden, slot.marked, slot.doubted), name)
            made.setEnabled(slot.command is not None or slot.played)
        if [slot.player for slot in slots] != [slot.player for slot in before]:
            for number, made in enumerate(self.buttons):
                made.setVisible(number < len(slots))
            self._place()
            self.update()

    def _box(self, number: int) -> QRect:
        raise NotImplementedError

    def _place(self) -> None:
        for number, made in enumerate(self.buttons[: len(self.slots)]):
            made.setGeometry(self._box(number))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()


class TrickView(_Cards):
    def __init__(self, send: Send) -> None:
        super().__init__("The trick", 280, 130, send)
        self.caption, self.paused = "", False

    def show_trick(self, slots: Sequence[TrickSlot], caption: str, paused: bool) -> None:
        if (slots, caption, paused) != (self.slots, self.caption, self.paused):
            self.caption, self.paused = caption, paused
            self.setAccessibleDescription(caption)
            self._hold(slots, [slot.player for slot in slots])
            self.update()

    def _box(self, number: int) -> QRect:
        seats, area = len(self.slots), QRectF(self.rect())
        tall = min(area.height() * {5: 0.35, 6: 0.31, 7: 0.27}.get(seats, 0.44), area.width() / 4.5)
        wide = min(area.width() * 0.5, tall * (2.4 if seats <= 4 else seats - 0.5))
        ring = QRectF(0, 0, wide, area.height() - tall - 20)
        ring.moveCenter(area.center())
        box = QRectF(0, 0, tall * 0.72, tall)
        box.moveCenter(seat_point(ring, number, seats))
        return box.toRect()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("idle" if self.paused else "felt"))
        painter.drawRoundedRect(area, 14, 14)
        corner = QRectF(14, area.bottom() - 32, area.width() * 0.42 - 20, 24)
        write(painter, corner, self.caption, 16, colour("on_felt"), False, Qt.AlignmentFlag.AlignLeft)
        if self.paused:
            for x in (52, 32):
                painter.fillRect(QRectF(area.right() - x, 18, 12, 38), HIGHLIGHT)
        for seat, slot in enumerate(self.slots):
            card = QRectF(self._box(seat))
            off = card.center() - area.center()
            # A name stands on the outer side of its card; top and bottom ones stand clear of their neighbours.
            between = abs(off.x()) < 3
            left = off.x() < -3 or (between and off.y() < 0)
            room = min((card.left() if left else area.width() - card.right()) - 14, 230)
            room = 92 if between and len(self.slots) > 4 else room
            y = card.center().y() - 16 + (card.height() * (0.28 if off.y() > 0 else -0.28) if between else 0)
            box = QRectF(card.left() - room - 8 if left else card.right() + 8, y, room, 28)
            align = Qt.AlignmentFlag.AlignRight if left else Qt.AlignmentFlag.AlignLeft
            size, ink = min(22, 9 + card.height() / 8), HIGHLIGHT if slot.due else colour("on_felt")
            write(painter, box.translated(0, -8 * bool(slot.note)), slot.player, size, ink, True, align)
            write(painter, box.translated(0, 14), slot.note, 14, colour("on_felt"), False, align)


class DealGrid(_Cards):
    """A row for each player and a column for each trick."""

    NAMES, HEAD, ROW = 70, 16, 27

    def __init__(self, send: Send) -> None:
        super().__init__("The tricks of this deal", 330, 60, send)
        self.tricks: Sequence[Sequence[TrickSlot]] = ()

    def show_deal(self, tricks: Sequence[Sequence[TrickSlot]]) -> None:
        if tricks != self.tricks:
            self.tricks, seats = tricks, len(tricks[0]) if tricks else 0
            names = [f"{slot.player}, trick {number}" for number, trick in enumerate(tricks, 1) for slot in trick]
            self._hold([slot for trick in tricks for slot in trick], names)
            # Last, since Qt calls `resizeEvent` from inside these, and by then the slots must be those of the tricks.
            self.setMinimumHeight(self.HEAD + seats * 16)
            self.setMaximumHeight(self.HEAD + seats * (self.ROW if seats < 6 else 21))

    def _box(self, number: int) -> QRect:
        at, seat = divmod(number, len(self.tricks[0]))
        wide = min((self.width() - self.NAMES) / len(self.tricks), 72)
        tall = (self.height() - self.HEAD) / len(self.tricks[0])
        return QRectF(self.NAMES + at * wide, self.HEAD + seat * tall, wide, tall).toRect()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        for seat, slot in enumerate(self.tricks[0] if self.tricks else ()):
            box = QRectF(self._box(seat))
            name = QRectF(0, box.y(), self.NAMES - 8, box.height())
            write(painter, name, slot.player, 14, colour("text"), align=Qt.AlignmentFlag.AlignRight)
        for at, trick in enumerate(self.tricks):
            box = QRectF(self._box(at * len(trick)))
            write(painter, QRectF(box.x(), 0, box.width(), self.HEAD), str(at + 1), 12, colour("quiet"))
