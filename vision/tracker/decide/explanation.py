"""An explanation is one path of the search laid out as tricks, with the cards that best fit it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.cards import Card
from scorekeeper.tricks.terms import Terms
from vision.tracker.decide.names import Cards, Names, Slot
from vision.tracker.decide.sightings import Sightings, cheapest_first
from vision.tracker.model import hands, rows
from vision.tracker.model.deal import MISFIT, DealModel
from vision.tracker.model.hypothesis import Hypothesis, Step, in_turn
from vision.tracker.model.measures import Past
from vision.tracker.model.observations import AT_ONCE, Observation
from vision.tracker.model.readings import NUMBERS, UNKNOWN, Options, card_of, log_odds
from vision.tracker.model.roles import LAID, PLAYS, TAKEN_BACK

UNCHANGED: Cards = {}


@dataclass
class Trick:
    number: int
    seats: tuple[int, ...]  # in turn, from the leader
    steps: list[Step] = field(default_factory=list)  # in the order in which they came

    @property
    def slots(self) -> list[Slot]:
        return [(self.number, seat) for seat in self.seats]

    @property
    def standing(self) -> list[Step]:
        return [step for step in self.steps if step.role is not TAKEN_BACK]


class Claim(NamedTuple):
    """All that an explanation says of one play. The trick's number is left out, since that accuses nobody."""

    card: int
    seat: int
    leads: bool
    suit_led: str
    card_led: int

    @property
    def play(self) -> tuple[int, int, bool]:
        """Who played what, and whether it was the lead."""
        return self.card, self.seat, self.leads

    @property
    def proof(self) -> tuple[int, int, bool, str]:
        """All that an accusation would rest on. Which card of its suit was led does not matter to that."""
        return self.card, self.seat, self.leads, self.suit_led


@lru_cache(16)
def _suit_letters(terms: Terms) -> dict[int, str]:
    return {number: terms.suit_of(card).value for card, number in NUMBERS.items()} | {UNKNOWN: hands.NO_SUIT}


@lru_cache(16)
def _pack(terms: Terms) -> hands.Pack:
    return hands.Pack(terms.each, tuple(sorted(Counter(terms.suit_of(card).value for card in terms.cards).items())))


