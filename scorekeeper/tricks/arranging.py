"""Arranging the table: who deals and leads, who sits where, and which rules hold."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from scorekeeper.entered import check_score
from scorekeeper.errors import InputError
from scorekeeper.options import HouseRules
from scorekeeper.players import find_player, left_of, match, seat_names
from scorekeeper.tricks.deal_ledger import DealLedger
from scorekeeper.tricks.records import (
    DealDetails,
    RuleChange,
    Seating,
)
from scorekeeper.tricks.variant import DealStart, Variant


class Arranging(DealLedger):
    variant: ClassVar[type[Variant[Any]]]

    def _seated(self, players: Iterable[str]) -> tuple[str, ...]:
        fewest, most = self.variant.seats
        return seat_names(players, most, fewest)

    def _fitted(self, rules: HouseRules, players: tuple[str, ...]) -> Variant[Any]:
        """The game under these rules, unless these players cannot play by them."""
        if not isinstance(rules, self.variant.Rules):
            raise InputError(f"those are not rules of {self.variant.title}")
        variant = self.variant(rules)
        variant.terms(DealStart(players), DealDetails())
        return variant

    def set_opening(self, *, dealer: str | None = None, first: str | None = None, deal: int | None = None) -> None:
        """Set by hand who deals, or who leads first. Later deals rotate on from this one."""
        with self.step("opening"):
            chosen = self._chosen(deal)
            names = {"dealer": dealer, "first": first}
            changes = {role: find_player(name, chosen.players) for role, name in names.items() if name}
            self._mark(chosen, **changes)
            if first and chosen.tricks:  # everyone was taken for their neighbour, so all move round
                seats = chosen.terms.playing
                by = seats.index(find_player(first, seats)) - seats.index(chosen.tricks[0].leader)
                turned = [replace(p, player=p.player and left_of(p.player, seats, by)) for p in chosen.plays]
                self._rewrite(self._deal(chosen.id), turned)
                if by or changes["first"] != chosen.details.first:  # those pins went by the old names
                    self._mark(chosen, pins=tuple(pin for pin in chosen.details.pins if pin.kind != "seat"))

    def reseat(self, players: Iterable[str], scores: Mapping[str, int | str] | None = None) -> None:
        """Change who sits where, between deals.

        `scores` gives a newcomer an agreed total, or the name of the player whose total they take
        over. One who simply takes a leaver's seat takes their total too. A side has one total, so
        what is agreed for one partner holds for the other. Those who change partners keep their own.
        """
        before, totals = self.players, self.totals
        seated = tuple(match(name, totals) or name for name in self._seated(players))
        sides = self._fitted(self._after().variant.rules, seated).terms(DealStart(seated), DealDetails()).sides
        given = {find_player(name, seated): score for name, score in (scores or {}).items()}
        for seat, name in enumerate(seated):
            if name not in totals and name not in given:
                if len(seated) != len(before) or before[seat] in seated:
                    raise InputError(f"agree on a score for {name} to join with")
                given[name] = before[seat]
        for side in sides:
            given |= self._kept_level(side, seated, given)
        agreed = []
        heirs = []
        for name, score in given.items():
            if isinstance(score, str):
                heirs.append((name, find_player(score, list(totals))))
            else:
                agreed.append((name, check_score(score)))
        with self.step("seats"):
            self._between_deals()
            self._record(Seating(self._new_id(), seated, tuple(agreed), tuple(heirs)))

    def _kept_level(
        self, side: tuple[str, ...], seated: tuple[str, ...], given: Mapping[str, int | str]
    ) -> dict[str, int | str]:
        """The scores to add to a new seating, so that a side which plays on, perhaps with a stand-in, has one total."""
        now = self._after()
        named = [player for player in side if player in given]
        staying = [player for player in side if player not in given and player in now.players]
        if len(named) != 1 or len(staying) != 1:
            return {}
        player, partner, score = named[0], staying[0], given[named[0]]
        former = next((each for each in now.side_of(partner) if each != partner), None)
        if former is None or now.totals[former] != now.totals[partner] or (former != player and former in seated):
            return {}
        total = now.totals[find_player(score, list(now.totals))] if isinstance(score, str) else score
        if total == now.totals[partner]:
            return {player: partner}  # taken over, so that a later change to an earlier deal reaches both
        return {partner: score}

    def change_rules(self, rules: HouseRules) -> None:
        """From the next deal on. Earlier deals keep the rules that they were played under."""
        self._fitted(rules, self.players)
        with self.step("rules"):
            self._between_deals()
            self._record(RuleChange(self._new_id(), rules))
