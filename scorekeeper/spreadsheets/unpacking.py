"""Measures what a workbook would unpack to, before it is read.

calamine holds each sheet as one full rectangle, with a copy of the text in every cell. A file of a few kilobytes can
so ask for more memory than there is, which ends the process, and cannot be caught.
"""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from xml.parsers import expat

from scorekeeper.errors import InputError
from scorekeeper.spreadsheets.grid import MOST_CELLS, check_size

LARGEST_UNPACKED = 50_000_000  # bytes of the files inside, and again letters in all the cells
_CHUNK = 1 << 16
_DEEPEST = 100  # elements inside each other
Places = set[tuple[int, int]]


def _check_unpacked(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise InputError(f"it unpacks to more than the limit of {LARGEST_UNPACKED // 1_000_000} MB")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


@dataclass
class _Measure:
    """Follows the XML of XLSX and of ODS, whose elements have different names."""

    cells: int = 0  # in the rectangles of the sheets that have ended
    letters: int = 0
    shared_lengths: list[int] = field(default_factory=list)
    shared_uses: dict[int, int] = field(default_factory=dict)
    sheet_links: dict[str, str] = field(default_factory=dict)  # by the sheet's name
    link_targets: dict[str, str] = field(default_factory=dict)
    no_result: dict[str, Places] = field(default_factory=dict)  # by the part's file name, or the ODS sheet's name

    def read(self, name: str, part: io.BufferedIOBase) -> None:
        self._sheet = posixpath.basename(name)
        self._is_links = name.endswith("workbook.xml.rels")
        self._depth = self._row = self._column = self._height = self._width = 0
        self._rows_repeated = self._columns_repeated = 1
        self._begin_cell({})
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, self._doctype
        while chunk := part.read(_CHUNK):
            parser.Parse(chunk)
        parser.Parse(b"", True)
        self._end_sheet()

    def _doctype(self, name: str, system: str | None, public: str | None, defines_entities: int) -> None:
        if defines_entities:
            raise ValueError("no spreadsheet defines entities")

    def _begin_cell(self, attributes: dict[str, str]) -> None:
        self._type = attributes.get("t", "")
        self._is_formula = "formula" in attributes
        self._has_value = "value-type" in attributes
        self._length = len(attributes.get("string-value", ""))
        self._formula_length = len(attributes.get("formula", ""))
        self._in_value, self._value = False, ""

    def _start(self, name: str, prefixed: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError("no spreadsheet nests so deeply")
        attributes = {_local(key): value for key, value in prefixed.items()}
        match _local(name):
            case "c" | "table-cell" | "covered-table-cell":
                self._begin_cell(attributes)
                self._columns_repeated = _count(attributes, "number-columns-repeated")
                if address := re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "").upper()):
                    self._move_to(address[1], int(address[2]))
            case "v" | "is":
                self._in_value = True
            case "f":
                self._is_formula = True
            case "row" | "table-row":
                self._row, self._column = int(attributes.get("r", self._row + 1)) - 1, 0
                self._rows_repeated = _count(attributes, "number-rows-repeated")
            case "si":
                self._length = 0
            case "s":  # a run of spaces in ODS
                self._length += _count(attributes, "c")
                _check_unpacked(self._length)
            case "sst" if int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
                check_size(int(attributes["uniqueCount"]))
            case "table" if name != "table":  # XLSX has a table too, with no prefix
                self._end_sheet()
                self._sheet = attributes.get("name", "")
            case "sheet":
                self.sheet_links[attributes.get("name", "")] = attributes.get("id", "")
            case "Relationship" if self._is_links:
                self.link_targets[attributes.get("Id", "")] = posixpath.basename(attributes.get("Target", ""))

    def _move_to(self, letters: str, row: int) -> None:
        column = 0
        for letter in letters[:8]:
            column = column * 26 + ord(letter) - ord("A") + 1
        self._row, self._column = row - 1, column - 1

    def _text(self, text: str) -> None:
        self._length += len(text)
        if self._in_value:
            self._has_value = True
            self._value = (self._value + text)[:20]

    def _end(self, name: str) -> None:
        self._depth -= 1
        match _local(name):
            case "c" | "table-cell" | "covered-table-cell":
                self._end_cell()
            case "v" | "is":
                self._in_value = False
            case "row" | "table-row":
                self._row += self._rows_repeated
            case "si":
                self.shared_lengths.append(self._length)
                check_size(len(self.shared_lengths))

    def _end_cell(self) -> None:
        if self._has_value or self._is_formula or self._length or self._type in ("str", "inlineStr", "s", "e"):
            self._height = max(self._height, self._row + self._rows_repeated)
            self._width = max(self._width, self._column + self._columns_repeated)
            check_size(self.cells + self._height * self._width)
            self.letters += (self._length + self._formula_length) * self._rows_repeated * self._columns_repeated
            _check_unpacked(self.letters)
        if self._type == "s" and self._has_value:
            index = int(self._value)
            self.shared_uses[index] = self.shared_uses.get(index, 0) + 1
        gives_empty_text = self._type == "str" or (self._formula_length and self._length)
        if self._is_formula and not self._has_value and not gives_empty_text:
            self.no_result.setdefault(self._sheet, set()).add((self._row, self._column))
        self._column += self._columns_repeated

    def _end_sheet(self) -> None:
        self.cells += self._height * self._width
        self._row = self._height = self._width = 0


def measure(data: bytes) -> dict[str, Places]:
    """Refuse a workbook that is past a limit. Returns, for each sheet, its formulas that have no result.

    calamine gives those as blank cells, which would be read as 0.
    """
    found = _Measure()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_unpacked(sum(entry.file_size for entry in archive.infolist()))
        names = {name.lower() for name in archive.namelist()}
        if not names & {"xl/workbook.xml", "content.xml"} or "xl/workbook.bin" in names:
            raise ValueError("it is some other zip")
        for entry in archive.infolist():
            with archive.open(entry) as part:
                assert isinstance(part, zipfile.ZipExtFile)
                if entry.file_size and entry.filename.lower().endswith((".xml", ".rels")):
                    found.read(entry.filename, part)
                while part.read(_CHUNK):  # a part that is longer than it declares fails its checksum
                    pass
    lengths = dict(enumerate(found.shared_lengths))
    _check_unpacked(found.letters + sum(lengths.get(index, 0) * uses for index, uses in found.shared_uses.items()))
    if not found.sheet_links:
        return found.no_result
    parts = {sheet: found.link_targets.get(link, "") for sheet, link in found.sheet_links.items()}
    if not all(part.lower().endswith(".xml") for part in parts.values()):
        raise ValueError("a sheet was not measured")
    return {sheet: found.no_result.get(part, set()) for sheet, part in parts.items()}
