"""The beam: after each observation, the hypotheses that may yet prove likeliest. Paths that meet are summed."""

import math
from collections.abc import Callable, Sequence
from enum import IntEnum
from operator import attrgetter

from msgspec.structs import replace

from vision.tracker.budget import Budget
from vision.tracker.model.costs import either
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis, Merge
from vision.tracker.model.observations import Observation
from vision.tracker.model.roles import LAID, TAKEN_BACK
from vision.tracker.model.transitions import Transitions, start
from vision.tracker.result import Layout
from vision.tracker.search.leaders import Names
from vision.tracker.search.successors import Successors

MARGIN = 6.0  # a hypothesis that costs this much more than the best is out of the running: 1 in 400
DEPTH = 14.0  # but it is followed until it costs this much more, since later cards may redeem it
WIDTH = 36  # hypotheses
# Where one arm has brought all the latest cards, as in patience, nothing fits and the beam stays full. To save
# work, it is then narrowed. Players take turns, so that does not happen in a deal.
LATEST, ONE_ARM, NARROW = 16, 0.85, 4  # observations, the length of their arms' mean direction, and hypotheses
NEXT_DEALS = 4  # that have the next deal begun, while the best has not
PASTS = 3  # that differ only in which cards have been played
SAME_MIDDLE = 0.5  # card diagonals within which two hypotheses have the play in one place
# Whether the deal has begun, and whether it is over, may come out only tricks later. So the best few hypotheses that
# have it not yet begun, going on, or being laid down are kept in reserve for much longer.
RESERVES, RESERVE_SPREAD, RESERVE_DEPTH = 3, 7.0, 30.0

Beam = list[Hypothesis]  # the likeliest first

by_cost = attrgetter("cost")


class _Stage(IntEnum):
    NOT_BEGUN = 0
    GOING_ON = 1
    LAID_DOWN = 2
    OVER = 3  # has no reserve


_NOT_BEGUN, _GOING_ON, _LAID_DOWN, _OVER = _Stage


def _stage(hypothesis: Hypothesis) -> _Stage:
    if hypothesis.ended:
        return _OVER
    if hypothesis.doing is LAID:
        return _LAID_DOWN
    return _GOING_ON if hypothesis.trick else _NOT_BEGUN


def _state(each: Hypothesis) -> object:
    """Equal for two hypotheses that have the same cards on the table, and the same player to play."""
    trick = frozenset([(step.seat, step.place) for step in each.plays if step.role is not TAKEN_BACK])
    return each.doing, each.trick, each.leader, each.out, each.reached, each.closed, trick, each.ended is None


def _past(each: Hypothesis, best: Hypothesis) -> object:
    """The rest of what the future depends on. Two paths meet where this and the state are equal."""
    turned = None if each.trick else each.turned
    layout = each.layout
    elsewhere = abs(layout.middle - best.layout.middle) > SAME_MIDDLE
    return each.cards, each.trump, turned, layout.spread > 0, layout.plays > 0, elsewhere, each.owed


def _summed(kept: Hypothesis, other: Hypothesis, margin: float) -> Hypothesis:
    """The other is remembered if it has other plays, since it is then a rival explanation."""
    merges = kept.merges
    if margin < DEPTH and (other.signature != kept.signature or other.deal.turned != kept.deal.turned):
        merges = Merge(margin, other, merges)
    return replace(kept, cost=either(kept.cost, other.cost), merges=merges)


def _pruned(hypotheses: Beam, width: int = WIDTH) -> Beam:
    hypotheses.sort(key=by_cost)
    best, next_deals = hypotheses[0], 0
    kept: Beam = []
    own_costs: list[float] = []  # of each that is kept, before others were summed into it
    places: dict[object, dict[object, int]] = {}  # in `kept`, by state and past
    reserves: dict[_Stage, list[float]] = {_NOT_BEGUN: [], _GOING_ON: [], _LAID_DOWN: [], _OVER: [-math.inf]}
    for each in hypotheses:
        if each.cost > best.cost + RESERVE_DEPTH:
            break
        reserve = reserves[_stage(each)]
        reserved = not reserve or (len(reserve) < RESERVES and each.cost < reserve[0] + RESERVE_SPREAD)
        if each.cost > best.cost + DEPTH and not reserved:
            continue
        if each.ended and not best.ended:
            next_deals += 1
            if next_deals > NEXT_DEALS:
                continue
        alike, past = places.setdefault(_state(each), {}), _past(each, best)
        has_room = reserved or (len(alike) < PASTS and len(kept) < width)
        if past not in alike and has_room:
            alike[past] = len(kept)
            kept.append(each)
            own_costs.append(each.cost)
            reserve.append(each.cost)
        elif alike:
            place = alike.get(past, next(iter(alike.values())))
            kept[place] = _summed(kept[place], each, each.cost - own_costs[place])
    return sorted(kept, key=by_cost)


