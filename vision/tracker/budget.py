"""Bounds the work of one step. The tracker keeps what it has done, so the next step goes on from there."""

import math

# Work is counted in hypotheses that are taken one observation further, so that a video always gives the same steps.
ONE_STEP = 450  # from 70 to 180 ms on one core of an AMD EPYC (Zen 3)
DECIDING = 200  # what must be left, to make a result of the beam in the same step


class OutOfTime(Exception):
    """The step has done its share of the work, and has no result yet."""


class Budget:
    def __init__(self, work: float = math.inf) -> None:
        self._left = work

    def require(self, work: int) -> None:
        if work > self._left:
            raise OutOfTime

    def spend(self, work: int) -> None:
        """Call this before doing so much work."""
        self.require(work)
        self._left -= work


NO_LIMIT = Budget()
