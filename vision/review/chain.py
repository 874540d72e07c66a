"""Strings photographed tricks into a deal, trying every way to fill what the photographs leave open.

Follow-suit never decides what a card is. It only ranks the guesses at where a missing photograph
belongs and who led after it, and whatever a close guess would change is doubted.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, permutations, product

from scorekeeper import Card, Hearts, InputError, Play, Suit
from scorekeeper.hearts.rules import Pack, pack_for
from vision.review.assignment import namings
from vision.review.layouts import Pictured, Slots
from vision.sighting import Sighting, likeliest

MOST_TRIES = 500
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


class _Chain:
    def __init__(self, game: Hearts, tricks: Sequence[Pictured], by_seat: bool, first: str | None) -> None:
        self._game, self._tricks, self._by_seat, self._first = game, tricks, by_seat, first
        self._seats = len(game.players)
        self.pack: Pack = pack_for(game.rules, self._seats)
        self.lacking = self.pack.each - len(tricks)
        self.guessed_first = not first and not (by_seat and game.rules.first_lead == "lowest-club")
        self.cut_short = False

    def _leader(self, cards: Sequence[Card | None]) -> int:
        if self._first or self.guessed_first:
            return self._game.players.index(self._first) if self._first else 0
        clubs = [(card, seat) for seat, card in enumerate(cards) if card and card.suit == Suit.CLUBS]
        return min(clubs)[1] if clubs else 0

    def _lay(
        self,
        ways: Sequence[Slots],
        names: Mapping[Sighting, Card],
        fill: Sequence[Card | None],
        gap: tuple[int, int] | None,
    ) -> Placed:
        seats, players, spare = self._seats, self._game.players, iter(fill)
        rows = [[(names[seen] if seen else next(spare), seen) for seen in slots] for slots in ways]
        if gap:
            rest = [card for card in sorted(self.pack.cards) if card not in {*names.values(), *fill}]
            rows.insert(gap[0], [(None if self.pack.unplayed else rest[n], None) for n in range(seats)])
        placed: Placed = []
        leader = self._leader([card for card, _ in rows[0]])
        for number, row in enumerate(rows):
            unseen = gap is not None and number == gap[0]
            row = row[leader:] + row[:leader] if self._by_seat else row
            known = [(card, place) for place, (card, _) in enumerate(row) if card]
            taker = max(((c.rank, n) for c, n in known if c.suit == known[0][0].suit), default=(0, 0))[1]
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
        holes = sum(trick.ways[0].count(None) for trick in self._tricks)
        unseen = sorted(self.pack.cards.difference(names.values()))
        fills = permutations(unseen, holes) if holes <= 3 else [(None,) * holes]
        gaps: list[tuple[int, int] | None] = [None]
        if self.lacking == 1:
            gaps = list(product(_gap_places(self._tricks), range(self._seats)))
        everything = (
            (fill, ways, gap) for fill in fills for ways in product(*(t.ways for t in self._tricks)) for gap in gaps
        )
        for fill, ways, gap in islice(everything, most):
            placed = self._lay(ways, names, fill, gap)
            trial = Hearts(self._game.players, self._game.rules)
            trial.set_plays([play for play, _ in placed])
            deal = trial.deals[0]
            faults = {(x.player, x.proof and x.proof.card) for x in deal.infractions}
            yield _Try((tuple(names.values()), fill), placed, tuple(deal.points.values()), len(faults))
        self.cut_short |= most == MOST_TRIES and next(everything, None) is not None


def _told(placed: Placed, seats: int) -> set[tuple[object, ...]]:
    """What a try says of each card: who played it, and to whose lead."""
    return {
        (seen or at, play.card, play.player, placed[at - at % seats][0].player)
        for at, (play, seen) in enumerate(placed)
    }


def chain(game: Hearts, tricks: Sequence[Pictured], by_seat: bool, first: str | None) -> Placed:
    """The likeliest plays, each with the sighting that it rests on."""
    links, seats = _Chain(game, tricks, by_seat, first), len(game.players)
    if links.lacking < 0:
        raise InputError(f"the photographs show {len(tricks)} tricks, but a deal has {links.pack.each}")
    best_names, *other_names = namings([seen for t in tricks for seen in t.sightings], sorted(links.pack.cards))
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
    shaky = links.cut_short or (links.lacking > 1 and best.faults > 0) or (links.guessed_first and by_seat)
    costly = next((told - _told(r.placed, seats) for r in rivals if r.points != best.points), set())
    ask = {key for key, *_ in costly}
    placed: Placed = []
    for at, (play, seen) in enumerate(best.placed):
        key = seen or at
        asked = key in ask or (at == 0 and (links.guessed_first or links.cut_short))
        ask = set() if asked else ask
        doubted = play.doubted or shaky or seen is None or key in unsure or asked
        placed.append((replace(play, doubted=bool(play.card) and doubted, asked=asked), seen))
    return placed
