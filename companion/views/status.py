"""The words for where a game of tricks stands: what happens next, and what to know before a deal."""

from scorekeeper import Deal
from scorekeeper.cards import DECK, RANKS
from scorekeeper.players import listed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.terms import TurnUp

MOST_NAMED = 8  # cards to take out; more than these go by whole ranks


def _passes(deal: Deal) -> bool:
    return deal.working.variant.rotation(len(deal.players)) != ("hold",)


def status(deal: Deal, last: Deal | None) -> str:
    """Of the deal in progress or the next, and the one before it."""
    if deal.tricks:
        taker = deal.tricks[-1].winner
        if taker and not deal.plays[-1].gathered:
            return f"{taker} takes the trick"
        return f"{deal.turn} to {'lead' if taker else 'play'}"
    opening = deal.terms.openings
    lowest = opening and (f"Lowest {opening[0].suit.noun}" if deal.terms.unplayed else opening[0].symbol)
    parts = [
        last and last.shooter and f"{last.shooter} shot the moon!",
        f"{deal.dealer} deals." if deal.dealer else "Deal." if opening else "Who deals?",
        _passes(deal) and ("No passing." if deal.passing == "hold" else f"Pass {deal.passing}."),
        (leader := deal.turn or lowest) and f"{leader} leads.",
    ]
    return " ".join(str(part) for part in parts if part)


def briefing(deal: Deal) -> str:
    terms, out = deal.terms, sorted(set(DECK) - deal.terms.cards)
    ranks = {card.rank for card in out}
    whole = len(out) > MOST_NAMED and len(out) == 4 * len(ranks)
    taken_out = f"every {listed(RANKS[rank] for rank in sorted(ranks))}" if whole else listed(c.symbol for c in out)
    parts = [
        f"Take out {taken_out}." * bool(out),
        f"{terms.each} card{'s' * (terms.each > 1)} each"
        + f", and {terms.kitty} to the kitty" * bool(terms.kitty)
        + ".",
        {None: "", TurnUp.KEPT: "Turn up the last card."}.get(terms.turn_up, "Turn up the next card."),
        *(() if _passes(deal) else deal.working.variant.briefing(deal.working.played.setting, terms)),
    ]
    return " ".join(filter(None, parts))


def trumps(deal: Deal) -> str:
    trump, *others = deal.working.trumps
    if others or not (trump or "trump" in deal.working.variant.calls):
        return ""
    if deal.terms.trump_known:
        return f"{trump.symbol} {trump.plural.capitalize()} are trumps" if trump else "No trumps"
    return f"{trump.symbol} {trump.plural.capitalize()} seem to be trumps" if trump else "There seem to be no trumps"


def progress(deal: Deal, last: Deal | None) -> dict[str, str]:
    """A few words for each player's tile."""
    if deal.awaits_confirmation:
        return {}
    if last and not deal.started and not deal.bids:
        if last.scored and last.counted:
            return {player: f"{points:+} last deal".replace("+0", "0") for player, points in last.points.items()}
        return {}
    said = deal.working.variant.progress(deal.working.played)
    if deal.terms.values:
        return {player: f"{text or 0} this deal" for player, text in said.items() if deal.started}
    return said


def time_left(game: TrickGame, clock: float) -> str:
    if (minutes := getattr(game.rules, "minutes", None)) is None or game.winners:
        return ""
    left = int(minutes * 60 - clock)
    return f"{left // 60}:{left % 60:02} left" if left > 0 else "Last deal"
