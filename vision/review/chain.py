"""Strings photographed tricks into a deal, trying every way to fill what the photographs leave open.

Follow-suit never decides what a card is. It only ranks the guesses at where a missing photograph
belongs and who led after it, and whatever a close guess would change is doubted.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, permutations, product

from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.records import Play
from scorekeeper.tricks.referee import work_out
from scorekeeper.tricks.terms import Terms
from vision.review.assignment import namings
from vision.review.layouts import Pictured, Slots
from vision.sighting import Sighting, likeliest

MOST_TRIES = 500
MOST_MOVES = 4  # of one trick to another place
Placed = list[tuple[Play, Sighting | None]]


@dataclass(frozen=True)
class _Try:
    cards: object  # tries that share this differ only in order and seats
    placed: Placed
    points: tuple[int, ...]
    faults: int


def _gap_places(tricks: Sequence[Pictured]) -> Sequence[int]:
    """Where the one missing trick may belong. A skip in the files' numbers tells."""
    numbers = [re.findall(r"\d+", trick.shot.path.stem) for trick in tricks]
    if all(numbers):
        steps = [int(b[-1]) - int(a[-1]) for a, b in pairwise(numbers)]
        if sorted(steps) == [1] * (len(steps) - 1) + [2]:
            return [steps.index(2) + 1]
    return range(len(tricks), -1, -1)


@dataclass(frozen=True)
class Chained:
    placed: Placed  # the likeliest plays, each with the sighting that it rests on
    doubts: tuple[str, ...]


class _Chain:
    def __init__(self, deal: Deal, terms: Terms, tricks: Sequence[Pictured], by_seat: bool) -> None:
        self._deal, self.terms, self.tricks, self._by_seat = deal, terms, tricks, by_seat
        self._seats = len(terms.playing)
        self.lacking = terms.each - len(tricks)
        self.guessed_first = not terms.first and not (by_seat and terms.openings)
        self.cut_short = False

    def _leader(self, cards: Sequence[Card | None]) -> int:
        if self.terms.first or self.guessed_first:
            return self.terms.playing.index(self.terms.first) if self.terms.first else 0
        return next((cards.index(card) for card in self.terms.openings if card in cards), 0)

    def _judged(self, plays: Sequence[Play]) -> tuple[tuple[int, ...], int]:
        """What each player comes away with, and how many faults there are."""
        deal, trump = self._deal, self.terms.trump
        marks = replace(deal.marks, trump=trump, no_trump=trump is None)
        record = replace(deal.record, marks=marks, plays=tuple(replace(p, id=n) for n, p in enumerate(plays, 1)))
        trial = work_out(record, deal.working.variant, deal.working.played.setting)
        faults = {(x.player, x.proof and x.proof.card) for x in trial.infractions}
        return tuple((trial.points if self.terms.values else trial.taken).values()), len(faults)

    def reordered(self, tricks: Sequence[Pictured]) -> "_Chain":
        return _Chain(self._deal, self.terms, tricks, self._by_seat)

    def first_try(self, names: Mapping[Sighting, Card]) -> _Try:
        return min(self.tries(names, 4), key=lambda each: each.faults)

    def _lay(
        self,
        ways: Sequence[Slots],
        names: Mapping[Sighting, Card],
        fill: Sequence[Card | None],
        gap: tuple[int, int] | None,
    ) -> Placed:
        seats, players, spare = self._seats, self.terms.playing, iter(fill)
        rows = [[(names[seen] if seen else next(spare), seen) for seen in slots] for slots in ways]
        if gap:
            rest = [card for card in sorted(self.terms.cards) if card not in {*names.values(), *fill}]
            rows.insert(gap[0], [(None if self.terms.unplayed else rest[n], None) for n in range(seats)])
        placed: Placed = []
        leader = self._leader([card for card, _ in rows[0]])
        for number, row in enumerate(rows):
            unseen = gap is not None and number == gap[0]
            row = row[leader:] + row[:leader] if self._by_seat else row
            taker = self.terms.taker([card for card, _ in row])
            if gap and unseen:  # lay the cards so that the one that takes them lies with its taker
                wanted = (gap[1] - leader) % seats
                row[taker], row[wanted] = row[wanted], row[taker]
                taker = wanted
            for place, (card, seen) in enumerate(row):
                candidates = likeliest(seen.chances, 4) if seen else ()
                play = Play(card, players[(leader + place) % seats], source="photo", candidates=candidates)
                placed.append((replace(play, doubted=unseen, gathered=place == seats - 1), seen))
            leader = (leader + taker) % seats
        return placed

    def tries(self, names: Mapping[Sighting, Card], most: int) -> Iterator[_Try]:
        holes = sum(trick.ways[0].count(None) for trick in self.tricks)
        unseen = sorted(self.terms.cards.difference(names.values()))
        fills = permutations(unseen, holes) if holes <= 3 else [(None,) * holes]
        gaps: list[tuple[int, int] | None] = [None]
        if self.lacking == 1:
            gaps = list(product(_gap_places(self.tricks), range(self._seats)))
        everything = (
            (fill, ways, gap) for fill in fills for ways in product(*(t.ways for t in self.tricks)) for gap in gaps
        )
        for fill, ways, gap in islice(everything, most):
            placed = self._lay(ways, names, fill, gap)
            yield _Try((tuple(names.values()), fill), placed, *self._judged([play for play, _ in placed]))
        self.cut_short |= most == MOST_TRIES and next(everything, None) is not None


