"""Who may lead a trick: at first as the rules say, and then whoever seems to have taken the last."""

import math
from collections.abc import Iterator, Sequence

from scorekeeper.cards import ALL_CARDS, Card
from scorekeeper.tricks.terms import Terms
from vision.tracker.accounts import Account, Step, Trumps, around
from vision.tracker.clues import NUMBERS, UNKNOWN, Clue
from vision.tracker.costs import TAKEN_BACK
from vision.tracker.course import Course

Slots = tuple[tuple[tuple[int, float], ...], ...]  # for each turn of a trick, its card's likeliest options


def _best_of_their_suits(cards: Sequence[Card | None], terms: Terms) -> list[int]:
    """The turns whose cards would take the trick, had their own suit been led."""
    return [turn for turn, card in enumerate(cards) if card and not terms.taker([*cards[turn:], *cards[:turn]])]


def slots_of(steps: Sequence[Step], turns: Sequence[int], clues: Sequence[Clue]) -> Slots:
    seen = {x.seat: clues[x.place].reading.options[:2] for x in steps if x.role != TAKEN_BACK}
    return tuple(seen.get(seat, ((UNKNOWN, 0.0),)) for seat in turns)


def takers(slots: Slots, terms: Terms) -> list[float]:
    """The chance that each turn took a trick, where any one card may be its second reading."""
    count, best = len(slots), [options[0][0] for options in slots]
    chances = [0.0] * count
    others = [(turn, *options[1]) for turn, options in enumerate(slots) if len(options) > 1]
    for turn, card, cost in [(0, best[0], 0.0), *others]:
        cards = [None if each == UNKNOWN else ALL_CARDS[each] for each in (*best[:turn], card, *best[turn + 1 :])]
        weight, unseen = math.exp(-cost), [place for place, each in enumerate(cards) if each is None]
        # An unseen card takes its share of tricks, and an unseen lead leaves even the suit in doubt.
        open_to = [*unseen, *_best_of_their_suits(cards, terms)] if cards[0] is None else unseen
        share = max(len(unseen), count / 2 * (cards[0] is None)) / count
        chances[terms.taker(cards)] += weight * (1 - share)
        for place in open_to:
            chances[place] += weight * share / len(open_to)
    total = sum(chances)
    return [chance / total for chance in chances]


class Leaders:
    """With `seatless`, no player's name is heeded. With `anonymous` too, whoever leads first has seat 0."""

    def __init__(self, course: Course, anonymous: bool, seatless: bool) -> None:
        self.terms, self.costs, self.seats = course.terms, course.costs, course.seats
        self._course, self._anonymous, self._seatless = course, anonymous, seatless
        self._known: dict[tuple[Slots, bool], list[list[float]]] = {}

    def outs(self, account: Account, leader: int) -> list[tuple[int | None, float]]:
        """Who may sit out, if this seat leads."""
        terms, others = self.terms, [seat for seat in range(self.seats) if seat != leader]
        if account.number or not (terms.out or terms.may_sit_out):
            return [(account.out, 0.0)] * (account.out != leader)
        if terms.out:
            return [(seat, 0.0) for seat in others if self._seatless or terms.players[seat] == terms.out]
        if truth := self._course.truth:
            return [(truth.out, self.costs.of("out", "deal", "nobody" if truth.out is None else "somebody"))]
        each = self.costs.of("out", "deal", "somebody") + math.log(self.seats)
        return [(None, self.costs.of("out", "deal", "nobody")), *((seat, each) for seat in others)]

    def openers(self, account: Account, blind: bool) -> Iterator[tuple[int, int | None, float, Trumps]]:
        """Who may lead the next trick and who sit out, at what cost, and what that says of trumps."""
        truth, said = self._course.truth, self._course.said
        told = truth.leader if truth else None if account.ended else said.leaders.get(account.number + 1)
        if account.number:
            turns = around(self.seats, account.leader, account.out)
            for leader, costs in zip(turns, self._due(account, turns, blind, told), strict=True):
                if told in (None, leader):
                    trumps = [a + b for a, b in zip(account.trumps, costs, strict=True)]
                    least = min(trumps)
                    yield leader, account.out, least, tuple(each - least for each in trumps)
            return
        nameless = self._anonymous and not account.ended
        for leader in (told,) if told is not None else (0,) if nameless else range(self.seats):
            for out, cost in self.outs(account, leader):
                first = self.terms.first if out is None else self.terms.without(self.terms.players[out]).first
                if first and not self._seatless and not account.ended:
                    due = self.terms.players[leader] == first
                    cost += self.costs.mixed("leader", "first", (due, (not due) / (self.seats - 1)))
                elif not nameless:
                    cost += math.log(self.seats)
                yield leader, out, cost, account.trumps

    def _due(self, account: Account, turns: Sequence[int], blind: bool, told: int | None) -> list[list[float]]:
        """For each turn of the trick and each trump, the cost of that seat's leading next."""
        truth, said, clues = self._course.truth, self._course.said, self._course.clues
        slots = slots_of(account.trick, turns, clues)
        if said.added and not account.ended:
            typed = (said.added.get((account.number, seat)) for seat in turns)
            slots = tuple(((NUMBERS[card], 0.0),) if card else seen for card, seen in zip(typed, slots, strict=True))
        if truth or (slots, blind) not in self._known:
            chances = [takers(slots, terms) for terms in self._course.candidates]
            row, others = "after a gap" if blind else "next", len(turns) - 1
            self._known[slots, blind] = [
                [self.costs.mixed("leader", row, (each[turn], (1 - each[turn]) / others)) for each in chances]
                if not truth or turns[turn] == told
                else []
                for turn in range(len(turns))
            ]
        return self._known[slots, blind]

    def owed(self, account: Account, leader: int) -> float:
        """How much more this leader would cost, had the table been in view."""
        seen, unseen = ({seat: cost for seat, _, cost, _ in self.openers(account, blind)} for blind in (False, True))
        return float(max(round(seen[leader] - unseen[leader]), 0))
