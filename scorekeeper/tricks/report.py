"""A game of Hearts as the JSON report, and as a score sheet."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.cards import Card
from scorekeeper.hearts.game import Hearts
from scorekeeper.sheet import Note, Row, Sheet
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.questions import questions
from scorekeeper.tricks.records import DealRecord


def _text(card: Card | None) -> str | None:
    return str(card) if card else None


def _infraction(found: Infraction) -> dict[str, Any]:
    proof: dict[str, Any] | None = None
    if found.proof:
        proof = {"by": found.proof.by, "trick": found.proof.trick}
        proof |= {"card": str(found.proof.card)} if found.proof.card else {}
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


def _deal(deal: Deal) -> dict[str, Any]:
    return {
        "complete": deal.complete,
        "tricks": [
            {
                "leader": trick.leader,
                "cards": [_text(card) for card in trick.cards] if trick.order else [],
                "winner": trick.winner if trick.settled else None,
            }
            for trick in deal.tricks
        ],
        "points": dict(deal.points),
        "infractions": [_infraction(found) for found in deal.infractions],
        "counted": deal.counted,
        "misdeal": deal.void,
        "dealer": deal.dealer,
        "pass": deal.passing,
        "claim": deal.claimer,
        "moon": deal.shooter,
        "known": deal.known,
    }


def report(game: Hearts) -> dict[str, Any]:
    deals = game.deals
    return {
        "players": list(game.players),
        "deals": [_deal(deal) for deal in deals],
        "totals": game.totals,
        "winners": list(game.winners),
        "questions": [
            {"deal": deal.number, "trick": each.trick, "kind": each.kind, "question": each.text, "answer": each.answer}
            for deal in deals
            for each in questions(deal)
        ],
    }


def _remark(deal: Deal) -> str:
    remarks = {
        "misdeal": deal.void,
        "after the game's end; not counted": not (deal.counted or deal.void),
        "unfinished": not (deal.complete or deal.void),
        f"{deal.shooter} shot the moon": deal.shooter,
        f"{deal.claimer} took the rest": deal.claimer,
        deal.known: deal.complete,
    }
    return "; ".join(text for text, applies in remarks.items() if applies)


def _notes(deal: Deal) -> Iterator[Note]:
    for found in deal.infractions:
        plays = (*found.plays, *([found.proof.play] if found.proof and found.proof.play else []))
        yield Note(f"{found.explanation} ({found.status.capitalize()}.)", plays)
    for question in questions(deal):
        yield Note(question.text, (question.play,) if question.play else ())


def _tricks(deal: Deal) -> Iterator[Note]:
    for trick in deal.tricks:
        cards = " ".join(card.symbol if card else "?" for card in trick.cards)
        taken = f", taken by {trick.winner}" if trick.winner else ""
        yield Note(f"{trick.leader} led: {cards}{taken}", tuple(turn.id for turn in trick.order[-1:]))


def sheet(game: Hearts) -> Sheet:
    rows = [
        Row(
            f"Deal {deal.number}",
            {player: str(points) for player, points in deal.points.items()},
            after.totals,
            _remark(deal),
            tuple(_notes(deal)),
            tuple(_tricks(deal)),
        )
        for entry, after in game._timeline()
        if isinstance(entry, DealRecord) and (deal := after.deal) and deal._started
    ]
    return Sheet("Hearts", tuple(rows), game.totals, game.winners)
