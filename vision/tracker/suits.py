"""How well the cards of a deal fit the hands that they came from. The search knows nothing of this."""

import math
from functools import lru_cache

REVOKE = 4.5  # its cost: about one play in a hundred, of those that could be one

Tricks = tuple[tuple[tuple[int, ...], str], ...]  # of each, from the lead: the seats, and a letter for each card's suit
NO_SUIT = "?"


@lru_cache(1024)
def revokes(tricks: Tricks) -> int:
    """How often a player shows a suit that they failed to follow before."""
    voids, shown = set[tuple[int, str]](), set[tuple[int, str]]()
    for seats, suits in tricks:
        played = list(zip(seats, suits, strict=True))
        shown |= voids.intersection(played)
        if (led := suits[0]) != NO_SUIT:
            voids.update([(seat, led) for seat, suit in played if suit not in (led, NO_SUIT)])
    return len(shown)


@lru_cache(1024)
def strangeness(tricks: Tricks, each: int, kinds: int) -> float:
    """The cost of the players' choosing these cards: few follow suit, any may be discarded, and revokes are rare.

    `each` player was dealt so many, from so many `kinds` of suit.
    """
    held, later, cost = each - len(tricks), dict[tuple[int, str], int](), 0.0
    unplayed = max(held, 0) / kinds  # of each suit, in each hand
    for seats, suits in reversed(tricks):
        held, led = held + 1, suits[0]
        for turn, play in enumerate(zip(seats, suits, strict=True)):
            later[play] = later.get(play, 0) + 1
            if turn and NO_SUIT in (led, play[1]):
                cost += math.log(max(held, 1) / 2)
            elif turn:
                cost += math.log(later[play] + unplayed if play[1] == led else max(held, 1))
    return cost + REVOKE * revokes(tricks)
