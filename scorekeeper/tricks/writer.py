"""Writes a trick-taking game as notation that scores the same."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.history import timeline
from scorekeeper.ledger import Adjustment, opened
from scorekeeper.lines import Header, Overrides, in_quotes, quote, split_lines, write_adjustment, write_rules
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.questions import doubts, questions
from scorekeeper.tricks.reader import KEYWORDS, Reader
from scorekeeper.tricks.records import DealRecord, Ending, Play, RuleChange, Seating
from scorekeeper.tricks.referee import if_confirmed
from scorekeeper.tricks.report import deal_report
from scorekeeper.tricks.standing import Standing, adjustment_keyword, advance


def _name(player: str) -> str:
    return quote(player, (*KEYWORDS, "nil", "blind-nil", "gathered"))


def _names(players: Iterable[str]) -> str:
    return ", ".join(map(_name, players))


def _card(card: Card | None, sure: bool) -> str:
    return f"{card or ''}{'' if card and sure else '?'}"


def _trick(trick: Trick) -> Iterator[str]:
    cards = [
        _card(turn.play.card if turn.play else None, turn.sure) if turn.play or trick.winner else "-"
        for turn in trick.turns
    ]
    yield f"{_name(trick.leader)}: {' '.join(cards)}"
    if trick.order != tuple(turn for turn in trick.turns if turn.play):
        order = list(trick.order)
        for place, turn in enumerate(trick.turns):
            if trick.winner and not turn.play:
                order.insert(place, turn)
        yield f"order: {_names(turn.player for turn in order)}"
    for play in trick.withdrawn:
        yield f"back: {_name(play.player or '')} {_card(play.card, not play.doubted)}"


def _figures(figures: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{_name(player)} {figure}" for player, figure in figures)


def _calls(deal: Deal) -> Iterator[str]:
    marks, named = deal.marks, deal.working.variant.bids(deal.terms)
    if marks.cards:
        yield f"cards: {marks.cards}"
    if marks.turned:
        yield f"turned: {marks.turned}"
    if marks.trump or marks.no_trump:
        yield f"trump: {marks.trump or 'none'}"
    if marks.maker:
        yield f"maker: {_name(marks.maker)}{' alone' * marks.alone}"
    elif marks.absent:
        yield f"out: {_name(marks.absent)}"
    if bids := deal.bids:
        yield f"bids: {_figures((p, named.get(bids[p], bids[p]) if p in bids else '?') for p in deal.players)}"


def _by_hand(deal: Deal) -> Iterator[str]:
    marks = deal.marks
    if marks.taken is not None:
        yield f"taken: {_figures(deal.taken.items())}"
    written = dict(marks.written)
    if deal.scored:  # it keeps the points that it was scored with, even where bags from paper now give others
        written |= {p: points for p, points in deal.points.items() if points != deal.working.outcome.points[p]}
    if written:
        yield f"written: {_figures(written.items())}"
    if marks.remark:
        yield f"remark: {in_quotes(marks.remark)}"
    if marks.checked:
        yield "checked"
    # What the camera doubted is not in the cards, and a deal must not become sure by being written down.
    asked = [each.text for each in questions(deal) if each.kind in ("card", "claim")]
    yield from (f"unsure: {in_quotes(text)}" for text in (*doubts(deal), *asked))


def _play(play: Play) -> str:
    card = _card(play.card, not play.doubted) + " back" * play.withdrawn + " gathered" * play.gathered
    return f"{_name(play.player)} {card}" if play.player else card


def _deal(deal: Deal, late: bool, exact: bool) -> Iterator[str]:
    if deal.awaits_confirmation:  # with all that it would come to, should it be confirmed after it is read back
        yield from _deal(if_confirmed(deal), late, exact)
        yield "unconfirmed"
        return
    marks = deal.marks
    yield from ("", f"deal {deal.number}")
    yield from ["uncounted"] * late + ["exact"] * exact
    for keyword, player in (("dealer", marks.dealer), ("first", marks.first)):
        if player:
            yield f"{keyword}: {_name(player)}"
    if marks.passing:
        yield f"pass: {marks.passing}"
    yield from _calls(deal)
    if exact:
        short = [
            trick.order[-1].id for trick in deal.tricks[-1:] if trick.winner and len(trick.order) < len(trick.turns)
        ]
        plays = [_play(replace(play, gathered=True) if play.id in short else play) for play in deal.plays]
        seats = len(deal.terms.playing)
        yield from (f"plays: {', '.join(plays[n : n + seats])}" for n in range(0, len(plays), seats))
    else:
        yield from (line for trick in deal.tricks for line in _trick(trick))
    if marks.kitty:
        yield f"kitty: {' '.join(map(str, marks.kitty))}"
    if marks.claimed:
        yield f"claim: {_name(marks.claimer)}" if marks.claimer else "claim"
    if marks.entered is not None:
        yield f"points: {' '.join(map(str, marks.entered))}"
    if marks.bonus_taker:
        yield f"bonus: {_name(marks.bonus_taker)}"
    # A ruling that names no trick covers all the player's, so the more exact ones come after it.
    for found in sorted(deal.infractions, key=lambda each: each.trick is not None):
        if found.player and found.status != "corrected":
            where = f", trick {found.trick}" if found.trick else ""
            yield f"{found.status}: {_name(found.player)}, {found.kind}{where}"
    if marks.moon and deal.shooter:
        yield f"moon: {marks.moon}"
    if getattr(deal.rules, "minutes", None) and deal.clock:
        yield f"clock: {int(deal.clock)}"
    yield from _by_hand(deal)
    if deal.void:
        yield "passed" if marks.passed else "misdeal"
    elif deal.started and deal.finished and not deal.complete:
        yield "unfinished"


def _gist(deal: Deal) -> dict[str, Any]:
    told = deal_report(deal)
    return told | {"infractions": [{**found, "explanation": None} for found in told["infractions"]]}


def _faithful(deal: Deal, late: bool, twin: Reader) -> list[str]:
    """Trick lines cannot say all that edits can leave behind. Where they read back otherwise, the plays are listed."""
    with suppress(InputError), twin.game.step("trial"):
        twin.take(split_lines("\n".join(lines := list(_deal(deal, late, exact=False)))))
        if deal.started and not (twin.game.deal and _gist(twin.game.deal) == _gist(deal)):
            raise InputError("it reads back otherwise")
        return lines
    twin.take(split_lines("\n".join(lines := list(_deal(deal, late, exact=True)))))
    return lines


def _between(entry: object, before: Standing) -> list[str]:
    match entry:
        case Seating():
            scores = {name: str(score) for name, score in entry.scores} | {n: _name(old) for n, old in entry.heirs}
            after = advance(entry, before)
            for player in list(scores):  # a figure for one partner alone would be read as the side's
                for partner in after.side_of(player):
                    if after.totals[partner] != after.totals[player]:
                        scores.setdefault(partner, str(after.totals[partner]))
            seats = (_name(n) + (f" = {scores[n]}" if n in scores else "") for n in entry.players)
            return ["", f"seats: {', '.join(seats)}"]
        case RuleChange():
            return ["", *write_rules(entry.rules)]
        case Adjustment():
            return ["", write_adjustment(entry, adjustment_keyword(entry, before))]
    return ["", "end"] * isinstance(entry, Ending)


def write(game: TrickGame) -> Iterator[str]:
    before = opened(game)
    yield from (header := [f"players: {_names(before.players)}", *write_rules(before.variant.rules)])
    twin, on_rules = Reader(type(game), Header(split_lines("\n".join(header)), Overrides())), True
    for entry, after in timeline(game):
        if isinstance(entry, DealRecord) and after.deal:
            lines = _faithful(after.deal, bool(before.winners), twin)
        else:
            twin.take(split_lines("\n".join(lines := _between(entry, before))))
        # An empty deal keeps a change of rules apart from the header and from an earlier change.
        yield from ["", "deal"] * (on_rules and isinstance(entry, RuleChange)) + lines
        before, on_rules = after, isinstance(entry, RuleChange) or (on_rules and not lines)
