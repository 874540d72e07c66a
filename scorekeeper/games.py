"""The games that can be kept, and what can be done with any of them: read, report, export."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from scorekeeper.cells import refuse_blank_cards
from scorekeeper.errors import InputError, quoted
from scorekeeper.euchre import Euchre
from scorekeeper.hearts.game import Hearts
from scorekeeper.ledger import Game
from scorekeeper.lines import DEFAULT_GAME, Header, Line, Overrides, on, split_header, split_lines
from scorekeeper.oh_hell import OhHell
from scorekeeper.options import HouseRules
from scorekeeper.pad import notation as pad
from scorekeeper.pad.game import Pad
from scorekeeper.pad.rules import PadRules
from scorekeeper.phase10 import notation
from scorekeeper.phase10 import report as phase10
from scorekeeper.phase10.game import Phase10
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.players import listed
from scorekeeper.sergeant_major import SergeantMajor
from scorekeeper.sheet import Pictures, Sheet, as_csv, as_html
from scorekeeper.spades import Spades
from scorekeeper.text import read_text
from scorekeeper.tricks import reader, writer
from scorekeeper.tricks import report as tricks
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Marks
from scorekeeper.tricks.variant import Setting
from scorekeeper.whist import Whist

LARGEST_FILE = 10_000_000  # bytes; over 10,000 deals even in UTF-16
FORMATS = {"notation": ".txt", "json": ".json", "csv": ".csv", "html": ".html"}


@dataclass(frozen=True)
class Kind:
    title: str
    rules: type[HouseRules]
    start: Callable[[Sequence[str], Any], Game]
    seats: tuple[int, int]  # the fewest and the most
    read: Callable[[Header, Sequence[Line]], Game]
    write: Callable[[Any], Iterable[str]]
    report: Callable[[Any], dict[str, Any]]
    sheet: Callable[[Any], Sheet]
    tricks: bool = False  # whether a camera can follow it


def _read_tricks(kind: type[TrickGame], header: Header, lines: Sequence[Line]) -> TrickGame:
    game = reader.read(kind, header, lines)
    unfinished = [
        trick for deal in game.deals for trick in deal.tricks[-1:] if len(trick.order) < len(deal.terms.playing)
    ]
    cards = {frozenset(turn.play.card for turn in trick.order if turn.play) for trick in unfinished}
    refuse_blank_cards([*header.lines, *lines], cards)
    return game


def trick_kind(game: type[TrickGame]) -> Kind:
    variant, read = game.variant, partial(_read_tricks, game)
    return Kind(
        variant.title, variant.Rules, game, variant.seats, read, writer.write, tricks.report, tricks.sheet, True
    )


_TRICK_GAMES: tuple[type[TrickGame], ...] = (Hearts, Spades, Whist, OhHell, Euchre, SergeantMajor)
KINDS = {game.kind: trick_kind(game) for game in _TRICK_GAMES} | {
    Phase10.kind: Kind(
        "Phase 10",
        Phase10Rules,
        Phase10,
        (2, Phase10.most_players),
        notation.read,
        notation.write,
        phase10.report,
        phase10.sheet,
    ),
    Pad.kind: Kind("Score pad", PadRules, Pad, (2, Pad.most_players), pad.read, pad.write, pad.report, pad.sheet),
}


def find_kind(name: str) -> str:
    """A key of `KINDS`, from a game's name however it is typed."""
    found = {kind.replace("-", ""): kind for kind in KINDS}.get(re.sub(r"[\s_!-]", "", name.lower()))
    if found is None:
        raise InputError(f"{quoted(name)} is not {listed(KINDS, 'or')}")
    return found


def is_draw(kind: str, players: Sequence[str], totals: Mapping[str, int], winners: Sequence[str]) -> bool:
    """Whether a finished game was tied at the top. Partners who win together are no draw.

    It needs only what the list of stored games holds. Partners sit as one side, and each side has one total.
    """
    if len(winners) < 2:
        return False
    variant = next((game.variant for game in _TRICK_GAMES if game.kind == kind), None)
    if variant is None:
        return True
    sides = variant(variant.Rules()).terms(Setting(tuple(players)), Marks()).sides
    level = all(len({totals[player] for player in side}) == 1 for side in sides)
    return not (level and set(winners) in [set(side) for side in sides])


def _read(text: str, overrides: Overrides) -> Game:
    header, lines = split_header(split_lines(text), overrides)
    with on(header.game):
        kind = find_kind(header.game.value)
    return KINDS[kind].read(replace(header, kind=kind), lines)


def read_notation(
    text: str,
    *,
    players: Sequence[str] | None = None,
    rules: str | None = None,
    options: Mapping[str, str] | None = None,
    game: str | None = None,
) -> Game:
    """The game that a text describes. The keyword arguments override its header."""
    if len(text) > LARGEST_FILE:
        raise InputError(f"the text is longer than the limit of {LARGEST_FILE:,} characters")
    return _read(text, Overrides(players, rules, options or {}, game=game))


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
            named = [f"game: {game.kind}"] * (game.kind != DEFAULT_GAME)
            return "\n".join([*named, *KINDS[game.kind].write(game)]) + "\n"
        case "json":
            return json.dumps(report(game), indent=1) + "\n"
        case "csv":
            return as_csv(sheet(game))
        case "html":
            return as_html(sheet(game), pictures or (lambda play: None))
    raise InputError(f"{quoted(form)} is not a format; choose {listed(FORMATS, 'or')}")
