"""One account laid out as tricks, with the cards that best fit it: each played once, and each taker leading next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.cards import DECK, Card
from scorekeeper.tricks.terms import Terms
from vision.tracker.accounts import Account, Step, around
from vision.tracker.clues import NUMBERS, UNKNOWN
from vision.tracker.costs import LAID, PLAYS, TAKEN_BACK
from vision.tracker.moves import MISFIT, Moves

LONGEST_CHAIN = 3  # of cards that displace one another

Slot = tuple[int, int]  # trick and seat
Options = tuple[tuple[int, float], ...]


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
    def __init__(self, moves: Moves, deal: Account, steps: Sequence[Step]) -> None:
        """`deal` is the account as the deal stands, and `steps` are all of its own."""
        self.deal, self.steps, said = deal, steps, moves.said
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
        self.options: dict[Slot, Options] = {
            slot: moves.clues[x.place].reading.options for slot, x in self.seen.items()
        }
        for slot, card in said.added.items():
            self.options[slot] = ((NUMBERS[card], 0.0), (UNKNOWN, MISFIT)) if card else ((UNKNOWN, 0.0),)
        # A card that was laid down was not played, unless won cards were thrown in too. It stands in a trick 0.
        self.shown = {moves.clues[step.place].reading.card for step in self.laid} - {UNKNOWN}
        twice = moves.costs.of("card", LAID, "played earlier")
        self.options |= {(0, card): ((card, 0.0), (UNKNOWN, twice)) for card in self.shown}
        self.cards: dict[Slot, int] = {}
        self._by_number = tricks
        self._wrong_leader = moves.costs.of("leader", "next", "another")
        # Of two cards that a person gave one name, the later has it.
        spoken = {id: n for n, id in enumerate(said.pins)}
        self._recency = {slot: spoken.get(moves.clues[step.place].id, -1) for slot, step in self.seen.items()}
        self._name()

    def _name(self) -> None:
        self._owners: dict[int, Slot] = {}
        for slot in sorted(self.options, key=lambda x: (-self.options[x][:2][-1][1], -self._recency.get(x, 0))):
            self._apply({slot: next(card for card, _ in self.options[slot] if card not in self._owners)})
        for _ in self.options:
            self.clashes = {trick.number for trick in self.tricks if self._clash(trick.number, {})}
            displaced = any(self.cards[slot] != options[0][0] for slot, options in self.options.items())
            best = min(self.changes(-1e-6), key=lambda x: x.cost, default=None) if self.clashes or displaced else None
            if best is None:
                break
            self._apply(best.cards)
        self.clashes = {trick.number for trick in self.tricks if self._clash(trick.number, {})}

    def _apply(self, cards: dict[Slot, int]) -> None:
        for slot in cards:
            self._owners.pop(self.cards.get(slot, UNKNOWN), None)
        self.cards |= cards
        self._owners |= {card: slot for slot, card in cards.items() if card != UNKNOWN}

    def _row(self, trick: Trick, changed: dict[Slot, int]) -> list[Card | None]:
        numbers = (changed.get(slot := (trick.number, seat), self.cards.get(slot, UNKNOWN)) for seat in trick.turns)
        return [None if number == UNKNOWN else DECK[number] for number in numbers]

    def _clash(self, number: int, changed: dict[Slot, int]) -> bool:
        """Whether the cards of a trick give it to another than the next leader."""
        trick, after = self._by_number.get(number), self._by_number.get(number + 1)
        if trick is None or after is None or after.turns[0] not in trick.turns:
            return False
        cards, turn = self._row(trick, changed), trick.turns.index(after.turns[0])
        return bool(cards[0] and cards[turn]) and self.terms.taker(cards) != turn

    def changes(self, within: float) -> Iterator[Change]:
        """The other names that cost less than this much more."""
        budget = within + self._wrong_leader * bool(self.clashes)
        for slot in self.options:
            for cost, cards in self._chains(slot, {}, 0.0, budget):
                for number in {number for number, _ in cards}:
                    cost += self._wrong_leader * (self._clash(number, cards) - (number in self.clashes))
                if cost < within:
                    yield Change(cost, cards)

    def _chains(self, slot: Slot, changed: dict[Slot, int], spent: float, budget: float) -> Iterator[Change]:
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
            elif len(more) < LONGEST_CHAIN:
                yield from self._chains(owner, more, spent + cost, budget)

    def rows(self, changed: dict[Slot, int] | None = None) -> list[list[Card | None]]:
        """Each trick's cards from the lead. Where one alone is unknown, it is the one that is left."""
        rows = [self._row(trick, changed or {}) for trick in self.tricks]
        if sum(map(len, rows)) == len(self.terms.cards) and sum(row.count(None) for row in rows) == 1:
            left = next(iter(self.terms.cards.difference(card for row in rows for card in row)), None)
            rows = [[card or left for card in row] for row in rows]
        return rows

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
        rows = self.rows(changed)
        takers, taken = [self.terms.players[seat] for seat in self.takers(rows)], [x for row in rows for x in row]
        return len(rows) == self.terms.each or bool(self.laid) or self.terms.may_throw_in(takers, taken)

    def revokes(self, changed: dict[Slot, int] | None = None) -> int:
        """How often a player shows a suit that they failed to follow before."""
        voids, shown = set[tuple[int, object]](), set[tuple[int, object]]()
        for trick, row in zip(self.tricks, self.rows(changed), strict=True):
            suits = [card and self.terms.suit_of(card) for card in row]
            played = [(seat, suit) for seat, suit in zip(trick.turns, suits, strict=True) if suit]
            shown |= voids.intersection(played)
            voids |= {(seat, suits[0]) for seat, suit in played if suit != suits[0]}
        return len(shown)

    def parts(self, changed: dict[Slot, int] | None = None) -> dict[Slot, tuple[object, ...]]:
        """For each play, all that an accusation would rest on, apart from the card that was led."""
        return {
            (trick.number, seat): (card, seat, trick.turns[0], self._lead(trick))
            for trick, row in zip(self.tricks, self.rows(changed), strict=True)
            for seat, card in zip(trick.turns, row, strict=True)
        }

    def _lead(self, trick: Trick) -> int | None:
        step = self.seen.get((trick.number, trick.turns[0]))
        return step and self.options[trick.number, step.seat][0][0]
