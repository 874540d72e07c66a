"""A trick-taking game as the JSON report, and as a score sheet."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from scorekeeper.analysis.hands import rebuilt_hands
from scorekeeper.cards import Card
from scorekeeper.edits import Adjustment
from scorekeeper.history import standing, timeline
from scorekeeper.players import counted, listed
from scorekeeper.sheet import Figure, Note, Row, Sheet, adjustment_row, adjustments
from scorekeeper.tricks.chance import chance
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.questions import doubts, is_sure, questions
from scorekeeper.tricks.records import DealRecord


def _text(card: Card | None) -> str | None:
    return str(card) if card else None


def _infraction(found: Infraction) -> dict[str, Any]:
    proof: dict[str, Any] | None = None
    if found.proof:
        proof = {"by": found.proof.by, "trick": found.proof.trick}
        if found.proof.card:
            proof["card"] = str(found.proof.card)
    entry: dict[str, Any] = {
        "kind": found.kind,
        "player": found.player,
        "trick": found.trick,
        "card": _text(found.card),
        "proof": proof,
        "status": found.status,
        "explanation": found.explanation,
    }
    if found.trick is None:
        entry["candidates"] = [
            {"player": each.player, "trick": each.trick, "card": _text(each.card)} for each in found.candidates
        ]
    return entry


def _has_points(deal: Deal) -> bool:
    return not (deal.missing_calls or deal.awaits_confirmation or deal.unplayed)


def _trick(trick: Trick) -> dict[str, Any]:
    return {
        "leader": trick.leader,
        "cards": [_text(card) for card in trick.cards] if trick.order else [],
        "winner": trick.winner if trick.settled else None,
    }


def _hands(deal: Deal) -> dict[str, list[str]]:
    return {player: [str(card) for card in hand] for player, hand in rebuilt_hands(deal).items()}


def deal_report(deal: Deal) -> dict[str, Any]:
    """The keys that every deal has, and then those of its game's calls."""
    trumps = deal.possible_trumps
    reported = {
        "complete": deal.complete,
        "tricks": [_trick(trick) for trick in deal.tricks],
        "points": dict(deal.points) if _has_points(deal) else None,
        "sure": is_sure(deal),
        "chance": chance(deal),
        "infractions": [_infraction(found) for found in deal.infractions],
        "counted": deal.counted,
        "misdeal": deal.void,
        "dealer": deal.dealer,
        "direction": deal.rules.direction,
        "claim": deal.claimer,
        "known": deal.known,
        "trump": str(trumps[0] or "none") if len(trumps) == 1 else None,
        "trump_inferred": len(trumps) == 1 and not deal.terms.trump_known,
        "taken": dict(deal.taken),
        "hands": _hands(deal) if deal.complete or (deal.unplayed and deal.known_hands) else None,
        "written": [player for player, _ in deal.details.written],
        "remark": deal.details.remark,
    }
    for call in deal.variant.calls:
        reported |= call.report(deal)
    return reported


def _said(deal: Deal) -> list[str]:
    """A deal's doubts, and the camera's notes on it."""
    return [*doubts(deal), *(deal.details.watch.notes if deal.details.watch else ())]


def report(game: TrickGame) -> dict[str, Any]:
    deals = game.deals
    extra = adjustments(game)
    if closing := standing(game).closing:
        extra.append({"points": dict(closing.points), "remark": closing.remark})
    return {
        "game": game.kind,
        "players": list(game.players),
        "sides": [list(side) for side in dict.fromkeys(map(game.terms.side_of, game.players))],
        "deals": [deal_report(deal) for deal in deals],
        "totals": game.totals,
        "winners": list(game.winners),
        "questions": [
            {"deal": deal.number, "trick": each.trick, "kind": each.kind, "question": each.text, "answer": each.answer}
            for deal in deals
            for each in questions(deal)
        ],
        "adjustments": extra,
        "notes": [f"Deal {deal.number}: {text}" for deal in deals for text in _said(deal)],
    }


def _not_seen(deal: Deal) -> str:
    turns = [turn for trick in deal.tricks for turn in trick.turns if turn.play or trick.winner]
    unsure = [turn for turn in turns if not turn.sure]
    return f"{counted(len(unsure), 'card')} not clearly seen" if unsure else ""


