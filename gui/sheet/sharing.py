"""The score sheet as a picture for a chat, on paper, or as a PDF."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from companion.design import LIGHT, SIZES
from companion.sheet_state import SheetGrid
from gui.sheet.drawing import draw_line
from gui.sheet.layout import SheetLine, for_paper, legend
from gui.widgets.painting import LEFT, sized, wrapped_height, write, write_wrapped
from scorekeeper import InputError

SHARPNESS = 2  # pixels of the picture to one of the screen
TALLEST = 16_000  # pixels; a longer sheet is drawn smaller
PICTURE_WIDTH = 560  # pixels of the screen, at least
PAGE_WIDTH = 760
MARGIN = 20
TITLE_HEIGHT = 48


class PaperSheet:
    """The whole sheet in the light colours, between its title and its outcome."""

    def __init__(self, grid: SheetGrid, least_width: int) -> None:
        self._title = grid.title
        self._footer = "\n".join(filter(None, [grid.outcome, legend(grid)]))
        self._font = sized(QGuiApplication.font(), SIZES.text_body)
        self.layout = for_paper(grid, least_width)
        self._inner_width = sum(self.layout.widths)
        self._footer_height = wrapped_height(self._font, self._footer, self._inner_width) + SIZES.gap_section
        self.width = self._inner_width + 2 * MARGIN

    def height_with(self, rows: Sequence[SheetLine]) -> int:
        """How tall a page is that has these rows, and all else."""
        lines = (*self.layout.head, *rows, *self.layout.foot)
        return 2 * MARGIN + TITLE_HEIGHT + sum(line.height for line in lines) + self._footer_height

    def pages(self, height: float) -> list[list[SheetLine]]:
        """The rows of each page."""
        pages: list[list[SheetLine]] = [[]]
        for line in self.layout.body:
            if pages[-1] and self.height_with([*pages[-1], line]) > height:
                carried_over: list[SheetLine] = []
                while len(pages[-1]) > 1 and pages[-1][-1].leads:
                    carried_over.insert(0, pages[-1].pop())
                pages.append(carried_over)
            pages[-1].append(line)
        return pages

    def draw(self, painter: QPainter, rows: Sequence[SheetLine], last_page: bool = True) -> None:
        painter.save()
        painter.setFont(self._font)
        painter.translate(MARGIN, MARGIN)
        ink = QColor(LIGHT.text)
        write(
            painter, QRectF(0, 0, self._inner_width, TITLE_HEIGHT - 12), self._title, SIZES.text_title, ink, True, LEFT
        )
        lines = [*self.layout.head, *rows]
        if last_page:
            lines += self.layout.foot
        top = TITLE_HEIGHT
        for line in lines:
            draw_line(painter, top, line, self.layout, LIGHT)
            top += line.height
        if last_page:
            footer = QRectF(0, top, self._inner_width, self._footer_height)
            write_wrapped(painter, footer, self._footer, self._font, ink, LEFT)
        painter.restore()


def picture(grid: SheetGrid) -> QImage:
    sheet = PaperSheet(grid, PICTURE_WIDTH)
    height = sheet.height_with(sheet.layout.body)
    scale = min(SHARPNESS, TALLEST / height)
    image = QImage(round(sheet.width * scale), round(height * scale), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        sheet.draw(painter, sheet.layout.body)
    return image


def copy_picture(grid: SheetGrid) -> None:
    QGuiApplication.clipboard().setImage(picture(grid))


def _print(grid: SheetGrid, paper: QPagedPaintDevice) -> None:
    sheet = PaperSheet(grid, PAGE_WIDTH)
    scale = paper.width() / sheet.width
    pages = sheet.pages(paper.height() / scale)
    with QPainter(paper) as painter:
        painter.scale(scale, scale)
        for rows in pages[:-1]:
            sheet.draw(painter, rows, last_page=False)
            paper.newPage()
        sheet.draw(painter, pages[-1])


def print_sheet(owner: QWidget, grid: SheetGrid) -> None:
    printer = QPrinter()
    if QPrintDialog(printer, owner).exec():
        _print(grid, printer)


def save_pdf(grid: SheetGrid, path: Path) -> None:
    """Write the sheet as a PDF. It is made in memory, since Qt does not say when it could not write a file."""
    memory = QBuffer()
    memory.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(memory)
    writer.setPageSize(QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(10, 10, 10, 10), QPageLayout.Unit.Millimeter)
    writer.setTitle(grid.title)
    _print(grid, writer)
    try:
        path.write_bytes(memory.data().data())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