def _with_layout_of(hypothesis: Hypothesis, best: Hypothesis) -> Hypothesis:
    """Where the best hypothesis's layout will do for another, that saves working out a card's seat for each."""
    own, theirs = hypothesis.layout, best.layout
    if own is theirs or hypothesis.trick != best.trick or not (own.spread and theirs.spread):
        return hypothesis
    return replace(hypothesis, layout=theirs) if abs(own.middle - theirs.middle) < own.spread / 2 else hypothesis


def _advanced(beam: Beam, transitions: Transitions, names: Names, width: int) -> Beam:
    successors = Successors(transitions, names)
    seats_are_settled = names is not Names.FROM_THE_LEADER and not transitions.observation.shifts
    grown: Beam = []
    least = math.inf
    least_in_reserve = {_NOT_BEGUN: math.inf, _GOING_ON: math.inf, _LAID_DOWN: math.inf, _OVER: -math.inf}

    def limit(stage: _Stage) -> float:
        return max(least + DEPTH, min(least_in_reserve[stage] + RESERVE_SPREAD, least + RESERVE_DEPTH))

    for old in beam:
        stage = _stage(old)
        successors.limit = limit(stage)
        for new in successors.of(_with_layout_of(old, beam[0]) if seats_are_settled else old):
            grown.append(new)
            least = min(least, new.cost)
            if new.cost < least_in_reserve[stage] and _stage(new) is stage:
                least_in_reserve[stage] = new.cost
            successors.limit = limit(stage)
    return _pruned(grown, width)


def _by_one_arm(observations: Sequence[Observation], place: int) -> bool:
    """Whether one arm brought this card and the latest before it."""
    arms = [each.reading.approach for each in observations[max(place - LATEST, 0) : place + 1] if each.reading.arms]
    if len(arms) < LATEST * 2 / 3 or abs(sum(arms)) < ONE_ARM * len(arms):
        return False
    own = observations[place].reading.approach
    return (own * sum(arms).conjugate()).real >= 0


class Search:
    """Keeps the beam after each observation, so that only what follows a change is worked out again."""

    def __init__(self, model: DealModel, layout: Layout, names: Names) -> None:
        self.model, self._names = model, names
        self._observations: list[Observation] = []
        self._beams = [[start(model, layout)]]

    @property
    def taken(self) -> int:
        """How many observations the latest run came to."""
        return len(self._observations)

    @property
    def narrowed(self) -> list[int]:
        """The places of the observations at which the beam was narrowed."""
        return [place for place in range(self.taken) if _by_one_arm(self._observations, place)]

    def first_best(self, wanted: Callable[[Hypothesis], bool]) -> Hypothesis | None:
        """Return the best hypothesis at the first observation after which that was as wanted."""
        return next((beam[0] for beam in self._beams if wanted(beam[0])), None)

    def run(self, observations: Sequence[Observation], enough: Callable[[Beam], bool], budget: Budget) -> Beam:
        """Return the beam after the last observation, or the first beam that is `enough`."""
        same = 0
        while same < min(self.taken, len(observations)) and self._observations[same] == observations[same]:
            same += 1
        del self._observations[same:], self._beams[same + 1 :]
        self.model.observations = observations
        while self.taken < len(observations) and not enough(self._beams[-1]):
            budget.spend(len(self._beams[-1]))
            width = NARROW if _by_one_arm(observations, self.taken) else WIDTH
            self._beams.append(_advanced(self._beams[-1], Transitions(self.model, self.taken), self._names, width))
            self._observations.append(observations[self.taken])
        return self._beams[-1]
