"""How well the suits of a deal fit the hands that they came from.

The search knows nothing of this, or it would hide revokes. It is used afterwards, to weigh whole explanations.
"""

import math
from functools import lru_cache
from typing import NamedTuple

REVOKE = 4.5  # its cost: about one play in a hundred, of those that could be one
NO_SUIT = "?"

# For each trick, from its lead: the seats, and a letter for each card's suit.
Suits = tuple[tuple[tuple[int, ...], str], ...]


class Pack(NamedTuple):
    each: int  # cards in a hand
    suits: tuple[tuple[str, int], ...]  # the letter of each, with its number of cards


def _cannot_be_void(voids: set[tuple[int, str]], tricks: Suits, pack: Pack) -> set[tuple[int, str]]:
    """The voids of those who hold more cards than are left in all their other suits."""
    held, played = pack.each - len(tricks), "".join(suits for _, suits in tricks)
    left = {suit: count - played.count(suit) for suit, count in pack.suits}
    room = {seat: sum(count for suit, count in left.items() if (seat, suit) not in voids) for seat, _ in voids}
    return {min(void for void in voids if void[0] == seat) for seat in room if room[seat] < held}


@lru_cache(1024)
def revokes(tricks: Suits, pack: Pack) -> frozenset[tuple[int, str]]:
    """Return each seat and suit where the player failed to follow, and later shows that suit or must hold it."""
    voids: set[tuple[int, str]] = set()
    shown: set[tuple[int, str]] = set()
    for done, (seats, suits) in enumerate(tricks):
        if voids and NO_SUIT in suits:  # a card that is not known could be any, and would hide what counting shows
            shown |= _cannot_be_void(voids - shown, tricks[:done], pack)
        played = list(zip(seats, suits, strict=True))
        shown |= voids.intersection(played)
        led = suits[0]
        if led != NO_SUIT:
            voids.update([(seat, led) for seat, suit in played if suit not in (led, NO_SUIT)])
    if voids and len(tricks) < pack.each:
        shown |= _cannot_be_void(voids - shown, tricks, pack)
    return frozenset(shown)


@lru_cache(1024)
def cost_of_choices(tricks: Suits, pack: Pack) -> float:
    """Return the cost that the players chose these cards.

    One who follows suit had few cards to choose from, one who discards had any, and revokes are rare.
    """
    held = pack.each - len(tricks)
    unplayed = max(held, 0) / len(pack.suits)  # of each suit, in each hand
    played_since: dict[tuple[int, str], int] = {}
    cost = 0.0
    for seats, suits in reversed(tricks):
        held += 1
        led = suits[0]
        for turn, play in enumerate(zip(seats, suits, strict=True)):
            played_since[play] = played_since.get(play, 0) + 1
            if turn == 0:
                continue
            if NO_SUIT in (led, play[1]):
                cost += math.log(max(held, 1) / 2)
            elif play[1] == led:
                cost += math.log(played_since[play] + unplayed)
            else:
                cost += math.log(max(held, 1))
    return cost + REVOKE * len(revokes(tricks, pack))
