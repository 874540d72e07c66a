"""A physical card as seen in one picture: the type that leaves the reader."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorekeeper.cards import ALL_CARDS, Card
from scorekeeper.phase10.phases import COLOURS, SKIP, PhaseCard
from vision.index import PHASE_COLOURS, Array, outline, spans

READ = 0.5  # the confidence from which a sighting counts as a card that was read
_COLOUR_OF_SUIT = {suit: COLOURS[letter] for letter, suit in PHASE_COLOURS.items()}


@dataclass(frozen=True, eq=False)
class Sighting:
    """One physical card in one picture, with the chance of each name."""

    chances: Array  # of each card in DECK; what is short of 1 is the chance that it is no card
    poses: Array  # of its indices, the clearest first
    centre: Array  # in pixels; a guess, if only one index shows
    joker: float = 0.0  # the chance that it is one

    @cached_property
    def card(self) -> Card:
        return ALL_CARDS[int(self.chances.argmax())]

    @cached_property
    def confidence(self) -> float:
        return float(self.chances.max())

    @property
    def is_joker(self) -> bool:
        return self.joker > self.confidence or self.card.is_joker

    @cached_property
    def span(self) -> float:
        return float(spans(self.poses).mean())

    def with_joker_as_card(self) -> "Sighting":
        """For a pack with jokers: the same, with one more chance after the 52, that of its being either joker.

        The reader cannot tell which. Until the play or a person does, it goes by the name of the little one.
        """
        return Sighting(np.append(self.chances, np.float32(self.joker)), self.poses, self.centre)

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
