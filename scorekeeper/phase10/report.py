"""A game of Phase 10 as the JSON report, and as a score sheet."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.edits import Adjustment
from scorekeeper.history import timeline
from scorekeeper.ledger import opened
from scorekeeper.phase10.game import Hand, HandRecord, Phase10, PhaseStanding
from scorekeeper.players import listed
from scorekeeper.sheet import TICKED_OFF, Figure, Note, Row, Sheet, adjustment_row, adjustments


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


def _phases(on: Mapping[str, int | None], made: Mapping[str, int]) -> tuple[Figure, ...]:
    """Each player's phase, ticked if it was made."""
    figures = []
    for player, phase in on.items():
        if made.get(player):
            figures.append(Figure("Phase", (player,), str(made[player]), TICKED_OFF))
        else:
            figures.append(Figure("Phase", (player,), str(phase or "")))
    return tuple(figures)


def _hand_row(hand: Hand, before: PhaseStanding, after: PhaseStanding, game: Phase10) -> Row:
    on = {player: next(iter(before.ahead.get(player, ())), None) for player in hand.points}
    made = "; ".join(f"{player} made {phase}" for player, phase in hand.made.items())
    odd = oddity(hand, game)
    return Row(
        label=f"Hand {hand.number}",
        cells={player: str(points) for player, points in hand.points.items()},
        totals=after.totals,
        remark="" if hand.counted else "after the game's end; not counted",
        notes=(Note(odd),) if odd else (),
        id=hand.id,
        figures=_phases(on, hand.made),
        in_columns=made if hand.counted else "",
        counts=hand.counted,
    )


def sheet(game: Phase10) -> Sheet:
    rows = []
    before = opened(game)
    for entry, after in timeline(game):
        if isinstance(entry, Adjustment):
            rows.append(adjustment_row(entry, after.totals))
        elif isinstance(entry, HandRecord) and after.hand:
            rows.append(_hand_row(after.hand, before, after, game))
        before = after
    if game.winners:
        return Sheet("Phase 10", tuple(rows), game.totals, game.winners, noun="Hand")
    footer = "; ".join(f"{player} is on phase {n}" for player, n in game.phases.items() if n)
    on = {player: phase for player, phase in game.phases.items() if player in game.players}
    next_row = Row(f"Hand {len(game.hands) + 1}", {}, {}, figures=_phases(on, {}), counts=False, current=True)
    return Sheet("Phase 10", tuple(rows), game.totals, (), footer, "Hand", next_row=next_row)
