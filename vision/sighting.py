"""A physical card as seen in one picture: the type that leaves the reader."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import Array, outline, spans

READ = 0.5  # the confidence from which a sighting counts as a card that was read


@dataclass(frozen=True, eq=False)
class Sighting:
    chances: Array  # of each card in DECK; what is short of 1 is the chance that it is no card
    poses: Array  # of its indices, the clearest first
    centre: Array  # in pixels; a guess, if only one index shows

    @cached_property
    def card(self) -> Card:
        return DECK[int(self.chances.argmax())]

    @cached_property
    def confidence(self) -> float:
        return float(self.chances.max())

    @cached_property
    def span(self) -> float:
        return float(spans(self.poses).mean())

    def boxes(self) -> list[list[int]]:
        """[x0, y0, x1, y1] around each index."""
        corners = (outline(pose) for pose in self.poses)
        return [np.append(each.min(0), each.max(0)).round().astype(int).tolist() for each in corners]


def likeliest(chances: Array, count: int = 5) -> tuple[Card, ...]:
    return tuple(DECK[n] for n in np.argsort(-chances, kind="stable")[:count])
