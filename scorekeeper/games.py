"""The games that can be kept, and what can be done with any of them: read, report, export."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorekeeper.errors import InputError, quoted
from scorekeeper.hearts.game import Hearts
from scorekeeper.hearts.rules import Rules
from scorekeeper.ledger import Game
from scorekeeper.lines import Header, Line, Overrides, split_header, split_lines
from scorekeeper.options import HouseRules
from scorekeeper.phase10 import notation
from scorekeeper.phase10 import report as phase10_report
from scorekeeper.phase10.game import Phase10
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.players import listed
from scorekeeper.sheet import Pictures, Sheet, as_csv, as_html
from scorekeeper.text import read_text
from scorekeeper.tricks import reader, writer
from scorekeeper.tricks import report as hearts_report

LARGEST_FILE = 10_000_000  # bytes; over 10,000 deals even in UTF-16
FORMATS = {"notation": ".txt", "json": ".json", "csv": ".csv", "html": ".html"}


@dataclass(frozen=True)
class Kind:
    title: str
    rules: type[HouseRules]
    start: Callable[[Sequence[str], Any], Game]
    read: Callable[[Header, Sequence[Line]], Game]
    write: Callable[[Any], Iterable[str]]
    report: Callable[[Any], dict[str, Any]]
    sheet: Callable[[Any], Sheet]


KINDS = {
    Hearts.kind: Kind("Hearts", Rules, Hearts, reader.read, writer.write, hearts_report.report, hearts_report.sheet),
    Phase10.kind: Kind(
        "Phase 10",
        Phase10Rules,
        Phase10,
        notation.read,
        notation.write,
        phase10_report.report,
        phase10_report.sheet,
    ),
}


def _read(text: str, overrides: Overrides) -> Game:
    header, lines = split_header(split_lines(text), overrides)
    kind = KINDS.get(header.kind)
    if kind is None:
        line = header.game
        raise InputError(f"line {line.number}: {quoted(line.value)} is not {listed(KINDS, 'or')}")
    return kind.read(header, lines)


def read_notation(
    text: str,
    *,
    players: Sequence[str] | None = None,
    rules: str | None = None,
    options: Mapping[str, str] | None = None,
) -> Game:
    """The game that a text describes. The keyword arguments override its header."""
    if len(text) > LARGEST_FILE:
        raise InputError(f"the text is longer than the limit of {LARGEST_FILE:,} characters")
    return _read(text, Overrides(players, rules, options or {}))


def read_file(path: Path, overrides: Overrides) -> Game:
    text = read_text(path, LARGEST_FILE)
    try:
        return _read(text, overrides)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def report(game: Game) -> dict[str, Any]:
    """What `--json` prints."""
    return KINDS[game.kind].report(game)


def sheet(game: Game) -> Sheet:
    return KINDS[game.kind].sheet(game)


def export(game: Game, form: str = "notation", pictures: Pictures | None = None) -> str:
    """The game as "notation", "json", "csv" or "html". `pictures` gives a play's JPEG by its id."""
    match form:
        case "notation":
            return "\n".join(KINDS[game.kind].write(game)) + "\n"
        case "json":
            return json.dumps(report(game), indent=1) + "\n"
        case "csv":
            return as_csv(sheet(game))
        case "html":
            return as_html(sheet(game), pictures or (lambda play: None))
    raise InputError(f"{quoted(form)} is not a format; choose {listed(FORMATS, 'or')}")
