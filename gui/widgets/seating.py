"""Names typed in a line, and dragged to their seats around a drawn table."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from gui.widgets.cardface import PAPER
from gui.widgets.controls import Canvas, button, column, empty, literal, named, write
from gui.widgets.flow import Flow
from gui.widgets.theme import colour
from scorekeeper.lines import items, names, unquote

MOST_DRAWN = 12  # seats


def seat_point(area: QRectF, seat: int, seats: int) -> QPointF:
    """On the ellipse that fills the area, clockwise from the bottom."""
    toward = cmath.exp(1j * (math.pi / 2 + math.tau * seat / max(seats, 1)))
    return area.center() + QPointF(toward.real * area.width() / 2, toward.imag * area.height() / 2)


class Ring(Canvas):
    swapped = Signal(int, int)

    def __init__(self) -> None:
        super().__init__("Seats, as the camera sees them", 260, 120)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.names: list[str] = []
        self._held: tuple[int, QPointF] | None = None

    def point(self, seat: int) -> QPointF:
        return seat_point(QRectF(self.rect()).adjusted(52, 18, -52, -18), seat, len(self.names))

    def _nearest(self, event: QMouseEvent) -> int:
        return min(range(len(self.names)), key=lambda seat: (self.point(seat) - event.position()).manhattanLength())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = (self._nearest(event), event.position()) if self.names else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._held = self._held and (self._held[0], event.position())
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held:
            self.swapped.emit(held[0], self._nearest(event))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("felt"))
        painter.drawEllipse(area.adjusted(52, 18, -52, -18))
        write(painter, area.adjusted(104, 0, -104, 0), "Drag to swap seats" if self.names else "", 12, PAPER)
        for seat, name in enumerate(self.names):
            box = QRectF(0, 0, 98, 30)
            box.moveCenter(self._held[1] if self._held and self._held[0] == seat else self.point(seat))
            painter.setBrush(colour("window"))
            painter.setPen(colour("quiet"))
            painter.drawRoundedRect(box, 15, 15)
            write(painter, box.adjusted(8, 0, -8, 0), name, 14, colour("text"), True)


class Seating(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.line, self.ring = named(QLineEdit(), "Players, clockwise from the bottom of the picture"), Ring()
        self.line.setPlaceholderText("Names, with commas between them")
        self.line.textChanged.connect(self._typed)
        self.setFocusProxy(self.line)
        self.ring.swapped.connect(self._swap)
        self._known: dict[str, QPushButton] = {}
        self._chips = Flow(4)
        self.setLayout(column(self.line, self._chips, (self.ring, 1)))

    def suggest(self, players: Sequence[str]) -> None:
        """One click seats each of these, and another unseats them."""
        empty(self._chips)
        self._known = {name: button(name, partial(self._toggle, name), "chip") for name in players}
        for name, chip in self._known.items():
            chip.setText(literal(name, 16))
            chip.setCheckable(True)
            self._chips.addWidget(named(chip, name))
        self._typed()

    def _toggle(self, name: str) -> None:
        players = self.players
        self.set_players([each for each in players if each != name] if name in players else [*players, name])

    @property
    def players(self) -> list[str]:
        text = self.line.text().replace("，", ",").replace("、", ",")
        return [unquote(name) for name in items(text)] if "," in text else names(text)

    def set_players(self, players: list[str]) -> None:
        text = ", ".join('"' + n.replace('"', '""') + '"' if set(n) & set(',;"') else n for n in players)
        self.line.setText(text + ", " * (len(players) == 1))  # or a lone name with a space in it would be two

    def _typed(self) -> None:
        self.ring.names = self.players[:MOST_DRAWN]
        self.ring.update()
        for name, chip in self._known.items():
            chip.setChecked(name in self.players)
        self.changed.emit()

    def _swap(self, one: int, other: int) -> None:
        players = self.players
        players[one], players[other] = players[other], players[one]
        self.set_players(players)
