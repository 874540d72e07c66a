"""Reads and writes the notation of Phase 10: one line for each hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.cells import Columns, SumRows, refuse_sums
from scorekeeper.errors import InputError, quoted
from scorekeeper.header import Header, write_rules
from scorekeeper.history import timeline
from scorekeeper.ledger import opened
from scorekeeper.lines import Line, items, on, quote, unquote
from scorekeeper.options import whole, words
from scorekeeper.phase10.game import Dealer, HandRecord, HeadStart, Phase10
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.players import listed
from scorekeeper.rounds import read_edit, write_edit

_SCORE = re.compile(r"(\d{1,6})(?:(\*)(\d\d?)?)?")


def _with_stars_joined(text: str) -> str:
    return re.sub(r"(?<=\d) +\*(?!\d)", "*", text)


def _hand(game: Phase10, line: Line, columns: Columns, sums: SumRows, last: bool) -> None:
    line = replace(line, value=_with_stars_joined(line.value), cells=tuple(map(_with_stars_joined, line.cells)))
    seats = game.players
    if len(words(line.value)) == len(game.playing) and len(line.cells) != len(seats):
        seats = game.playing
    cells = columns.read(line, seats)
    points, made = {}, {}
    for player, cell in zip(seats, cells, strict=True):
        if score := _SCORE.fullmatch(re.sub(r"^\*(\d+)$", r"\1*", cell)):
            points[player] = int(score[1])
            if score[2]:
                made[player] = int(score[3]) if score[3] else None
        elif cell not in ("-", ""):
            raise InputError(f"{quoted(cell)} is not a score; write points, with * if the phase was made")
    if sums.looks_like_sums(points, game.totals) and not made:
        refuse_sums(line, last, "hand")
    if not game.winners:
        game.score_hand(points, made)
    elif line.keyword == "uncounted":
        game.restore(HandRecord, tuple(points.items()), tuple(made.items()))
    else:
        raise InputError(f"this hand comes after the game's end, which {listed(game.winners)} won")


def read(header: Header, lines: Sequence[Line]) -> Phase10:
    players, rules = header.players, header.rules(Phase10Rules)
    with on(header.players_line or header.game):
        game = Phase10(players, rules)
    columns, sums = Columns(), SumRows()
    for line in lines:
        with on(line):
            if read_edit(game, header, line):
                continue
            if line.keyword == "dealer":
                game.set_dealer(header.seated(unquote(line.value)))
            elif line.keyword == "start":
                *name, phase = items(line.value, r"\s,;=") or [""]
                game.start_at(header.seated(unquote(" ".join(name))), whole(phase, 1, 10))
            elif re.fullmatch(r"(hand)?\s*\d*|uncounted", line.keyword):
                _hand(game, line, columns, sums, last=line is lines[-1])
            else:
                raise InputError(f"{quoted(line.key)} means nothing here; try dealer: or start:")
    return game


def cell(points: int | None, made: int | None, chosen: bool) -> str:
    """A player's cell: `-` for no part in the hand, and a star for a phase made, with its number if it was `chosen`."""
    if points is None:
        return "-"
    if made is None:
        return str(points)
    return f"{points}*{made}" if chosen and made else f"{points}*"


def write(game: Phase10) -> Iterator[str]:
    before, sums = opened(game), SumRows()
    yield f"players: {', '.join(map(quote, before.players))}"
    yield from write_rules(game.rules)
    for entry, after in timeline(game):
        yield from write_edit(entry)
        if isinstance(entry, Dealer):
            yield f"dealer: {quote(entry.player)}"
        elif isinstance(entry, HeadStart):
            if after.ahead != before.ahead:
                yield f"start: {quote(entry.player)} {entry.phase}"
        elif isinstance(entry, HandRecord) and (hand := after.hand):
            chosen = game.rules.progress == "any-order"
            cells = (cell(hand.points.get(p), hand.made.get(p), chosen) for p in after.players)
            label = "hand: " if sums.looks_like_sums(hand.points, before.totals) and not hand.made else ""
            if not hand.counted:
                label = "uncounted: "
            yield label + " ".join(cells)
        before = after
