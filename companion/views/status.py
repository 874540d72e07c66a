"""The words for where a game of tricks stands: what happens next, and what to know before a deal."""

from scorekeeper import Deal
from scorekeeper.cards import DECK, RANKS
from scorekeeper.players import counted, listed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.terms import Terms, TurnUp

MOST_NAMED = 8  # cards to take out; more than these go by whole ranks


def _first_lead(deal: Deal) -> str:
    """Who or what leads to the first trick. Empty where that is not known."""
    if deal.turn:
        return deal.turn
    if not deal.terms.openings:
        return ""
    lowest = deal.terms.openings[0]
    return f"Lowest {lowest.suit.noun}" if deal.terms.unplayed else lowest.symbol


def status(deal: Deal, last: Deal | None) -> str:
    """What happens next in the deal in progress or the next, after any news of the `last` one."""
    if deal.tricks:
        taker = deal.tricks[-1].winner
        if taker and not deal.plays[-1].gathered:
            return f"{taker} takes the trick"
        return f"{deal.turn} to {'lead' if taker else 'play'}"
    parts = []
    if last and last.outcome.news:
        parts.append(f"{last.outcome.news}!")
    if deal.dealer:
        parts.append(f"{deal.dealer} deals.")
    elif deal.terms.openings:
        parts.append("Deal.")
    else:
        parts.append("Who deals?")
    if words := deal.variant.opening_words(deal):
        parts.append(words)
    if leader := _first_lead(deal):
        parts.append(f"{leader} leads.")
    return " ".join(parts)


def _taken_out(terms: Terms) -> str:
    """The cards that are not in a deal's pack, in words."""
    cards = sorted(set(DECK) - terms.cards)
    ranks = sorted({card.rank for card in cards})
    if len(cards) > MOST_NAMED and len(cards) == 4 * len(ranks):
        return f"every {listed(RANKS[rank] for rank in ranks)}"
    return listed(card.symbol for card in cards)


def briefing(deal: Deal) -> str:
    """What the dealer should know before a deal."""
    terms = deal.terms
    parts = []
    if cards := _taken_out(terms):
        parts.append(f"Take out {cards}.")
    if terms.kitty:
        parts.append(f"{counted(terms.each, 'card')} each, and {terms.kitty} to the kitty.")
    else:
        parts.append(f"{counted(terms.each, 'card')} each.")
    if terms.turn_up is TurnUp.KEPT:
        parts.append("Turn up the last card.")
    elif terms.turn_up:
        parts.append("Turn up the next card.")
    parts += deal.variant.briefing(deal.start, terms)
    return " ".join(parts)


def trumps(deal: Deal) -> str:
    trump, *others = deal.possible_trumps
    if others or not (trump or deal.variant.find_call("trump")):
        return ""
    if deal.terms.trump_known:
        return f"{trump.symbol} {trump.plural.capitalize()} are trumps" if trump else "No trumps"
    return f"{trump.symbol} {trump.plural.capitalize()} seem to be trumps" if trump else "There seem to be no trumps"


def context(deal: Deal) -> str:
    """The trumps and the number of the trick, to stand after the status."""
    parts = [trumps(deal)]
    if deal.tricks:
        last = deal.tricks[-1]
        number = last.number + 1 if last.winner and deal.plays[-1].gathered else last.number
        parts.append(f"trick {min(number, deal.terms.each)} of {deal.terms.each}")
    return " · ".join(filter(None, parts))


def progress(deal: Deal, last: Deal | None) -> dict[str, str]:
    """A few words for each player's tile."""
    if deal.awaits_confirmation:
        return {}
    has_own_calls = any(deal.details.call(call.name) for call in deal.variant.calls if call.each_player)
    if last and not deal.started and not has_own_calls:
        if last.scored and last.counted:
            return {player: f"{points:+} last deal".replace("+0", "0") for player, points in last.points.items()}
        return {}
    said = deal.variant.progress(deal.scoring.played)
    if deal.terms.values:
        return {player: f"{text or 0} this deal" for player, text in said.items() if deal.started}
    return said


def time_left(game: TrickGame, clock: float) -> str:
    if (minutes := getattr(game.rules, "minutes", None)) is None or game.winners:
        return ""
    left = int(minutes * 60 - clock)
    return f"{left // 60}:{left % 60:02} left" if left > 0 else "Last deal"
