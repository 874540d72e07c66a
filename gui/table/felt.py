"""The table itself, with each player's name and card at their seat: drawn, or as the camera sees it."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QResizeEvent, QTransform

from companion.design import DARK, SIZES
from companion.state import SeatPlace, TrickSlot
from gui.widgets.actions import Send
from gui.widgets.cardface import HIGHLIGHT, SHAPE, CardButton, CardLook
from gui.widgets.layouts import discard
from gui.widgets.painting import Canvas, centred, sized, text_width, write
from gui.widgets.picture import fitted, image_of
from gui.widgets.seating import seat_point
from gui.widgets.theme import colour
from vision.index import Array

EDGE = 8  # pixels between the felt's edge and anything on it
PLATE_PADDING = 10
CARD_HEIGHTS = {5: 0.33, 6: 0.3, 7: 0.27}  # by the number of seats, as a share of the felt's height
USUAL_CARD_HEIGHT = 0.42
MOST_IN_A_RING = 7  # seats
RING_HEIGHT_BY_SEAT = 33  # pixels that a ring needs; with fewer, the seats stand in rows
ROOM_FOR_TWO_ROWS = 190


def _kept_inside(box: QRectF, area: QRectF) -> QRectF:
    left = max(min(box.left(), area.right() - box.width()), area.left())
    top = max(min(box.top(), area.bottom() - box.height()), area.top())
    return QRectF(left, top, box.width(), box.height())


def _round_the_corners(painter: QPainter, area: QRectF) -> None:
    """Cover the corners with the window's colour. It is much quicker than cutting each picture to that shape."""
    radius = SIZES.panel_radius
    corner = QPainterPath(QPointF(0, 0))
    corner.arcTo(0, 0, 2 * radius, 2 * radius, 90, 90)
    for quarter_turns, place in enumerate((area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft())):
        turned = QTransform().translate(place.x(), place.y()).rotate(90 * quarter_turns)
        painter.fillPath(turned.map(corner), colour("window"))


