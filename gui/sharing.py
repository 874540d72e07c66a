"""The score sheet as a picture for a chat, on paper, or as a PDF."""

from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QFont, QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from companion.design import LIGHT
from companion.state import Table
from gui.table.sheet import grid, legend
from scorekeeper import InputError

SHARPNESS = 2  # pixels of the picture to one of the screen
TALLEST = 16_000  # pixels; a longer sheet is drawn smaller


def document(table: Table) -> QTextDocument:
    sheet = table.sheet
    heading, *lines, totals = grid(sheet)
    width = len(heading) - (not any(line[-1] for line in lines))

    def cells(texts: list[str], tag: str, paper: str) -> str:
        sides = ["center"] * (len(heading) - 1) + ["left"]
        made = (
            f'<{tag} align="{side}">{escape(text)}</{tag}>' for text, side in zip(texts[:width], sides, strict=False)
        )
        return f'<tr bgcolor="{paper}">{"".join(made)}</tr>'

    papers = [
        (LIGHT.panel, LIGHT.window)[n % 2] if line.sure else LIGHT.doubt_tint for n, line in enumerate(sheet.rows)
    ]
    rows = "".join(cells(line, "td", paper) for line, paper in zip(lines, papers, strict=True))
    made, font = QTextDocument(), QFont(QGuiApplication.font().family(), 11)
    made.setDefaultFont(font)
    made.setDocumentMargin(18)
    made.setHtml(
        f'<body style="color: {LIGHT.text}"><h2>{escape(table.title)}</h2><p>{escape(sheet.outcome)}<br></p>'
        f'<table width="100%" cellspacing="0" cellpadding="6"><thead>{cells(heading, "th", LIGHT.tint)}</thead>'
        f"{rows}{cells(totals, 'th', LIGHT.tint)}</table><p>{escape(legend(sheet))}</p></body>"
    )
    return made


def copy_picture(table: Table) -> None:
    page = document(table)
    page.setTextWidth(330 + 80 * len(table.sheet.players))
    scale = min(SHARPNESS, TALLEST / page.size().height())
    picture = QImage((page.size() * scale).toSize(), QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        page.drawContents(painter)
    QGuiApplication.clipboard().setImage(picture)


def print_sheet(owner: QWidget, table: Table) -> None:
    printer = QPrinter()
    if QPrintDialog(printer, owner).exec():
        document(table).print_(printer)


def save_pdf(table: Table, path: Path) -> None:
    """By way of memory, since Qt does not say when it could not write a file."""
    held = QBuffer()
    held.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(held)
    writer.setPageSize(QPageSize.PageSizeId.A4)
    writer.setTitle(table.title)
    document(table).print_(writer)
    try:
        path.write_bytes(held.data().data())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
