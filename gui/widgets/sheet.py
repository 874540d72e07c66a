"""The score sheet of any game, beside a chart of its totals."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from gui.widgets.controls import CENTRE, Canvas, named, row, write
from gui.widgets.theme import SERIES, colour
from scorekeeper.sheet import Sheet


class Table(QTableWidget):
    """Rows of plain text, chosen whole."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self._lines: Sequence[Sequence[str]] = ()

    def fill(self, heading: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
        same = self.columnCount() == len(heading)
        self.setColumnCount(len(heading))
        self.setHorizontalHeaderLabels(list(heading))
        self.setRowCount(len(lines))
        for down, line in enumerate(lines):
            if not (same and down < len(self._lines) and self._lines[down] == line):
                for across, text in enumerate(line):
                    self.setItem(down, across, item := QTableWidgetItem(text))
                    item.setTextAlignment(CENTRE)
        self._lines = lines


class Chart(Canvas):
    def __init__(self) -> None:
        super().__init__("Chart of totals", 200, 120)
        self.series: dict[str, list[int]] = {}

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setBrush(colour("panel"))
        painter.setPen(colour("line"))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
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


class SheetView(QWidget):
    chosen = Signal(int)  # a row was double-clicked

    def __init__(self) -> None:
        super().__init__()
        self.table, self.chart = Table("Score sheet"), Chart()
        self.table.activated.connect(self._activated)
        self.setLayout(row((self.table, 3), (self.chart, 2)))

    def _activated(self, index: QModelIndex) -> None:
        if index.row() < self.table.rowCount() - 1:  # the last holds the totals
            self.chosen.emit(index.row())

    def show_sheet(self, sheet: Sheet) -> None:
        heading, *lines = (line[:-1] for line in sheet.grid())
        self.table.fill(heading, lines)
        for down in range(max(len(lines) - 2, 0), len(lines)):
            for item in filter(None, (self.table.item(down, across) for across in range(len(heading)))):
                font = item.font()
                font.setBold(down == len(lines) - 1)
                item.setFont(font)
        self.table.scrollToBottom()
        self.chart.series = {name: [0, *(each.totals.get(name, 0) for each in sheet.rows)] for name in sheet.totals}
        self.chart.update()
