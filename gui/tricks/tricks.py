"""The trick on the table, and the whole deal as a grid. Every card in both can be clicked."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from gui.widgets.cardface import MARK, PAPER, CardButton
from gui.widgets.controls import Canvas, write
from gui.widgets.seating import seat_point
from gui.widgets.theme import colour
from scorekeeper import Deal, Trick
from scorekeeper.tricks.layout import Turn


def turn_of(trick: Trick | None, player: str) -> Turn | None:
    """Their part in the trick, if they have had it."""
    turns = trick.turns if trick else ()
    return next((turn for turn in turns if turn.player == player and (turn.play or (trick and trick.winner))), None)


class _Cards(Canvas):
    """Keeps a pool of buttons, and places them itself."""

    clicked = Signal(int)

    def __init__(self, name: str, width: int, height: int) -> None:
        super().__init__(name, width, height)
        self.buttons: list[CardButton] = []
        self.players: tuple[str, ...] = ()

    def _keep(self, count: int) -> None:
        while len(self.buttons) < count:
            self.buttons.append(made := CardButton())
            made.setParent(self)
            number = len(self.buttons) - 1
            made.clicked.connect(lambda _=False, number=number: self.clicked.emit(number))
        for number, made in enumerate(self.buttons):
            made.setVisible(number < count)
        self._place()

    def _box(self, number: int) -> QRect:
        raise NotImplementedError

    def _place(self) -> None:
        for number, made in enumerate(self.buttons if self.players else ()):
            made.setGeometry(self._box(number))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()


class TrickView(_Cards):
    """`clicked` gives a seat."""

    def __init__(self) -> None:
        super().__init__("The trick", 420, 230)
        self._captions: list[tuple[str, str, bool]] = []

    def show_trick(self, players: tuple[str, ...], trick: Trick | None, due: str | None, notes: dict[str, str]) -> None:
        self.players = players
        self._keep(len(players))
        for player, made in zip(players, self.buttons, strict=False):
            turn = turn_of(trick, player)
            marked = player == ((trick and trick.winner) or due)
            made.hold(
                turn.card if turn else None,
                player,
                turn is not None,
                marked=marked,
                doubted=bool(turn and turn.play and turn.play.asked),
            )
        captions = [(player, notes.get(player, ""), player == due) for player in players]
        if captions != self._captions:
            self._captions = captions
            self.update()

    def _box(self, number: int) -> QRect:
        seats, area = len(self.players), QRectF(self.rect())
        tall = min(area.height() * {5: 0.35, 6: 0.31, 7: 0.27}.get(seats, 0.44), area.width() / 4.5)
        wide = min(area.width() * 0.5, tall * (2.4 if seats <= 4 else seats - 0.5))
        ring = QRectF(0, 0, wide, area.height() - tall - 20)
        ring.moveCenter(area.center())
        box = QRectF(0, 0, tall * 0.72, tall)
        box.moveCenter(seat_point(ring, number, seats))
        return box.toRect()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("felt"))
        painter.drawRoundedRect(area, 14, 14)
        for seat, (name, note, due) in enumerate(self._captions):
            card = QRectF(self._box(seat))
            off = card.center() - area.center()
            # A name stands on the outer side of its card; top and bottom ones stand clear of their neighbours.
            between = abs(off.x()) < 3
            left = off.x() < -3 or (between and off.y() < 0)
            room = (
                92
                if between and len(self.players) > 4
                else min((card.left() if left else area.width() - card.right()) - 18, 230)
            )
            y = card.center().y() - 16 + (off.y() / abs(off.y()) * card.height() * 0.28 if between else 0)
            box = QRectF(card.left() - room - 8 if left else card.right() + 8, y, room, 28)
            align = Qt.AlignmentFlag.AlignRight if left else Qt.AlignmentFlag.AlignLeft
            write(painter, box.translated(0, -8 * bool(note)), name, 22, MARK if due else PAPER, True, align)
            write(painter, box.translated(0, 14), note, 14, PAPER, False, align)


class DealGrid(_Cards):
    """A row for each player and a column for each trick. `clicked` gives trick × seats + seat."""

    NAMES, HEAD, ROW = 84, 16, 27

    def __init__(self) -> None:
        super().__init__("The tricks of this deal", 420, 60)
        self._columns = 1

    def show_deal(self, players: tuple[str, ...], columns: int, deal: Deal | None, face_up: bool) -> None:
        if (players, columns) != (self.players, self._columns):
            self.players, self._columns = players, columns
            self.setFixedHeight(self.HEAD + len(players) * (self.ROW if len(players) < 6 else 21))
            self._keep(columns * len(players))
            self.update()
        tricks = deal.tricks if deal else ()
        for number, made in enumerate(self.buttons[: columns * len(players)]):
            at, player = number // len(players), players[number % len(players)]
            trick = tricks[at] if at < len(tricks) else None
            turn = turn_of(trick, player)
            hidden = not face_up and at < len(tricks) - 1
            took = not hidden and bool(trick and trick.winner == player)
            made.setEnabled(turn is not None)
            asked = bool(turn and turn.play and turn.play.asked)
            made.hold(turn.card if turn else None, f"{player}, trick {at + 1}", turn is not None, hidden, took, asked)

    def _box(self, number: int) -> QRect:
        at, seat = divmod(number, len(self.players))
        wide = min((self.width() - self.NAMES) / self._columns, 72)
        tall = (self.height() - self.HEAD) / len(self.players)
        return QRectF(self.NAMES + at * wide, self.HEAD + seat * tall, wide, tall).toRect()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        for seat, player in enumerate(self.players):
            box = QRectF(self._box(seat))
            write(
                painter,
                QRectF(0, box.y(), self.NAMES - 8, box.height()),
                player,
                14,
                colour("text"),
                align=Qt.AlignmentFlag.AlignRight,
            )
        for at in range(self._columns if self.players else 0):
            box = QRectF(self._box(at * len(self.players)))
            write(painter, QRectF(box.x(), 0, box.width(), self.HEAD), str(at + 1), 12, colour("quiet"))
