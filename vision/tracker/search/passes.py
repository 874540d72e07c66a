"""Runs the search over a deal: first over a few tricks, to find the seats, and then over all of it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from scorekeeper.tricks.terms import Terms
from vision.tracker.budget import Budget
from vision.tracker.constraints import UNCONSTRAINED, Constraints, LandingConstraints
from vision.tracker.model.costs import Costs
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis
from vision.tracker.model.observations import RUSH, Observation
from vision.tracker.model.roles import PLAYS, STANDING, TAKEN_BACK
from vision.tracker.model.turns import tricks_out_of_order
from vision.tracker.result import Layout
from vision.tracker.search import next_deal
from vision.tracker.search.beam import LATEST, MARGIN, Beam, Search, by_cost
from vision.tracker.search.leaders import Names
from vision.tracker.seats import belief, naming

FIRST_LOOK = 4  # tricks, from which the seats are found
RENAMED_FROM = 0.8  # the chance that another seat is the first
MISPLACED = math.radians(15)  # by which a seat's direction may change afterwards
EARLY = 3  # tricks that may really have been a cut or a pile


def layout_after(deal: Hypothesis, observations: Sequence[Observation]) -> Layout:
    """Return a hypothesis's layout, with the trick on the table too."""
    standing = [step for step in deal.plays if step.role is not TAKEN_BACK]
    return belief.learnt(deal.layout, [(step.seat, observations[step.place]) for step in standing], deal.leader)


def _first_leader(deal: Hypothesis) -> int | None:
    return next((step.leader for step in deal.steps() if step.role in PLAYS), None)


def _seen_enough(beam: Beam, observations: Sequence[Observation], tricks: int) -> bool:
    """Whether a first look has gone far enough. Seats are named as they were before the table was lost."""
    best = beam[0]
    taken = best.last.place + 1 if best.last else 0
    shift_next = 0 < taken < len(observations) and observations[taken].shifts > observations[taken - 1].shifts
    if not best.ended and (best.trick > FIRST_LOOK or (best.trick and shift_next)):
        return True
    return next_deal.has_begun(beam, tricks)


def _renamed(deal: Hypothesis, began_with: Layout, model: DealModel) -> Layout | None:
    """Return a better layout to search with, if the play has crossed two seats, or put the wrong one at the bottom.

    That happens when the first tricks were followed badly. Seats that a person has named are not rotated.
    """
    if deal.trick <= FIRST_LOOK or deal.last is None or model.observations[deal.last.place].shifts:
        return None
    crossed = deal.out is None and naming.is_out_of_order(deal.layout)
    layout = naming.in_order(deal.layout) if crossed else deal.layout
    chances = naming.bottom_chances(layout)
    first = chances.index(max(chances))
    if first == 0 or chances[first] < RENAMED_FROM or began_with.misnamed == 0:
        return replace(layout, late_cards=0) if crossed else None
    if model.due_to_open(deal.out) not in (None, (deal.leaders[0] - first) % model.seats):
        return None
    return replace(naming.rotated(layout, -first), misnamed=1.0, late_cards=began_with.late_cards)


def _better_learnt(search: Search, began_with: Layout) -> Layout | None:
    """Return a better layout to search with, if later tricks have shown that the first look misplaced a seat.

    It is taken at one trick, and not from the latest, so that the deal is searched again only once.
    """
    at_trick = min(2 * FIRST_LOOK, search.model.terms.each - 1)
    later = search.first_best(lambda best: best.trick > at_trick and not best.ended)
    if later is None or later.last is None or at_trick <= FIRST_LOOK:
        return None
    if search.model.observations[later.last.place].shifts:
        return None
    pairs = zip(began_with.approaches, later.layout.approaches, strict=True)
    if all(abs(cmath.phase(now / then)) < MISPLACED for then, now in pairs if then):
        return None
    return replace(began_with, plays=later.layout.plays, approaches=later.layout.approaches, sides=later.layout.sides)


def _with_a_later_start(deal: Hypothesis, observations: Sequence[Observation]) -> list[Observation] | None:
    """Return the observations with the first plays ruled out, if two of those were clearly played once more.

    A cut looks like a trick. What tells them apart is that its cards come again, and that may be so much later that
    the beam has dropped the truth. What a person has said is left alone.
    """
    plays = [step for step in deal.steps() if step.role in STANDING]
    clear = [(step, observations[step.place].reading.card) for step in plays if observations[step.place].clear]
    latest = {card: step.place for step, card in clear}
    twice = [step.place for step, card in clear if step.trick <= EARLY and latest[card] > step.place]
    if len(twice) < 2:
        return None
    held = list(observations)
    for place in (step.place for step in plays if step.place <= twice[-1]):
        if held[place].given != UNCONSTRAINED:
            return None
        held[place] = structs.replace(held[place], given=LandingConstraints(play=False))
    return held


