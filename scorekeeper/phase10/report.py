"""A game of Phase 10 as the JSON report, and as a score sheet."""

from typing import Any

from scorekeeper.edits import Adjustment
from scorekeeper.history import timeline
from scorekeeper.phase10.game import Hand, HandRecord, Phase10
from scorekeeper.phase10.notation import cell
from scorekeeper.players import listed
from scorekeeper.sheet import Note, Row, Sheet, adjustment_row, adjustments


def oddity(hand: Hand, game: Phase10) -> str | None:
    """What looks mistyped in a hand. Tables do end hands in odd ways, so it is only asked about."""
    out = [player for player, points in hand.points.items() if points == 0]
    if not hand.counted or game.rules.progress == "growing":
        return None
    if len(out) != 1:
        who = f"{listed(out)} each have" if out else "nobody has"
        return f"One player goes out in a hand, but {who} 0 points. Is that right?"
    if out[0] not in hand.made and not game.rules.in_step:
        return f"{out[0]} went out, but is not marked as making the phase. Is that right?"
    return None


def report(game: Phase10) -> dict[str, Any]:
    return {
        "game": game.kind,
        "players": list(game.players),
        "hands": [
            {"dealer": h.dealer, "points": dict(h.points), "made": dict(h.made), "counted": h.counted, "sure": True}
            for h in game.hands
        ],
        "totals": game.totals,
        "winners": list(game.winners),
        "phases": game.phases,
        "remaining": {player: list(ahead) for player, ahead in game.remaining.items()},
        "questions": [
            {"hand": hand.number, "kind": "points", "question": text, "answer": "yes"}
            for hand in game.hands
            if (text := oddity(hand, game))
        ],
        "adjustments": adjustments(game),
        "notes": [],
    }


def sheet(game: Phase10) -> Sheet:
    rows = []
    for entry, after in timeline(game):
        if isinstance(entry, Adjustment):
            rows.append(adjustment_row(entry, after.totals))
        elif isinstance(entry, HandRecord) and (hand := after.hand):
            made = "; ".join(f"{player} made {phase}" for player, phase in hand.made.items())
            cells = {p: cell(points, hand.made.get(p), False) for p, points in hand.points.items()}
            remark = made if hand.counted else "after the game's end; not counted"
            odd = oddity(hand, game)
            notes = (Note(odd),) if odd else ()
            rows.append(Row(f"Hand {hand.number}", cells, after.totals, remark, notes, id=hand.id))
    footer = "; ".join(f"{player} is on phase {n}" for player, n in game.phases.items() if n)
    return Sheet("Phase 10", tuple(rows), game.totals, game.winners, "" if game.winners else footer)