def _remarks(deal: Deal) -> Iterator[str]:
    """All that the sheet says of a deal. Some of it may be empty."""
    if deal.awaits_confirmation:
        yield "may be no deal; not counted"
        yield deal.details.remark
        return
    if deal.complete and not is_sure(deal):
        yield "not sure"
    if deal.void:
        yield "passed out" if deal.details.passed else "misdeal"
    else:
        if not deal.counted:
            yield "after the game's end; not counted"
        if deal.unplayed:
            yield "not played"
        elif not deal.complete:
            yield "unfinished"
    yield deal.outcome.news
    if deal.claimer and deal.details.claimed_tricks is not None:
        yield f"{deal.claimer} took {deal.details.claimed_tricks} of the last {deal.tricks_left}"
    elif deal.claimer:
        yield f"{deal.claimer} took the rest"
    yield deal.outcome.remark
    if deal.complete and not deal.typed:
        yield _not_seen(deal)
    if deal.details.written and not deal.void:
        yield f"written in for {listed(dict(deal.details.written))}"
    yield deal.details.remark


def _notes(deal: Deal) -> Iterator[Note]:
    for found in deal.infractions:
        plays = found.plays
        if found.proof and found.proof.play:
            plays += (found.proof.play,)
        yield Note(f"{found.explanation} ({found.status.capitalize()}.)", plays)
    yield from map(Note, _said(deal))
    for question in questions(deal):
        yield Note(question.text, (question.play,) if question.play else ())


def _tricks(deal: Deal) -> Iterator[Note]:
    for trick in deal.tricks:
        cards = " ".join(card.symbol if card else "?" for card in trick.cards)
        taken = f", taken by {trick.winner}" if trick.winner else ""
        yield Note(f"{trick.leader} led: {cards}{taken}", tuple(turn.id for turn in trick.order[-1:]))


def _figures(deal: Deal) -> tuple[Figure, ...]:
    return tuple(figure for column in deal.variant.columns for figure in column.figures(deal))


def deal_row(deal: Deal) -> Row:
    """A deal's row on the sheet, without the running totals."""
    remarks = dict.fromkeys(text for text in _remarks(deal) if text)
    cells = {player: str(points) if _has_points(deal) else "?" for player, points in deal.points.items()}
    return Row(
        label=f"Deal {deal.number}",
        cells=dict.fromkeys(cells, "") if deal.unplayed else cells,
        totals={},
        remark="; ".join(remarks),
        notes=tuple(_notes(deal)),
        details=tuple(_tricks(deal)),
        id=deal.id,
        sure=is_sure(deal) or not deal.finished,
        written=tuple(dict(deal.details.written)),
        figures=_figures(deal),
        marks=deal.variant.point_marks(deal),
        counts=deal.counted and deal.scored,
        ruled=deal.variant.rules_off(deal),
        across_the_line=deal.variant.across_the_line(deal),
    )


def sheet(game: TrickGame, row: Callable[[Deal], Row] = deal_row) -> Sheet:
    rows = []
    closed = False
    for entry, after in timeline(game):
        if isinstance(entry, Adjustment):
            rows.append(adjustment_row(entry, after.totals))
        elif isinstance(entry, DealRecord) and after.deal and after.deal.started:
            rows.append(replace(row(after.deal), totals=after.totals))
        if after.closing and not closed:
            closed = True
            cells = {player: str(points) for player, points in after.closing.points.items()}
            rows.append(Row("At the end", cells, after.totals, after.closing.remark, played=False))
    deal, next_row = game.current_deal, None
    if not (game.winners or deal.started):
        next_row = Row(f"Deal {deal.number}", {}, {}, figures=_figures(deal), counts=False, current=True)
        next_row = replace(next_row, across_the_line=deal.variant.across_the_line(deal))
    elif not game.winners:
        rows = [replace(each, current=True) if each.played and each.id == deal.id else each for each in rows]
    sides = tuple(dict.fromkeys(map(game.terms.side_of, game.players)))
    return Sheet(game.variant.title, tuple(rows), game.totals, game.winners, "", "Deal", sides, next_row)
