"""The games that can be kept, and what can be done with any of them: read, report, export."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from scorekeeper.bridge.game import Bridge
from scorekeeper.cells import refuse_blank_cards
from scorekeeper.deal_keys import with_every_key
from scorekeeper.errors import InputError, quoted
from scorekeeper.euchre import Euchre
from scorekeeper.exchange import LARGEST_FILE, OutgoingGame
from scorekeeper.header import DEFAULT_GAME, Header, Overrides, split_header
from scorekeeper.hearts.game import Hearts
from scorekeeper.ledger import Game
from scorekeeper.lines import Line, names, on, split_lines
from scorekeeper.oh_hell import OhHell
from scorekeeper.options import HouseRules
from scorekeeper.pad import notation as pad
from scorekeeper.pad.game import Pad
from scorekeeper.pad.guide import PadGuide
from scorekeeper.pad.rules import PadRules
from scorekeeper.paper_forms import as_html
from scorekeeper.phase10 import notation
from scorekeeper.phase10 import report as phase10
from scorekeeper.phase10.game import Phase10
from scorekeeper.phase10.guide import PhaseGuide
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.players import listed, match
from scorekeeper.round_guide import RoundGuide
from scorekeeper.sergeant_major import SergeantMajor
from scorekeeper.sheet import Pictures, Sheet
from scorekeeper.spades import Spades
from scorekeeper.spreadsheets.writing import as_csv
from scorekeeper.tricks import reader, writer
from scorekeeper.tricks import report as tricks
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.variant import DealStart
from scorekeeper.whist import Whist


@dataclass(frozen=True)
class Kind:
    """One game that can be kept: its rules, and how it is begun, read, written and shown."""

    title: str
    rules: type[HouseRules]
    start: Callable[[Sequence[str], Any], Game]
    seats: tuple[int, int]  # the fewest and the most
    read: Callable[[Header, Sequence[Line]], Game]
    write: Callable[[Any], Iterable[str]]
    report: Callable[[Any], dict[str, Any]]
    sheet: Callable[[Any], Sheet]
    tricks: bool = False  # whether a camera can follow it
    guide: type[RoundGuide[Any]] | None = None  # for one that is scored by the round


_TRICK_GAMES: tuple[type[TrickGame], ...] = (Hearts, Spades, Whist, OhHell, Euchre, SergeantMajor, Bridge)
_CALLS = [call for game in _TRICK_GAMES for call in game.variant.calls]


def _refuse_calls_of_other_games(kind: type[TrickGame], header: Header, lines: Sequence[Line]) -> None:
    """Such a line would otherwise be taken for a trick, and refused because its leader is no player."""
    foreign = {call.name for call in _CALLS}.difference(reader.keywords_of(kind))
    for line in lines:
        if line.keyword in foreign and not match(header.seated(line.key), _ever_seated(header, lines)):
            raise InputError(f"line {line.number}: {kind.variant.title} has no {line.keyword} to call")


def _ever_seated(header: Header, lines: Sequence[Line]) -> list[str]:
    seats = [seat for line in lines if line.keyword in ("seats", "players") for seat in names(line.value)]
    return [*header.players, *(seat.partition("=")[0].strip() for seat in seats)]


def _read_tricks(kind: type[TrickGame], header: Header, lines: Sequence[Line]) -> TrickGame:
    _refuse_calls_of_other_games(kind, header, lines)
    game = reader.read(kind, header, lines)
    short_tricks = set()
    for deal in game.deals:
        if deal.tricks and len(deal.tricks[-1].order) < len(deal.terms.playing):
            short_tricks.add(frozenset(turn.play.card for turn in deal.tricks[-1].order if turn.play))
    refuse_blank_cards([*header.lines, *lines], short_tricks)
    return game


def _write_tricks(game: TrickGame) -> Iterable[str]:
    """A name that could be mistaken in any game is quoted in all of them."""
    calls = (*_CALLS, *game.variant.calls)
    return writer.write(game, [word for call in calls for word in (call.name, *call.reserved)])


def _report_tricks(game: TrickGame) -> dict[str, Any]:
    reported = tricks.report(game)
    return reported | {"deals": [with_every_key(deal) for deal in reported["deals"]]}


def trick_kind(game: type[TrickGame]) -> Kind:
    return Kind(
        title=game.variant.title,
        rules=game.variant.Rules,
        start=game,
        seats=game.variant.seats,
        read=partial(_read_tricks, game),
        write=_write_tricks,
        report=_report_tricks,
        sheet=tricks.sheet,
        tricks=True,
    )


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
        guide=PhaseGuide,
    ),
    Pad.kind: Kind(
        "Score pad",
        PadRules,
        Pad,
        (2, Pad.most_players),
        pad.read,
        pad.write,
        pad.report,
        pad.sheet,
        guide=PadGuide,
    ),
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
    sides = variant(variant.Rules()).terms(DealStart(tuple(players)), DealDetails()).sides
    level = all(len({totals[player] for player in side}) == 1 for side in sides)
    return not (level and set(winners) in [set(side) for side in sides])


def read_game(text: str, overrides: Overrides) -> Game:
    """The game that a text in the notation describes."""
    header, lines = split_header(split_lines(text), overrides)
    with on(header.game):
        kind = find_kind(header.game.value)
    game = KINDS[kind].read(replace(header, kind=kind), lines)
    if day := header.day:
        game.set_date(day)
    return game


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
    return read_game(text, Overrides(players, rules, options or {}, game=game))


def report(game: Game) -> dict[str, Any]:
    """What `--json` prints."""
    return KINDS[game.kind].report(game)


def round_guide(game: Game) -> RoundGuide[Any]:
    """The fields, words and checks of a game that is scored by the round."""
    guide = KINDS[game.kind].guide
    if guide is None:
        raise InputError("this game is scored by its tricks")
    return guide(game)


def sheet(game: Game) -> Sheet:
    return KINDS[game.kind].sheet(game)


def written(outgoing: OutgoingGame, form: str) -> str:
    """A game in one of the forms of text that every game has."""
    game = outgoing.game
    match form:
        case "notation":
            header = [] if game.kind == DEFAULT_GAME else [f"game: {game.kind}"]
            if outgoing.day:
                header.append(f"date: {outgoing.day}")
            return "\n".join([*header, *KINDS[game.kind].write(game)]) + "\n"
        case "json":
            return json.dumps(report(game), indent=1) + "\n"
        case "csv":
            return as_csv(outgoing, sheet(game))
        case "html":
            return as_html(sheet(game), outgoing.pictures)
    raise InputError(f"{quoted(form)} is not a format; choose notation, json, csv or html")


def export(game: Game, form: str = "notation", pictures: Pictures | None = None) -> str:
    """The game as "notation", "json", "csv" or "html". `pictures` gives a play's JPEG by its id."""
    return written(OutgoingGame(game, pictures=pictures) if pictures else OutgoingGame(game), form)
