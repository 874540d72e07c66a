"""Sergeant Major, or 3-5-8."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scorekeeper import game_columns
from scorekeeper.cards import DECK, Suit
from scorekeeper.options import choice, number, option
from scorekeeper.players import counted
from scorekeeper.tricks.common_calls import DealerCall, Trumps
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.turning_points import TurningPoint, needing
from scorekeeper.tricks.variant import DealStart, Outcome, Played, TrickRules, Variant, tricks_of

QUOTAS = (8, 5, 3)  # from the dealer round
_FORFEITS = {"two-tricks": 2, "one-trick": 1, "none": 0}


@dataclass(frozen=True, kw_only=True)
class SergeantMajorRules(TrickRules):
    outright: int | None = option(
        12,
        number(
            "Tricks in one deal that win the game",
            16,
            template="Taking {} of the tricks in one deal wins the game",
            without="No single deal wins the game",
        ),
    )
    revoke: str = option(
        "two-tricks",
        choice(
            "A revoke passes to each opponent",
            {
                "two-tricks": "A revoke passes two tricks to each opponent",
                "one-trick": "A revoke passes one trick to each opponent",
                "none": "A revoke costs nothing",
            },
        ),
    )


def _quotas(terms: Terms) -> dict[str, int]:
    return {terms.after(terms.dealer, n): quota for n, quota in enumerate(QUOTAS)} if terms.dealer else {}


class SergeantMajorVariant(Variant[SergeantMajorRules]):
    kind = "sergeant-major"
    title = "Sergeant Major"
    Rules = SergeantMajorRules
    seats = (3, 3)
    calls = (DealerCall(), Trumps())
    columns = game_columns.SERGEANT_MAJOR

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        return trump_terms(Terms, start, details, tuple(Suit), cards=frozenset(DECK), each=sum(QUOTAS))

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return -max(QUOTAS), terms.each - min(QUOTAS)

    def score(self, played: Played) -> Outcome:
        held, quotas = played.forfeited(_FORFEITS[self.rules.revoke]), _quotas(played.terms)
        points = {player: tricks - quotas[player] for player, tricks in held.items()}
        enough = self.rules.outright or float("inf")
        victors = tuple(player for player in held if min(held[player], played.taken[player]) >= enough)
        return Outcome(points, carry=points, victors=victors)

    def carry_of_points(self, carry: Mapping[str, int], points: Mapping[str, int]) -> dict[str, int]:
        return dict(points)

    def briefing(self, start: DealStart, terms: Terms) -> Iterator[str]:
        last = start.carry
        for under in (player for player in last if last[player] < 0):
            for over in (player for player in last if last[player] > 0):
                cards = min(-last[under], last[over])  # of three players, only one is over or only one is under
                yield f"{under} owes {over} {counted(cards, 'card')}."

    def turning_points(self, played: Played) -> Iterator[TurningPoint]:
        for player, quota in _quotas(played.terms).items():
            yield from needing(played, [player], quota)

    def progress(self, played: Played) -> dict[str, str]:
        return {player: tricks_of(count, _quotas(played.terms).get(player)) for player, count in played.taken.items()}


class SergeantMajor(TrickGame):
    variant = SergeantMajorVariant
