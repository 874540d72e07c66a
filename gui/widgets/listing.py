"""Rows of plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from gui.widgets.controls import CENTRE, named, smooth, write
from gui.widgets.theme import colour


class Listing(QTableWidget):
    """With no rows, it says `blank`."""

    def __init__(self, name: str, blank: str = "") -> None:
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
        self._blank = blank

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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rowCount():
            with smooth(self.viewport()) as painter:
                write(painter, QRectF(self.viewport().rect()), self._blank, 15, colour("quiet"))
