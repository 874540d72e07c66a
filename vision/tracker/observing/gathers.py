"""Records each time that cards leave the table together, with the arm that came and the way that it went.

A card that can no longer be read has left, or is only covered. It is taken to have left if no card lies on it, and the
arm that came has gone again without uncovering it.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np

from vision.index import Array, transformed
from vision.tracker.observing.plane import Plane, approach_to, rounded
from vision.tracker.observing.watcher import Look
from vision.tracker.records import Gather, Landing, UnreadCard

Card = Landing | UnreadCard

# Seconds from when a card leaves.
COVERED_WITHIN = 0.45  # for a card to land that covers it: its arm comes first
TOGETHER = 0.8  # for the others to leave
DECIDED_AFTER = 1.0  # less takes an arm that passes over for a gather
GIVEN_UP_AFTER = 3.0
REACHING = 0.7  # before that, in which the arm came
BRIEF = 0.3  # seconds; an outline that lay for less may have been a card in someone's hand
SHOWS_AGAIN = 0.4  # seconds that a card takes to be read again, once an arm has left it
# Card diagonals.
NEAR = 4.0  # between the cards of one trick
COVERS = 0.9  # between the centres of two cards, one of which may hide the other's indices
ARM_BETWEEN = (0.8, 4.0)  # from the nearest card: nearer, what moves is the cards themselves

WITHDRAWN = 0.3  # of the places that an arm came onto, as many of which must be bare again
SAME_SIDE = 0.7  # the cosine between two directions
ONE_WAY = 0.55  # the length of the mean of some directions, from which they agree
FEWEST_PLACES = 5


def _left(card: Card) -> float:
    return math.inf if card.left is None else card.left


def _uncovered(gone: Sequence[Card], others: Sequence[Card]) -> list[Card]:
    """Those that are not under one of the others, nor under one that is."""
    uncovered, lying = [], list(others)
    for card in sorted(gone, key=lambda each: -each.time):
        if any(abs(card.at - other.at) < COVERS and other.time <= _left(card) + COVERED_WITHIN for other in lying):
            lying.append(card)
        else:
            uncovered.append(card)
    return uncovered


def _directions(places: Array, cards: Sequence[Card]) -> Array:
    """From the middle of these cards to those places that may be an arm's, as complex numbers of length 1."""
    lay = np.array([card.at for card in cards])
    nearest, farthest = ARM_BETWEEN
    distances = abs(places[:, None] - lay).min(1)
    offsets = places[(distances > nearest) & (distances < farthest)] - lay.mean()
    offsets = offsets[offsets != 0]
    return offsets / abs(offsets)


def _common_way(directions: Array) -> complex:
    """Or 0, if they do not agree."""
    if len(directions) < FEWEST_PLACES or abs(directions.mean()) < ONE_WAY:
        return 0j
    return complex(directions.mean() / abs(directions.mean()))


class Gathers:
    def __init__(self, ids: Iterator[int], plane: Plane) -> None:
        self._ids, self._plane = ids, plane
        self._cards: dict[int, Card] = {}  # that lie on the table, or lie under others
        self._undecided: dict[int, float] = {}  # those that have lately left, with when they did
        self._looks: deque[Look] = deque()  # the latest in which something moved

    def update(self, look: Look, news: Sequence[Card]) -> list[Gather]:
        """`news` are the records of this look."""
        if look.shifted or look.hidden:  # cards that cannot be seen have not gone
            self._undecided = {}
            if look.shifted:
                self._cards = {}
            news = [card for card in news if card.left is None]
        for card in news:
            self._note(card)
        if len(look.came) or len(look.went):
            self._looks.append(look)
        while self._looks and self._looks[0].time < look.time - GIVEN_UP_AFTER - TOGETHER - REACHING:
            self._looks.popleft()
        gathers = []
        for id, left in sorted(self._undecided.items(), key=lambda item: item[1]):
            if id in self._undecided and look.time >= left + DECIDED_AFTER:
                gathers += self._decide(self._cards[id], left, look.time)
        return gathers

    def _note(self, card: Card) -> None:
        if isinstance(card, Landing) and not card.rested:
            return
        known = self._cards.get(card.id)
        if known and isinstance(card, UnreadCard) and _left(card) < card.time + BRIEF:
            self._forget([known])
            return
        if card.left is None:
            self._cards[card.id] = card
            self._undecided.pop(card.id, None)
        elif known and known.left is None:
            self._cards[card.id] = card
            self._undecided[card.id] = card.left

    def _decide(self, card: Card, left: float, now: float) -> list[Gather]:
        """The gather in which this card went, if it went in one."""
        near = [x for x in self._cards.values() if abs(x.at - card.at) < NEAR]
        gone = [x for x in near if x.time <= left + COVERED_WITHIN and _left(x) <= left + TOGETHER]
        if now < max(map(_left, gone)) + COVERED_WITHIN + SHOWS_AGAIN:
            return []
        uncovered = _uncovered(gone, [x for x in near if x not in gone])
        if card not in uncovered:
            del self._undecided[card.id]
            return []
        gather = self._gather(uncovered, left, now) if len(uncovered) > 1 else None
        if gather:
            self._forget(gone)
            return [gather]
        if now > left + GIVEN_UP_AFTER:
            self._forget([card])
        return []

    def _forget(self, cards: Sequence[Card]) -> None:
        for card in cards:
            del self._cards[card.id]
            self._undecided.pop(card.id, None)

    def _gather(self, cards: Sequence[Card], left: float, now: float) -> Gather | None:
        """None while the arm that came is still there."""
        centre = sum(card.at for card in cards) / len(cards)
        lefts = [_left(card) for card in cards if _left(card) >= left]
        time = max(median(lefts), max(card.time for card in cards) + 0.1)
        came = self._places([(look.came, look) for look in self._looks if time - REACHING <= look.time <= time])
        went = self._places([(look.went, look) for look in self._looks if time < look.time <= now - SHOWS_AGAIN])
        arm, leaving = _directions(came, cards), _directions(went, cards)
        if side := _common_way(arm):
            withdrawn = np.count_nonzero((leaving / side).real > SAME_SIDE)
            if withdrawn < WITHDRAWN * len(arm):
                return None
        way = rounded(_common_way(leaving))
        ended = round(max(*lefts, time), 2)
        return Gather(next(self._ids), round(time, 2), rounded(centre), ended, approach_to(centre, came), way)

    def _places(self, pixels_in_looks: Sequence[tuple[Array, Look]]) -> Array:
        in_first_picture = [transformed(pixels, look.to_table[:2]) for pixels, look in pixels_in_looks]
        return self._plane(np.concatenate([np.zeros((0, 2)), *in_first_picture]))
