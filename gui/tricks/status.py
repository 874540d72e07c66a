"""The one line that says what happens next, and the scores that go with it."""

from gui.widgets.scores import Tile
from scorekeeper import Hearts
from scorekeeper.players import left_of, listed


def status(game: Hearts) -> str:
    if game.winners:
        return f"{listed(game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'}!"
    deal = game._open_deal()
    if deal and deal.tricks:
        last = deal.tricks[-1]
        if last.winner and not any(play.gathered for play in deal.plays[-1:]):
            return f"{last.winner} takes the trick"
        return f"{deal.turn} to {'lead' if last.winner else 'play'}"
    before = game.deal.shooter if game.deal else None
    parts = [f"{before} shot the moon!"] if before else []
    parts.append(f"{game.dealer} deals." if game.dealer else "Deal.")
    parts.append("No passing." if game.passing == "hold" else f"Pass {game.passing}.")
    if leader := first_leader(game):
        parts.append(f"{leader} leads.")
    elif game.rules.first_lead == "lowest-club":
        parts.append("Lowest club leads.")
    return " ".join(parts)


def first_leader(game: Hearts) -> str | None:
    if deal := game._open_deal():
        return deal.turn
    return left_of(game.dealer, game.players) if game.dealer and game.rules.first_lead == "left-of-dealer" else None


def tiles(game: Hearts) -> list[Tile]:
    deal, totals = game.deal, game.totals
    points = deal.points if deal and deal.started and deal.counted else {}
    when = "last deal" if deal and deal.finished else "this deal"
    return [
        Tile(
            player,
            totals[player],
            f"{points[player]:+} {when}".replace("+0", "0") if player in points else "",
            player in game.winners,
        )
        for player in game.players
    ]


def time_left(game: Hearts, clock: float) -> str:
    if game.rules.minutes is None or game.winners:
        return ""
    left = int(game.rules.minutes * 60 - clock)
    return f"{left // 60}:{left % 60:02} left" if left > 0 else "Last deal"
