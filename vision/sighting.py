"""A physical card as seen in one picture: the type that leaves the reader."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorekeeper.cards import DECK, Card
from scorekeeper.phase10.phases import COLOURS, SKIP, PhaseCard
from vision.index import PHASE_COLOURS, Array, outline, spans

READ = 0.5  # the confidence from which a sighting counts as a card that was read


@dataclass(frozen=True, eq=False)
class Sighting:
    chances: Array  # of each card in DECK; what is short of 1 is the chance that it is no card
    poses: Array  # of its indices, the clearest first
    centre: Array  # in pixels; a guess, if only one index shows
    joker: float = 0.0  # the chance that it is one

    @cached_property
    def card(self) -> Card:
        return DECK[int(self.chances.argmax())]

    @cached_property
    def confidence(self) -> float:
        return float(self.chances.max())

    @property
    def is_joker(self) -> bool:
        return self.joker > self.confidence

    @cached_property
    def span(self) -> float:
        return float(spans(self.poses).mean())

    def phase_card(self, boxed: bool) -> PhaseCard:
        """What it is worth among numbered cards: as one of the boxed deck, or as the ordinary card that it is."""
        card = SKIP if self.is_joker else PhaseCard.of(self.card)
        colours = {suit: COLOURS[letter] for letter, suit in PHASE_COLOURS.items()}
        return PhaseCard(card.number, colours[self.card.suit]) if boxed and card.number else card

    def boxes(self) -> list[list[int]]:
        """[x0, y0, x1, y1] around each index."""
        corners = (outline(pose) for pose in self.poses)
        return [np.append(each.min(0), each.max(0)).round().astype(int).tolist() for each in corners]


def likeliest(chances: Array, count: int = 5) -> tuple[Card, ...]:
    return tuple(DECK[n] for n in np.argsort(-chances, kind="stable")[:count])
