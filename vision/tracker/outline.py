"""One account laid out as tricks, with the cards that best fit it: each played once, and each taker leading next."""

import math
from bisect import insort
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.cards import ALL_CARDS, Card
from scorekeeper.tricks.terms import Terms
from vision.tracker import leaders, suits
from vision.tracker.accounts import Account, Step, around
from vision.tracker.clues import NUMBERS, UNKNOWN, Options, firmness
from vision.tracker.costs import BELIEF, HASTE, LAID, PLAYS, TAKEN_BACK
from vision.tracker.echoes import Echoes
from vision.tracker.guesses import guesses
from vision.tracker.moves import MISFIT, Moves
from vision.tracker.suits import REVOKE

LONGEST_CHAIN = 3  # of cards that displace one another
MOST_GUESSED = 4  # cards of one deal
MOST_TRIED = 32  # guesses at a time
MOST_CHANGES = 1000  # sets of other names that are weighed
AT_ONCE = 0.25  # seconds within which the order of two cards means little
STOPPED = 4.0  # the cost of names by which the table stopped with points still to play for

Slot = tuple[int, int]  # trick and seat


@dataclass
class Trick:
    number: int
    turns: tuple[int, ...]  # the seats, from the leader
    steps: list[Step] = field(default_factory=list)


class Change(NamedTuple):
    """Other names for some cards."""

    cost: float
    cards: dict[Slot, int]


