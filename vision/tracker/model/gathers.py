"""The way that a trick is gathered is a second witness to who took it, and the only one for the last trick."""

import math
from collections.abc import Sequence

from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.likelihood import GATHER_EARLY
from vision.tracker.model.observations import Observation
from vision.tracker.records import Gather
from vision.tracker.result import Layout
from vision.tracker.seats import belief

WITH_ITS_CARDS = 0.8  # seconds between a gather and the leaving of the cards that it took
PARTNER_KEEPS = 0.4  # the chance that a side's trick goes to another than its taker


def gather_of(cards: Sequence[Observation], gathers: Sequence[Gather]) -> Gather | None:
    """Return the gather that took these cards away."""
    lefts = [card.left for card in cards if card.left is not None]
    if not lefts:
        return None
    gone, complete = max(lefts), max(card.time for card in cards) - GATHER_EARLY
    close = [each for each in gathers if each.time > complete and abs(each.time - gone) < WITH_ITS_CARDS]
    return min(close, key=lambda each: abs(each.time - gone), default=None)


class Gathers:
    """`layout` is as it stands after the observation that is `shifts` losses of the table into the deal."""

    def __init__(self, model: DealModel, gathers: Sequence[Gather], layout: Layout, shifts: int) -> None:
        self._model, self._gathers, self._layout, self._shifts = model, gathers, layout, shifts
        self._costs: dict[tuple[int, ...], list[float]] = {}

    def cost(self, plays: Sequence[Step], taker: int) -> float:
        """Return the cost that this seat took the trick of these plays. It is below 0 where the gather agrees."""
        if not self._gathers:
            return 0.0
        places = tuple([step.place for step in plays])
        if places not in self._costs:
            self._costs[places] = self._by_seat([self._model.observations[place] for place in places])
        return self._costs[places][taker]

    def _by_seat(self, cards: Sequence[Observation]) -> list[float]:
        terms, gather = self._model.terms, gather_of(cards, self._gathers)
        if gather is None or cards[-1].shifts != self._shifts:
            return [0.0] * self._model.seats
        found = belief.fits(belief.cues_of_a_gather(self._layout, gather), self._model.seats, self._model.costs)
        fits = dict(zip(terms.players, found, strict=True))
        costs = []
        for player, fit in fits.items():
            if partners := [fits[other] for other in terms.side_of(player) if other in fits and other != player]:
                fit = (1 - PARTNER_KEEPS) * fit + PARTNER_KEEPS * sum(partners) / len(partners)
            costs.append(-math.log(fit))
        return costs