class Felt(Canvas):
    """A click on a card, or on an empty place, sends that slot's command."""

    def __init__(self, send: Send) -> None:
        super().__init__("The table", 280, 84)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._send = send
        self.slots: Sequence[TrickSlot] = ()
        self.seats: Sequence[SeatPlace] = ()
        self.paused = False
        self.image = QImage()  # from the camera; while it is null, the table is drawn
        self.buttons: list[CardButton] = []
        self._plates: list[QRectF] = []  # where each name stands

    def show_trick(self, slots: Sequence[TrickSlot], seats: Sequence[SeatPlace] = (), paused: bool = False) -> None:
        if (slots, seats, paused) == (self.slots, self.seats, self.paused):
            return
        self.slots = slots
        self.seats = seats if len(seats) == len(slots) else ()
        self.paused = paused
        while len(self.buttons) > len(slots):
            discard(self.buttons.pop())
        while len(self.buttons) < len(slots):
            self.buttons.append(self._new_button(len(self.buttons)))
        for slot, card in zip(slots, self.buttons, strict=True):
            card.hold(slot.card, CardLook(slot.played, slot.hidden, slot.marked, slot.doubted), slot.player)
            card.setEnabled(slot.command is not None or slot.played)
        self._arrange()

    def show_picture(self, picture: Array | None) -> None:
        size_before = self.image.size()
        self.image = image_of(picture)
        if self.image.size() != size_before:
            self._arrange()
        self.update()

    def _new_button(self, seat: int) -> CardButton:
        card = CardButton()
        card.setParent(self)
        card.clicked.connect(partial(self._clicked, seat))
        card.show()
        return card

    def _clicked(self, seat: int) -> None:
        self._send(self.slots[seat].command)

    def _note(self, seat: int) -> str:
        notes = [self.slots[seat].note, self.seats[seat].note if self.seats else ""]
        return " · ".join(dict.fromkeys(filter(None, notes)))

    @property
    def _name_size(self) -> float:
        crowding = min(1, (5 / max(len(self.slots), 1)) ** 0.6)
        return min(max(min(self.height() / 16, self.width() / 34) * crowding, SIZES.text_body), 32)

    @property
    def _note_size(self) -> float:
        return max(self._name_size * 0.68, SIZES.text_small)

    def _plate(self, seat: int) -> QRectF:
        """A box that is large enough for a seat's name and note."""
        name_width = text_width(sized(self.font(), self._name_size, True), self.slots[seat].player)
        note_width = text_width(sized(self.font(), self._note_size), self._note(seat))
        height = self._name_size * 1.55
        if self._note(seat):
            height += self._note_size * 1.15
        return QRectF(0, 0, min(max(name_width, note_width) + 2 * PLATE_PADDING + 2, self.width() / 3), height)

    def _arrange(self) -> None:
        seats = len(self.slots)
        if not self.image.isNull():
            place = self._place_on_picture
        elif seats <= MOST_IN_A_RING and self.height() >= max(seats, 4) * RING_HEIGHT_BY_SEAT:
            place = self._place_in_ring
        else:
            place = self._place_in_rows
        self._plates = []
        for seat, button in enumerate(self.buttons):
            card, plate = place(seat)
            button.setGeometry(card.toRect())
            self._plates.append(plate)
        self.update()

    def _place_in_ring(self, seat: int) -> tuple[QRectF, QRectF]:
        """A seat's card, in a ring with the others, and its name on the outer side."""
        area = QRectF(self.rect()).adjusted(EDGE, EDGE, -EDGE, -EDGE)
        seats = len(self.slots)
        height = min(area.height() * CARD_HEIGHTS.get(seats, USUAL_CARD_HEIGHT), area.width() / 4.4)
        height = max(height, SIZES.target)
        width = max(height * SHAPE, SIZES.target)
        ring_width = max(width * 2.7, area.width() * 0.3) if seats <= 4 else area.width() * 0.48
        ring = centred(area.center(), ring_width, min(area.height() - height, height * 2.8))
        card = centred(seat_point(ring, seat, seats), width, height)
        offset = card.center() - area.center()
        plate = self._plate(seat)
        plate.moveCenter(card.center())
        in_the_middle = abs(offset.x()) < 1
        # At the top and the bottom a name stands by the felt's edge, clear of the neighbours' cards.
        if in_the_middle and offset.y() > 0:
            plate.moveBottomLeft(card.bottomRight() + QPointF(SIZES.gap, 0))
        elif in_the_middle:
            plate.moveTopRight(card.topLeft() - QPointF(SIZES.gap, 0))
        elif offset.x() < 0:
            plate.moveRight(card.left() - SIZES.gap)
        else:
            plate.moveLeft(card.right() + SIZES.gap)
        return card, plate & area

    def _place_in_rows(self, seat: int) -> tuple[QRectF, QRectF]:
        """A seat's card over its name, along the near side of the table and back along the far one."""
        area = QRectF(self.rect()).adjusted(EDGE, EDGE / 2, -EDGE, -EDGE / 2)
        rows = 2 if self.height() >= ROOM_FOR_TWO_ROWS else 1
        in_a_row = math.ceil(len(self.slots) / rows)
        cell = QRectF(area.left(), area.top(), area.width() / in_a_row, area.height() / rows)
        if rows == 1:
            cell.translate(seat * cell.width(), 0)
        elif seat < in_a_row:
            cell.translate((in_a_row - 1 - seat) * cell.width(), cell.height())
        else:
            cell.translate((seat - in_a_row) * cell.width(), 0)
        plate = self._plate(seat)
        plate.setWidth(min(plate.width(), cell.width() - 2))
        under_card = min(self._name_size * 1.55 + self._note_size * 1.15 + 4, cell.height() - SIZES.target)
        height = cell.height() - under_card
        card = centred(QPointF(cell.center().x(), cell.top() + height / 2), max(height * SHAPE, SIZES.target), height)
        if plate.height() > under_card:  # there is no room for its note
            plate.setHeight(self._name_size * 1.55)
        plate.moveCenter(QPointF(cell.center().x(), card.bottom() + 2 + plate.height() / 2))
        return card, plate

    def _place_on_picture(self, seat: int) -> tuple[QRectF, QRectF]:
        """A seat's name where the player sits, and beside it the card that was read for them."""
        area = QRectF(self.rect())
        frame = fitted(self.image, area)
        if self.seats:
            middle = frame.topLeft() + QPointF(self.seats[seat].x * frame.width(), self.seats[seat].y * frame.height())
        else:
            middle = seat_point(frame, seat, len(self.slots))
        plate = self._plate(seat)
        height = max(self._name_size * 2.9, SIZES.target / SHAPE)
        both = centred(middle, height * SHAPE + SIZES.gap_small + plate.width(), height)
        both = _kept_inside(both, area.adjusted(EDGE, EDGE, -EDGE, -EDGE))
        card = centred(both.center(), height * SHAPE, height)
        plate.moveCenter(both.center())
        if middle.x() > area.width() * 0.6:  # the card is on the side towards the middle
            card.moveLeft(both.left())
            plate.moveRight(both.right())
        else:
            card.moveRight(both.right())
            plate.moveLeft(both.left())
        return card, plate

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self.image.isNull():
            painter.fillRect(area, colour("idle" if self.paused else "felt"))
        else:
            self._draw_picture(painter, area)
        _round_the_corners(painter, area)
        if self.paused:
            for from_the_right in (52, 32):
                painter.fillRect(QRectF(area.right() - from_the_right, 18, 12, 38), colour("on_felt"))
        for seat, plate in enumerate(self._plates):
            self._draw_plate(painter, seat, plate)

    def _draw_picture(self, painter: QPainter, area: QRectF) -> None:
        frame = fitted(self.image, area).toRect()
        painter.fillRect(area, colour("felt").darker(170))
        painter.drawImage(frame, self.image)
        if self.paused:
            painter.fillRect(area, QColor(40, 40, 40, 150))

    def _draw_plate(self, painter: QPainter, seat: int, plate: QRectF) -> None:
        slot = self.slots[seat]
        is_a_guess = not self.image.isNull() and not (self.seats and self.seats[seat].learnt)
        ink = QColor(DARK.on_accent) if slot.due else colour("on_felt")
        painter.setBrush(HIGHLIGHT if slot.due else QColor(0, 0, 0, 90 if self.image.isNull() else 175))
        painter.setPen(QPen(ink, 1.2, Qt.PenStyle.DashLine) if is_a_guess else QPen(Qt.PenStyle.NoPen))
        painter.drawRoundedRect(plate, SIZES.radius, SIZES.radius)
        name = plate.adjusted(PLATE_PADDING / 2, 0, -PLATE_PADDING / 2, 0)
        name.setHeight(self._name_size * 1.55)
        write(painter, name, slot.player, self._name_size, ink, bold=True)
        note = QRectF(name.left(), name.bottom() - 4, name.width(), plate.bottom() - name.bottom())
        if note.height() >= self._note_size:
            write(painter, note, self._note(seat), self._note_size, ink)
