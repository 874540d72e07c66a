"""How many of the remaining tricks a side takes with best play, as a guide to a claim."""

from scorekeeper.analysis import solver
from scorekeeper.analysis.hands import doubts_of_play, rebuilt_hands, turns_of
from scorekeeper.analysis.line import LineOfPlay
from scorekeeper.tricks.deal import Deal


def line_so_far(deal: Deal) -> LineOfPlay | None:
    """Return the play up to now with all hands open. None unless every hand, every play and trumps are known."""
    terms, hands = deal.terms, rebuilt_hands(deal)
    if not deal.tricks or doubts_of_play(deal) or not terms.trump_known or len(terms.playing) != solver.SEATS:
        return None
    if any(len(hands[player]) != terms.each for player in terms.playing):
        return None
    cards = []
    line = LineOfPlay(terms, hands, deal.tricks[0].leader)
    for _, turn in turns_of(deal):
        if not (turn.sure and turn.card) or turn.player != line.turn:
            return None
        cards.append(turn.card)
        line = LineOfPlay(terms, hands, line.first, tuple(cards))
    return line if line.turn else None


def tricks_to_claim(line: LineOfPlay, player: str) -> int | None:
    """Return the solver's tricks for a player's side, the one on the table included. None where it is not installed."""
    if not solver.is_installed():
        return None
    tricks = solver.most_tricks(line)
    if line.turn in line.terms.side_of(player):
        return tricks
    return line.terms.each - len(line.tricks) - tricks
