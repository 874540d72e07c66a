"""Adds up the cards left in one hand after another."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from companion.counters import CardCounter
from scorekeeper import Card, InputError, Phase10, PhaseCard, Suit, check_phase
from scorekeeper.cards import RANKS
from scorekeeper.ledger import Game
from scorekeeper.pad.game import Pad
from scorekeeper.phase10 import phases
from scorekeeper.players import find_player, left_of, match
from vision.alphabets import as_likely_one_deck
from vision.sighting import READ, Sighting

MOST_CARDS = 30
HANDS_REMEMBERED = 6
ACE = 14  # its rank
PHASE_SIZES = range(6, 10)  # how many cards a phase can have
C = TypeVar("C")


class HandCounter(CardCounter, Generic[C]):
    """A hand is the cards that were seen and then those that were keyed in. A subclass says what they are worth."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._read_cards: list[C] = []
        self._keyed_cards: list[C] = []
        self._player = ""
        self._earlier_hands: list[Sequence[Sighting]] = []  # whose letters tell what a V is

    @property
    def keys(self) -> dict[str, C]:
        """The cards that can be keyed in, by the labels of their keys."""
        raise NotImplementedError

    @property
    def points(self) -> int:
        raise NotImplementedError

    def _read(self, sightings: Sequence[Sighting]) -> list[C]:
        raise NotImplementedError

    def name(self, card: C) -> str:
        return str(card)

    @property
    def hand(self) -> list[C]:
        return [*self._read_cards, *self._keyed_cards]

    @property
    def player(self) -> str:
        """Whose hand it is."""
        return match(self._player, self._game.players) or self._game.players[0]

    def _take(self, sightings: Sequence[Sighting]) -> None:
        super()._take(sightings)
        named = as_likely_one_deck([*self._earlier_hands, sightings])[-1]
        self._read_cards = self._read([seen for seen in named if seen.clarity >= READ])

    def clear(self) -> None:
        super().clear()
        self._read_cards = []
        self._keyed_cards = []

    def choose_player(self, name: str) -> None:
        self._player = find_player(name, self._game.players)

    def next_player(self) -> None:
        self._player = left_of(self.player, self._game.players)
        self._earlier_hands = [*self._earlier_hands, self.seen][-HANDS_REMEMBERED:]
        self.clear()

    def key_in(self, key: str) -> None:
        if key not in self.keys:
            raise InputError("the counter has no such key")
        if len(self.hand) >= MOST_CARDS:
            raise InputError(f"a hand of more than {MOST_CARDS} cards cannot be counted")
        self._keyed_cards.append(self.keys[key])

    def drop_last(self) -> None:
        if self._keyed_cards:
            self._keyed_cards.pop()
        elif self._read_cards:
            self._read_cards.pop()
            self.frozen = True  # or the camera would put it back


class PadHandCounter(HandCounter[Card]):
    """For the plain pad, whose rules give each rank its worth."""

    def __init__(self, game: Pad) -> None:
        super().__init__(game)
        self._rules = game.rules

    @property
    def keys(self) -> dict[str, Card]:
        ace_first = sorted(RANKS, key=lambda rank: rank % ACE)
        return {RANKS[rank]: Card(Suit.CLUBS, rank) for rank in ace_first}

    @property
    def points(self) -> int:
        return self._rules.worth(self.hand)

    def _read(self, sightings: Sequence[Sighting]) -> list[Card]:
        if self._rules.count != "golf":
            return sorted(seen.card for seen in sightings)
        # Golf's cards lie in two rows. They are listed row by row, so that columns can pair.
        top_down = sorted(sightings, key=lambda seen: seen.centre[1])
        half = len(top_down) // 2
        cards = []
        for row in (top_down[:half], top_down[half:]):
            cards += [seen.card for seen in sorted(row, key=lambda seen: seen.centre[0])]
        return cards

    def name(self, card: Card) -> str:
        return RANKS[card.rank]


class PhaseHandCounter(HandCounter[PhaseCard]):
    """For Phase 10. It also tells whether the cards make the player's phase."""

    jokers = True

    def __init__(self, game: Phase10) -> None:
        super().__init__(game)
        self._phase10 = game
        self._boxed = game.rules.cards != "ordinary"
        if self._boxed:
            self.deck = "phase10"
            self.colours = list(phases.COLOURS.values())
        else:
            self.colours = [suit.plural for suit in Suit]
        self.colour = self.colours[0]  # of the cards that are keyed in

    @property
    def keys(self) -> dict[str, PhaseCard]:
        keys = {str(number): PhaseCard(number, self.colour) for number in phases.NUMBERS}
        keys["Wild"] = phases.WILD
        keys["Skip" if self._boxed else "Joker"] = phases.SKIP
        return keys

    @property
    def points(self) -> int:
        return sum(card.cost for card in self.hand)

    @property
    def remaining_phases(self) -> Sequence[int]:
        return self._phase10.remaining[self.player]

    def _read(self, sightings: Sequence[Sighting]) -> list[PhaseCard]:
        return sorted(seen.phase_card(boxed=self._boxed) for seen in sightings)

    def choose_colour(self, colour: str) -> None:
        if colour not in self.colours:
            raise InputError("the counter has no such key")
        self.colour = colour

    def checks(self) -> dict[int, phases.PhaseCheck]:
        """The hand held against each phase that the player may lay. Empty where it cannot be a phase at all."""
        progress = self._phase10.rules.progress
        if progress == "growing" or len(self.hand) not in PHASE_SIZES:
            return {}
        allowed = self.remaining_phases if progress == "any-order" else self.remaining_phases[:1]
        return {phase: check_phase(phase, self.hand) for phase in allowed}

    def phase_made(self) -> int | None:
        return next((phase for phase, check in self.checks().items() if check), None)


def _pad_counter(game: Pad) -> CardCounter | None:
    return PadHandCounter(game) if game.rules.counts_cards else None


_COUNTERS_BY_KIND: dict[str, Callable[[Any], CardCounter | None]] = {"pad": _pad_counter, "phase10": PhaseHandCounter}


def hand_counter(game: Game) -> CardCounter | None:
    """Return a counter for the cards left in a hand, if they count in this game."""
    make = _COUNTERS_BY_KIND.get(game.kind)
    return make(game) if make else None
