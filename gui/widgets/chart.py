"""A line for each player's total."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gui.widgets.controls import Canvas, write
from gui.widgets.theme import SERIES, colour


class Chart(Canvas):
    def __init__(self) -> None:
        super().__init__("Chart of totals", 200, 120)
        self.series: Mapping[str, Sequence[int]] = {}

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("panel"))
        painter.setPen(colour("line"))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        if all(len(line) < 2 for line in self.series.values()):
            write(painter, area.adjusted(12, 0, -12, 0), "The totals will be charted here.", 14, colour("quiet"))
            return
        values = [value for line in self.series.values() for value in line] or [0]
        step = next(s * 10**n for n in range(12) for s in (5, 10, 25) if s * 10**n * 5 >= max(values) - min(values))
        low, high = min(values) // step * step, max(-(-max(values) // step), 1) * step
        plot = area.adjusted(44, 16, -84, -16)

        def height(value: float) -> float:
            return plot.bottom() - (value - low) / (high - low) * plot.height()

        for value in range(low, high + 1, step):
            painter.drawLine(QPointF(plot.left(), height(value)), QPointF(plot.right(), height(value)))
            write(
                painter,
                QRectF(2, height(value) - 9, 36, 18),
                str(value),
                12,
                colour("quiet"),
                align=Qt.AlignmentFlag.AlignRight,
            )
        above = -99.0
        for name in sorted(self.series, key=lambda name: -self.series[name][-1]):
            line, ink = self.series[name], QColor(SERIES[list(self.series).index(name) % len(SERIES)])
            points = [
                QPointF(plot.left() + plot.width() * n / max(len(line) - 1, 1), height(v)) for n, v in enumerate(line)
            ]
            painter.setPen(QPen(ink, 3, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(points)
            after = sum(
                other[-1] < line[-1]
                or (other[-1] == line[-1] and list(self.series).index(n) > list(self.series).index(name))
                for n, other in self.series.items()
            )
            above = min(max(points[-1].y(), above + 15), area.bottom() - 10 - 15 * after)
            write(painter, QRectF(plot.right() + 7, above - 9, 73, 18), name, 13, ink, True, Qt.AlignmentFlag.AlignLeft)
