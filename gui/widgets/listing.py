"""Rows of plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from companion.design import SIZES
from gui.widgets.painting import CENTRE, smooth, write
from gui.widgets.theme import colour


class Listing(QTableWidget):
    """A table of which one row is chosen at a time. While it has no rows, it says `blank`."""

    def __init__(self, name: str, blank: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(SIZES.target)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self._lines: Sequence[Sequence[str]] = ()
        self._blank = blank

    def fill(self, heading: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
        """Show these lines. One that is shown already is left alone."""
        shown = self._lines if self.columnCount() == len(heading) else ()
        self._lines = lines
        self.setColumnCount(len(heading))
        self.setHorizontalHeaderLabels(list(heading))
        self.setRowCount(len(lines))
        for down, line in enumerate(lines):
            if down < len(shown) and shown[down] == line:
                continue
            for across, text in enumerate(line):
                item = QTableWidgetItem(text)
                item.setTextAlignment(CENTRE)
                self.setItem(down, across, item)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rowCount():
            with smooth(self.viewport()) as painter:
                write(painter, QRectF(self.viewport().rect()), self._blank, SIZES.text_body, colour("quiet"))
