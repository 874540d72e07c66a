"""What it costs that the cards of a trick come in one order, or that some never come.

A *turn* is a place in the trick, with 0 for the lead.
"""

import math
from typing import NamedTuple

from vision.tracker.clues import Clue
from vision.tracker.costs import HASTE, Costs

IN_A_TRICK = "in a trick"
TO_REPLACE, PASSED_OVER, LEAD_PASSED_OVER = "one to replace", "one passed over", "the lead passed over"
OVERDUE = 0.5  # seconds after it was passed over, from which a card is no longer part of a rush
SIGHT = "in view", "after a gap"


class Turns(NamedTuple):
    """How far a trick has got."""

    missing: tuple[int, ...]  # the turns that have no card yet
    reached: int  # how many have come, or been passed over
    changing: bool = False  # a card has been taken back
    passed: tuple[tuple[int, float], ...] = ()  # the turn and time of each card, where one may have been passed over

    def _behind(self, now: float) -> str:
        """One who is passed over plays next or in the same rush, if at all; and nobody follows before the lead."""
        if self.changing:
            return TO_REPLACE
        since = [time for turn, time in self.passed if turn > self.missing[0]]
        overdue = len(since) > bool(self.missing[0]) and now - since[0] > OVERDUE
        return (PASSED_OVER if self.missing[0] else LEAD_PASSED_OVER) + " long ago" * overdue

    def state(self, now: float) -> str:
        """Of a trick that still lacks a card."""
        return self._behind(now) if self.missing[-1] < self.reached else IN_A_TRICK

    def after(self, turn: int, time: float) -> "Turns":
        missing = tuple(each for each in self.missing if each != turn)
        return Turns(missing, max(self.reached, turn + 1), passed=(*self.passed, (turn, time)))

    def row(self, clue: Clue, since: float, blind: bool) -> str:
        """Cards that come together are often seen in the wrong order. `since` is the seconds from the card before."""
        behind = bool(self.missing) and self.missing[0] < self.reached
        if clue.found:
            return "found after a gap" + ", one passed over" * behind
        if blind:
            return "after a gap"
        if behind:
            return f"{self._behind(clue.time)}, {HASTE(since)} after the last"
        return f"{'follow' if self.reached else 'lead'}, {clue.soon} before the next"

    def cost(self, costs: Costs, row: str, turn: int) -> float:
        """Of this turn's being the next to have its card."""
        if len(self.missing) == 1:
            return 0.0
        ahead = [each for each in self.missing if each >= self.reached]
        if turn < self.reached:
            late = len(self.missing) - len(ahead)
            return math.log(late) + (costs.of("order", row, "late") if ahead else 0.0)
        if (passed := ahead.index(turn)) < 2:
            return costs.of("order", row, "one passed over" if passed else "in turn")
        return costs.of("order", row, "more passed over") + math.log(len(ahead) - 2)

    def holes(self, costs: Costs, blind: bool = False, broken: bool = False) -> float:
        """What it costs that a trick never has its cards, beyond what passing them over or moving on has cost.

        `blind` is whether there has been a gap since its last card, and `broken` whether there was one before that.
        """
        passed = sum(turn < self.reached for turn in self.missing)
        cost = sum(costs.of("holes", SIGHT[broken], "another") for _ in range(passed - 2))
        if passed < len(self.missing):
            cost += sum(costs.of("holes", SIGHT[blind], "another") for _ in self.missing[passed + 1 :])
            cost += costs.of("holes", SIGHT[blind], "no more")
        return cost