class Outline:
    def __init__(
        self, moves: Moves, deal: Account, steps: Sequence[Step], over: bool = False, like: "Outline | None" = None
    ) -> None:
        """`deal` is the account as the deal stands, and `steps` are all of its own.

        Once it is `over`, the cards that were not seen are guessed from those that are left, starting from the
        guesses of one that it is `like`.
        """
        self.deal, self.steps, self._clues, said = deal, steps, moves.clues, moves.said
        self.terms = moves.candidates[deal.trumps.index(0.0)]
        self.laid = [step for step in steps if step.role == LAID]
        out = deal.out if deal.number or not self.terms.out else self.terms.players.index(self.terms.out)
        tricks: dict[int, Trick] = {}
        for step in (step for step in steps if step.role in PLAYS):
            tricks.setdefault(step.number, Trick(step.number, around(moves.seats, step.leader, out))).steps.append(step)
        for number in sorted({number for number, _ in said.added} - tricks.keys()):
            tricks[number] = Trick(number, around(moves.seats, said.leader_of(number) or 0, out))
        self.tricks = [tricks[number] for number in sorted(tricks)]
        self.seen = {(x.number, x.seat): x for x in steps if x.role in PLAYS and x.role != TAKEN_BACK}
        self.echoes = Echoes(steps, moves.clues)
        self.options: dict[Slot, Options] = {
            slot: self.echoes.weighed(x, moves.clues[x.place].reading.options) for slot, x in self.seen.items()
        }
        for slot, card in said.added.items():
            self.options[slot] = ((NUMBERS[card], 0.0), (UNKNOWN, MISFIT)) if card else ((UNKNOWN, 0.0),)
        self.unseen = {(x.number, seat) for x in self.tricks for seat in x.turns} - self.options.keys()
        # A card that was laid down was not played, unless won cards were thrown in too. It stands in a trick 0.
        readings = sorted((moves.clues[step.place].reading for step in self.laid), key=lambda each: each.belief)
        self.shown = {reading.card: reading for reading in readings if reading.card != UNKNOWN}
        twice = moves.costs.of("card", LAID, "played earlier")
        for shown, reading in self.shown.items():
            options = dict(reading.options) | {UNKNOWN: min(twice, max(firmness(reading.belief), 0.0))}
            self.options[0, shown] = tuple(sorted(options.items(), key=lambda option: option[1]))
        self.cards: dict[Slot, int] = {}
        self._by_number = tricks
        self._letters = {number: self.terms.suit_of(card).value for card, number in NUMBERS.items()} | {
            UNKNOWN: suits.NO_SUIT
        }
        self._pack = {NUMBERS[card] for card in self.terms.cards}
        self._kinds = len({card.suit for card in self.terms.cards})
        self._wrong_leader = moves.costs.of("leader", "next", "another") + math.log(moves.seats - 1)
        # Of two cards that a person gave one name, the later has it.
        spoken = {id: n for n, id in enumerate(said.pins)}
        self._recency = {slot: spoken.get(moves.clues[step.place].id, -1) for slot, step in self.seen.items()}
        self._name()
        self.guessed: set[Slot] = set()
        if over:
            self._guess(moves, like.cards if like else {})

    def _name(self) -> None:
        self._owners: dict[int, Slot] = {}
        self.clashes: set[int] = set()  # tricks whose cards give them to another than the next leader
        cards, taken = dict[Slot, int](), set[int]()
        for slot in sorted(self.options, key=lambda x: (-self.options[x][:2][-1][1], -self._recency.get(x, 0))):
            cards[slot] = next(card for card, _ in self.options[slot] if card == UNKNOWN or card not in taken)
            taken.add(cards[slot])
        self._apply(cards)
        self._improve()

    def _improve(self) -> None:
        for _ in self.options:
            displaced = any(self.cards[slot] != options[0][0] for slot, options in self.options.items())
            best = next(iter(self.changes(-1e-6, most=1)), None) if self.clashes or displaced else None
            if best is None:
                break
            self._apply(best.cards)

    def _guess(self, moves: Moves, start: dict[Slot, int]) -> None:
        """Suit led may speak where the reader cannot: for an unseen card, and between two that were read alike."""
        slots = [(trick.number, seat) for trick in self.tricks for seat in trick.turns]
        unknown = [x for x in slots if self.cards.get(x, UNKNOWN) == UNKNOWN and len(self.options.get(x, ())) != 1]
        displaced = [x for x in self.seen if self.cards[x] != self.options[x][0][0] and x not in moves.said.added]
        if len(unknown) > MOST_GUESSED:
            return
        holders = [x for slot in displaced if (x := self._owners.get(self.options[slot][0][0])) in self.seen]
        loose = sorted({*unknown, *displaced, *filter(None, holders)})
        kept = set(slots).difference(loose)
        for slot in loose:
            if slot in unknown or ((unknown or slot in displaced) and not moves.clues[self.seen[slot].place].pin.named):
                opens = slot == slots[0] and slot[0] == 1
                self.options[slot] = guesses(moves, self.steps, slot[0], self.options.get(slot), opens)
            self.cards.setdefault(slot, UNKNOWN)
        for slot in unknown:
            if (card := start.get(slot, UNKNOWN)) in self._pack and card not in self._owners:
                self._apply({slot: card})
        for _ in range(2 * len(loose)):
            tried = self.changes(2 * REVOKE, loose, kept, MOST_TRIED)
            scored = [(cost + self._oddness(cards), cards) for cost, cards in tried]
            cost, cards = min(scored, key=lambda each: each[0], default=(math.inf, {}))
            if cost > self._oddness({}) - 1e-6:
                break
            self._apply(cards)
        read = {slot: dict(moves.clues[step.place].reading.options) for slot, step in self.seen.items()}
        self.guessed = {x for x in loose if self.cards[x] == UNKNOWN or self.cards[x] not in read.get(x, ())}

    def _oddness(self, changed: dict[Slot, int]) -> float:
        return self.strangeness(changed) + STOPPED * (not self.may_stop(changed))

    def _apply(self, cards: dict[Slot, int]) -> None:
        for slot in cards:
            self._owners.pop(self.cards.get(slot, UNKNOWN), None)
        self.cards |= cards
        self._owners |= {card: slot for slot, card in cards.items() if card != UNKNOWN}
        numbers = {number for number, _ in cards}
        self.clashes = self.clashes - numbers | {number for number in numbers if self._clash(number, {})}

    def _row(self, trick: Trick, changed: dict[Slot, int]) -> list[Card | None]:
        numbers = (changed.get(slot := (trick.number, seat), self.cards.get(slot, UNKNOWN)) for seat in trick.turns)
        return [None if number == UNKNOWN else ALL_CARDS[number] for number in numbers]

    def _clash(self, number: int, changed: dict[Slot, int]) -> bool:
        """Whether the cards of a trick give it to another than the next leader."""
        trick, after = self._by_number.get(number), self._by_number.get(number + 1)
        if trick is None or after is None or after.turns[0] not in trick.turns:
            return False
        cards, turn = self._row(trick, changed), trick.turns.index(after.turns[0])
        return bool(cards[0] and cards[turn]) and self.terms.taker(cards) != turn

    def changes(
        self,
        within: float,
        slots: Collection[Slot] | None = None,
        kept: Collection[Slot] = (),
        most: int = MOST_CHANGES,
    ) -> list[Change]:
        """The other names that cost less than this much more, the cheapest first. Those of `kept` stay as they are."""
        refund, found = self._wrong_leader * bool(self.clashes), list[Change]()
        starts = (slot for slot in self.options if slots is None or slot in slots)
        chains = (chain for slot in starts for chain in self._chains(slot, {}, 0.0, within + refund, kept))
        for cost, cards in sorted(chains, key=lambda chain: chain.cost):
            least = cost - self._wrong_leader * len(self.clashes.intersection(number for number, _ in cards))
            if least < within and (cost := cost + self.misleading(cards)) < within:
                insort(found, Change(cost, cards), key=lambda change: change.cost)
                within = found[most - 1].cost if len(found) >= most else within
        return found[:most]

    def misleading(self, changed: dict[Slot, int]) -> float:
        """The further cost, with other cards, of leads by those who did not take the trick before."""
        numbers = {number for number, _ in changed}
        return self._wrong_leader * sum(self._clash(number, changed) - (number in self.clashes) for number in numbers)

    def unforeseen(self) -> float:
        """The further cost of the leads by those who did not take the trick before, now that all cards have names."""
        return sum(self._unforeseen(self._by_number[number], self._by_number[number + 1]) for number in self.clashes)

    def _unforeseen(self, trick: Trick, after: Trick) -> float:
        ends = (*trick.steps[-1:], *after.steps[:1])
        if len(ends) < 2 or self._clues[ends[0].place].unseen != self._clues[ends[1].place].unseen:
            return 0.0
        # The search let it pass if an unseen or misread card might explain it, not knowing which cards were left.
        slots = leaders.slots_of(trick.steps, trick.turns, self._clues)
        allowed = leaders.takers(slots, self.terms)[trick.turns.index(after.turns[0])]
        # And where cards come all at once, nobody has led out of turn.
        return math.log1p(allowed * math.exp(self._wrong_leader)) + self._wrong_leader * self.rushed(after)

    def _chains(
        self, slot: Slot, changed: dict[Slot, int], spent: float, budget: float, kept: Collection[Slot]
    ) -> Iterator[Change]:
        """A card takes another name, and whichever had that name takes another in turn."""
        own, options = self.cards[slot], self.options[slot]
        spent -= next(cost for card, cost in options if card == own)
        for card, cost in options:
            if spent + cost >= budget:
                break
            if card == own or (card != UNKNOWN and card in changed.values()):
                continue
            more, owner = changed | {slot: card}, self._owners.get(card)
            if owner is None or owner in more:
                yield Change(spent + cost, more)
            elif len(more) < LONGEST_CHAIN and owner not in kept:
                yield from self._chains(owner, more, spent + cost, budget, kept)

    def _numbers(self, changed: dict[Slot, int] | None) -> list[list[int]]:
        cards = self.cards | (changed or {})
        rows = [[cards.get((trick.number, seat), UNKNOWN) for seat in trick.turns] for trick in self.tricks]
        if sum(map(len, rows)) == len(self._pack) and sum(row.count(UNKNOWN) for row in rows) == 1:
            left = min(self._pack.difference(*rows), default=UNKNOWN)
            rows = [[left if card == UNKNOWN else card for card in row] for row in rows]
        return rows

    def rows(self, changed: dict[Slot, int] | None = None) -> list[list[Card | None]]:
        """Each trick's cards from the lead. Where one alone is unknown, it is the one that is left."""
        return [[None if card == UNKNOWN else ALL_CARDS[card] for card in row] for row in self._numbers(changed)]

    def takers(self, rows: Sequence[Sequence[Card | None]], terms: Terms | None = None) -> list[int]:
        last = [self.tricks[-1].turns[(terms or self.terms).taker(rows[-1])]] if rows else []
        return [trick.turns[0] for trick in self.tricks[1:]] + last

    def stakes(self, changed: dict[Slot, int] | None = None, terms: Terms | None = None) -> tuple[object, ...]:
        """Equal for two outlines that score alike. `terms` gives another's trump: a doubt of that is told apart."""
        rows, won = self.rows(changed), [0] * len(self.terms.players)
        takers = self.takers(rows, terms)
        for taker, row in zip(takers, rows, strict=True):
            won[taker] += self.terms.stake(row)
        swept = len(set(takers)) == 1
        return *won, len(rows) == self.terms.each, self.deal.out, swept, takers[:1] * self.terms.kitty

    def may_stop(self, changed: dict[Slot, int] | None = None) -> bool:
        """Whether the table had reason to play no more."""
        if len(self.tricks) == self.terms.each or self.laid:
            return True
        rows = self.rows(changed)
        takers, taken = [self.terms.players[seat] for seat in self.takers(rows)], [x for row in rows for x in row]
        return self.terms.may_throw_in(takers, taken)

    def plainly_laid(self, margin: float) -> tuple[Card, ...]:
        """The cards that were surely still in hand, unless more were shown than the hands can have held."""
        if len(self.shown) > (self.terms.each - len(self.tricks)) * len(self.terms.playing):
            return ()
        readings = (clue.reading for step in self.laid if (clue := self._clues[step.place]).rested)
        plain = {
            reading.card
            for reading in readings
            if reading.belief >= BELIEF.edges[-1]
            and self._owners.get(reading.card) == (0, reading.card)
            and all(card in self._owners for card, cost in reading.options if cost < margin)
        }
        return tuple(ALL_CARDS[card] for card in sorted(plain))

    def rushed(self, trick: Trick) -> bool:
        times = [self._clues[step.place].time for step in trick.steps]
        return any(later - time < AT_ONCE for time, later in pairwise(times))

    def disorder(self) -> int:
        """How many tricks have a card that came well before its turn."""
        return sum(
            any(
                trick.turns.index(one.seat) > trick.turns.index(other.seat)
                and self._clues[other.place].time - self._clues[one.place].time > HASTE.edges[-1]
                for one, other in pairwise(step for step in trick.steps if step.role != TAKEN_BACK)
            )
            for trick in self.tricks
            if all(step.role != TAKEN_BACK for step in trick.steps)
        )

    def _suits(self, changed: dict[Slot, int] | None) -> suits.Tricks:
        rows = zip(self.tricks, self._numbers(changed), strict=True)
        return tuple([(trick.turns, "".join([self._letters[card] for card in row])) for trick, row in rows])

    def revokes(self, changed: dict[Slot, int] | None = None) -> int:
        return suits.revokes(self._suits(changed))

    def strangeness(self, changed: dict[Slot, int] | None = None) -> float:
        return suits.strangeness(self._suits(changed), self.terms.each, self._kinds)

    def parts(self, changed: dict[Slot, int] | None = None) -> dict[Slot, tuple[object, ...]]:
        """For each play, all that an accusation would rest on; and last, the card that was led."""
        return {
            (trick.number, seat): (card, seat, not turn, row[0] and self.terms.suit_of(row[0]), row[0])
            for trick, row in zip(self.tricks, self.rows(changed), strict=True)
            for turn, (seat, card) in enumerate(zip(trick.turns, row, strict=True))
        }
