"""CSV, TSV and pasted text: into a grid of cells, and out of rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from scorekeeper.errors import InputError
from scorekeeper.spreadsheets.grid import Grid, check_size, squared, text_cell

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS, _SAMPLE_LETTERS = 100, 50_000
# A spreadsheet runs a cell that starts like a formula, and reshapes one like a number, unless an apostrophe leads it.
_NEEDS_APOSTROPHE = re.compile(r"'*[-=+@＝＋－＠\t\r\d]")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    last_whole_line = 0
    try:
        for row in reader:
            last_whole_line = reader.line_num
            yield row
    except csv.Error:
        raise InputError(f"line {last_whole_line + 1}: a cell's quotes do not close, or it is too long") from None


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many figures, and how many cells, a separator finds in the first rows that it parts."""
    figures = cells = 0
    with suppress(InputError):
        for row in islice(_rows(text[:_SAMPLE_LETTERS], separator), _SAMPLE_ROWS):
            if len(row) > 1:
                figures += sum(text_cell(0, 0, cell).is_score for cell in row)
                figures -= sum(bool(re.search(r"\d[;\t]-?\d", cell)) for cell in row)  # it cut 1,5;2,5 wrongly
                cells += len(row)
    return figures, cells


def _separator(text: str) -> str:
    """The mark between cells. `csv.Sniffer` takes a decimal comma for one, and fails on a title."""
    fits = {separator: _fit(text, separator) for separator in _SEPARATORS if separator in text}
    best = max(fits, key=fits.__getitem__, default=",")
    if not any(figures for figures, _ in fits.values()) and _fit(text, " ")[0]:
        return " "
    return best


def _without_apostrophe(text: str) -> str:
    if text.startswith("'") and _NEEDS_APOSTROPHE.match(text):
        return text[1:]
    return text


def read_grid(text: str) -> Grid:
    text = text.removeprefix("\ufeff")
    if declared := re.match(r"sep=([\t;,|])[\t;,]*\r?\n", text):  # Excel does not show this line as a row
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text)
    rows, width = [], 1
    for row in _rows(text, separator):
        rows.append(row)
        width = max(width, len(row))
        check_size(width * len(rows))
    return squared(
        [text_cell(at, column, _without_apostrophe(cell)) for column, cell in enumerate(row)]
        for at, row in enumerate(rows)
    )


def write_csv(rows: Iterable[Sequence[str | float]]) -> str:
    """Text stays text when a spreadsheet opens it."""

    def inert(cell: str | float) -> str | float:
        if isinstance(cell, str) and cell != "-" and _NEEDS_APOSTROPHE.match(cell):
            return "'" + cell
        return cell

    out = io.StringIO()
    csv.writer(out).writerows(map(inert, row) for row in rows)
    return "\ufeff" + out.getvalue()  # without the mark, Excel misreads names outside ASCII
