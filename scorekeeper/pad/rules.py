"""How a game on the pad ends, and what the cards left in a hand are worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.options import HouseRules, choice, number, option

ACE, KING = 14, 13
GIN_BONUS = 25
_PIPS = {rank: min(rank, 10) for rank in range(2, ACE)} | {ACE: 1}
_VALUES = {"rummy": _PIPS, "gin": _PIPS, "eights": _PIPS | {8: 50}, "golf": _PIPS | {2: -2, KING: 0}}


@dataclass(frozen=True, kw_only=True)
class PadRules(HouseRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "rummy": {"target": "100", "count": "rummy"},
        "gin-rummy": {"target": "100", "count": "gin"},
        "crazy-eights": {"wins": "lowest", "target": "100", "count": "eights"},
        "golf": {"wins": "lowest", "rounds": "9", "count": "golf"},
        "skat": {},
        "wins-only": {"count": "wins"},
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Any game",
        "rummy": "Rummy",
        "gin-rummy": "Gin Rummy",
        "crazy-eights": "Crazy Eights",
        "golf": "Golf",
        "skat": "Skat",
        "wins-only": "Wins only",
    }

    wins: str = option(
        "highest",
        choice(
            "The winning total is the",
            {
                "highest": "The highest total wins",
                "lowest": "The lowest total wins",
            },
        ),
    )
    target: int | None = option(
        None,
        number(
            "Game ends at a score of",
            10**9,
            template="The game ends when a total reaches {}",
            without="There is no score to reach",
        ),
    )
    rounds: int | None = option(
        None,
        number(
            "Game ends after this many rounds",
            10**6,
            template="The game ends after round {}",
            without="There is no set number of rounds",
        ),
    )
    count: str = option(
        "typed",
        choice(
            "A round is counted as in",
            {
                "typed": "Each player's points are typed in",
                "rummy": "Whoever goes out scores the cards left in the other hands, as in Rummy",
                "gin": "The knocker scores the difference between the hands, as in Gin Rummy",
                "eights": "Cards left in a hand count against it, an 8 as 50, as in Crazy Eights",
                "golf": "Each player's cards count against them, a pair in a column as 0, as in Golf",
                "wins": "The winner of a round scores 1",
            },
        ),
    )

    def _implied(self, changes: dict[str, Any]) -> dict[str, Any]:
        # Naming one way to end replaces the other, unless that is named too.
        if changes.get("target") or changes.get("rounds"):
            return {"target": None, "rounds": None} | changes
        return changes

    @property
    def counts_cards(self) -> bool:
        return self.count in _VALUES

    def worth(self, cards: Sequence[Card]) -> int:
        """What the cards left in a hand count. In Golf they are given in two rows, so that columns can pair."""
        if not self.counts_cards:
            raise InputError("under these rules the cards left in a hand do not count")
        counting = list(cards)
        if self.count == "golf" and len(cards) % 2 == 0:
            half = len(cards) // 2
            counting = []
            for upper, lower in zip(cards[:half], cards[half:], strict=True):
                if upper.rank != lower.rank:
                    counting += [upper, lower]
        return sum(_VALUES[self.count][card.rank] for card in counting)

    @property
    def needs_winner(self) -> bool:
        """Whether a round's points depend on who went out, knocked or won."""
        return self.count in ("rummy", "gin", "wins")

    @property
    def winning_act(self) -> str:
        """What the player did on whom a round's points depend."""
        return {"rummy": "went out", "gin": "knocked"}.get(self.count, "won")

    def settle(self, left: Mapping[str, int], out: str | None = None) -> dict[str, int]:
        """A round's points, from what each hand was worth and from who went out, knocked or won."""
        if not self.needs_winner:
            return dict(left)
        if out is None or out not in left:
            raise InputError(f"say who {self.winning_act}")
        points = dict.fromkeys(left, 0)
        others = {name: worth for name, worth in left.items() if name != out}
        if self.count == "wins":
            return points | {out: 1}
        if self.count == "rummy":
            return points | {out: sum(others.values())}
        if left[out] == 0:  # gin
            return points | {out: sum(others.values()) + GIN_BONUS}
        best = min(others, key=others.__getitem__)
        if others[best] <= left[out]:  # an undercut
            return points | {best: left[out] - others[best] + GIN_BONUS}
        return points | {out: sum(worth - left[out] for worth in others.values())}
