"""A game on the pad as notation, as the JSON report and as a score sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from scorekeeper.cells import Columns, SumRows, refuse_sums
from scorekeeper.edits import Adjustment
from scorekeeper.entered import read_points, write_points
from scorekeeper.errors import InputError, quoted
from scorekeeper.header import Header, write_rules
from scorekeeper.history import timeline
from scorekeeper.ledger import opened
from scorekeeper.lines import Line, on, quote
from scorekeeper.pad.game import SITS_OUT, Pad, Round, RoundRecord
from scorekeeper.pad.rules import PadRules
from scorekeeper.players import listed
from scorekeeper.rounds import read_edit, write_edit
from scorekeeper.sheet import Row, Sheet, adjustment_row, adjustments


def _round(game: Pad, line: Line, columns: Columns, sums: SumRows, last: bool) -> None:
    if not re.fullmatch(r"(hand|round)?\s*\d*|uncounted", line.keyword):
        raise InputError(f"{quoted(line.key)} means nothing here; a round is a line of numbers")
    cells = dict(zip(game.players, columns.read(line, game.players), strict=True))
    out = tuple(player for player, cell in cells.items() if cell == SITS_OUT)
    points = {p: 0 if cell in ("", SITS_OUT) else read_points(cell, fractions=True) for p, cell in cells.items()}
    if sums.looks_like_sums(points, game.totals):
        refuse_sums(line, last, "round")
    if not game.winners:
        game.score_hand(points, out=out)
    elif line.keyword == "uncounted":
        game.restore(RoundRecord, tuple(points.items()), out)
    else:
        raise InputError(f"this round comes after the game's end, which {listed(game.winners)} won")


def read(header: Header, lines: Sequence[Line]) -> Pad:
    players, rules = header.players, header.rules(PadRules)
    with on(header.players_line or header.game):
        game = Pad(players, rules)
    columns, sums = Columns(), SumRows()
    for line in lines:
        with on(line):
            if not read_edit(game, header, line):
                _round(game, line, columns, sums, last=line is lines[-1])
    return game


def _cells(hand: Round, spell: Callable[[Any], str]) -> dict[str, str]:
    return {player: SITS_OUT if player in hand.out else spell(points) for player, points in hand.points.items()}


def write(game: Pad) -> Iterator[str]:
    before, sums = opened(game), SumRows()
    yield f"players: {', '.join(map(quote, before.players))}"
    yield from write_rules(game.rules)
    for entry, after in timeline(game):
        yield from write_edit(entry)
        if isinstance(entry, RoundRecord) and (hand := after.hand):
            label = "round: " if sums.looks_like_sums(hand.points, before.totals) else ""
            if not hand.counted:
                label = "uncounted: "
            yield label + " ".join(_cells(hand, write_points).values())
        before = after


def report(game: Pad) -> dict[str, Any]:
    return {
        "game": game.kind,
        "players": list(game.players),
        "hands": [
            {"points": dict(hand.points), "counted": hand.counted, "sure": True, "out": list(hand.out)}
            for hand in game.hands
        ],
        "totals": game.totals,
        "winners": list(game.winners),
        "questions": [],
        "adjustments": adjustments(game),
        "notes": [],
    }


def sheet(game: Pad) -> Sheet:
    rows = []
    for entry, after in timeline(game):
        if isinstance(entry, Adjustment):
            rows.append(adjustment_row(entry, after.totals))
        elif isinstance(entry, RoundRecord) and (hand := after.hand):
            cells = _cells(hand, str)
            remark = "" if hand.counted else "after the game's end; not counted"
            rows.append(Row(f"Round {hand.number}", cells, after.totals, remark, id=hand.id, counts=hand.counted))
    preset, changes = game.rules.nearest_preset()
    plain = preset == "standard" or changes.keys() - {"target", "rounds"}
    return Sheet("Score pad" if plain else preset.replace("-", " ").title(), tuple(rows), game.totals, game.winners)
