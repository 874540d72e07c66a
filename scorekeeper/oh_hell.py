"""Oh Hell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper import game_columns
from scorekeeper.cards import DECK
from scorekeeper.errors import InputError
from scorekeeper.options import Option, choice, one_of, option, switch, whole, words
from scorekeeper.tricks.common_calls import Bids, Trumps
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms, TurnUp
from scorekeeper.tricks.trumps import TRUMP_RULE, by_rule, trump_terms
from scorekeeper.tricks.turning_points import TurningPoint, needing_exactly
from scorekeeper.tricks.variant import DealStart, Outcome, Played, TrickRules, Variant, tricks_of

EXACT = 10
LARGEST_HAND = 10  # with more than five players, it is the most that leaves a card to turn up
_SCHEDULES = {
    "down-and-up": "The hands shrink to one card, then grow back",
    "down": "The hands shrink to one card, and the game ends",
    "up-and-down": "The hands grow from one card, then shrink back",
}


def _hands(text: str) -> str:
    if any(letter.isdigit() for letter in text):
        return " ".join(str(whole(word, 1, 17)) for word in words(text))
    return one_of(text, _SCHEDULES)


@dataclass(frozen=True, kw_only=True)
class OhHellRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "exact-only": {"score": "exact-only"},
        "short": {"hands": "down"},
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        "exact-only": "Only exact bids score",
        "short": "Short game: down to one card",
    }

    score: str = option(
        "per-trick",
        choice(
            "Scoring",
            {
                "per-trick": "Each trick scores 1, and an exact bid 10 more",
                "exact-only": "An exact bid scores 10 plus the bid, and a miss nothing",
                "minus-one": "An exact bid scores 10 plus the bid, and a miss loses 1 for each trick off",
                "minus-ten": "An exact bid scores 20 and 10 a trick, and a miss loses 10 for each trick off",
            },
        ),
    )
    hook: bool = option(
        True,
        switch(
            "The bids may not add up to the tricks",
            yes="The dealer may not make the bids add up to the tricks",
            no="The bids may add up to the tricks",
        ),
    )
    hands: str = option(
        "down-and-up",
        Option(
            "Hands",
            _hands,
            hint="down-and-up, down, up-and-down, or like 7 5 3",
            sentences=_SCHEDULES,
            template="The hands have this many cards, deal by deal: {}",
        ),
    )
    trump: str = option("turned", TRUMP_RULE)
    revoke: str = option(
        "scores-nothing",
        choice(
            "Whoever revokes",
            {
                "scores-nothing": "Whoever revokes scores nothing for the deal",
                "none": "A revoke costs nothing",
            },
        ),
    )


class BidsWithHook(Bids):
    """Under the hook, the dealer may not make the bids add up to the tricks."""

    why_barred = "The bids may not add up to the tricks"

    def barred(self, rules: OhHellRules, terms: Terms, bids: Mapping[str, int]) -> int | None:
        unbid = terms.each - sum(bids.values())
        others_have_bid = len(bids) == len(terms.players) - 1
        return unbid if rules.hook and others_have_bid and unbid >= 0 else None

    def clashes_with_rules(self, deal: Deal) -> Iterator[str]:
        barred = self.barred_to_last(deal)
        if barred is not None and deal.bids.get(self.last_bidder(deal)) == barred:
            yield f"The bids add up to the {deal.terms.each} tricks, which the hook forbids."


class OhHellVariant(Variant[OhHellRules]):
    kind = "oh-hell"
    title = "Oh Hell"
    Rules = OhHellRules
    seats = (3, 10)
    calls = (BidsWithHook(), Trumps())
    columns = game_columns.OH_HELL

    def _schedule(self, seats: int) -> list[int]:
        up = list(range(1, min(LARGEST_HAND, (len(DECK) - 1) // seats) + 1))
        named = {"down-and-up": up[::-1] + up[1:], "down": up[::-1], "up-and-down": up + up[-2::-1]}
        hands = named.get(self.rules.hands) or [int(word) for word in self.rules.hands.split()]
        if max(hands) * seats > len(DECK):
            raise InputError(f"{len(DECK)} cards are too few to give {seats} players {max(hands)} each")
        return hands

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        hands = self._schedule(len(start.players))
        each = details.cards or hands[start.index % len(hands)]
        trumps = by_rule(self.rules.trump, start, details)
        shown = TurnUp.ASIDE if each * len(start.players) < len(DECK) else TurnUp.KEPT
        turned = shown if self.rules.trump == "turned" else None
        return trump_terms(Terms, start, details, trumps, cards=frozenset(DECK), each=each, turn_up=turned)

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return self._points(terms.each, 0), self._points(terms.each, terms.each)

    def _points(self, bid: int, taken: int) -> int:
        rule, off = self.rules.score, abs(taken - bid)
        if rule == "minus-ten":
            return -10 * off if off else 20 + 10 * taken
        if not off:
            return taken + EXACT
        if rule == "minus-one":
            return -off
        return taken if rule == "per-trick" else 0

    def score(self, played: Played) -> Outcome:
        points = {}
        for player, bid in played.details.bids.items():
            points[player] = self._points(bid, played.taken[player])
            if player in played.offenders and self.rules.revoke != "none":
                points[player] = 0
        return Outcome(points)

    def counts(self, deal: Deal) -> dict[str, list[str]]:
        made = [player for player, bid in deal.bids.items() if deal.taken[player] == bid]
        return {"Bids": list(deal.bids), "Bids made": made}

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        if self.rules.target or self.rules.deals:
            return super().is_over(totals, deals, clock)
        return deals >= len(self._schedule(len(totals)))

    def briefing(self, start: DealStart, terms: Terms) -> Iterator[str]:
        if self.rules.hook:
            yield f"The bids may not add up to {terms.each}."

    def turning_points(self, played: Played) -> Iterator[TurningPoint]:
        for player, bid in played.details.bids.items():
            yield from needing_exactly(played, player, bid, f"a bid of {bid}")

    def progress(self, played: Played) -> dict[str, str]:
        return {player: tricks_of(count, played.details.bids.get(player)) for player, count in played.taken.items()}


class OhHell(TrickGame):
    variant = OhHellVariant
