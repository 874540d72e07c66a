"""The manual, read from the pages that are installed with the program."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from gui.widgets.controls import named
from gui.widgets.layouts import column, row

_INSTALLED = Path(__file__).with_name("docs")
FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[1] / "docs"
FIRST = ("playing", "games", "camera", "phones", "review", "house-rules", "phase10", "notation")  # then the others
PICTURE_WIDTH = 620


def pages() -> list[Path]:
    """The manual's files, in the order of its contents."""
    return sorted(FOLDER.glob("*.md"), key=_place_in_contents)


def _place_in_contents(page: Path) -> tuple[int, str]:
    if page.stem in FIRST:
        return FIRST.index(page.stem), page.stem
    return len(FIRST), page.stem


def _title(markdown: str) -> str:
    first_line = markdown.partition("\n")[0]
    return first_line.lstrip("# ")


class _Page(QTextBrowser):
    """One page, with its pictures scaled to fit."""

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        sharpness = self.devicePixelRatio()
        picture = QImage(str(FOLDER / QUrl(name).path()))
        picture = picture.scaledToWidth(round(PICTURE_WIDTH * sharpness), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(sharpness)
        return picture


class Manual(QDialog):
    """The contents, a search box and a page. It follows links between its own pages, and no others."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setWindowTitle("Trickwatch manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = {page.name: page.read_text("utf-8") for page in pages()}
        self.contents = named(QListWidget(), "Contents")
        self.page = named(_Page(openLinks=False), "The manual")
        self.search = named(QLineEdit(placeholderText="Search"), "Search the manual")
        self.contents.addItems([_title(text) for text in self._pages.values()])
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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
            cursor = QTextCursor(block)
            if cursor.currentTable():
                continue
            spacing = block.blockFormat()
            if spacing.headingLevel():
                spacing.setTopMargin(20)
            is_code = spacing.nonBreakableLines()
            spacing.setBottomMargin(0 if is_code else 10)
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
        """Go to the next place that has the words searched for, on this page or a later one."""
        for _ in range(len(self._pages) + 1):
            if not self.search.text() or self.page.find(self.search.text()):
                return
            self.contents.setCurrentRow((self.contents.currentRow() + 1) % len(self._pages))
        self.contents.setCurrentRow((self.contents.currentRow() - 1) % len(self._pages))