class Explanation:
    """`deal` is the hypothesis as the deal stands, and `steps` are all of its own.

    Most methods take `changed`, other names for some cards, and answer as if they were so.
    """

    def __init__(self, model: DealModel, deal: Hypothesis, steps: Sequence[Step]) -> None:
        self.model, self.deal, self.steps = model, deal, steps
        self.terms = model.candidates[deal.trump]
        self._letters, self.pack = _suit_letters(self.terms), _pack(self.terms)
        self._by_number = self._lay_out()
        self.tricks = [self._by_number[number] for number in sorted(self._by_number)]
        self.slots = [slot for trick in self.tricks for slot in trick.slots]
        self.seen = {(step.trick, step.seat): step for trick in self.tricks for step in trick.standing}
        self.unseen = set(self.slots) - self.seen.keys() - model.constraints.added.keys()
        self.laid = [step for step in steps if step.role is LAID]
        self.sightings = Sightings(model, steps)
        self.guessed: set[Slot] = set()  # see `guesses`
        wrong_leader = model.costs.of(rows.TakerLeads(False), False) + math.log(model.seats - 1)
        self.names = Names(self._options(), self._clashes, wrong_leader)
        # Of two cards that a person gave one name, the later has it.
        said = {id: order for order, id in enumerate(model.constraints.by_landing, 1)}
        self.names.choose({slot: said.get(self.observation(step).id, 0) for slot, step in self.seen.items()})

    def observation(self, step: Step) -> Observation:
        return self.model.observations[step.place]

    def _lay_out(self) -> dict[int, Trick]:
        model, out = self.model, self.deal.out
        if not self.deal.trick and self.terms.out:
            out = self.terms.players.index(self.terms.out)
        tricks: dict[int, Trick] = {}
        for step in self.steps:
            if step.role in PLAYS:
                if step.trick not in tricks:
                    tricks[step.trick] = Trick(step.trick, in_turn(model.seats, step.leader, out))
                tricks[step.trick].steps.append(step)
        for number, _ in model.constraints.added:
            if number not in tricks:
                tricks[number] = Trick(number, in_turn(model.seats, model.constraints.leader_of(number) or 0, out))
        return tricks

    def _options(self) -> dict[Slot, Options]:
        options = {slot: self.sightings.options(step) for slot, step in self.seen.items()}
        for slot, card in self.model.constraints.added.items():
            options[slot] = ((NUMBERS[card], 0.0), (UNKNOWN, MISFIT)) if card else ((UNKNOWN, 0.0),)
        # A card that was laid down was not played, unless won cards were thrown in too. It stands in a trick 0.
        thrown_in_too = self.model.costs.of(rows.WhichCard(LAID), Past.PLAYED_EARLIER)
        for reading in sorted((self.observation(step).reading for step in self.laid), key=lambda each: each.belief):
            if reading.card != UNKNOWN:
                no_claim = min(thrown_in_too, max(log_odds(reading.belief), 0.0))
                options[0, reading.card] = cheapest_first(dict(reading.options) | {UNKNOWN: no_claim})
        return options

    def _clashes(self, number: int, cards: Cards) -> bool:
        """Whether these cards give a trick to another than the next leader."""
        trick, after = self._by_number.get(number), self._by_number.get(number + 1)
        if trick is None or after is None or after.seats[0] not in trick.seats:
            return False
        row = [card_of(cards.get((number, seat), UNKNOWN)) for seat in trick.seats]
        turn = trick.seats.index(after.seats[0])
        return bool(row[0] and row[turn]) and self.terms.taker(row) != turn

    # The cards

    def card(self, slot: Slot) -> int:
        return self.names.cards.get(slot, UNKNOWN)

    @cached_property
    def shown(self) -> set[int]:
        """The cards that were read among those that were laid down."""
        return {self.observation(step).reading.card for step in self.laid} - {UNKNOWN}

    def numbers(self, changed: Cards = UNCHANGED) -> list[list[int]]:
        """Return each trick's cards from the lead. Where one alone is unknown, it is the one that is left."""
        cards = {**self.names.cards, **changed} if changed else self.names.cards
        found = [[cards.get((trick.number, seat), UNKNOWN) for seat in trick.seats] for trick in self.tricks]
        if len(self.slots) == len(self.terms.cards) and sum(row.count(UNKNOWN) for row in found) == 1:
            left = min({NUMBERS[card] for card in self.terms.cards}.difference(*found), default=UNKNOWN)
            found = [[left if card == UNKNOWN else card for card in row] for row in found]
        return found

    def rows(self, changed: Cards = UNCHANGED) -> list[list[Card | None]]:
        return [[card_of(card) for card in row] for row in self.numbers(changed)]

    def claims(self, changed: Cards = UNCHANGED) -> dict[Slot, Claim]:
        claims = {}
        for trick, row in zip(self.tricks, self.numbers(changed), strict=True):
            leader, led = trick.seats[0], row[0]
            for seat, card in zip(trick.seats, row, strict=True):
                claims[trick.number, seat] = Claim(card, seat, seat == leader, self._letters[led], led)
        return claims

    def suit(self, card: int) -> str:
        return self._letters[card]

    def suits(self, changed: Cards = UNCHANGED) -> hands.Suits:
        found = zip(self.tricks, self.numbers(changed), strict=True)
        return tuple([(trick.seats, "".join([self._letters[card] for card in row])) for trick, row in found])

    def revokes(self, changed: Cards = UNCHANGED) -> frozenset[tuple[int, str]]:
        return hands.revokes(self.suits(changed), self.pack)

    def cost_of_choices(self, changed: Cards = UNCHANGED) -> float:
        return hands.cost_of_choices(self.suits(changed), self.pack)

    # The score

    @property
    def whole(self) -> bool:
        return len(self.tricks) == self.terms.each

    @property
    def all_counted(self) -> bool:
        """Whether the cards that were left in an open hand show that no trick is missing."""
        return self.model.constraints.tricks_left == self.terms.each - len(self.tricks)

    def takers(self, changed: Cards = UNCHANGED, terms: Terms | None = None) -> list[int]:
        """Whoever leads next took a trick, and the last goes by its cards."""
        if not self.tricks:
            return []
        last = [card_of(card) for card in self.numbers(changed)[-1]]
        return [trick.seats[0] for trick in self.tricks[1:]] + [
            self.tricks[-1].seats[(terms or self.terms).taker(last)]
        ]

    def score(self, changed: Cards = UNCHANGED, terms: Terms | None = None) -> tuple[object, ...]:
        """Equal for two explanations that score alike. `terms` gives another's trump: that is doubted apart."""
        takers, won = self.takers(changed, terms), [0] * len(self.terms.players)
        for taker, row in zip(takers, self.rows(changed), strict=True):
            won[taker] += self.terms.stake(row)
        one_took_all = len(set(takers)) == 1
        takes_the_kitty = takers[:1] if self.terms.kitty else []
        return won, self.whole, self.deal.out, one_took_all, takes_the_kitty

    def may_stop(self, changed: Cards = UNCHANGED) -> bool:
        """Whether the table had reason to play no more."""
        if self.whole or self.laid:
            return True
        takers = [self.terms.players[seat] for seat in self.takers(changed)]
        return self.terms.may_throw_in(takers, {card for row in self.rows(changed) for card in row})

    def rushed(self, trick: Trick) -> bool:
        times = [self.observation(step).time for step in trick.steps]
        return any(later - time < AT_ONCE for time, later in pairwise(times))

    def is_hidden(self, slot: Slot) -> bool:
        """Whether this play was not seen, or not read, and no person has spoken of its card."""
        if slot not in self.seen:
            return slot in self.unseen
        observation = self.observation(self.seen[slot])
        return observation.unread and not observation.given.named

    def is_told(self, slot: Slot) -> bool:
        """Whether a person has said both the card and its player."""
        if slot in self.model.constraints.added:
            return True
        given = self.observation(self.seen[slot]).given if slot in self.seen else None
        return given is not None and given.named and given.seat is not None
