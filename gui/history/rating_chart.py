"""The chart of ratings over time."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from companion.design import SIZES
from gui.widgets.painting import LEFT, RIGHT, Canvas, round_pen, sized, text_width, write
from gui.widgets.theme import colour
from scorekeeper.standings.chart import RatingChart

NAME_SIZE = SIZES.text_small + 1
LINE_HEIGHT = 18  # pixels


class RatingChartView(Canvas):
    def __init__(self) -> None:
        super().__init__("Chart of ratings", 320, 250)
        self.chart: RatingChart | None = None
        self._inks: Sequence[str] = ()

    def show_chart(self, chart: RatingChart, inks: Sequence[str]) -> None:
        self.chart, self._inks = chart, inks
        self.setAccessibleDescription(chart.in_words)
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        chart = self.chart
        if chart is None:
            return
        font = sized(self.font(), NAME_SIZE, bold=True)
        name_width = min(max(text_width(font, line.player) for line in chart.lines), area.width() / 3)
        plot = area.adjusted(40, 12, -name_width - 30, -32)

        def place(x: float, y: float) -> QPointF:
            return QPointF(plot.left() + x * plot.width(), plot.top() + y * plot.height())

        painter.setPen(colour("line"))
        for mark in chart.marks:
            painter.drawLine(place(0, mark.y), place(1, mark.y))
            box = QRectF(0, place(0, mark.y).y() - LINE_HEIGHT / 2, 32, LINE_HEIGHT)
            write(painter, box, mark.label, SIZES.text_small, colour("quiet"), align=RIGHT)
        dates = QRectF(plot.left(), plot.bottom() + SIZES.gap, plot.width(), LINE_HEIGHT)
        write(painter, dates, chart.first, SIZES.text_small, colour("quiet"), align=LEFT)
        write(painter, dates, chart.last, SIZES.text_small, colour("quiet"), align=RIGHT)
        for line, ink in zip(chart.lines, self._inks, strict=False):
            points = [place(*point) for point in line.points]
            label = place(1, line.label_y)
            painter.setPen(round_pen(QColor(ink), 3))
            painter.drawPolyline(points)
            painter.drawEllipse(points[-1], 2, 2)
            painter.drawLine(label + QPointF(11, 0), label + QPointF(21, 0))
            box = QRectF(label.x() + 28, label.y() - LINE_HEIGHT / 2, name_width, LINE_HEIGHT)
            write(painter, box, line.player, NAME_SIZE, colour("text"), True, LEFT)
