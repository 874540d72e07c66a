"""Oh Hell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper.cards import DECK
from scorekeeper.errors import InputError
from scorekeeper.options import Option, choice, option, switch, whole, words
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Marks
from scorekeeper.tricks.terms import Terms, TurnUp
from scorekeeper.tricks.trumps import TRUMP_RULE, by_rule, trump_terms
from scorekeeper.tricks.variant import Outcome, Played, Setting, TrickRules, Variant, tricks_of

EXACT = 10
_LARGEST_HAND = {6: 8, 7: 7}  # by players; 10 for fewer
_SCHEDULES = choice("", "down-and-up", "down", "up-and-down")


def _hands(text: str) -> str:
    if any(letter.isdigit() for letter in text):
        return " ".join(str(whole(word, 1, 17)) for word in words(text))
    return str(_SCHEDULES.parse(text))


@dataclass(frozen=True, kw_only=True)
class OhHellRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "exact-only": {"score": "exact-only"},
        "short": {"hands": "down"},
    }

    score: str = option("per-trick", choice("Tricks score", "per-trick", "exact-only"))
    hook: bool = option(True, switch("The bids may not add up to the tricks"))
    hands: str = option("down-and-up", Option("Hands", _hands, hint="down-and-up, down, up-and-down, or like 7 5 3"))
    trump: str = option("turned", TRUMP_RULE)
    revoke: str = option("scores-nothing", choice("Whoever revokes", "scores-nothing", "none"))


class OhHellVariant(Variant[OhHellRules]):
    kind, title, Rules, seats, calls = "oh-hell", "Oh Hell", OhHellRules, (3, 7), ("bids", "trump")

    def _schedule(self, seats: int) -> list[int]:
        up = list(range(1, _LARGEST_HAND.get(seats, 10) + 1))
        named = {"down-and-up": up[::-1] + up[1:], "down": up[::-1], "up-and-down": up + up[-2::-1]}
        hands = named.get(self.rules.hands) or [int(word) for word in self.rules.hands.split()]
        if max(hands) * seats > len(DECK):
            raise InputError(f"{len(DECK)} cards are too few to give {seats} players {max(hands)} each")
        return hands

    def terms(self, setting: Setting, marks: Marks) -> Terms:
        hands = self._schedule(len(setting.players))
        each, trumps = marks.cards or hands[setting.index % len(hands)], by_rule(self.rules.trump, setting, marks)
        shown = TurnUp.ASIDE if each * len(setting.players) < len(DECK) else TurnUp.KEPT
        turned = shown if self.rules.trump == "turned" else None
        return trump_terms(Terms, setting, marks, trumps, cards=frozenset(DECK), each=each, turn_up=turned)

    def barred_bid(self, terms: Terms, bids: Mapping[str, int]) -> int | None:
        rest = terms.each - sum(bids.values())
        return rest if self.rules.hook and rest >= 0 and len(bids) == len(terms.players) - 1 else None

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return 0, terms.each + EXACT

    def score(self, played: Played) -> Outcome:
        points = {}
        for player, bid in played.marks.bids:
            taken = played.taken[player]
            points[player] = taken + EXACT if taken == bid else taken * (self.rules.score == "per-trick")
        return Outcome(points | dict.fromkeys(() if self.rules.revoke == "none" else played.offenders, 0))

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        if self.rules.target or self.rules.deals:
            return super().is_over(totals, deals, clock)
        return deals >= len(self._schedule(len(totals)))

    def briefing(self, setting: Setting, terms: Terms) -> Iterator[str]:
        if self.rules.hook:
            yield f"The bids may not add up to {terms.each}."

    def progress(self, played: Played) -> dict[str, str]:
        return {player: tricks_of(count, dict(played.marks.bids).get(player)) for player, count in played.taken.items()}


class OhHell(TrickGame):
    variant = OhHellVariant
