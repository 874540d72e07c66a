"""Scoring a deal by hand: typed points, points written on the sheet, and a person's word that it stands."""

from collections.abc import Mapping

from scorekeeper.entered import check_remark, check_score, shared_by_sides
from scorekeeper.errors import InputError
from scorekeeper.players import find_player
from scorekeeper.tricks.calls import Chosen, Stage
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.deal_ledger import DealLedger
from scorekeeper.tricks.records import (
    RESCORED,
    DealDetails,
)


class ScoringByHand(DealLedger):
    def enter_points(
        self, points: Mapping[str, int], deal: int | None = None, *, time: float = 0.0, calls: Chosen | None = None
    ) -> None:
        """Score a deal from the points that each player took; a player left out took none.

        `calls` holds the parts of any calls that go with typed points.
        """
        self._enter_points(points, deal, calls or {}, time)

    def _enter_points(self, points: Mapping[str, int], deal: int | None, calls: Chosen | None, time: float) -> None:
        """With None for `calls`, those that the deal has are kept."""
        with self.step("points"):
            chosen = self._chosen(deal)
            if not chosen.terms.values:
                given = shared_by_sides(self._checked_points(points), chosen.terms.side_of, {})
                self.write_points({player: given.get(player, 0) for player in chosen.players}, chosen.id)
                return
            given = {find_player(name, chosen.players): check_score(value) for name, value in points.items()}
            entered = tuple(given.get(player, 0) for player in chosen.players)
            details = chosen.details if calls is None else self._with_calls_for_points(chosen, calls)
            self._mark(chosen, entered=entered, calls=details.calls, time=max(time, details.time), **RESCORED)
            self._deal(chosen.id)  # the game's scoring refuses points that no cards give
            self._end_by_hand(chosen)

    def _with_calls_for_points(self, deal: Deal, calls: Chosen) -> DealDetails:
        """The deal's details, with these calls in place of those that went with any earlier points."""
        details = deal.details
        for call in deal.variant.calls_at(Stage.WITH_POINTS):
            made = []
            if any(part.name in calls for part in call.parts(deal)):
                made = [each for each in call.make(deal, calls).calls if each.name == call.name]
            details = details.with_call(call.name, made)
        return details

    def write_points(self, points: Mapping[str, int | None], deal: int | None = None) -> None:
        """Put any points on the sheet for some players, whatever was played. None gives back those worked out."""
        with self.step("change on the sheet"):
            chosen = self._chosen(deal)
            given: dict[str, int | None] = {}
            for name, figure in points.items():
                given[find_player(name, chosen.players)] = None if figure is None else check_score(figure)
            old: dict[str, int | None] = dict(chosen.details.written)
            merged = old | shared_by_sides(given, chosen.terms.side_of, old)
            written = tuple((p, value) for p in chosen.players if (value := merged.get(p)) is not None)
            if chosen.void and written:
                self._mark(chosen, void=False, passed=False)
            self._annotate(chosen, written=written)
            if len(written) == len(chosen.players):
                self._end_by_hand(chosen)

    def remark(self, text: str, deal: int) -> None:
        with self.step("remark"):
            self._annotate(self._deal(deal), remark=check_remark(text))

    def vouch(self, deal: int) -> None:
        """A person has looked at a deal that was not sure, and it stands. One that may have been no deal was one."""
        chosen = self._deal(deal)
        if not (chosen.scored or chosen.awaits_confirmation):
            raise InputError("that deal has no score yet")
        with self.step("confirmation"):
            if chosen.awaits_confirmation:
                self._mark(chosen, accepted=True)
            if self._deal(deal).scored:
                self._annotate(chosen, checked=True, guessed=False)