class Passes:
    """Keeps each pass's search between calls, which only saves work."""

    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        self._searches: dict[str, tuple[object, Search]] = {}

    def run(
        self,
        observations: Sequence[Observation],
        constraints: Constraints,
        terms: Terms,
        layout: Layout,
        budget: Budget,
    ) -> tuple[Search, Beam]:
        """`layout` is as the deal before left it."""
        is_new_table = not layout.plays
        layout = self._named_layout(observations, constraints, terms, layout, budget)
        search = self._search("deal", terms, constraints, layout, Names.HEEDED)
        enough = partial(next_deal.has_begun, tricks=terms.each)
        beam = search.run(observations, enough, budget)
        if len(set(search.narrowed).intersection(step.place for step in beam[0].deal.steps() if step.fits)) > LATEST:
            return search, beam  # it is hardly a deal, so more passes would only take time
        better = _renamed(beam[0].deal, layout, search.model)
        if is_new_table and not better:
            better = _better_learnt(search, layout)
        if better:
            layout = better
            search = self._search("better seats", terms, constraints, layout, Names.HEEDED)
            beam = search.run(observations, enough, budget)
        held = _with_a_later_start(beam[0].deal, observations)
        if held is None:
            return search, beam
        later = self._search("later start", terms, constraints, layout, Names.HEEDED)
        both = sorted(beam + later.run(held[: search.taken], lambda _: False, budget), key=by_cost)
        if search.taken == len(observations) or enough(both):
            return search, both
        if both[0] is beam[0]:
            return search, beam
        return search, later.run(held, enough, budget)

    def _search(self, purpose: str, terms: Terms, constraints: Constraints, layout: Layout, names: Names) -> Search:
        premises = terms, constraints.added, constraints.leaders, constraints.ended, layout, names
        if purpose not in self._searches or self._searches[purpose][0] != premises:
            self._searches[purpose] = premises, Search(DealModel(terms, constraints, self._costs), layout, names)
        search = self._searches[purpose][1]
        search.model.constraints = constraints  # the rest of them are in the observations
        return search

    def _named_layout(
        self,
        observations: Sequence[Observation],
        constraints: Constraints,
        terms: Terms,
        handed: Layout,
        budget: Budget,
    ) -> Layout:
        """Return the layout to search with, in which each seat has its player."""
        seats, told = len(terms.players), constraints.leaders.get(1)
        trusted = handed.misnamed == 0 or (handed.named and not handed.broke_off)
        known = len(handed.sides) == seats and (trusted or handed.plays > FIRST_LOOK * seats)
        if known and told is None:
            return handed
        start, names = (handed, Names.IGNORED) if known else (belief.blank(seats), Names.FROM_THE_LEADER)
        search = self._search("first look", terms, Constraints(constraints.by_landing), start, names)
        beam = search.run(observations, partial(_seen_enough, observations=observations, tricks=terms.each), budget)
        deal = next((each.deal for each in beam if told is None or each.deal.trick), beam[0].deal)
        leader = _first_leader(deal)
        if leader is None:
            return handed if known else belief.even(seats)
        if known and told is not None:
            close = [each for each in beam if each.cost < beam[0].cost + MARGIN]
            close += [merge.hypothesis for merge in beam[0].merged() if merge.margin < MARGIN]
            agrees = any(_first_leader(each.deal) == told for each in close)
            return replace(handed if agrees else naming.rotated(handed, told - leader), misnamed=0.0)
        found = deal.layout if deal.trick > 1 else layout_after(deal, observations)
        if not found.spread:
            found = replace(found, middle=observations[deal.plays[0].place].at)
        found = replace(found, late_cards=0)  # they will be counted again
        if deal.out is not None:
            found, leader = naming.with_room_for(found, deal.out, leader)
        elif tricks_out_of_order(deal.steps(), observations, seats, RUSH):
            found = naming.in_order(found)
        if told is not None:
            return replace(naming.rotated(found, told - leader), misnamed=0.0)
        first, sure = naming.first_seat(found)
        if terms.first and not sure:
            return naming.rotated(found, terms.players.index(terms.first) - leader)
        return naming.rotated(found, -first)
