"""Hearts, as it differs from other trick-taking games."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from scorekeeper.cards import Card
from scorekeeper.hearts.calls import BonusCard, HeartsOutcome, Moon, Pass, has_passing, passing, shooter, word_of
from scorekeeper.hearts.columns import COLUMNS, moon_and_queen
from scorekeeper.hearts.rules import Rules, pack_for
from scorekeeper.hearts.scoring import WonCards, score, shooter_of, won_for_points, won_in_play
from scorekeeper.hearts.terms import terms_for
from scorekeeper.hearts.turning_points import turning_points
from scorekeeper.sheet import SheetMark
from scorekeeper.tricks.calls import Chosen
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.turning_points import TurningPoint
from scorekeeper.tricks.variant import DealStart, Outcome, Played, RevokeQuery, Variant

_QUEEN = Card.parse("QS")


@lru_cache(maxsize=16)
def _moonless(rules: Rules) -> Rules:
    """A moon is not shot until the deal is over."""
    return replace(rules, moon="off")


class HeartsVariant(Variant[Rules]):
    kind = "hearts"
    title = "Hearts"
    Rules = Rules
    seats = (2, 7)
    lowest_wins = True
    chained = False
    calls = (Pass(), BonusCard(), Moon())
    columns = COLUMNS

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        return terms_for(self.rules, start.players, start.dealer, details.first)

    def score(self, played: Played) -> Outcome:
        rules, details, players = self.rules, played.details, played.terms.players
        pack = pack_for(rules, len(players))
        way = word_of(Moon.name, details)
        won, unplaced = won_in_play(played, pack)
        if details.entered is not None:
            bonus = details.call(BonusCard.name)
            typed = dict(zip(players, details.entered, strict=True))
            won = won_for_points(typed, rules, pack, bonus.player if bonus else None)
            won = replace(won, moon=way or won.moon)
            unplaced = []
        offenders = () if rules.revoke == "none" else played.offenders
        points = score(won, rules if played.complete else _moonless(rules), pack, offenders)
        shot_by = shooter_of(won, rules, pack) if played.complete and not offenders else None
        return HeartsOutcome(
            points,
            news=f"{shot_by} shot the moon" if shot_by else "",
            unplaced=tuple(unplaced),
            shooter=shot_by,
            choosing=bool(shot_by) and rules.moon == "choice" and not way,
        )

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
            return score(WonCards(piles, sweeper=sweeper), self.rules, pack_for(self.rules, len(piles)))
        return super().pile_points(terms, piles, sweeper)

    def pile_calls(self, terms: Terms, piles: Mapping[str, Collection[Card]]) -> dict[str, str]:
        for player, pile in piles.items():
            if self.rules.bonus in pile:
                return {BonusCard.name: player}
        return {}

    def revoke_query(self, deal: Deal, typed: Mapping[str, int]) -> RevokeQuery | None:
        if shooter(deal) and deal.points != typed:
            return RevokeQuery(f"Did {shooter(deal)} shoot the moon, or revoke?", "A moon")
        return None

    def counts(self, deal: Deal) -> dict[str, list[str]]:
        moon = shooter(deal)
        counts = {"Moons": [moon] if moon else []}
        if not deal.typed:
            takers = [trick.winner or deal.claimer for trick in deal.tricks if _QUEEN in trick.cards]
            if not takers and _QUEEN not in (*deal.unplaced, *deal.details.kitty):
                takers = [deal.claimer]
            counts["Queens taken"] = [taker for taker in takers if taker]
        return counts

    def place_in_cycle(self, start: DealStart, details: DealDetails) -> int:
        rotation = self.rules.rotation(len(start.players))
        direction = passing(self.rules, start, details)
        if direction in rotation and direction != rotation[start.cycle % len(rotation)]:
            return rotation.index(direction)
        return start.cycle

    def point_marks(self, deal: Deal) -> Mapping[str, SheetMark]:
        return moon_and_queen(deal)

    def opening_words(self, deal: Deal) -> str:
        if not has_passing(deal):
            return ""
        direction = passing(self.rules, deal.start, deal.details)
        return "No passing." if direction == "hold" else f"Pass {direction}."

    def added(self, total: int, points: int) -> int:
        total += points
        return total // 2 if self.rules.exact_halves and total == self.rules.target else total

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        return super().is_over(totals, deals, clock) or clock >= 60 * (self.rules.minutes or float("inf"))

    def shares_win(self) -> bool:
        return self.rules.tie == "shared"

    def briefing(self, start: DealStart, terms: Terms) -> Iterator[str]:
        if self.rules.passing and self.rules.rotation(len(start.players)) == ("hold",):
            yield "No passing."

    def turning_points(self, played: Played) -> Iterator[TurningPoint]:
        return turning_points(played, self.rules)

    def progress(self, played: Played) -> dict[str, str]:
        return {player: f"{points:+}" if points else "" for player, points in self.score(played).points.items()}


class Hearts(TrickGame):
    variant = HeartsVariant

    @property
    def passing(self) -> str:
        """Which way cards are passed in the deal in progress, or else in the next."""
        deal = self.current_deal
        return passing(deal.rules, deal.start, deal.details)

    def choose_moon(self, way: str, deal: int) -> None:
        """The shooter's choice: "others" go up, or the "shooter" goes down."""
        self.call(Moon.name, {Moon.name: way}, deal)

    def set_opening(
        self,
        *,
        dealer: str | None = None,
        first: str | None = None,
        passing: str | None = None,
        deal: int | None = None,
    ) -> None:
        """Set by hand who deals, who leads first or which way cards pass. Later deals rotate on from this one."""
        with self.step("opening"):
            if passing:
                self.call(Pass.name, {Pass.name: passing}, deal)
            super().set_opening(dealer=dealer, first=first, deal=deal)

    def enter_points(
        self,
        points: Mapping[str, int],
        deal: int | None = None,
        *,
        bonus_taker: str | None = None,
        time: float = 0.0,
        calls: Chosen | None = None,
    ) -> None:
        """Score a deal from the points that each player took; a player left out took none."""
        if bonus_taker:
            calls = {BonusCard.name: bonus_taker}
        super().enter_points(points, deal, time=time, calls=calls)
