"""Rows of plain text."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from companion.design import SIZES
from gui.widgets.painting import CENTRE, smooth, write
from gui.widgets.theme import colour

FLUSH_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def _item(text: str, alignment: Qt.AlignmentFlag) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setTextAlignment(alignment)
    return item


class Listing(QTableWidget):
    """A table of which one row is chosen at a time. While it has no rows, it says `blank`."""

    def __init__(self, name: str, blank: str = "", row_height: int = SIZES.target) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)  # measuring each of 10,000 rows would be slow
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self._lines: Sequence[Sequence[str]] = ()
        self._blank = blank

    def fill(self, heading: Sequence[str], lines: Sequence[Sequence[str]], to_the_left: Collection[int] = ()) -> None:
        """Show these lines, centred but for the columns `to_the_left`. One that is shown already is left alone."""
        shown = self._lines if self.columnCount() == len(heading) else ()
        self._lines = lines
        self.setColumnCount(len(heading))
        alignments = [FLUSH_LEFT if across in to_the_left else CENTRE for across in range(len(heading))]
        for across, text in enumerate(heading):
            self.setHorizontalHeaderItem(across, _item(text, alignments[across]))
        self.setRowCount(len(lines))
        for down, line in enumerate(lines):
            if down < len(shown) and shown[down] == line:
                continue
            for across, text in enumerate(line):
                self.setItem(down, across, _item(text, alignments[across]))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rowCount():
            with smooth(self.viewport()) as painter:
                write(painter, QRectF(self.viewport().rect()), self._blank, SIZES.text_body, colour("quiet"))
