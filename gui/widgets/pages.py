"""Several pages in one place."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gui.widgets.layouts import column, show_only


class Pages(QWidget):
    """Shows one page at a time. Unlike Qt's own stack, it spends nothing on laying out those that are hidden."""

    def __init__(self, pages: Sequence[QWidget]) -> None:
        super().__init__()
        self._pages = pages
        self.setLayout(column(*pages))
        self.turn_to(pages[0])

    def turn_to(self, page: QWidget) -> None:
        self.current = page
        show_only({each: each is page for each in self._pages})

    def hasHeightForWidth(self) -> bool:
        """A page takes the room that the window has, whatever its words would like."""
        return False
