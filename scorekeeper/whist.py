"""Whist."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper import game_columns
from scorekeeper.cards import DECK
from scorekeeper.options import choice, option
from scorekeeper.tricks.common_calls import Trumps
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms, TurnUp
from scorekeeper.tricks.trumps import TRUMP_RULE, by_rule, trump_terms
from scorekeeper.tricks.variant import DealStart, Outcome, Played, TrickRules, Variant, target

BOOK = 6
_FORFEITS = {"two-tricks": 2, "three-tricks": 3, "none": 0}


@dataclass(frozen=True, kw_only=True)
class WhistRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "english": {"target": "5", "revoke": "three-tricks"},
        "drive": {"trump": "rotation", "deals": "12"},
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        "english": "English, to 5",
        "drive": "Whist drive: 12 deals",
    }

    target: int | None = target(7)
    trump: str = option("turned", TRUMP_RULE)
    revoke: str = option(
        "two-tricks",
        choice(
            "A revoke costs",
            {
                "two-tricks": "A revoke passes two tricks to the other side",
                "three-tricks": "A revoke passes three tricks to the other side",
                "none": "A revoke costs nothing",
            },
        ),
    )


class WhistVariant(Variant[WhistRules]):
    kind = "whist"
    title = "Whist"
    Rules = WhistRules
    calls = (Trumps(),)
    columns = game_columns.WHIST

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        trumps = by_rule(self.rules.trump, start, details)
        shown = TurnUp.KEPT if self.rules.trump == "turned" else None
        sides = start.partners
        return trump_terms(Terms, start, details, trumps, cards=frozenset(DECK), each=13, sides=sides, turn_up=shown)

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return 0, terms.each - BOOK

    def score(self, played: Played) -> Outcome:
        held = played.forfeited(_FORFEITS[self.rules.revoke])
        return Outcome({player: max(tricks - BOOK, 0) for player, tricks in held.items()})


class Whist(TrickGame):
    variant = WhistVariant
