"""How well the cards of a deal fit the hands that they came from. The search knows nothing of this."""

import math
from collections import Counter
from collections.abc import Sequence

from scorekeeper.cards import Card
from scorekeeper.tricks.terms import Terms

REVOKE = 4.5  # its cost: about one play in a hundred, of those that could be one

Tricks = Sequence[tuple[Sequence[int], Sequence[Card | None]]]  # the seats and the cards of each, from the lead


def revokes(tricks: Tricks, terms: Terms) -> int:
    """How often a player shows a suit that they failed to follow before."""
    voids, shown = set[tuple[int, object]](), set[tuple[int, object]]()
    for seats, cards in tricks:
        suits = [card and terms.suit_of(card) for card in cards]
        played = [(seat, suit) for seat, suit in zip(seats, suits, strict=True) if suit]
        shown |= voids.intersection(played)
        voids |= {(seat, suits[0]) for seat, suit in played if suits[0] not in (None, suit)}
    return len(shown)


def strangeness(tricks: Tricks, terms: Terms) -> float:
    """The cost of the players' choosing these cards: few follow suit, any may be discarded, and revokes are rare."""
    held, later, cost = terms.each - len(tricks), Counter[tuple[int, object]](), 0.0
    unplayed = max(held, 0) / len({card.suit for card in terms.cards})  # of each suit, in each hand
    for seats, cards in reversed(tricks):
        held, led = held + 1, cards[0] and terms.suit_of(cards[0])
        for turn, (seat, card) in enumerate(zip(seats, cards, strict=True)):
            suit = card and terms.suit_of(card)
            later[seat, suit] += 1
            if turn and suit and suit == led:
                cost += math.log(later[seat, suit] + unplayed)
            elif turn:
                cost += math.log(max(held, 1) / (1 if led and suit else 2))
    return cost + REVOKE * revokes(tricks, terms)
