"""Hearts, as it differs from other trick-taking games."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from scorekeeper.cards import Card
from scorekeeper.hearts.rules import Rules, pack_for
from scorekeeper.hearts.scoring import Haul, haul_for, haul_of, score, shooter_of
from scorekeeper.hearts.terms import terms_for
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Marks
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.variant import Outcome, Played, Setting, Variant


@lru_cache(maxsize=16)
def _moonless(rules: Rules) -> Rules:
    """A moon is not shot until the deal is over."""
    return replace(rules, moon="off")


class HeartsVariant(Variant[Rules]):
    kind, title, Rules = "hearts", "Hearts", Rules
    seats, lowest_wins, chained = (2, 7), True, False

    def terms(self, setting: Setting, marks: Marks) -> Terms:
        return terms_for(self.rules, setting.players, setting.dealer, marks.first)

    def score(self, played: Played) -> Outcome:
        rules, marks, players = self.rules, played.marks, played.terms.players
        pack = pack_for(rules, len(players))
        haul, unplaced = haul_of(played, pack)
        if marks.entered is not None:
            haul = haul_for(dict(zip(players, marks.entered, strict=True)), rules, pack, marks.bonus_taker)
            haul, unplaced = replace(haul, moon=marks.moon or haul.moon), []
        offenders = () if rules.revoke == "none" else played.offenders
        points = score(haul, rules if played.complete else _moonless(rules), pack, offenders)
        shooter = shooter_of(haul, rules, pack) if played.complete and not offenders else None
        choosing = bool(shooter) and rules.moon == "choice" and not marks.moon
        return Outcome(points, shooter=shooter, choosing=choosing, unplaced=tuple(unplaced))

    def points_range(self, terms: Terms) -> tuple[int, int]:
        bonus = sum(value for value in terms.values.values() if value < 0)
        most = sum(value for value in terms.values.values() if value > 0)
        if self.rules.sun:
            most *= 2
        if self.rules.moon in ("shooter", "choice"):
            return bonus - most, most
        return bonus, most

    def pile_points(self, terms: Terms, piles: Mapping[str, Collection[Card]], sweeper: str | None) -> dict[str, int]:
        if sweeper and self.rules.sun and not terms.undealt:  # only the points as scored tell a sun from a moon
            return score(Haul(piles, sweeper=sweeper), self.rules, pack_for(self.rules, len(piles)))
        return super().pile_points(terms, piles, sweeper)

    def rotation(self, players: int) -> tuple[str, ...]:
        return self.rules.rotation(players)

    def added(self, total: int, points: int) -> int:
        total += points
        return total // 2 if self.rules.exact_halves and total == self.rules.target else total

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        return super().is_over(totals, deals, clock) or clock >= 60 * (self.rules.minutes or float("inf"))

    def shares_win(self) -> bool:
        return self.rules.tie == "shared"

    def briefing(self, setting: Setting, terms: Terms) -> Iterator[str]:
        if self.rules.passing:
            yield "No passing." if setting.passing == "hold" else f"Pass three cards {setting.passing}."

    def progress(self, played: Played) -> dict[str, str]:
        return {player: f"{points:+}" * bool(points) for player, points in self.score(played).points.items()}


class Hearts(TrickGame):
    variant = HeartsVariant
