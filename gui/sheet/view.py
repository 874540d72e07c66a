"""The score sheet on the screen. A click on any cell opens the form that puts it right."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from companion.design import SIZES
from companion.sheet_state import SheetGrid
from gui.sheet.drawing import draw_box, draw_ground
from gui.sheet.layout import SheetBox, SheetLayout, SheetLine, for_screen, legend, row_height
from gui.widgets.actions import Send
from gui.widgets.controls import Label, tip
from gui.widgets.layouts import SCROLL_BAR, column
from gui.widgets.theme import colour, colours

LEAST_HEIGHT = 116  # pixels: the head, and one row
ROOM_FOR_FOOT = 250  # pixels of height; with fewer, the rows' running totals must do
MARGIN = 6


class _BoxPainter(QStyledItemDelegate):
    def __init__(self, table: "SheetLines") -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        area = QRectF(option.rect)
        draw_ground(painter, area, self._table.lines[index.row()], colours())
        box = self._table.box(index.row(), index.column())
        if box:
            draw_box(painter, area, box, self._table.text_size, colours())
        focused = option.state & QStyle.StateFlag.State_HasFocus
        pointed_at = option.state & QStyle.StateFlag.State_MouseOver and box and box.command
        if focused or pointed_at:
            painter.save()
            painter.setPen(QPen(colour("text" if focused else "accent"), 2))
            painter.drawRoundedRect(area.adjusted(2, 2, -2, -2), 4, 4)
            painter.restore()


class SheetLines(QTableWidget):
    """Some lines of the sheet. It is a table so that arrow keys and screen readers find their way about it."""

    def __init__(self, name: str, send: Send) -> None:
        super().__init__()
        self.lines: Sequence[SheetLine] = ()
        self.text_size = SIZES.text_body
        self._widths: Sequence[int] = ()
        self._send = send
        self.setAccessibleName(name)
        self.setProperty("role", "sheet")
        self.setItemDelegate(_BoxPainter(self))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setMinimumSize(1, 1)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.hide()
        self.cellClicked.connect(self._open)

    def box(self, down: int, across: int) -> SheetBox | None:
        return next((box for box in self.lines[down].boxes if box.column == across), None)

    def show_lines(self, lines: Sequence[SheetLine], layout: SheetLayout) -> None:
        shown = self.lines if self.columnCount() == len(layout.widths) else ()
        if lines == shown and layout.widths == self._widths and layout.text_size == self.text_size:
            return
        if layout.text_size != self.text_size:
            shown = ()
        self.lines = lines
        self._widths = layout.widths
        self.text_size = layout.text_size
        if not shown:
            self.clearSpans()
        self.setColumnCount(len(layout.widths))
        self.setRowCount(len(lines))
        for across, width in enumerate(layout.widths):
            self.setColumnWidth(across, width)
        for down, line in enumerate(lines):
            if down >= len(shown) or shown[down] != line:
                self._fill_row(down, line)

    def _fill_row(self, down: int, line: SheetLine) -> None:
        self.setRowHeight(down, line.height)
        for across in range(self.columnCount()):
            if self.columnSpan(down, across) > 1:
                self.setSpan(down, across, 1, 1)
        for box in line.boxes:
            if box.span > 1:
                self.setSpan(down, box.column, 1, box.span)
        words = {box.column: box.in_words for box in line.boxes}
        for across in range(self.columnCount()):
            item = QTableWidgetItem(words.get(across, ""))
            item.setToolTip(tip(item.text()))
            self.setItem(down, across, item)

    def _open(self, down: int, across: int) -> None:
        for box in self.lines[down].boxes:
            if box.column <= across < box.column + box.span:
                self._send(box.command)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has opened the cell already."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self._open(self.currentRow(), self.currentColumn())
        elif event.text().isalnum():
            event.ignore()  # it is part of a card, for the table
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Below its last line it is ruled, as paper is."""
        super().paintEvent(event)
        if not self.lines and not self.columnCount():
            return
        step = row_height(self.text_size)
        top = sum(line.height for line in self.lines)
        bottom = self.viewport().height()
        starts = [box.column for box in self.lines[0].boxes if box.starts_group] if self.lines else []
        with QPainter(self.viewport()) as painter:
            for y in range(top + step - 1, bottom, step):
                painter.fillRect(0, y, self.horizontalHeader().length(), 1, colour("line"))
            for across in starts:
                painter.fillRect(self.columnViewportPosition(across), top, 1, max(bottom - top, 0), colour("line"))


class SheetView(QFrame):
    """The names and the totals stay where they are, and the rows scroll between them."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.grid = SheetGrid()
        self.head = SheetLines("The head of the score sheet", send)
        self.body = SheetLines("Score sheet", send)
        self.foot = SheetLines("Totals", send)
        self.legend = Label(role="small")
        for fixed in (self.head, self.foot):
            fixed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            fixed.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            fixed.setViewportMargins(0, 0, SCROLL_BAR, 0)
            self.body.horizontalScrollBar().valueChanged.connect(fixed.horizontalScrollBar().setValue)
        self.body.verticalScrollBar().rangeChanged.connect(self.body.scrollToBottom)
        parts = column(self.head, (self.body, 1), self.foot, self.legend, gap=0)
        parts.setContentsMargins(SCROLL_BAR, SIZES.gap, 0, MARGIN)
        self.setLayout(parts)
        self.setMinimumSize(300, LEAST_HEIGHT)
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Ignored)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def hasHeightForWidth(self) -> bool:
        return False

    def show_sheet(self, grid: SheetGrid) -> None:
        if grid != self.grid:
            self.grid = grid
            self.legend.say(legend(grid))
            self._lay_out()

    def _lay_out(self) -> None:
        largest_text = min(max(self.window().height() // 50, SIZES.text_body), SIZES.text_title)
        layout = for_screen(self.grid, self.width() - 2 * SCROLL_BAR - 2, largest_text)
        self.body.show_lines(layout.body, layout)
        for fixed, lines in ((self.head, layout.head), (self.foot, layout.foot)):
            fixed.show_lines(lines, layout)
            fixed.setFixedHeight(sum(line.height for line in lines))
        self._show_foot()

    def _show_foot(self) -> None:
        roomy = self.height() >= ROOM_FOR_FOOT
        self.foot.setVisible(roomy)
        self.legend.setVisible(roomy and bool(self.legend.text()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()
        self._show_foot()
