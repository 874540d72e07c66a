"""Derives one deal from a table's records and a person's constraints. It names no game, and changes none."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.tricks.terms import Terms
from vision.tracker.budget import DECIDING, NO_LIMIT, Budget
from vision.tracker.constraints import Constraint, Constraints
from vision.tracker.decide.decision import Searched, decide
from vision.tracker.decide.ending import GATHERED, GIVEN_UP, LEFT_LYING
from vision.tracker.decide.plays import WARY
from vision.tracker.model.costs import Costs, fitted
from vision.tracker.model.evidence import evidence_of
from vision.tracker.model.observations import Observer
from vision.tracker.open_hand.deal import OpenHandDeal
from vision.tracker.records import Landing, Record
from vision.tracker.result import Layout, Reason, Result
from vision.tracker.search.passes import Passes
from vision.tracker.seats.mirror import Mirror

MOST_OBSERVATIONS = 900  # in one deal; only cards that nobody is playing come to so many
NOTHING_KNOWN = Layout()


class Tracker:
    """`read` depends on its arguments alone. What is kept between calls only saves work."""

    def __init__(self, costs: Costs | None = None) -> None:
        self._costs = costs or fitted()
        self._observer = Observer((), self._costs)
        self._passes = Passes(self._costs)
        self._given: object = None
        self._decided: tuple[object, Result] | None = None
        self._second: Tracker | None = None  # for a deal that is read twice, so that each reading keeps its work

    def read(
        self,
        records: Sequence[Record],
        constraints: Sequence[Constraint],
        terms: Terms,
        now: float,
        layout: Layout = NOTHING_KNOWN,
        final: bool = False,
        budget: Budget = NO_LIMIT,
    ) -> Result:
        """Return the first deal in the records. `layout` is from the deal before. With `final`, no more will come.

        Raises OutOfTime if that takes more than the `budget`. Call it again, and it goes on.
        """
        if terms.has_open_hand:
            deal = OpenHandDeal(records, constraints, terms, now, layout, final)
            return self._with_open_hand(deal, terms, now, layout, budget)
        given = list(records), list(constraints), terms, layout
        if given != self._given:
            self._given = None
            self._mirror = mirror = Mirror(terms)
            collected = Constraints.of(constraints, mirror.terms.players)
            self._search(mirror.records(records), collected, mirror.terms, mirror.layout(layout), budget)
            self._given, self._decided = given, None
        searched = self._searched
        final = final or searched.model.constraints.ended is not None or searched.cut_off
        moment = final, self._marks_passed(now)
        if self._decided is None or self._decided[0] != moment or any(gap.end is None for gap in searched.gaps):
            budget.require(DECIDING)
            result = self._with_every_reason(decide(searched, now, final))
            self._decided = moment, self._mirror.result(result, layout, 1 in searched.model.constraints.leaders)
        return self._decided[1]

    def _with_open_hand(self, deal: OpenHandDeal, terms: Terms, now: float, layout: Layout, budget: Budget) -> Result:
        ordinary = replace(terms, has_open_hand=False)
        result = self.read(deal.records, deal.constraints, ordinary, now, layout, deal.final, budget)
        if deal.place_missed_cards(result):
            self._second = self._second or Tracker(self._costs)
            result = self._second.read(deal.records, deal.constraints, ordinary, now, layout, deal.final, budget)
        return deal.checked(result)

    def _search(
        self, records: Sequence[Record], constraints: Constraints, terms: Terms, layout: Layout, budget: Budget
    ) -> None:
        if constraints.ended is not None:
            records = [record for record in records if record.time <= constraints.ended]
        cards, gathers, gaps = evidence_of(records, constraints.by_landing)
        # A landing that the decision gives no reason was joined to an earlier one, or else comes after the deal.
        self._other_reasons = {record.id: Reason.SEEN_AGAIN for record in records if isinstance(record, Landing)}
        self._other_reasons |= {card.id: Reason.NEXT_DEAL for card in cards if isinstance(card, Landing)}
        if self._observer.pack != terms.cards:
            self._observer = Observer(terms.cards, self._costs)
        observations = self._observer.observe(cards[:MOST_OBSERVATIONS], gaps, gathers, constraints)
        search, beam = self._passes.run(observations, constraints, terms, layout, budget)
        cut_off = len(cards) > MOST_OBSERVATIONS and not beam[0].ended
        self._searched = Searched(search.model, beam, search.narrowed, gaps, gathers, layout, cut_off)

    def _marks_passed(self, now: float) -> list[bool]:
        """Time alone changes the result only as it passes a few marks, after the latest cards came or went."""
        latest = self._searched.model.observations[-16:]
        ages = [now - time for each in latest for time in (each.time, each.left) if time is not None]
        return [age > mark for age in ages for mark in (WARY, GATHERED, LEFT_LYING, GIVEN_UP)]

    def _with_every_reason(self, result: Result) -> Result:
        played = {key for key, _ in result.plays}
        reasons = {**self._other_reasons, **result.reasons}
        return replace(result, reasons={id: reason for id, reason in reasons.items() if id not in played})
