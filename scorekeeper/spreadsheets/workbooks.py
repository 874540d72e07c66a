"""XLSX and ODS workbooks into grids of cells, and XLSX out of rows."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any
from xml.parsers.expat import ExpatError

import python_calamine as calamine

from scorekeeper.errors import InputError
from scorekeeper.spreadsheets.grid import FileCell, Grid, Holds, squared, text_cell
from scorekeeper.spreadsheets.unpacking import Places, measure

_LONGEST_SHEET_NAME = 31
_OLE = b"\xd0\xcf\x11\xe0"  # how Excel 97's files begin, and any that has a password
# zipfile raises RuntimeError for a part with a password, or one packed in a way that it lacks.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, calamine.CalamineError, ValueError, LookupError, OSError)


def _cell(row: int, column: int, value: object) -> FileCell:
    if isinstance(value, calamine.CellError):
        return FileCell(row, column, value.value, Holds.ERROR)
    if isinstance(value, date):
        return FileCell(row, column, value.isoformat()[:10], Holds.DATE)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return FileCell(row, column, f"{value:.15g}", Holds.FIGURE, value)
    return text_cell(row, column, str(value))


def _grid(sheet: calamine.CalamineSheet, no_result: Places) -> Grid:
    values: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[_cell(at, column, value) for column, value in enumerate(row)] for at, row in enumerate(values)]
    for at, column in no_result:
        rows += [[] for _ in range(len(rows), at + 1)]
        rows[at] += [FileCell(at, n) for n in range(len(rows[at]), column + 1)]
        rows[at][column] = FileCell(at, column, "=", Holds.NO_RESULT)
    return squared(rows, sheet.name)


def read_grids(data: bytes) -> tuple[list[Grid], list[str]]:
    """A workbook's sheets, and the names of those that are hidden, which are not read."""
    if data.startswith(_OLE):
        raise InputError("it has a password, or is in Excel's old format; save it as XLSX, with no password")
    grids, hidden = [], []
    try:
        no_result = measure(data)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible != calamine.SheetVisibleEnum.Visible:
                    hidden.append(about.name)
                elif about.typ == calamine.SheetTypeEnum.WorkSheet:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                    grids.append(_grid(sheet, no_result.get(about.name, set())))
    except InputError:
        raise
    except (*_DAMAGE, RuntimeError, EOFError):
        raise InputError("it is damaged, or is no XLSX or ODS workbook; save it again from the spreadsheet") from None
    return grids, hidden


@dataclass(frozen=True)
class SheetPage:
    """One game, laid out for a spreadsheet."""

    name: str
    title: Sequence[str]  # a line each
    rows: Sequence[Sequence[str | float]]  # the heading first and the totals last; labels first and remarks last


def _sheet_name(name: str, number: int) -> str:
    """A name that Excel takes. The number keeps it apart from the others."""
    plain = re.sub(r"[\[\]:*?/\\']", " ", name)
    return f"{number} {plain}"[:_LONGEST_SHEET_NAME].strip()


def write_xlsx(pages: Iterable[SheetPage]) -> bytes:
    """A workbook with a sheet for each page. Text is never taken for a formula, a link or a number."""
    import xlsxwriter  # slow to load, and seldom needed

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        large = workbook.add_format({"bold": True, "font_size": 14})
        styles = {
            (part, align): workbook.add_format({"align": align, **look})
            for part, look in {"heading": {"bold": 1, "bottom": 1}, "body": {}, "totals": {"bold": 1, "top": 1}}.items()
            for align in ("left", "right")
        }
        for number, page in enumerate(pages, 1):
            sheet = workbook.add_worksheet(_sheet_name(page.name, number))
            for at, line in enumerate(page.title):
                sheet.write_string(at, 0, line, None if at else large)
            top = len(page.title) + 1
            parts = ["heading", *["body"] * (len(page.rows) - 2), "totals"]
            for at, (part, row) in enumerate(zip(parts, page.rows, strict=True), top):
                for column, cell in enumerate(row):
                    style = styles[part, "right" if 0 < column < len(row) - 1 else "left"]
                    if cell == "":
                        sheet.write_blank(at, column, None, style)
                    elif isinstance(cell, str) and cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter would copy this into the file as XML. In pieces it is escaped.
                        sheet.write_rich_string(at, column, cell[0], cell[1], cell[2:], style)
                    elif isinstance(cell, str):
                        sheet.write_string(at, column, cell, style)
                    else:
                        sheet.write_number(at, column, cell, style)
            for column, cells in enumerate(zip(*page.rows, strict=True)):
                longest = max(len(str(cell)) for cell in cells)
                sheet.set_column(column, column, min(max(longest + 2, 9), 80))
            sheet.freeze_panes(top + 1, 0)
    return out.getvalue()