def _told(placed: Placed, seats: int) -> set[tuple[object, ...]]:
    """What a try says of each card: who played it, and to whose lead."""
    return {
        (seen or at, play.card, play.player, placed[at - at % seats][0].player)
        for at, (play, seen) in enumerate(placed)
    }


def _moves(tricks: Sequence[Pictured], reach: int) -> Iterator[list[Pictured]]:
    """The orders that come of moving one trick, so many places at most, among those whose order is a guess."""
    for old, new in permutations(range(len(tricks)), 2):
        if tricks[old].shot.batch is not None and tricks[old].shot.batch == tricks[new].shot.batch:
            order = list(tricks)
            order.insert(new, order.pop(old))
            yield from [order] * (abs(old - new) <= reach and new != old - 1)


def _settle_order(links: _Chain, names: Mapping[Sighting, Card]) -> tuple[_Chain, str | None]:
    """Let the cards choose where the files do not tell. Any doubt that remains is the second result."""
    if not any(_moves(links.tricks, 1)):
        return links, None
    best = links.first_try(names)
    if not best.faults:
        rivals = (links.reordered(order).first_try(names) for order in _moves(links.tricks, 1))
        if all(rival.faults or rival.points == best.points for rival in rivals):
            return links, None
    for _ in range(MOST_MOVES if best.faults else 0):
        others = map(links.reordered, _moves(links.tricks, len(links.tricks)))
        moved, found = min(((each, each.first_try(names)) for each in others), key=lambda pair: pair[1].faults)
        if found.faults >= best.faults:
            break
        links, best = moved, found
    return links, "The order of the photographs is a guess. Check the tricks, or number the files in order of play."


def chain(deal: Deal, tricks: Sequence[Pictured], by_seat: bool) -> Chained:
    """`deal` has no plays yet, but holds whatever was said of it: the first lead, trumps, who sits out."""
    terms, seats = deal.terms, len(deal.terms.playing)
    if len(tricks) > terms.each:
        raise InputError(f"the photographs show {len(tricks)} tricks, but a deal has {terms.each}")
    best_names, *other_names = namings([seen for t in tricks for seen in t.sightings], sorted(terms.cards))
    every = (_Chain(deal, each, tricks, by_seat) for each in terms.candidates())
    links, misordered = _settle_order(min(every, key=lambda each: each.first_try(best_names).faults), best_names)
    doubts = [misordered] if misordered else []
    if not terms.trump_known:
        guess = links.terms.trump.plural if links.terms.trump else "none"
        doubts.append(f"Photographs do not show what trumps were, and {guess} is a guess. Say what they were.")
    if terms.may_sit_out and all(None in trick.ways[0] for trick in tricks):
        doubts.append("Every trick is a card short. If a player went alone, say who.")
    tries = list(links.tries(best_names, MOST_TRIES))
    best = min(tries, key=lambda each: each.faults)
    tries += [each for names in other_names[:8] for each in links.tries(names, 8)]
    fewest: dict[object, int] = {}
    for each in tries:
        fewest[each.cards] = min(each.faults, fewest.get(each.cards, each.faults))
    rivals = [each for each in tries if each.faults <= fewest[each.cards] + 1]
    told = _told(best.placed, seats)
    unsure = {key for rival in rivals for key, *_ in told - _told(rival.placed, seats)}
    # With several photographs missing, any fault may be nothing but a wrong leader.
    shaky = (
        links.cut_short or (links.lacking > 1 and best.faults > 0) or (links.guessed_first and by_seat) or bool(doubts)
    )
    costly = next((told - _told(r.placed, seats) for r in rivals if r.points != best.points), set())
    ask = {key for key, *_ in costly}
    placed: Placed = []
    for at, (play, seen) in enumerate(best.placed):
        key = seen or at
        asked = key in ask or (at == 0 and (links.guessed_first or links.cut_short))
        ask = set() if asked else ask
        doubted = play.doubted or shaky or seen is None or key in unsure or asked
        placed.append((replace(play, doubted=bool(play.card) and doubted, asked=asked), seen))
    return Chained(placed, tuple(doubts))
