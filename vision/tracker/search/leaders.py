"""Who may lead a trick: at first as the rules say, and then whoever seems to have taken the last."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from vision.tracker.model import rows
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis, Trumps
from vision.tracker.model.transitions import Scene


class Names(Enum):
    """How far a search heeds the players' names. A first look at a deal must find the seats without them."""

    HEEDED = auto()
    IGNORED = auto()
    FROM_THE_LEADER = auto()  # they are ignored, and whoever leads first has seat 0


class Lead(NamedTuple):
    leader: int
    out: int | None
    cost: float
    trumps: Trumps
    owed: float = 0.0  # how much more it would cost, had there been no gap


class Leaders:
    def __init__(self, model: DealModel, names: Names) -> None:
        self._model, self._names, self._terms, self._costs = model, names, model.terms, model.costs

    def after(self, scene: Scene) -> Iterator[Lead]:
        if scene.hypothesis.trick:
            return self._of_the_next_trick(scene)
        return self._of_the_first_trick(scene.hypothesis)

    def _told_leader(self, hypothesis: Hypothesis) -> int | None:
        return None if hypothesis.ended else self._model.constraints.leaders.get(hypothesis.trick + 1)

    def outs(self, hypothesis: Hypothesis, leader: int) -> list[tuple[int | None, float]]:
        """Who may sit out if this seat leads, and at what cost."""
        terms, seats = self._terms, self._model.seats
        if hypothesis.trick or not (terms.out or terms.may_sit_out):
            return [] if hypothesis.out == leader else [(hypothesis.out, 0.0)]
        others = [seat for seat in range(seats) if seat != leader]
        if terms.out:
            return [
                (seat, 0.0) for seat in others if self._names is not Names.HEEDED or terms.players[seat] == terms.out
            ]
        each = self._costs.of(rows.SomebodySitsOut(), True) + math.log(seats)
        return [(None, self._costs.of(rows.SomebodySitsOut(), False)), *((seat, each) for seat in others)]

    def _of_the_first_trick(self, hypothesis: Hypothesis) -> Iterator[Lead]:
        told = self._told_leader(hypothesis)
        nameless = self._names is Names.FROM_THE_LEADER and not hypothesis.ended
        if told is None and nameless:
            told = 0
        for leader in range(self._model.seats) if told is None else (told,):
            for out, cost in self.outs(hypothesis, leader):
                due = self._model.due_to_open(out)
                if due is not None and self._names is Names.HEEDED and not hypothesis.ended:
                    cost += self._model.cost_of_opener(leader, due)
                elif not nameless:
                    cost += math.log(self._model.seats)
                yield Lead(leader, out, cost, hypothesis.trumps)

    def _of_the_next_trick(self, scene: Scene) -> Iterator[Lead]:
        """Whoever seems to have taken the last trick leads, which also tells of trumps."""
        hypothesis, after_a_gap = scene.hypothesis, scene.context.after_a_gap
        told, chances = self._told_leader(hypothesis), self._model.taker_chances(hypothesis)

        def by_trump(turn: int, gap: bool) -> list[float]:
            costs = [self._model.cost_of_leading(each, turn, gap) for each in chances]
            return [cost + before for cost, before in zip(costs, hypothesis.trumps, strict=True)]

        for turn, leader in enumerate(self._model.seats_in_turn(hypothesis)):
            if told in (None, leader):
                costs = by_trump(turn, after_a_gap)
                least = min(costs)
                owed = max(round(min(by_trump(turn, False)) - least), 0) if after_a_gap else 0
                yield Lead(leader, hypothesis.out, least, tuple([cost - least for cost in costs]), owed)
