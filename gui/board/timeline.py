"""The whole deal along a line, with its moments marked. Where the solver has spoken, it is a graph."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QPolygonF

from companion.board import DealBoard, Graph
from companion.design import SIZES
from gui.board.marks import draw_mark
from gui.widgets.painting import LEFT, RIGHT, Canvas, centred, round_pen, write
from gui.widgets.theme import colour

GRAPH_HEIGHT = 112  # pixels
LABEL_HEIGHT = 16
LEAST_SPAN = 4  # tricks between the bottom of the graph and its top


def _scale(graph: Graph) -> tuple[int, int]:
    """The figures at the bottom and the top. They are close round the line, so that one trick is a clear step."""
    low = max(min(min(graph.tricks) - 1, graph.most - LEAST_SPAN), 0)
    return low, min(max(max(graph.tricks) + 1, low + LEAST_SPAN), graph.most)


class Timeline(Canvas):
    """A click or a drag goes to that step. The board's arrow keys do the same."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("The deal, card by card", 160)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._board: DealBoard | None = None
        self._step = 0

    def show_step(self, board: DealBoard, step: int) -> None:
        self._board = board
        self._step = step
        self.setFixedHeight(GRAPH_HEIGHT if board.graph or board.solving else SIZES.target)
        self.setAccessibleDescription(self._reading())
        self.update()

    def _reading(self) -> str:
        graph = self._board.graph if self._board else None
        if graph is None:
            return ""
        return f"Tricks to be had by {graph.side}: {graph.tricks[self._step]}"

    @property
    def _plot(self) -> QRectF:
        if self._board and self._board.graph:
            return QRectF(self.rect()).adjusted(30, LABEL_HEIGHT + 12, -14, -LABEL_HEIGHT - 4)
        return QRectF(self.rect()).adjusted(14, 4, -14, -LABEL_HEIGHT)

    def point_of(self, step: int) -> QPointF:
        assert self._board
        plot, graph = self._plot, self._board.graph
        x = plot.left() + plot.width() * step / max(len(self._board.steps) - 1, 1)
        if graph is None:
            return QPointF(x, plot.center().y())
        low, high = _scale(graph)
        return QPointF(x, plot.bottom() - plot.height() * (graph.tricks[step] - low) / (high - low))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._board:
            share = (event.position().x() - self._plot.left()) / self._plot.width()
            self.chosen.emit(round(share * (len(self._board.steps) - 1)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("panel"))
        painter.setPen(colour("line"))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), SIZES.radius, SIZES.radius)
        board, plot = self._board, self._plot
        if not (board and board.steps):
            return
        self._draw_tricks(painter, board)
        line = [self.point_of(step) for step in range(len(board.steps))]
        if board.graph:
            self._draw_ground(painter, board.graph, line)
        painter.setPen(round_pen(colour("accent"), 2.5))
        painter.drawPolyline(line)
        painter.setPen(round_pen(colour("text"), 2.5))
        x = line[self._step].x()
        painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()))
        revokes_on_top = sorted(board.moments, key=lambda moment: moment.kind == "revoke")
        for moment in revokes_on_top:
            draw_mark(painter, line[moment.step], moment, 7 if board.graph else 9)

    def _draw_tricks(self, painter: QPainter, board: DealBoard) -> None:
        plot = self._plot
        for trick in board.tricks:
            left = self.point_of(trick.cards[0].step - 1).x()
            right = self.point_of(trick.cards[-1].step).x()
            painter.setPen(QPen(colour("line"), 1))
            painter.drawLine(QPointF(right, plot.top()), QPointF(right, plot.bottom()))
            box = QRectF(left, plot.bottom(), right - left, LABEL_HEIGHT)
            write(painter, box, str(trick.number), SIZES.text_small - 1, colour("quiet"))

    def _draw_ground(self, painter: QPainter, graph: Graph, line: list[QPointF]) -> None:
        plot, under = self._plot, colour("accent")
        under.setAlphaF(0.18)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(under)
        painter.drawPolygon(QPolygonF([plot.bottomLeft(), *line, plot.bottomRight()]))
        for figure, y in zip(_scale(graph), (plot.bottom(), plot.top()), strict=True):
            box = centred(QPointF(14, y), 20, LABEL_HEIGHT)
            write(painter, box, str(figure), SIZES.text_small - 1, colour("quiet"), align=RIGHT)
        heading = QRectF(10, 4, self.width() - 20, LABEL_HEIGHT)
        write(painter, heading, self._reading(), SIZES.text_small, colour("text"), bold=True, align=LEFT)
