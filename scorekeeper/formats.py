"""The one table of file formats, which the command line and the window both use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorekeeper import games
from scorekeeper.bridge.files import game_of, records_of
from scorekeeper.bridge.lin import read_lin, write_lin
from scorekeeper.bridge.pbn import read_pbn, write_pbn
from scorekeeper.bridge.record import Record
from scorekeeper.errors import InputError, quoted
from scorekeeper.exchange import LARGEST_FILE, IncomingGame, OutgoingGame
from scorekeeper.header import Overrides
from scorekeeper.players import listed
from scorekeeper.readings import placed
from scorekeeper.spreadsheets.reading import read_cells, read_workbook
from scorekeeper.spreadsheets.writing import all_as_csv, as_xlsx
from scorekeeper.text import decode, read_bytes

Reader = Callable[[bytes, Overrides], list[IncomingGame]]
Writer = Callable[[OutgoingGame], bytes]


@dataclass(frozen=True)
class FileFormat:
    title: str
    ending: str
    read: Reader | None = None
    write: Writer | None = None
    write_all: Callable[[Sequence[OutgoingGame]], bytes] | None = None  # many games in one file


def _read_notation(data: bytes, overrides: Overrides) -> list[IncomingGame]:
    return [IncomingGame(games.read_game(decode(data), overrides))]


def _as_text(form: str) -> Writer:
    def write(outgoing: OutgoingGame) -> bytes:
        return games.written(outgoing, form).encode()

    return write


def _from_records(read: Callable[[str], list[Record]]) -> Reader:
    def read_game(data: bytes, overrides: Overrides) -> list[IncomingGame]:
        records = read(decode(data))
        return [IncomingGame(game_of(records, overrides))]

    return read_game


def _as_records(write: Callable[[list[Record]], str]) -> Writer:
    def write_game(outgoing: OutgoingGame) -> bytes:
        return write(records_of(outgoing.game, outgoing.day)).encode()

    return write_game


def _read_cells(data: bytes, overrides: Overrides) -> list[IncomingGame]:
    return read_cells(decode(data), overrides)


def _all_as_csv(outgoing: Sequence[OutgoingGame]) -> bytes:
    return all_as_csv([(each, games.sheet(each.game)) for each in outgoing]).encode()


def _all_as_xlsx(outgoing: Sequence[OutgoingGame]) -> bytes:
    return as_xlsx([(each, games.sheet(each.game)) for each in outgoing])


def _as_xlsx(outgoing: OutgoingGame) -> bytes:
    return _all_as_xlsx([outgoing])


FORMATS = {
    "notation": FileFormat("Notation", ".txt", _read_notation, _as_text("notation")),
    "json": FileFormat("JSON", ".json", write=_as_text("json")),
    "csv": FileFormat("Spreadsheet as text", ".csv", _read_cells, _as_text("csv"), _all_as_csv),
    "tsv": FileFormat("Spreadsheet with tabs", ".tsv", _read_cells),
    "xlsx": FileFormat("Excel workbook", ".xlsx", read_workbook, _as_xlsx, _all_as_xlsx),
    "ods": FileFormat("OpenDocument workbook", ".ods", read_workbook),
    "html": FileFormat("Score sheet", ".html", write=_as_text("html")),
    "pbn": FileFormat("Bridge records, PBN", ".pbn", _from_records(read_pbn), _as_records(write_pbn)),
    "lin": FileFormat("Bridge records, LIN", ".lin", _from_records(read_lin), _as_records(write_lin)),
}
WRITTEN = tuple(name for name, each in FORMATS.items() if each.write)


def format_of(path: Path, otherwise: str = "notation") -> str:
    """The key in `FORMATS` for a file's ending."""
    return next((name for name, each in FORMATS.items() if each.ending == path.suffix.lower()), otherwise)


def read_games(path: Path, overrides: Overrides) -> list[IncomingGame]:
    """The games in a file: at least one. An ending that no reader has is taken for the notation.

    Raises `AmbiguousError` where a person must choose; read it again with their choice in `overrides.readings`.
    """
    data = read_bytes(path, LARGEST_FILE)
    read = FORMATS[format_of(path)].read or _read_notation
    try:
        return read(data, overrides)
    except InputError as error:
        raise placed(error, str(path)) from None


def read_pasted(text: str, overrides: Overrides) -> list[IncomingGame]:
    """The games in cells that were copied from a spreadsheet, or in the notation. It is otherwise as `read_games`."""
    if len(text) > LARGEST_FILE:
        raise InputError(f"the text is longer than the limit of {LARGEST_FILE:,} characters")
    return read_cells(text, overrides)


def write_game(outgoing: OutgoingGame, form: str) -> bytes:
    write = FORMATS[form].write if form in FORMATS else None
    if write is None:
        raise InputError(f"a game cannot be written as {quoted(form)}; choose {listed(WRITTEN, 'or')}")
    return write(outgoing)


def write_history(outgoing: Sequence[OutgoingGame], form: str) -> bytes:
    write = FORMATS[form].write_all if form in FORMATS else None
    if write is None:
        able = [name for name, each in FORMATS.items() if each.write_all]
        raise InputError(f"all the games cannot be written as {quoted(form)}; choose {listed(able, 'or')}")
    if not outgoing:
        raise InputError("there are no games to export")
    return write(outgoing)
