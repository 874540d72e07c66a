"""A physical card as seen in one picture: the type that leaves the reader."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from scorekeeper.cards import ALL_CARDS, BIG_JOKER, DECK, RANKS, Card
from scorekeeper.phase10.phases import COLOURS, SKIP, PhaseCard
from vision.index import PHASE_COLOURS, Array, outline, spans
from vision.printed import FIRST_V, JACK, NAMES, QUEEN, coloured_share, from_cards, name_chances

READ = 0.5  # the confidence from which a sighting counts as a card that was read
WORTH_SAYING = 0.01  # the share of a V's chance from which its other meaning is given too
_COLOUR_OF_SUIT = {suit: COLOURS[letter] for letter, suit in PHASE_COLOURS.items()}


@dataclass(frozen=True, eq=False)
class Sighting:
    """One physical card in one picture, with the chance of each name."""

    chances: Array  # of each card in DECK; what is short of 1 is the chance that it is no card
    poses: Array  # of its indices, the clearest first
    centre: Array  # in pixels; a guess, if only one index shows
    joker: float = 0.0  # the chance that it is one
    # As in `vision.printed`. Left out, it is taken to be just what the chances say.
    printed: Array = field(default_factory=lambda: np.zeros(0))

    def __post_init__(self) -> None:
        if not self.printed.size:
            joker = self.joker + float(self.chances[len(DECK) :].sum())
            object.__setattr__(self, "printed", from_cards(self.chances[: len(DECK)], joker))

    @cached_property
    def card(self) -> Card:
        card = ALL_CARDS[int(self.chances.argmax())]
        if card.is_joker and self.coloured > 0.5:
            return BIG_JOKER
        return card

    @cached_property
    def confidence(self) -> float:
        return float(self.chances.max())

    @cached_property
    def other_card(self) -> Card | None:
        """For a V whose deck is not known for sure, the card that it is in the less likely alphabet."""
        name = int(name_chances(self.printed).argmax())
        if not FIRST_V <= name < NAMES - 1:
            return None
        first_of_suit = (name - FIRST_V) * len(RANKS)
        jack, queen = DECK[first_of_suit + JACK], DECK[first_of_suit + QUEEN]
        other = {jack: queen, queen: jack}.get(self.card)
        if other and self.chances[DECK.index(other)] >= WORTH_SAYING * self.confidence:
            return other
        return None

    @cached_property
    def clarity(self) -> float:
        """The chance that it is read rightly: as a joker, as its card, or as a V that is one of two cards."""
        if self.other_card:
            return self.confidence + float(self.chances[DECK.index(self.other_card)])
        return max(self.confidence, self.joker)

    @property
    def is_joker(self) -> bool:
        return self.joker > self.confidence or self.card.is_joker

    @property
    def coloured(self) -> float:
        """If it is a joker, the chance that it is a coloured one and not a plain one."""
        return coloured_share(self.printed)

    @cached_property
    def span(self) -> float:
        return float(spans(self.poses).mean())

    def with_joker_as_card(self) -> "Sighting":
        """For a pack with jokers: the same, with one more chance after the 52, that of its being either joker."""
        return replace(self, chances=np.append(self.chances, np.float32(self.joker)), joker=0.0)

    def phase_card(self, boxed: bool) -> PhaseCard:
        """The Phase 10 card that this stands for. Only a number of the `boxed` deck has a colour."""
        card = SKIP if self.is_joker else PhaseCard.of(self.card)
        if boxed and card.number:
            return PhaseCard(card.number, _COLOUR_OF_SUIT[self.card.suit])
        return card

    def boxes(self) -> list[list[int]]:
        """[x0, y0, x1, y1] around each index."""
        corners = (outline(pose) for pose in self.poses)
        return [np.append(each.min(0), each.max(0)).round().astype(int).tolist() for each in corners]


def likeliest(chances: Array, count: int = 5) -> tuple[Card, ...]:
    """The cards with the highest chances, the likeliest first."""
    return tuple(ALL_CARDS[n] for n in np.argsort(-chances, kind="stable")[:count])
