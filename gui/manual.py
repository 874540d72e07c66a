"""The manual, read from the pages that are installed with the program."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from gui.widgets.controls import column, named, row

_INSTALLED = Path(__file__).with_name("docs")
FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[1] / "docs"
FIRST = ("playing", "games", "camera", "phones", "review", "house-rules", "phase10", "notation")  # then the others
PICTURE_WIDTH = 620


def pages() -> list[Path]:
    return sorted(FOLDER.glob("*.md"), key=lambda page: ((*FIRST, page.stem).index(page.stem), page.stem))


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        sharpness = self.devicePixelRatio()
        picture = QImage(str(FOLDER / QUrl(name).path()))
        picture = picture.scaledToWidth(round(PICTURE_WIDTH * sharpness), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(sharpness)
        return picture


class Manual(QDialog):
    """It follows links between its own pages, and no others."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setWindowTitle("Trickwatch manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = {page.name: page.read_text("utf-8") for page in pages()}
        self.contents, self.page = named(QListWidget(), "Contents"), named(_Page(openLinks=False), "The manual")
        self.search = named(QLineEdit(placeholderText="Search"), "Search the manual")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._pages.values()])
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.page.document().setDocumentMargin(14)
        self.contents.currentRowChanged.connect(self._turn)
        self.page.anchorClicked.connect(self.follow)
        self.search.returnPressed.connect(self._find)
        for each in (self.search, self.contents):
            each.setFixedWidth(210)
        self.setLayout(row(column(self.search, self.contents), (self.page, 1), margin=12))
        self.contents.setCurrentRow(0)
        self.resize(min(940, owner.width()), min(680, owner.height()))
        self.show()

    def _turn(self, number: int) -> None:
        self.page.setMarkdown(list(self._pages.values())[number])
        for block in self._blocks():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable():
                spacing.setTopMargin(20 if spacing.headingLevel() else spacing.topMargin())
                spacing.setBottomMargin(0 if spacing.nonBreakableLines() else 10)
                cursor.setBlockFormat(spacing)

    def _blocks(self) -> list[QTextBlock]:
        text = self.page.document()
        return [text.findBlockByNumber(number) for number in range(text.blockCount())]

    def follow(self, link: QUrl) -> None:
        if not link.isRelative():
            return
        if link.path() in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(link.path()))
        for block in self._blocks():
            if block.blockFormat().headingLevel() and block.text().lower().replace(" ", "-") == link.fragment():
                self.page.moveCursor(QTextCursor.MoveOperation.End)  # so that the heading comes to rest at the top
                self.page.setTextCursor(QTextCursor(block))

    def _find(self) -> None:
        """The next place, on this page or a later one."""
        for _ in range(len(self._pages) + 1):
            if not self.search.text() or self.page.find(self.search.text()):
                return
            self.contents.setCurrentRow((self.contents.currentRow() + 1) % len(self._pages))
        self.contents.setCurrentRow((self.contents.currentRow() - 1) % len(self._pages))
