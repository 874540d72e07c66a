"""The score sheet of any game, beside a chart of its totals. A click on any cell changes it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QBrush, QFont, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from companion.state import Cell, ScoreSheet, SheetRow
from gui.widgets.actions import Buttons, Send
from gui.widgets.chart import Chart
from gui.widgets.controls import Button, Label, tip
from gui.widgets.layouts import column, row
from gui.widgets.listing import Listing
from gui.widgets.theme import colour

CHANGED, UNSURE = " ✎", "?"


def remarks(line: SheetRow) -> str:
    parts = [] if line.sure else ["Not sure"]
    parts += [*line.notes, *(figure.in_words for figure in line.figures), line.remark]
    return "  ·  ".join(part for part in parts if part)


def _with_signs(cell: Cell, sure: bool) -> str:
    text = cell.text
    if cell.marked:
        text += CHANGED
    if cell.text and not sure:
        text += UNSURE
    return text


def grid(sheet: ScoreSheet) -> list[list[str]]:
    """The sheet as text, with its marks: the heading, the rows and the totals."""

    def texts(cells: Sequence[Cell], sure: bool) -> list[str]:
        return [_with_signs(cell, sure) for cell in cells]

    lines = [[line.label.text, *texts(line.cells, line.sure), remarks(line)] for line in sheet.rows]
    totals = texts(sheet.totals, all(line.sure for line in sheet.rows))
    return [["", *(cell.text for cell in sheet.players), ""], *lines, ["Total", *totals, ""]]


def legend(sheet: ScoreSheet) -> str:
    parts = []
    if any(cell.marked for line in sheet.rows for cell in line.cells):
        parts.append(f"{CHANGED.strip()} changed by hand")
    if not all(line.sure for line in sheet.rows):
        parts.append(f"{UNSURE} not sure")
    return "   ".join(parts)


class _Inks(QStyledItemDelegate):
    """Colours are chosen as a cell is painted, so that they follow the theme."""

    def __init__(self, cells: "Cells") -> None:
        super().__init__(cells)
        self._cells = cells

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        rows, down = self._cells.sheet.rows, index.row()
        if down >= len(rows):
            option.font.setWeight(QFont.Weight.Bold)
        elif not rows[down].sure:
            option.backgroundBrush = QBrush(colour("doubt_tint"))
        if index.column() == self._cells.columnCount() - 1:
            option.displayAlignment = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
            option.palette.setColor(QPalette.ColorRole.Text, colour("quiet"))
        if option.state & QStyle.StateFlag.State_MouseOver and self._cells.cell(down, index.column()).command:
            option.backgroundBrush = QBrush(colour("tint"))


class Cells(Listing):
    def __init__(self, send: Send) -> None:
        super().__init__("Score sheet")
        self.sheet, self._send = ScoreSheet((), (), (), {}), send
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setItemDelegate(_Inks(self))
        self.setMouseTracking(True)
        self.setWordWrap(True)
        self.setMinimumHeight(90)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.cellClicked.connect(self._open)
        self.horizontalHeader().sectionClicked.connect(lambda across: self._open(-1, across))

    def cell(self, down: int, across: int) -> Cell:
        """Row -1 is the heading. A row's remark stands for its label."""
        sheet = self.sheet
        if down < 0:
            label, cells = Cell(""), sheet.players
        elif down < len(sheet.rows):
            label, cells = sheet.rows[down].label, sheet.rows[down].cells
        else:
            label, cells = Cell(""), sheet.totals
        return cells[across - 1] if 0 < across <= len(cells) else label

    def _open(self, down: int, across: int) -> None:
        self._send(self.cell(down, across).command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self._open(self.currentRow(), self.currentColumn())
        elif event.text().isalnum():
            event.ignore()  # it is part of a card, for the table
        else:
            super().keyPressEvent(event)

    def show_sheet(self, sheet: ScoreSheet) -> None:
        grown, self.sheet = len(sheet.rows) != len(self.sheet.rows), sheet
        heading, *lines = grid(sheet)
        self.fill(heading, lines)
        for down, line in enumerate(lines):
            if item := self.item(down, len(line) - 1):
                item.setToolTip(tip(line[-1]))
        self._share_width()
        if grown:
            self.scrollToBottom()

    def _share_width(self) -> None:
        last, header = self.columnCount() - 1, self.horizontalHeader()
        if last > 0:
            noted = any(map(remarks, self.sheet.rows))
            self.setColumnHidden(last, not noted)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            if noted:
                header.setSectionResizeMode(last, QHeaderView.ResizeMode.Fixed)
                self.setColumnWidth(last, max(self.viewport().width() - 76 * last, self.viewport().width() // 4))
            usual = self.verticalHeader().defaultSectionSize()
            for down, line in enumerate(self.sheet.rows):  # why it is not sure must be read without asking
                self.setRowHeight(down, usual if line.sure else min(max(self.sizeHintForRow(down), usual), 3 * usual))
            self.setRowHeight(len(self.sheet.rows), usual)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()


class SheetView(QWidget):
    ROOM_FOR_CHART = 760  # pixels

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.cells, self.chart, self.legend = Cells(send), Chart(), Label(role="quiet", wrap=False)
        self.edits, self.share = Buttons(send), Button("Share  ▾")
        self.chart.setMinimumSize(120, 90)
        ends = row((self.edits, 1), self.legend, self.share)
        self.setLayout(column((row((self.cells, 2), (self.chart, 1)), 1), ends))

    def show_sheet(self, sheet: ScoreSheet) -> None:
        if sheet != self.cells.sheet:
            self.cells.show_sheet(sheet)
            self.edits.offer(sheet.actions)
            self.legend.say(legend(sheet))
            self.chart.series = sheet.series
            self.chart.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.chart.setVisible(self.width() >= self.ROOM_FOR_CHART)
