"""The table of what each player could make as declarer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from companion.board import MakeableTable
from companion.design import SIZES
from gui.widgets.controls import Label
from gui.widgets.layouts import empty

CELL_WIDTH = 36  # pixels


class MakeableView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.shown: MakeableTable | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(SIZES.gap, SIZES.gap, SIZES.gap, SIZES.gap)
        self._grid.setSpacing(SIZES.gap_small)
        self.setProperty("role", "panel")
        self.hide()

    def show_table(self, table: MakeableTable | None) -> None:
        self.setVisible(table is not None)
        if table is None or table == self.shown:
            return
        self.shown = table
        self.setAccessibleName(table.title)
        empty(self._grid)
        self._grid.addWidget(Label(table.title, "small", wrap=False), 0, 0, 1, len(table.trumps) + 1)
        self._add_figures(1, table.trumps)
        for line, row in enumerate(table.rows, 2):
            self._grid.addWidget(Label(row.declarer, wrap=False), line, 0)
            self._add_figures(line, tuple(map(str, row.tricks)))

    def _add_figures(self, line: int, texts: tuple[str, ...]) -> None:
        for place, text in enumerate(texts, 1):
            self._grid.setColumnMinimumWidth(place, CELL_WIDTH)
            self._grid.addWidget(Label(text, "strong", wrap=False), line, place, Qt.AlignmentFlag.AlignCenter)
