"""A line for each player's total."""

import math
from collections.abc import Mapping, Sequence
from itertools import count

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from companion.design import SIZES
from gui.widgets.painting import LEFT, RIGHT, Canvas, round_pen, sized, text_width, write
from gui.widgets.theme import colour, side_colour

MOST_STEPS = 5  # between the lowest total and the highest
NAME_SIZE = SIZES.text_small + 1
NAME_HEIGHT = 17  # pixels


def _marks(lowest: int, highest: int) -> range:
    """The round numbers that are marked up the side. The first and last take in every total."""
    steps = (base * 10**power for power in count() for base in (5, 10, 25))
    step = next(step for step in steps if step * MOST_STEPS >= highest - lowest)
    top = max(math.ceil(highest / step), 1) * step
    return range(lowest // step * step, top + 1, step)


class Chart(Canvas):
    def __init__(self) -> None:
        super().__init__("Chart of totals", 200, 90)
        self.series: Mapping[str, Sequence[int]] = {}

    def show_series(self, series: Mapping[str, Sequence[int]]) -> None:
        if series != self.series:
            self.series = series
            self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("panel"))
        painter.setPen(colour("line"))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), SIZES.panel_radius, SIZES.panel_radius)
        if not self.series:
            return
        every_total = [total for totals in self.series.values() for total in totals]
        marks = _marks(min(every_total), max(every_total))
        font = sized(self.font(), NAME_SIZE, bold=True)
        name_width = min(max(text_width(font, name) for name in self.series), area.width() / 2)
        plot = area.adjusted(56, 20, -name_width - 24, -20)

        def y_of(total: float) -> float:
            return plot.bottom() - (total - marks[0]) / (marks[-1] - marks[0]) * plot.height()

        for mark in marks:
            painter.drawLine(QPointF(plot.left(), y_of(mark)), QPointF(plot.right(), y_of(mark)))
            write(painter, QRectF(2, y_of(mark) - 9, 46, 18), str(mark), SIZES.text_small, colour("quiet"), align=RIGHT)

        inks = {name: side_colour(number) for number, name in enumerate(self.series)}
        highest_first = sorted(self.series, key=lambda name: -self.series[name][-1])
        most_named = int(area.height() - 12) // NAME_HEIGHT
        name_y = -math.inf
        for place, name in enumerate(highest_first):
            totals = list(self.series[name])
            if len(totals) == 1:  # nothing is scored yet, so the line lies flat
                totals.append(totals[0])
            stride = plot.width() / (len(totals) - 1)
            points = [QPointF(plot.left() + stride * number, y_of(total)) for number, total in enumerate(totals)]
            painter.setPen(round_pen(inks[name], 3))
            painter.drawPolyline(points)
            if len(highest_first) > most_named:  # the colours of the tiles must do
                continue
            # A name stands by the end of its line, below the name before, and leaves room for those to come.
            names_to_come = len(highest_first) - place - 1
            lowest_y = area.bottom() - 12 - NAME_HEIGHT * names_to_come
            name_y = min(max(points[-1].y(), name_y + NAME_HEIGHT), lowest_y)
            painter.drawLine(points[-1], QPointF(plot.right() + 8, name_y))
            box = QRectF(plot.right() + 13, name_y - 9, name_width, 18)
            write(painter, box, name, NAME_SIZE, colour("text"), True, LEFT)
