"""The variants of Phase 10."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper.errors import InputError
from scorekeeper.options import HouseRules, Option, choice, option, whole, words

MOST_PLAYERS = 6
HAND_SIZES = tuple(range(3, 14))  # of the rounds of Growing hands


def _phases(text: str) -> tuple[int, ...]:
    phases: list[int] = []
    for word in words(text):
        low, _, high = word.partition("-")
        phases += range(whole(low, 1, 10), whole(high or low, 1, 10) + 1)
    if not phases or len(set(phases)) < len(phases):
        raise InputError("list each phase once, like 1-5 or 2 4 6 8 10")
    return tuple(phases)


@dataclass(frozen=True, kw_only=True)
class Phase10Rules(HouseRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "ten-hands": {"progress": "every-hand"},
        "first-five": {"phases": "1-5"},
        "even": {"phases": "2 4 6 8 10"},
        "masters": {"progress": "any-order"},
        "ordinary": {"cards": "ordinary"},
        "growing": {"progress": "growing"},
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        "ten-hands": "Ten hands",
        "first-five": "The first five phases",
        "even": "The even phases",
        "masters": "Masters: phases in any order",
        "ordinary": "With ordinary cards",
        "growing": "Growing hands",
    }

    progress: str = option(
        "when-made",
        choice(
            "Players move on",
            {
                "when-made": "Players move on once they have made their phase",
                "every-hand": "Everyone moves on after every hand, made or not",
                "any-order": "Players choose any phase that they have not yet made",
                "growing": "Hands grow from 3 cards to 13, and the lowest total wins",
            },
        ),
    )
    phases: tuple[int, ...] = option(
        tuple(range(1, 11)),
        Option(
            "Phases played",
            _phases,
            lambda ps: " ".join(map(str, ps)),
            hint="like 1-5 or 2 4 6",
            template="These phases are played: {}",
        ),
    )
    cards: str = option(
        "boxed",
        choice(
            "Cards",
            {
                "boxed": "The cards are a boxed Phase 10 deck",
                "ordinary": "The cards are two ordinary decks, with kings wild and jokers as Skips",
            },
        ),
    )

    @property
    def course(self) -> tuple[int, ...]:
        """What each player works through: phases, or under `growing` the sizes of the hands."""
        return HAND_SIZES if self.progress == "growing" else self.phases

    @property
    def in_step(self) -> bool:
        """Whether everyone moves on after every hand."""
        return self.progress in ("every-hand", "growing")
