"""Cells, dates and workbooks are read as they were meant, and a workbook past a limit is not read at all."""

from datetime import date

import pytest
from workbooks import changed, ods, xlsx, zipped

from scorekeeper import InputError
from scorekeeper.dates import find_date, read_date
from scorekeeper.spreadsheets.delimited import read_grid, write_csv
from scorekeeper.spreadsheets.grid import figure, text_cell
from scorekeeper.spreadsheets.unpacking import LARGEST_UNPACKED
from scorekeeper.spreadsheets.workbooks import SheetPage, read_grids, write_xlsx

ROWS = [["Ann", "Ben"], [1, 2.5], [None, -3]]
SHEET = "xl/worksheets/sheet1.xml"
AWKWARD = ["=1+1", "+1", "@SUM(A1)", "007", "'=x", "http://example.com", "<r><t>x</t></r>", "_x0041_", 'a,"b"']


def texts(grid):
    return [[cell.text for cell in row] for row in grid.rows]


@pytest.mark.parametrize(
    ("spellings", "number"),
    [
        (["12", "+12", "12.0", "12,00", "1.2E+01", "１２", " 12 ", "12 pts", "12*"], 12),
        (["-5", "−5", "– 5", "5-", "(5)"], -5),
        (["2.5", "2,5", "2½", "2 ½", "2 1/2"], 2.5),
        (["1 234,5", "1,234.5", "1.234,5", "1'234.5"], 1234.5),
        (["0,125"], 0.125),
        (["", "-", "—"], None),
    ],
)
def test_a_figure_is_read_however_it_is_spelled(spellings, number):
    assert [figure(text_cell(0, 0, text)) for text in spellings] == [number] * len(spellings)


@pytest.mark.parametrize("text", ["NaN", "inf", "n/a", "about 4", "2²", "#REF!", "1/2/2026", "4 5", "1e30", "1,234"])
def test_what_is_no_certain_figure_is_refused_by_its_cell(text):
    with pytest.raises(InputError, match="cell AB3 "):
        figure(text_cell(2, 27, text))


@pytest.mark.parametrize(
    "text", ["2026-03-14", "Hearts, 14.3.26", "14/03/2026", "3/14/2026", "Sat 14th March 2026", "Mar 14, 2026"]
)
def test_a_date_is_read_however_it_is_spelled(text):
    assert find_date(text) == date(2026, 3, 14)


@pytest.mark.parametrize(
    ("text", "cause"), [("1/2/2026", "2026-02-01 or 2026-01-02"), ("2026-02-30", "no date"), ("soon", "not a date")]
)
def test_a_typed_date_is_never_guessed(text, cause):
    with pytest.raises(InputError, match=cause):
        read_date(text)


@pytest.mark.parametrize("text", ["A, title\nA;B\n1,5;2,5", 'A title\nA,B\n"1,5","2,5"', "sep=|\nx\nA|B\n1,5|2,5"])
def test_a_decimal_comma_parts_no_cells(text):
    assert texts(read_grid(text))[1:] == [["A", "B"], ["1,5", "2,5"]]


def test_a_quote_that_never_closes_swallows_no_rows():
    with pytest.raises(InputError, match="line 3: a cell's quotes"):
        read_grid('A,B\n1,2\n3,4,"oops\n5,6')


@pytest.mark.parametrize("write", [xlsx, ods])
def test_each_sheet_of_a_workbook_is_a_grid(write):
    grids, _ = read_grids(write({"One": ROWS, "Two": [["x"]]}))
    assert [grid.name for grid in grids] == ["One", "Two"]
    assert texts(grids[0]) == [["Ann", "Ben"], ["1", "2.5"], ["", "-3"]]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [('<c r="B3"><f>A2</f><v/></c>', "formula with no result"), ('<c r="B3" t="e"><v>#DIV/0!</v></c>', "#DIV/0!")],
)
def test_a_formula_that_gave_no_number_is_no_blank(cell, cause):
    (grid,), _ = read_grids(changed(xlsx({"One": ROWS}), SHEET, '<c r="B3"><v>-3</v></c>', cell))
    with pytest.raises(InputError, match=f"cell B3 .*{cause}"):
        figure(grid.rows[2][1])


@pytest.mark.parametrize(
    "make",
    [
        lambda: zipped({"xl/workbook.xml": bytes(LARGEST_UNPACKED + 1)}),
        lambda: changed(xlsx({"One": ROWS}), SHEET, 'r="B3"', 'r="XFD1048576"'),
        lambda: changed(xlsx({"One": [["x"] * 2000]}), "xl/sharedStrings.xml", ">x<", f">{'x' * 30_000}<"),
        lambda: changed(
            ods({"One": ROWS}), "content.xml", 'value="1"', 'value="1" table:number-columns-repeated="9999999"'
        ),
        lambda: changed(ods({"One": ROWS}), "content.xml", "Ann", '<text:s text:c="2000000000"/>'),
    ],
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(make):
    with pytest.raises(InputError, match="more than the limit"):
        read_grids(make())


@pytest.mark.parametrize("data", [b"", b"Ann,Ben", xlsx({"One": ROWS})[:-300], zipped({"a.txt": "x"})], ids=range(4))
def test_what_is_no_workbook_is_refused(data):
    with pytest.raises(InputError, match="damaged, or is no XLSX"):
        read_grids(data)


def test_text_stays_text():
    rows = [AWKWARD, AWKWARD]
    (grid,), _ = read_grids(write_xlsx([SheetPage("a/b?", ["=title"], rows)]))
    assert texts(grid)[2:] == texts(read_grid(write_csv(rows))) == rows
    assert write_csv([["=1+1", -1, "007"]]) == "\ufeff'=1+1,-1,'007\r\n"
