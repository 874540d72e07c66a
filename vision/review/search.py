"""Searches for the orders and turns of the photographs that make a deal, by a beam from the last trick to the first.

Going backward, the cards that a player still holds are known at each trick, so a fault is seen at once.
The cards' names are given: nothing here decides what a card is. Costs are on the scale of `turns`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from scorekeeper.cards import ALL_CARDS, Card, Suit
from scorekeeper.tricks.terms import Terms
from vision.review.layouts import Pictured
from vision.review.orders import Order
from vision.review.readings import Readings, TurnedShot
from vision.review.turns import PictureTurn
from vision.sighting import Sighting

REVOKE = 6.0
SAME_REVOKE_AGAIN = 3.0
WRONG_FIRST_LEAD = 5.0
BARRED_CARD = 4.5  # once for each bar, since a table that breaks one may not play by it
GAP_ELSEWHERE = 7.0  # than where the files' numbers skip
BEAM = 120
WINDOW = 18.0  # a path that costs this much more than the best of its length is dropped
MOST_FILLS = 24  # ways to fill a trick's unseen cards. With more, they stay unknown.

Cards = tuple[Card | None, ...]
Fault = tuple[str, int, Suit | None]  # its kind, the seat, and the suit that was not followed
_BITS = {card: 1 << number for number, card in enumerate(ALL_CARDS)}


def _bits(cards: Iterable[Card | None]) -> int:
    return sum(_BITS[card] for card in set(cards) if card)


class TrickPlay(NamedTuple):
    """One way that a trick may have gone. Sets of cards are bits, for speed."""

    cards: Cards  # by seat
    bits: tuple[int, ...]  # the same
    leader: int
    taker: int
    led: Suit | None
    stake: int


class PlacedTrick(NamedTuple):
    """A trick in its place in the deal. One with no photograph has no reading."""

    play: TrickPlay
    trick: Pictured | None
    reading: TurnedShot | None
    place: int | None  # of its photograph, as given


class _Path(NamedTuple):
    """The last tricks of a deal."""

    cost: float
    steps: tuple[PlacedTrick, ...]
    leader: int  # of the earliest of them
    hands: tuple[int, ...]
    stakes: tuple[int, ...]
    faults: frozenset[Fault]
    used: int  # the ranks of the photographs, as bits
    rank: int  # of the earliest photograph
    reading: TurnedShot | None  # of that photograph
    waiting: int  # its tricks that are still to be placed
    gaps: int  # tricks with no photograph that are still to be placed


@dataclass(frozen=True, eq=False)
class Explanation:
    """A whole deal that the photographs may show. In rows, its seats count from whoever led first."""

    cost: float
    steps: tuple[PlacedTrick, ...]
    stakes: tuple[int, ...]
    faults: frozenset[Fault]
    terms: Terms
    order: Order

    @property
    def places(self) -> list[int]:
        """The photographs, in its order."""
        return list(dict.fromkeys(step.place for step in self.steps if step.place is not None))

    @property
    def readings(self) -> dict[int, TurnedShot]:
        return {step.place: step.reading for step in self.steps if step.place is not None and step.reading}

    @property
    def gaps(self) -> dict[int, TrickPlay]:
        """The tricks with no photograph, by their places in the deal."""
        return {at: step.play for at, step in enumerate(self.steps) if step.trick is None}


class DealSearch:
    """Explains one set of photographs, under one trump."""

    def __init__(self, terms: Terms, names: Mapping[Sighting, Card], missing: int, by_seat: bool) -> None:
        self._terms, self._names, self._missing, self._by_seat = terms, names, missing, by_seat
        self._seats = len(terms.playing)
        self._unseen = sorted(terms.cards.difference(names.values()))
        self._suits = {suit: _bits(card for card in terms.cards if terms.suit_of(card) == suit) for suit in Suit}
        self._bars = [(_bits(bar.cards), _bits(bar.instead), _bits(bar.broken_by)) for bar in terms.bars]
        self._pack = _bits(terms.cards)
        dealt = set(names.values()) if terms.unplayed else terms.cards
        self._opening = next((card for card in terms.openings if card in dealt), None)
        self._plays: dict[Pictured | None, list[list[TrickPlay]]] = {}

    def _filled(self, cards: Cards) -> list[Cards]:
        """Each way to fill a trick's unseen cards from those that no photograph shows."""
        fills: list[Cards] = []
        for fill in permutations(self._unseen, cards.count(None)):
            spare = iter(fill)
            fills.append(tuple(card or next(spare) for card in cards))
            if len(fills) > MOST_FILLS:
                return [cards]
        return fills or [cards]

    def _from_lead(self, cards: Cards, leader: int) -> Iterator[TrickPlay]:
        """`cards` are in order of play. Where one is unknown, it may have taken the trick."""
        terms, seats = self._terms, self._seats
        by_seat = cards[seats - leader :] + cards[: seats - leader]
        bits = tuple(_BITS[card] if card else 0 for card in by_seat)
        led = terms.suit_of(cards[0]) if cards[0] else None
        stake = terms.stake(cards if any(cards) else self._unseen)
        places = {terms.taker(cards), *(place for place, card in enumerate(cards) if card is None)}
        for place in sorted(places):
            yield TrickPlay(by_seat, bits, leader, (leader + place) % seats, led, stake)

    def _plays_of(self, trick: Pictured | None) -> list[list[TrickPlay]]:
        """For each seat, the ways in which it may have taken this trick."""
        if trick not in self._plays:
            by_taker: list[list[TrickPlay]] = [[] for _ in range(self._seats)]
            for way in trick.ways if trick else [(None,) * self._seats]:
                for cards in self._filled(tuple(self._names[seen] if seen else None for seen in way)):
                    for leader in range(self._seats):
                        in_order = cards[leader:] + cards[:leader] if self._by_seat else cards
                        for play in self._from_lead(in_order, leader):
                            by_taker[play.taker].append(play)
            self._plays[trick] = by_taker
        return self._plays[trick]

    def _faults(self, play: TrickPlay, hands: Sequence[int], first: bool) -> Iterator[tuple[Fault, float]]:
        """`hands` are the cards that each seat played later."""
        if play.led is None:
            return
        suit = self._suits[play.led]
        for seat, card in enumerate(play.bits):
            if card and not card & suit and hands[seat] & suit:
                yield ("revoke", seat, play.led), REVOKE
        for barred, instead, broken_by in self._bars:
            if broken_by and play.bits[play.leader] & barred and hands[play.leader] & instead:
                earlier = self._pack & ~sum(hands) & ~sum(play.bits)
                if not earlier & broken_by:
                    yield ("unbroken lead", 0, None), BARRED_CARD
            if first and not broken_by:
                had_a_choice = (card & barred and hand & instead for card, hand in zip(play.bits, hands, strict=True))
                if any(had_a_choice):
                    yield ("barred from the first trick", 0, None), BARRED_CARD
        if first and self._opening and play.cards[play.leader] != self._opening:
            yield ("wrong first lead", 0, None), WRONG_FIRST_LEAD

    def _may_lead_first(self, play: TrickPlay) -> bool:
        if not self._by_seat:
            return True
        if self._terms.first:
            return self._terms.playing[play.leader] == self._terms.first
        return self._opening not in play.cards or self._opening in (None, play.cards[play.leader])

    def _next_tricks(
        self, path: _Path, readings: Readings, order: Order, jumps: Sequence[Sequence[float]], limit: float
    ) -> Iterator[tuple[float, Pictured | None, _Path]]:
        """Each trick that may come before a path, with the cost so far and the path as it then stands."""
        if path.gaps:
            cost = path.cost if order.skip in (None, path.rank) or self._missing > 1 else path.cost + GAP_ELSEWHERE
            yield cost, None, path._replace(gaps=path.gaps - 1)
        if path.reading and path.waiting:
            yield path.cost, path.reading.tricks[path.waiting - 1], path._replace(waiting=path.waiting - 1)
            return
        later_turn = path.reading.turn if path.reading else PictureTurn()
        for rank, place in enumerate(order.places):
            jumped = path.cost + jumps[path.rank][rank]
            if path.used >> rank & 1 or jumped > limit:
                continue
            to_come = order.least_to_come(rank, path.used | 1 << rank)
            for reading in readings.each[place]:
                cost = jumped + (reading.cost_if_still if reading.turn == later_turn else reading.cost)
                if cost + to_come <= limit:
                    moved = path._replace(
                        used=path.used | 1 << rank, rank=rank, reading=reading, waiting=len(reading.tricks) - 1
                    )
                    yield cost, reading.tricks[-1], moved

    def _extended(self, path: _Path, cost: float, step: PlacedTrick, first: bool) -> _Path:
        play, faults = step.play, path.faults
        for fault, price in self._faults(play, path.hands, first):
            if fault not in faults:
                cost += price
                faults |= {fault}
            elif fault[0] == "revoke":
                cost += SAME_REVOKE_AGAIN
        stakes = list(path.stakes)
        stakes[play.taker] += play.stake
        if first and self._terms.kitty and self._terms.values:
            stakes[play.taker] += self._terms.stake(self._unseen)
        hands = tuple(map(int.__or__, path.hands, play.bits))
        return _Path(cost, (step, *path.steps), play.leader, hands, tuple(stakes), faults, *path[6:])

    def _explanation(self, path: _Path, cost: float, order: Order) -> Explanation:
        shift = 0 if self._by_seat else path.leader
        faults = frozenset(
            (kind, (seat - shift) % self._seats if suit else 0, suit) for kind, seat, suit in path.faults
        )
        return Explanation(cost, path.steps, path.stakes[shift:] + path.stakes[:shift], faults, self._terms, order)

    def explain(self, readings: Readings, order: Order, limit: float) -> list[Explanation]:
        """The explanations that start from this order, and cost no more than the limit."""
        start = readings.cost + order.cost
        if start > limit:
            return []
        count, nothing = len(order.places), (0,) * self._seats
        jumps = [[order.jump(earlier, later) for earlier in range(count)] for later in range(count + 1)]
        # Rows do not show seats, so any one of them will do for the last trick's taker.
        takers = range(self._seats) if self._by_seat else [0]
        beam = [
            _Path(start, (), taker, nothing, nothing, frozenset(), 0, count, None, 0, self._missing) for taker in takers
        ]
        for number in range(self._terms.each, 0, -1):
            merged: dict[object, _Path] = {}
            worst = limit
            for path in beam:
                for cost, trick, moved in self._next_tricks(path, readings, order, jumps, worst):
                    reading, place = (moved.reading, order.places[moved.rank]) if trick else (None, None)
                    for play in self._plays_of(trick)[path.leader]:
                        if number == 1 and not self._may_lead_first(play):
                            continue
                        new = self._extended(moved, cost, PlacedTrick(play, trick, reading, place), number == 1)
                        state = new[2:]
                        if new.cost <= worst and (state not in merged or new.cost < merged[state].cost):
                            merged[state] = new
                            worst = min(worst, new.cost + order.least_to_come(new.rank, new.used) + WINDOW)
            beam = sorted(merged.values(), key=lambda path: path.cost + order.least_to_come(path.rank, path.used))
            beam = beam[:BEAM]
        whole = [self._explanation(path, path.cost + order.jump(-1, path.rank), order) for path in beam]
        return [each for each in whole if each.cost <= limit]
