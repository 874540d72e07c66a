"""The header of a game's notation: its game, its date, its players and its rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TypeVar

from scorekeeper.cards import find_card
from scorekeeper.dates import holds_date, read_date
from scorekeeper.errors import InputError
from scorekeeper.lines import HEADER, Line, names, on, unquote
from scorekeeper.options import HouseRules, assignment, words
from scorekeeper.players import match
from scorekeeper.presets import find_rules, named_rules

R = TypeVar("R", bound=HouseRules)
DEFAULT_GAME = "hearts"


@dataclass(frozen=True)
class Overrides:
    """What the command line says in place of a file's header."""

    players: Sequence[str] | None = None
    rules: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    own_presets: Callable[[str], Path] | None = None  # the user's file of presets, for a kind of game
    game: str | None = None
    readings: frozenset[str] = frozenset()  # keys of `READINGS`, for a file that is ambiguous
    finished: bool = False  # a spreadsheet is taken for the record of a game that is over, as on importing it


@dataclass(frozen=True)
class Header:
    lines: Sequence[Line]
    overrides: Overrides
    kind: str = DEFAULT_GAME

    def _line(self, keyword: str) -> Line | None:
        found = [line for line in self.lines if line.keyword == keyword]
        for again in found[1:]:
            if again.value != found[0].value:
                raise InputError(f"line {again.number}: {keyword} is given twice")
        return found[0] if found else None

    @property
    def game(self) -> Line:
        written = None if self.overrides.game else self._line("game")
        return written or Line(1, "game", self.overrides.game or DEFAULT_GAME)

    @property
    def day(self) -> date | None:
        """When the game was played."""
        line = self._line("date")
        if line is None:
            return None
        with on(line):
            return read_date(line.value)

    @property
    def _own_presets(self) -> Path | None:
        return self.overrides.own_presets(self.kind) if self.overrides.own_presets else None

    @property
    def players_line(self) -> Line | None:
        return None if self.overrides.players else self._line("players")

    @property
    def players(self) -> Sequence[str]:
        if line := self.players_line:
            return names(line.value)
        if not self.overrides.players:
            raise InputError("no players are named; begin with a line like: players: Ann, Ben, Cat")
        return self.overrides.players

    def seated(self, name: str) -> str:
        """A name in the file, as whoever `--players` put in that seat if it left the name out."""
        line, given = self._line("players"), self.overrides.players
        if line and given and not match(name, given):
            written = names(line.value)
            if len(written) == len(given) and (found := match(name, written)):
                return given[written.index(found)]
        return name

    def rules(self, kind: type[R]) -> R:
        if self.overrides.rules:
            rules = find_rules(kind, self.overrides.rules, self._own_presets)
            return rules.with_options(self.overrides.options)
        self._line("rules")
        return self.amended(kind(), self.lines)

    def amended(self, rules: R, lines: Sequence[Line]) -> R:
        """Rules after some `rules:` and `set:` lines. `--set` still has the last word."""
        for line in lines:
            if line.keyword == "rules":
                with on(line):
                    rules = named_rules(type(rules), unquote(line.value), self._own_presets)
        base, options = rules, dict[str, str]()
        for line in lines:
            if line.keyword == "set":
                with on(line):
                    options.update(map(assignment, re.split(r"[\s,;]+(?=[\w-]+\s*=)", line.value)))
                    rules = base.with_options(options)
        return rules.with_options(self.overrides.options)


def _is_date(line: Line) -> bool:
    """A player who is called Date may lead the first trick."""
    return line.keyword == "date" and not any(map(find_card, words(line.value)))


def split_header(lines: Sequence[Line], overrides: Overrides) -> tuple[Header, Sequence[Line]]:
    """Text above the first header line is a title. With no header, all is body."""
    start = next((at for at, line in enumerate(lines) if line.keyword in HEADER), 0)
    if any(re.fullmatch(r"deal\s*\d*", (x.key or x.value).lower()) for x in lines[:start]):
        start = 0
    end = start
    while end < len(lines) and (lines[end].keyword in HEADER or _is_date(lines[end])):
        end += 1
    # Above the header, a line such as "Date: last Friday" is a part of the title.
    dates = [line for line in lines[:start] if _is_date(line) and holds_date(line.value)]
    return Header([*dates, *lines[start:end]], overrides), lines[end:]


def write_rules(rules: HouseRules) -> list[str]:
    preset, options = rules.nearest_preset()
    return [f"rules: {preset}", *(f"set: {name}={value}" for name, value in options.items())]
