"""Who is playing, and where they sit."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QWidget

from companion.actions import Group, Reply
from companion.commands.setup import SetPlayers
from companion.design import SIZES
from companion.setup_state import SetupPlayers, SetupSeat
from gui.link import Link
from gui.widgets.actions import Buttons, Send, fill_menu
from gui.widgets.controls import Button, Label, button, named
from gui.widgets.flow import Flow
from gui.widgets.layouts import column, empty, row
from gui.widgets.painting import Canvas, write
from gui.widgets.theme import colour

TALLEST_SEAT = 72  # pixels
ROOM_FOR_HINT = 26


class SeatButton(Button):
    """A click opens what may be done with the player. Dragged to another seat, it swaps with that."""

    dropped = Signal(QPoint)  # where, in its parent

    def __init__(self, seat: SetupSeat, send: Send) -> None:
        super().__init__(role="seat")
        self.say(seat.name, seat.note)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMaximumHeight(TALLEST_SEAT)
        self.setMinimumWidth(SIZES.target)
        self.choices = QMenu(self)
        fill_menu(self.choices, [Group("", seat.actions)], send)
        self.clicked.connect(lambda: self.choices.popup(self.mapToGlobal(self.rect().bottomLeft())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = event.position().toPoint()
        if not self.rect().contains(place):
            self.dropped.emit(self.mapToParent(place))


def _place(seat: int, seats: int) -> tuple[int, int]:
    """A seat's row and column in a grid: at the foot, up the left side, at the head if that is even, down the right."""
    on_each_side = (seats - 1) // 2
    if seat == 0:
        return on_each_side + 1, 1
    if seat <= on_each_side:
        return on_each_side + 1 - seat, 0
    if seat == seats / 2:
        return 0, 1
    return on_each_side + 1 - (seats - seat), 2


class SeatPlan(Canvas):
    """A drawn table with the players round it, as the camera sees them."""

    def __init__(self, send: Send) -> None:
        super().__init__("Seats, clockwise from the bottom of the picture")
        self._send = send
        self._seats: Sequence[SetupSeat] = ()
        self.buttons: list[SeatButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(SIZES.gap, SIZES.gap, SIZES.gap, ROOM_FOR_HINT)
        self._grid.setSpacing(SIZES.gap_small)
        for across in range(4):  # a seat takes two, so that those at the head and the foot stand in the middle
            self._grid.setColumnStretch(across, 1)

    def show_seats(self, seats: Sequence[SetupSeat]) -> None:
        if seats == self._seats:
            return
        self._seats = seats
        empty(self._grid)
        self.buttons = [SeatButton(seat, self._send) for seat in seats]
        for number, seat in enumerate(self.buttons):
            down, across = _place(number, len(seats))
            self._grid.addWidget(seat, down, across, 1, 2)
            seat.dropped.connect(lambda place, number=number: self._swap(number, place))
        self.update()

    def _swap(self, dragged: int, place: QPoint) -> None:
        distances = [(seat.geometry().center() - place).manhattanLength() for seat in self.buttons]
        other = distances.index(min(distances))
        players = [seat.name for seat in self._seats]
        players[dragged], players[other] = players[other], players[dragged]
        self._send(SetPlayers(tuple(players)))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("felt"))
        painter.drawRoundedRect(area, SIZES.panel_radius, SIZES.panel_radius)
        if self._seats:
            foot = area.adjusted(0, area.height() - ROOM_FOR_HINT, 0, 0)
            write(painter, foot, "Drag a name to swap seats, or click it.", SIZES.text_small, colour("on_felt"))
        else:
            write(painter, area, "The players will sit here.", SIZES.text_body, colour("on_felt"))


class PlayersPanel(QWidget):
    entered_nothing = Signal()  # Return was pressed with no name typed

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._players: SetupPlayers | None = None
        self.about = Label(role="quiet")
        self.line = named(QLineEdit(placeholderText="Ann, Ben, …"), "Names of players to add")
        self.line.returnPressed.connect(self._return_pressed)
        self.add = button("Add", self.add_typed)
        self.problem = Label(role="warning")
        self.plan = SeatPlan(link.send)
        self.known = Buttons(link.send, layout=Flow(SIZES.gap_small))
        self.setLayout(column(row((self.line, 1), self.add), self.problem, (self.plan, 1), self.about, self.known))

    def show_players(self, players: SetupPlayers) -> None:
        if players != self._players:
            self._players = players
            self.about.say(players.about)
            self.plan.show_seats(players.seats)
            self.known.offer(players.known)

    def _return_pressed(self) -> None:
        if self.line.text().strip():
            self.add_typed()
        else:
            self.entered_nothing.emit()

    def add_typed(self, then: Callable[[], object] = lambda: None) -> None:
        """Seat the names that are typed, if any, and go on with `then` unless they are refused."""
        typed = self.line.text()
        if not (self._players and typed.strip()):
            then()
            return

        def answered(reply: Reply) -> None:
            self.problem.say(reply.refusal)
            if reply.refusal:
                self.line.setText(typed)
            else:
                then()

        self.line.clear()
        self._link.send(self._players.add.filled([typed]), answered)
