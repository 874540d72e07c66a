"""Writes a trick-taking game as notation that scores the same."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from scorekeeper.adjustment_lines import write_adjustment
from scorekeeper.edits import Adjustment, Ending
from scorekeeper.errors import InputError
from scorekeeper.header import Header, Overrides, write_rules
from scorekeeper.history import timeline
from scorekeeper.ledger import opened
from scorekeeper.lines import quote, split_lines
from scorekeeper.tricks.calls import Stage
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.deal_writer import DealWriter
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.reader import NotationReader, keywords_of
from scorekeeper.tricks.records import DealRecord, RuleChange, Seating
from scorekeeper.tricks.report import deal_report
from scorekeeper.tricks.standing import TrickStanding, adjustment_keyword, advance

WriteName = Callable[[str], str]


def _without_explanations(deal: Deal) -> dict[str, Any]:
    reported = deal_report(deal)
    return reported | {"infractions": [{**found, "explanation": None} for found in reported["infractions"]]}


def _read_back(lines: Sequence[str], copy: NotationReader) -> None:
    copy.take(split_lines("\n".join(lines)))


def _with_opening_of(deal: Deal, empty: Sequence[Deal]) -> Deal:
    """A deal that states whatever opening it has from the empty deals before it, which a reader drops."""
    details = deal.details
    if any(each.details.dealer for each in empty):
        details = replace(details, dealer=deal.dealer)
    for call in deal.variant.calls_at(Stage.OPENING):
        if call.parts(deal) and any(each.details.call(call.name) for each in empty):
            made = call.make(deal, call.chosen(deal)).calls
            details = details.with_call(call.name, [each for each in made if each.name == call.name])
    return replace(deal, _record=replace(deal.record, details=details))


def _deal_lines(deal: Deal, name: WriteName, late: bool, copy: NotationReader) -> list[str]:
    """Trick lines cannot say all that edits can leave behind. Where they read back otherwise, the plays are listed."""
    with suppress(InputError), copy.game.step("trial"):
        lines = list(DealWriter(name, late, exact=False).lines(deal))
        _read_back(lines, copy)
        copied = copy.game.deal
        if deal.started and not (copied and _without_explanations(copied) == _without_explanations(deal)):
            raise InputError("it reads back otherwise")
        return lines
    lines = list(DealWriter(name, late, exact=True).lines(deal))
    _read_back(lines, copy)
    return lines


def _seats(seating: Seating, before: TrickStanding, name: WriteName) -> str:
    scores = {player: str(score) for player, score in seating.scores}
    scores |= {heir: name(leaver) for heir, leaver in seating.heirs}
    after = advance(seating, before)
    for player in list(scores):  # a figure for only one partner would be read as the side's
        for partner in after.side_of(player):
            if after.totals[partner] != after.totals[player]:
                scores.setdefault(partner, str(after.totals[partner]))
    seats = []
    for player in seating.players:
        seats.append(f"{name(player)} = {scores[player]}" if player in scores else name(player))
    return f"seats: {', '.join(seats)}"


def _between_deals(entry: object, before: TrickStanding, name: WriteName) -> list[str]:
    match entry:
        case Seating():
            return ["", _seats(entry, before, name)]
        case RuleChange():
            return ["", *write_rules(entry.rules)]
        case Adjustment():
            return ["", write_adjustment(entry, adjustment_keyword(entry, before))]
        case Ending():
            return ["", "end"]
    return []


def write(game: TrickGame, reserved: Sequence[str] = ()) -> Iterator[str]:
    """The lines of a game. A player is written in quotes whose name is a keyword, or among `reserved`."""
    name = partial(quote, keywords=(*keywords_of(type(game)), "gathered", *reserved))
    before = opened(game)
    header = [f"players: {', '.join(map(name, before.players))}", *write_rules(before.variant.rules)]
    yield from header
    # All that is written is read into a copy of the game, to see that it comes back the same.
    copy = NotationReader(type(game), Header(split_lines("\n".join(header)), Overrides()))
    follows_rules = True
    empty: list[Deal] = []  # those since the last deal that began
    for entry, after in timeline(game):
        if isinstance(entry, DealRecord) and after.deal:
            lines = _deal_lines(_with_opening_of(after.deal, empty), name, bool(before.winners), copy)
            empty = [] if after.deal.started else [*empty, after.deal]
        else:
            lines = _between_deals(entry, before, name)
            _read_back(lines, copy)
        if follows_rules and isinstance(entry, RuleChange):
            yield from ("", "deal")  # an empty deal keeps it apart from the header, or from an earlier change
        yield from lines
        if lines:
            follows_rules = isinstance(entry, RuleChange)
        before = after
