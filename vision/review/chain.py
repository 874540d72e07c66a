"""Strings tricks that are in order into a deal's plays, trying every way to fill the cards that are not clear.

Follow-suit never decides what a card is. It only ranks the guesses at a card that is hidden, and whatever a close
guess would change is doubted.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations, product

from scorekeeper.cards import Card
from scorekeeper.tricks.chance import UNWEIGHED
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.records import Play
from scorekeeper.tricks.referee import work_out
from vision.review.assignment import costs_of
from vision.review.layouts import Slots
from vision.review.search import REVOKE
from vision.review.settling import Settled
from vision.sighting import Sighting, likeliest

MOST_TRIES = 500
MOST_HOLES = 3  # hidden cards that are guessed at; more stay unknown
RIVAL_NAMINGS = 8
TRIES_OF_A_RIVAL = 8
Placed = list[tuple[Play, Sighting | None]]
Names = Mapping[Sighting, Card]


@dataclass(frozen=True)
class _Try:
    cards: object  # tries that share this differ only in where a hidden card lies
    placed: Placed
    points: tuple[int, ...]
    faults: int


@dataclass(frozen=True)
class Chained:
    placed: Placed  # the likeliest plays, each with the sighting that it rests on
    doubts: tuple[str, ...]
    chance: float  # of these points, if the photographs are rightly ordered and turned


class _Chain:
    def __init__(self, deal: Deal, settled: Settled, by_seat: bool) -> None:
        self._deal, self._by_seat = deal, by_seat
        self._terms, self._tricks = settled.best.terms, settled.tricks
        self._seats = len(self._terms.playing)
        self._opening = settled.best.steps[0].play
        # One missing trick is put in its place. With more, the deal stays unfinished.
        self._gaps = settled.best.gaps if len(settled.best.gaps) == 1 else {}
        self.cut_short = False

    def _first_leader(self, cards: Sequence[Card | None]) -> int:
        terms = self._terms
        if terms.first:
            return terms.playing.index(terms.first)
        if not self._by_seat:
            return 0
        return next((cards.index(card) for card in terms.openings if card in cards), self._opening.leader)

    def _judged(self, plays: Sequence[Play]) -> tuple[tuple[int, ...], int]:
        """What each player comes away with, and how many faults there are."""
        deal, trump = self._deal, self._terms.trump
        details = replace(deal.details, trump=trump, no_trump=trump is None)
        record = replace(deal.record, details=details, plays=tuple(replace(p, id=n) for n, p in enumerate(plays, 1)))
        trial = work_out(record, deal.scoring.variant, deal.scoring.played.start)
        faults = {(x.player, x.proof and x.proof.card) for x in trial.infractions}
        result = trial.points if self._terms.values else trial.taken
        return tuple(result.values()), len(faults)

    def _missing_trick(self, number: int, leader: int, rest: Sequence[Card]) -> tuple[list[Card | None], int]:
        """The cards of the trick with no photograph, in order of play, and the place of the one that takes it."""
        gap, seats = self._gaps[number], self._seats
        if not self._by_seat:  # the search's seats count from another player
            leader = gap.leader
        taker = (gap.taker - leader) % seats
        if self._terms.unplayed or len(rest) < seats:
            return [None] * seats, taker
        cards = list(gap.cards[leader:] + gap.cards[:leader])
        if set(cards) != set(rest):
            cards = list(rest[:seats])
        best = self._terms.taker(cards)
        cards[best], cards[taker] = cards[taker], cards[best]
        return cards, taker

    def _lay(self, ways: Sequence[Slots], names: Names, fill: Sequence[Card | None]) -> Placed:
        seats, players, spare = self._seats, self._terms.playing, iter(fill)
        rows = [[(names[seen] if seen else next(spare), seen) for seen in slots] for slots in ways]
        for number in self._gaps:
            rows.insert(number, [])
        placed: Placed = []
        leader = self._first_leader([card for card, _ in rows[0]])
        for number, row in enumerate(rows):
            if number in self._gaps:
                rest = sorted(self._terms.cards.difference(names.values(), fill))
                cards, taker = self._missing_trick(number, leader, rest)
                row = [(card, None) for card in cards]
            else:
                if self._by_seat:
                    row = row[leader:] + row[:leader]
                taker = self._terms.taker([card for card, _ in row])
            for place, (card, seen) in enumerate(row):
                candidates = likeliest(seen.chances, 4) if seen else ()
                play = Play(card, players[(leader + place) % seats], source="photo", candidates=candidates)
                placed.append((replace(play, doubted=number in self._gaps, gathered=place == seats - 1), seen))
            leader = (leader + taker) % seats
        return placed

    def tries(self, names: Names, most: int) -> Iterator[_Try]:
        holes = sum(trick.ways[0].count(None) for trick in self._tricks)
        unseen = sorted(self._terms.cards.difference(names.values()))
        fills = permutations(unseen, holes) if holes <= MOST_HOLES else [(None,) * holes]
        everything = ((fill, ways) for fill in fills for ways in product(*(trick.ways for trick in self._tricks)))
        for fill, ways in islice(everything, most):
            placed = self._lay(ways, names, fill)
            yield _Try((tuple(names.values()), fill), placed, *self._judged([play for play, _ in placed]))
        if most == MOST_TRIES and next(everything, None) is not None:
            self.cut_short = True


def _claims(placed: Placed, seats: int) -> set[tuple[object, ...]]:
    """What a try says of each card: who played it, and to whose lead. A hidden card is known by its place."""
    return {
        (seen or at, play.card, play.player, placed[at - at % seats][0].player)
        for at, (play, seen) in enumerate(placed)
    }


def _disputed(best: _Try, rival: _Try, seats: int) -> set[object]:
    """The cards of which a rival says something else."""
    return {key for key, *_ in _claims(best.placed, seats) - _claims(rival.placed, seats)}


def _rivals(tries: Sequence[_Try]) -> list[_Try]:
    """Those with at most one fault more than the best that has the same cards."""
    fewest: dict[object, int] = {}
    for each in tries:
        fewest[each.cards] = min(each.faults, fewest.get(each.cards, each.faults))
    return [each for each in tries if each.faults <= fewest[each.cards] + 1]


def _share_agreeing(best: _Try, by_naming: Sequence[Sequence[_Try]], costs: Sequence[float]) -> float:
    """Each naming weighs as its cards were read. Its tries share that weight, and one with a fault gets less."""
    agreeing = 0.0
    for tries, cost in zip(by_naming, costs, strict=True):
        weights = [math.exp(-REVOKE * each.faults) for each in tries]
        same = sum(weight for weight, each in zip(weights, tries, strict=True) if each.points == best.points)
        agreeing += math.exp(-cost) * same / sum(weights)
    return agreeing / sum(math.exp(-cost) for cost in costs)


def _doubts_of_calls(deal: Deal, settled: Settled) -> list[str]:
    doubts, trump = [], settled.best.terms.trump
    if not deal.terms.trump_known:
        guess = trump.plural if trump else "none"
        doubts.append(f"Photographs do not show what trumps were, and {guess} is a guess. Say what they were.")
    if deal.terms.may_sit_out and all(None in trick.ways[0] for trick in settled.tricks):
        doubts.append("Every trick is a card short. If a player went alone, say who.")
    return doubts


def _first_lead_is_a_guess(deal: Deal, placed: Placed, by_seat: bool) -> bool:
    terms = deal.terms
    if terms.first:
        return False
    return not by_seat or placed[0][0].card not in terms.openings


def chain(deal: Deal, settled: Settled, namings: Sequence[Names], by_seat: bool, in_doubt: bool) -> Chained:
    """`deal` has no plays yet, but holds whatever was said of it: the first lead, trumps, who sits out.

    `namings` are the best and its rivals. With `in_doubt` the order or the seats may be wrong, so nobody is accused.
    """
    seats, links = len(deal.terms.playing), _Chain(deal, settled, by_seat)
    namings = namings[: RIVAL_NAMINGS + 1]
    by_naming = [list(links.tries(namings[0], MOST_TRIES))]
    best = min(by_naming[0], key=lambda each: each.faults)
    by_naming += [list(links.tries(names, TRIES_OF_A_RIVAL)) for names in namings[1:]]
    rivals = _rivals([each for tries in by_naming for each in tries])
    unsure = {key for rival in rivals for key in _disputed(best, rival, seats)}
    worth_asking = next((_disputed(best, rival, seats) for rival in rivals if rival.points != best.points), set())

    doubts = _doubts_of_calls(deal, settled)
    guessed_first = _first_lead_is_a_guess(deal, best.placed, by_seat)
    proves_nothing = bool(doubts) or links.cut_short or (guessed_first and by_seat) or (in_doubt and best.faults > 0)
    placed: Placed = []
    for at, (play, seen) in enumerate(best.placed):
        key = seen or at
        asked = key in worth_asking or (at == 0 and (guessed_first or links.cut_short))
        if asked:
            worth_asking = set()  # one question at a time
        doubted = proves_nothing or seen is None or key in unsure or asked
        placed.append((replace(play, doubted=bool(play.card) and doubted, asked=asked), seen))
    chance = _share_agreeing(best, by_naming, costs_of(namings, sorted(settled.best.terms.cards)))
    if doubts or guessed_first or links.cut_short:
        chance *= UNWEIGHED
    return Chained(placed, tuple(doubts), chance)
