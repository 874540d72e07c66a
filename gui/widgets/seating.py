"""Names typed in a line, and dragged to their seats around a drawn table."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from companion.design import SIZES
from gui.widgets.controls import Button, button, named
from gui.widgets.flow import Flow
from gui.widgets.layouts import column, empty
from gui.widgets.painting import Canvas, centred, write
from gui.widgets.theme import colour
from scorekeeper.lines import items, names, unquote

MOST_DRAWN = 12  # seats


def seat_point(area: QRectF, seat: int, seats: int) -> QPointF:
    """A seat's place on the ellipse that fills an area. Seats are counted clockwise from the bottom."""
    angle = math.tau * seat / max(seats, 1)
    return area.center() + QPointF(-math.sin(angle) * area.width() / 2, math.cos(angle) * area.height() / 2)


class SeatRing(Canvas):
    """A drawn table with a name at each seat. Dragging one name to another swaps them."""

    swapped = Signal(int, int)
    NAME_WIDTH = 124
    NAME_HEIGHT = 34

    def __init__(self) -> None:
        super().__init__("Seats, as the camera sees them", 280, 140)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.names: list[str] = []
        self._dragged_seat: int | None = None
        self._pointer = QPointF()

    def _table(self) -> QRectF:
        across = self.NAME_WIDTH / 2 + 2
        down = self.NAME_HEIGHT / 2 + 2
        return QRectF(self.rect()).adjusted(across, down, -across, -down)

    def point(self, seat: int) -> QPointF:
        return seat_point(self._table(), seat, len(self.names))

    def _nearest_seat(self, place: QPointF) -> int:
        return min(range(len(self.names)), key=lambda seat: (self.point(seat) - place).manhattanLength())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self.names:
            self._dragged_seat = self._nearest_seat(self._pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_seat is not None:
            self.swapped.emit(self._dragged_seat, self._nearest_seat(event.position()))
        self._dragged_seat = None
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("felt"))
        painter.drawEllipse(self._table())
        hint = "Drag to swap seats" if self.names else "Who is playing?"
        write(painter, self._table(), hint, SIZES.text_small, colour("on_felt"))
        for seat, name in enumerate(self.names):
            place = self._pointer if seat == self._dragged_seat else self.point(seat)
            box = centred(place, self.NAME_WIDTH, self.NAME_HEIGHT)
            painter.setBrush(colour("panel"))
            painter.setPen(colour("edge"))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            write(painter, box.adjusted(8, 0, -8, 0), name, SIZES.text_body, colour("text"), bold=True)


def _quoted(name: str) -> str:
    """A name as it is typed in a list."""
    if set(name) & set(',;"'):
        return '"' + name.replace('"', '""') + '"'
    return name


class SeatingEditor(QWidget):
    """The players, in the order of their seats."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.line = named(QLineEdit(), "Players, clockwise from the bottom of the picture")
        self.line.setPlaceholderText("Names, with commas between them")
        self.line.textChanged.connect(self._show_players)
        self.setFocusProxy(self.line)
        self.ring = SeatRing()
        self.ring.swapped.connect(self._swap)
        self._suggested: dict[str, Button] = {}
        self._suggestions = Flow(SIZES.gap_small)
        self.setLayout(column(self.line, self._suggestions, (self.ring, 1)))

    def suggest(self, players: Sequence[str]) -> None:
        """Offer these names. One click seats each, and another unseats them."""
        empty(self._suggestions)
        self._suggested = {name: button(name, partial(self._toggle, name)) for name in players}
        for suggestion in self._suggested.values():
            suggestion.setCheckable(True)
            self._suggestions.addWidget(suggestion)
        self._show_players()

    def _toggle(self, name: str) -> None:
        if name in self.players:
            self.set_players([player for player in self.players if player != name])
        else:
            self.set_players([*self.players, name])

    @property
    def players(self) -> list[str]:
        text = self.line.text().replace("，", ",").replace("、", ",")
        if "," in text:
            return [unquote(name) for name in items(text)]
        return names(text)

    def set_players(self, players: Sequence[str]) -> None:
        text = ", ".join(_quoted(name) for name in players)
        if len(players) == 1:
            text += ", "  # or a lone name with a space in it would be read as two
        self.line.setText(text)

    def _show_players(self) -> None:
        self.ring.names = self.players[:MOST_DRAWN]
        self.ring.update()
        for name, suggestion in self._suggested.items():
            suggestion.setChecked(name in self.players)
        self.changed.emit()

    def _swap(self, one: int, other: int) -> None:
        players = self.players
        players[one], players[other] = players[other], players[one]
        self.set_players(players)
