"""What it costs that the cards of a trick come in one order, or that some never come.

A *turn* is a place in the trick, with 0 for the lead.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from vision.tracker.model.costs import Costs
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.measures import HASTE, UNHURRIED, Moment, State, Turn
from vision.tracker.model.observations import Observation
from vision.tracker.model.roles import PLAYS, TAKEN_BACK
from vision.tracker.model.rows import AnotherHidden, Order

OVERDUE = 0.7  # seconds after it was passed over, from which a card is no longer part of a rush


class Turns(Struct, frozen=True):
    """How far a trick has got."""

    missing: tuple[int, ...]  # the turns that have no card yet
    reached: int  # how many have come, or been passed over
    changing: bool = False  # a card has been taken back
    came: tuple[tuple[int, float], ...] = ()  # the turn and time of each card, where one may have been passed over

    def _behind(self, now: float) -> State:
        """One who is passed over plays next or in the same rush, if at all; and nobody follows before the lead."""
        if self.changing:
            return State.TO_REPLACE
        since = [time for turn, time in self.came if turn > self.missing[0]]
        if self.missing[0] == 0:
            overdue = bool(since) and now - since[0] > OVERDUE
            return State.LEAD_PASSED_OVER_LONG_AGO if overdue else State.LEAD_PASSED_OVER
        overdue = len(since) > 1 and now - since[0] > OVERDUE
        return State.PASSED_OVER_LONG_AGO if overdue else State.PASSED_OVER

    def state(self, now: float) -> State:
        """Return the state of a trick that still lacks a card."""
        return self._behind(now) if self.missing[-1] < self.reached else State.IN_A_TRICK

    def after(self, turn: int, time: float) -> "Turns":
        missing = tuple(each for each in self.missing if each != turn)
        return Turns(missing, max(self.reached, turn + 1), came=(*self.came, (turn, time)))

    def row(self, observation: Observation, since: float, after_a_gap: bool, slow_hands: bool) -> Order:
        """Cards that come together are often seen in the wrong order. `since` is the seconds from the card before."""
        behind = bool(self.missing) and self.missing[0] < self.reached
        if observation.found:
            return Order(Moment.FOUND_LATE if behind else Moment.FOUND, UNHURRIED)
        if after_a_gap:
            return Order(Moment.AFTER_A_GAP, UNHURRIED)
        if behind:
            return Order(Moment(self._behind(observation.time)), HASTE(since), slow_hands)
        return Order(Moment.FOLLOW if self.reached else Moment.LEAD, observation.next_after, slow_hands)

    def cost(self, costs: Costs, row: Order, turn: int) -> float:
        """Return the cost that this turn is the next to have its card."""
        if len(self.missing) == 1:
            return 0.0
        ahead = [each for each in self.missing if each >= self.reached]
        if turn < self.reached:
            which = math.log(len(self.missing) - len(ahead))
            return which + costs.of(row, Turn.LATE) if ahead else which
        if turn == ahead[0]:
            return costs.of(row, Turn.IN_TURN)
        if turn == ahead[1]:
            return costs.of(row, Turn.ONE_PASSED_OVER)
        return costs.of(row, Turn.MORE_PASSED_OVER) + math.log(len(ahead) - 2)

    def cost_of_hidden(self, costs: Costs, after_a_gap: bool = False) -> float:
        """Return the cost that the trick never has its cards, beyond what passing them over has cost."""
        passed = sum(turn < self.reached for turn in self.missing)
        cost = 0.0
        for _ in range(passed - 2):
            cost += costs.of(AnotherHidden(False), True)
        if passed < len(self.missing):
            for _ in self.missing[passed + 1 :]:
                cost += costs.of(AnotherHidden(after_a_gap), True)
            cost += costs.of(AnotherHidden(after_a_gap), False)
        return cost


def tricks_out_of_order(steps: Sequence[Step], observations: Sequence[Observation], seats: int, apart: float) -> int:
    """Count the tricks with a card that came over `apart` seconds before its turn, and none taken back."""
    plays = [step for step in steps if step.role in PLAYS]
    early = set()
    for one, other in pairwise(plays):
        if one.trick != other.trick or (one.seat - one.leader) % seats <= (other.seat - one.leader) % seats:
            continue
        if observations[other.place].time - observations[one.place].time > apart:
            early.add(one.trick)
    return len(early - {step.trick for step in plays if step.role is TAKEN_BACK})
