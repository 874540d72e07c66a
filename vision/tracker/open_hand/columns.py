"""Finds a hand that is laid out face up, with a column for each suit. Lengths are card diagonals."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from vision.tracker.records import Landing

IN_A_COLUMN = 0.55  # between two cards of a suit; the next column is at least a card's width away, which is 0.58
NEXT_COLUMN = 1.2  # and at most this far
PAST_THE_END = 0.4  # of the columns, beyond which a card is in the trick and not in the hand
FEWEST = 7  # cards that make a hand; fewer may be two tricks that lie together
FEWEST_SO_FAR = 3  # while it is still being laid out
LAYING_OUT = 45.0  # seconds that it may take
STAYS = 10.0  # seconds for which most of its cards lie; a fan or a claimer's hand is shown for less
FLEETING = 3.0  # seconds within which a card that comes and goes was only misread there
ON_ITS_WAY = 6.0  # seconds from leaving the hand to landing in the trick
LEAST_CHANCE = 0.5  # of its name, for a landing to count as a card here


@dataclass(frozen=True)
class Spread:
    """An open hand as it was first seen."""

    cards: tuple[Landing, ...]  # in order of time
    lead: Landing | None  # the card that was led before it

    @property
    def begins(self) -> float:
        return (self.lead or self.cards[0]).time


def until(landing: Landing) -> float:
    """When it left, which is never for a card that still lies there."""
    return math.inf if landing.left is None else landing.left


def in_one_column(one: Landing, other: Landing) -> bool:
    return one.card != other.card and one.card.suit == other.card.suit and abs(one.at - other.at) < IN_A_COLUMN


def _connected(first: Landing, lying: Sequence[Landing]) -> list[Landing]:
    group, rest = [first], [each for each in lying if each is not first]
    for member in group:
        group += [each for each in rest if abs(each.at - member.at) < NEXT_COLUMN]
        rest = [each for each in rest if abs(each.at - member.at) >= NEXT_COLUMN]
    return group


def _axis(group: Sequence[Landing]) -> complex:
    """The direction of the columns, either way along them. Squaring makes opposite directions agree."""
    steps = (one.at - other.at for one, other in combinations(group, 2) if in_one_column(one, other))
    return cmath.rect(1, cmath.phase(sum(step**2 for step in steps)) / 2)


def _hand_around(first: Landing, lying: Sequence[Landing]) -> list[Landing]:
    """The columns that a card lies among, and the single cards that lie level with them."""
    group = _connected(first, lying)
    stacked = [one for one in group if any(in_one_column(one, other) for other in group)]
    if 2 * len(stacked) <= len(group):
        return []
    axis = _axis(stacked)
    levels = [(each.at / axis).real for each in stacked]
    lowest, highest = min(levels) - PAST_THE_END, max(levels) + PAST_THE_END
    return [each for each in group if lowest < (each.at / axis).real < highest]


def _has_columns_side_by_side(cards: Sequence[Landing]) -> bool:
    """A hand that is fanned or spread in one row has not."""
    axis = _axis(cards)
    across = [(each.at / axis).imag for each in cards]
    return max(across) - min(across) > IN_A_COLUMN


def _was_played(card: Landing, cards: Sequence[Landing], now: float) -> bool:
    """Whether a card has left the hand. One that is out of sight for a moment may be under the arm that lays it out."""
    left = until(card)
    if not card.time + FLEETING < left < now:
        return False
    elsewhere = (each for each in cards if each.card == card.card and abs(each.at - card.at) > IN_A_COLUMN)
    return now - left > ON_ITS_WAY or any(card.time < each.time <= now for each in elsewhere)


def _largest_hand(first: Landing, cards: Sequence[Landing]) -> list[Landing]:
    """The most cards that ever lie in columns together with this one, before any of them is played."""
    largest: list[Landing] = []
    near = [each for each in cards if abs(each.time - first.time) < LAYING_OUT and until(each) > first.time]
    for latest in near:
        if len(largest) >= FEWEST and any(_was_played(each, near, latest.time) for each in largest):
            break
        if first.time <= latest.time < until(first):
            lying = [each for each in near if each.time <= latest.time < until(each)]
            hand = _hand_around(first, lying) if len(lying) > len(largest) else []
            if len(hand) > len(largest) and first in hand:
                largest = hand
    return largest


def _with_lead(hand: Sequence[Landing], cards: Sequence[Landing], size: int) -> Spread:
    """The lead is the latest card that was put down before the hand was all there, and lay until then."""
    hand = sorted(hand, key=lambda each: each.time)
    halfway = hand[len(hand) // 2].time
    lying = [each for each in cards if each.time < halfway < until(each) and each not in hand]
    recent = [each for each in lying if hand[0].time - each.time < LAYING_OUT and each.time < hand[0].time]
    if recent:
        return Spread(tuple(hand), max(recent, key=lambda each: (each.cards[0][1] > 0.9, each.time)))
    first, *others = hand
    went_first = until(first) <= min(map(until, others)) + STAYS / 2
    if went_first and len(hand) > size:  # it was led close to the columns
        return Spread(tuple(others), first)
    return Spread(tuple(hand), None)


def find_spread(landings: Sequence[Landing], size: int) -> Spread | None:
    """The first open hand of `size` cards, or the one that is being laid out now. Landings are in order of time."""
    cards = [each for each in landings if each.rested and each.cards[0][1] > LEAST_CHANCE]
    lasting = [each for each in cards if until(each) - each.time > STAYS]
    tried: set[int] = set()
    for first in lasting:
        if first.id in tried:
            continue
        hand = _largest_hand(first, cards)
        tried.update(each.id for each in hand)
        if len({each.card for each in hand}) < FEWEST or not _has_columns_side_by_side(hand):
            continue
        if median(until(each) - each.time for each in hand) > STAYS:
            return _with_lead(hand, cards, size)
    lying = [each for each in cards if each.left is None]
    for first in lying:
        hand = _hand_around(first, lying)
        if len(hand) >= FEWEST_SO_FAR and (spread := _with_lead(hand, cards, size)).lead:
            return spread
    return None
