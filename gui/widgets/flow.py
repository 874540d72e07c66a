"""A layout that runs on to the next line, as words do."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem

from companion.design import SIZES

USUAL_WIDTH = 600  # pixels; the most that it asks for


class Flow(QLayout):
    def __init__(self, gap: int = SIZES.gap, fill: bool = False) -> None:
        """With `fill`, the items of each line share out its spare width."""
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self._fill = fill
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def _sizes(self, width: int) -> list[QSize]:
        sizes = []
        for item in self._items:
            size = item.sizeHint()
            if size.width() > width:
                size = QSize(width, max(item.heightForWidth(width), size.height()))
            sizes.append(size)
        return sizes

    def _broken(self, sizes: list[QSize], width: int) -> list[list[QSize]]:
        """Some sizes, broken into lines of this width."""
        lines: list[list[QSize]] = []
        room = 0
        for size in sizes:
            if not lines or size.width() > room:
                lines.append([])
                room = width
            lines[-1].append(size)
            room -= size.width() + self._gap
        return lines

    def _lines(self, width: int) -> list[list[QSize]]:
        """The size of each item, line by line. Lines that are to be filled are made about as long as one another."""
        sizes = self._sizes(width)
        lines = self._broken(sizes, width)
        if self._fill and len(lines) > 1:
            for narrower in range(width - SIZES.gap_large, 0, -SIZES.gap_large):
                evener = self._broken(sizes, narrower)
                if len(evener) > len(lines):
                    break
                lines = evener
        return lines

    def _boxes(self, width: int, fill: bool = False) -> list[QRect]:
        boxes = []
        top = 0
        for line in self._lines(width):
            height = max(size.height() for size in line)
            spare = width - sum(size.width() for size in line) - self._gap * (len(line) - 1)
            extra = spare // len(line) if fill else 0
            left = 0
            for size in line:
                boxes.append(QRect(left, top, size.width() + extra, height))
                left += size.width() + extra + self._gap
            top += height + self._gap
        return boxes

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        whole = QRect()
        for box in self._boxes(USUAL_WIDTH):
            whole = whole.united(box)
        return whole.size()

    def minimumSize(self) -> QSize:
        return QSize(SIZES.target, SIZES.target) if self._items else QSize(0, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, box in zip(self._items, self._boxes(area.width(), self._fill), strict=True):
            if widget := item.widget():
                widget.setGeometry(box.translated(area.topLeft()))
