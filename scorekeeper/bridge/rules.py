"""The house rules of Bridge."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper.options import choice, option, switch
from scorekeeper.tricks.variant import TrickRules

CHICAGO, RUBBER, DUPLICATE = "chicago", "rubber", "duplicate"
_SCORINGS = {
    CHICAGO: "It is scored as Chicago, in sets of four deals",
    RUBBER: "It is scored as a rubber, above and below the line",
    DUPLICATE: "It is scored as duplicate, and the board says who is vulnerable",
}


@dataclass(frozen=True, kw_only=True)
class BridgeRules(TrickRules):
    """With no `target` and no `deals`, Chicago is four deals, a rubber ends when it is won, and duplicate goes on."""

    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        CHICAGO: {},
        RUBBER: {"scoring": RUBBER},
        DUPLICATE: {"scoring": DUPLICATE},
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        CHICAGO: "Chicago: four deals",
        RUBBER: "Rubber bridge",
        DUPLICATE: "Duplicate, by boards",
    }

    scoring: str = option(CHICAGO, choice("Scoring", _SCORINGS))
    honours: bool = option(
        True, switch("Honours", yes="In a rubber, honours score 100 or 150", no="Honours score nothing")
    )
