"""Gives each play a card: each card is played once, and whoever takes a trick leads to the next."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from vision.tracker.model.readings import UNKNOWN, Options

LONGEST_CHAIN = 3  # of cards that displace one another
MOST_CHAINS = 1500  # that are looked at in one go; only what is no deal has so many
MOST_IMPROVEMENTS = 12

Slot = tuple[int, int]  # trick and seat
Cards = Mapping[Slot, int]


class Change(NamedTuple):
    """Other names for some cards."""

    cost: float
    cards: Cards


class Names:
    """`clashes(trick, cards)` says whether these cards give a trick to another than the next leader.

    Each such trick costs `wrong_leader`.
    """

    def __init__(
        self, options: dict[Slot, Options], clashes: Callable[[int, Cards], bool], wrong_leader: float
    ) -> None:
        self.options, self.wrong_leader, self._clashes = options, wrong_leader, clashes
        self.cards: dict[Slot, int] = {}
        self.owners: dict[int, Slot] = {}
        self.clashing: set[int] = set()  # tricks

    def choose(self, priority: Mapping[Slot, int]) -> None:
        """The firmest reading has the first choice, and of two that are as firm, the one with the higher priority."""
        options, taken = self.options, set[int]()

        def firmness(slot: Slot) -> tuple[float, int]:
            _, cost_of_second = options[slot][:2][-1]
            return cost_of_second, priority.get(slot, 0)

        cards = {}
        for slot in sorted(options, key=firmness, reverse=True):
            cards[slot] = next(card for card, _ in options[slot] if card == UNKNOWN or card not in taken)
            taken.add(cards[slot])
        self.apply(cards)
        for _ in range(MOST_IMPROVEMENTS):
            better = self.changes(-1e-6, most=1) if self.clashing or self.displaced() else []
            if not better:
                break
            self.apply(better[0].cards)

    def displaced(self) -> list[Slot]:
        """Return the plays that do not have the card that they were read as."""
        return [slot for slot, options in self.options.items() if self.cards[slot] != options[0][0]]

    def apply(self, cards: Cards) -> None:
        for slot in cards:
            self.owners.pop(self.cards.get(slot, UNKNOWN), None)
        self.cards.update(cards)
        self.owners.update({card: slot for slot, card in cards.items() if card != UNKNOWN})
        tricks = {trick for trick, _ in cards}
        self.clashing = (self.clashing - tricks) | {trick for trick in tricks if self._clashes(trick, self.cards)}

    def cost_of_leads(self, changed: Cards) -> float:
        """Return the further cost, with these other cards, of leads by those who did not take the trick before."""
        tricks, cards = {trick for trick, _ in changed}, {**self.cards, **changed}
        return self.wrong_leader * (sum(self._clashes(trick, cards) for trick in tricks) - len(tricks & self.clashing))

    def changes(
        self, within: float, most: int, of: Collection[Slot] | None = None, kept: Collection[Slot] = ()
    ) -> list[Change]:
        """Return the other names that cost less than this much more, the cheapest first.

        Each renames one of the plays that are given as `of`, or else any. Those that are `kept` stay as they are.
        """
        budget = within + self.wrong_leader if self.clashing else within
        starts = self.options if of is None else of
        chains = (chain for slot in starts for chain in self._chains(slot, {}, 0.0, budget, kept))
        distinct = {frozenset(chain.cards.items()): chain for chain in islice(chains, MOST_CHAINS)}
        found: list[Change] = []
        for cost, cards in sorted(distinct.values(), key=lambda chain: chain.cost):
            may_mend = any(trick in self.clashing for trick, _ in cards)
            if not may_mend and (cost >= within or len(found) >= most):
                continue
            cost += self.cost_of_leads(cards)
            if cost < within:
                found.append(Change(cost, cards))
        return sorted(found, key=lambda change: change.cost)[:most]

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
            longer, owner = changed | {slot: card}, self.owners.get(card)
            if owner is None or owner in longer:
                yield Change(spent + cost, longer)
            elif len(longer) < LONGEST_CHAIN and owner not in kept:
                yield from self._chains(owner, longer, spent + cost, budget, kept)
