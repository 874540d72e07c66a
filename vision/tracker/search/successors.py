"""Lists the hypotheses that one observation may make of another, but for those that would cost too much."""

import math
from collections.abc import Iterator
from dataclasses import replace as replace_field
from typing import NamedTuple

from msgspec.structs import replace

from vision.tracker.model import rows
from vision.tracker.model.deal import MISFIT
from vision.tracker.model.hypothesis import Hypothesis, Run
from vision.tracker.model.measures import DISTANCE, Earlier, State, Turn
from vision.tracker.model.roles import (
    BUNCHED,
    FOLLOW,
    INCIDENTS_BEFORE_PLAY,
    INCIDENTS_IN_PLAY,
    LAID,
    LEAD,
    PRELIMINARIES,
    SEEN_LATE,
    SHUFFLED,
    TAKEN_BACK,
    TURNED,
    Role,
)
from vision.tracker.model.transitions import PAUSE, Scene, Transitions
from vision.tracker.model.turns import Turns
from vision.tracker.search.leaders import Leaders, Names
from vision.tracker.seats import belief

# Costs that no staged table can give.
EXCHANGE = 16.0  # a person gave a card to one seat, though it was played in another's turn and from there
TURNED_ROUND = 1.0  # a camera that lost the table was turned as well
OTHER_HAND = 9.0  # a card is the open hand's though it did not come from there, or the reverse

LONG_PAUSE = 25.0  # seconds
RUN_DEPTH = 8.0  # the further cost from which another kind of run is not worth remembering


class _Incident(NamedTuple):
    cost: float
    role: Role
    length: int  # how many of the latest observations take that role with this one
    runs: tuple[Run, ...]


class Successors:
    """For one observation. `limit` is the cost past which a hypothesis is not worth making."""

    def __init__(self, transitions: Transitions, names: Names) -> None:
        self.limit = math.inf
        self._to, self._names = transitions, names
        self._model, self._observation = transitions.model, transitions.observation
        self._terms, self._costs = self._model.terms, self._model.costs
        self._leaders = Leaders(self._model, names)
        self._incidents: dict[object, _Incident] = {}
        # The most that a play ever gains after its role and card is the fit of a seat, and of an opening lead.
        self._gain = math.log(self._model.seats)
        self._opening = self._model.cost_of_opening(self._observation)

    def of(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        if not self._to.shifted:
            yield from self._of(hypothesis)
            return
        yield from self._of(self._to.after_the_shift(hypothesis))
        if hypothesis.trick:
            # The seats may now be anywhere in the picture, and only the order of play can find them again.
            forgotten = replace_field(belief.blank(self._model.seats), misnamed=hypothesis.layout.misnamed)
            yield from self._of(replace(hypothesis, layout=forgotten, cost=hypothesis.cost + TURNED_ROUND))

    def _of(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        scene = self._to.scene(hypothesis)
        if hypothesis.trick:
            yield from self._in_play(scene)
        else:
            yield from self._before_play(scene)
        if self._observation.given.play:
            yield self._to.incident(hypothesis, None, hypothesis.cost + MISFIT)
        else:
            yield from self._incident(scene)
            yield from self._as_a_short_trick_goes(scene)

    def _hopeless(self, cost: float) -> bool:
        return cost - self._gain > self.limit

    # Incidents

    def _incident(self, scene: Scene, only: tuple[Role, ...] = ()) -> Iterator[Hypothesis]:
        """No incident changes the table, so all are summed into one hypothesis, which takes the likeliest's role."""
        hypothesis = scene.hypothesis
        key = scene.context, scene.pasts, hypothesis.runs, only
        if key not in self._incidents:
            self._incidents[key] = self._summed_incidents(scene, only)
        cost, role, length, runs = self._incidents[key]
        if hypothesis.cost + cost <= self.limit:
            yield self._to.incident(hypothesis, role, hypothesis.cost + cost, length, runs)

    def _summed_incidents(self, scene: Scene, only: tuple[Role, ...]) -> _Incident:
        of_incident, playing = self._to.likelihood.of_incident, scene.hypothesis.trick > 0
        roles = only or (INCIDENTS_IN_PLAY if playing else INCIDENTS_BEFORE_PLAY)
        ways = {role: (of_incident(role, scene.context, scene.pasts, playing), 1) for role in roles}
        total = sum([math.exp(-cost) for cost, _ in ways.values()])
        for role, length, extra in scene.hypothesis.runs:
            cost = extra + of_incident(role, replace(scene.context, before=role), scene.pasts, playing)
            if role not in ways or cost < ways[role][0]:
                total += math.exp(-cost)
                ways[role] = cost, length + 1
        likeliest = min(ways, key=ways.__getitem__)
        least, length = ways.pop(likeliest)
        others = [Run(role, count, round(cost - least, 1)) for role, (cost, count) in ways.items() if role in BUNCHED]
        return _Incident(-math.log(total), likeliest, length, tuple([run for run in others if run.extra < RUN_DEPTH]))

    def _as_a_short_trick_goes(self, scene: Scene) -> Iterator[Hypothesis]:
        """A card that was hidden in its trick often shows as the trick is gathered."""
        hypothesis, turns, context = scene.hypothesis, scene.turns, scene.context
        if not turns.missing or hypothesis.doing is LAID or context.beside > Earlier.COVERED:
            return
        cost = hypothesis.cost + self._model.cost_of_stopping(hypothesis, turns, context.after_a_gap)
        moving_on = rows.Next(context.state, after_a_gap=context.after_a_gap, after_a_gather=context.after_a_gather)
        cost += self._costs.of(moving_on, LEAD)
        cost -= self._costs.of(rows.Next(State.TRICK_LYING), LEAD)
        if cost < self.limit and scene.pasts.unplayed > scene.pasts.played_lately:
            hidden = hypothesis.hidden + (hypothesis.trick,) * len(turns.missing)
            gone = replace(hypothesis, cost=cost, closed=True, hidden=hidden)
            yield from self._incident(self._to.scene(gone), only=SEEN_LATE)

    # Phases

    def _put_down(self, scene: Scene, role: Role, cost: float) -> Iterator[Hypothesis]:
        if not self._observation.given.play:
            cost += self._to.cost_of_putting_down(scene, role)
            if not self._hopeless(cost):
                yield self._to.put_down(scene.hypothesis, role, cost)

    def _before_play(self, scene: Scene) -> Iterator[Hypothesis]:
        for role in PRELIMINARIES:
            if role is not TURNED or self._terms.turn_up:
                yield from self._put_down(scene, role, scene.hypothesis.cost)
        yield from self._leads(scene, scene.hypothesis.cost)

    def _in_play(self, scene: Scene) -> Iterator[Hypothesis]:
        hypothesis, tricks = scene.hypothesis, self._terms.each
        ending = self._to.ending_row(scene)
        stopping = self._model.cost_of_stopping(hypothesis, scene.turns, scene.context.after_a_gap)
        cost = hypothesis.cost + self._costs.of(ending, False)
        if hypothesis.doing is LAID:
            yield from self._put_down(scene, LAID, cost)
        else:
            if not hypothesis.closed:
                yield from self._follows(scene, cost)
            if hypothesis.trick < tricks:
                yield from self._leads(scene, cost + stopping)
            if 1 < hypothesis.trick < tricks - 1:  # to lay down one last card is to play it
                yield from self._put_down(scene, LAID, cost + stopping)
        if self._may_end(scene):
            fresh = self._to.next_deal(hypothesis, hypothesis.cost + stopping + self._costs.of(ending, True))
            scene = self._to.scene(fresh)
            yield from self._before_play(scene)
            yield from self._incident(scene, only=(SHUFFLED,))

    def _may_end(self, scene: Scene) -> bool:
        """An unfinished deal needs a pause to be given up in. A first trick that comes to nothing is a cut."""
        hypothesis, constraints, tricks = scene.hypothesis, self._model.constraints, self._terms.each
        if hypothesis.ended or self._observation.given.play or constraints.ended is not None:
            return False
        if hypothesis.trick == tricks or hypothesis.doing is LAID:
            return True
        cards = hypothesis.played.bit_count() + len(constraints.added)
        if hypothesis.trick < 2 or cards < 2 * self._model.seats - 2:
            return False
        # A card that was just played, so early in a deal and so soon, is being looked at again.
        pause = self._to.seconds_since_a_card(hypothesis)
        played = scene.pasts.played_lately + scene.pasts.played_earlier
        if 2 * hypothesis.trick <= tricks and pause < LONG_PAUSE and played > scene.pasts.unplayed:
            return False
        return scene.context.after_a_gap or pause >= PAUSE

    # Plays

    def _roles_of_a_play(self, standing: Role) -> tuple[Role, ...]:
        observation, given = self._observation, self._observation.given
        if given.taken_back:
            return (TAKEN_BACK,)
        if given.play is False:
            return ()
        if observation.left is None or observation.unread or not observation.rested or given.taken_back is False:
            return (standing,)
        return standing, TAKEN_BACK

    def _follows(self, scene: Scene, cost: float) -> Iterator[Hypothesis]:
        if not scene.turns.missing and not self._to.added:
            return
        for role in self._roles_of_a_play(FOLLOW):
            total = cost + self._to.cost_of_following(scene, role)
            if not self._hopeless(total):
                yield from self._seated(scene.hypothesis, scene.turns, role, total, scene.context.after_a_gap)

    def _leads(self, scene: Scene, cost: float) -> Iterator[Hypothesis]:
        hypothesis = scene.hypothesis
        if self._model.constraints.added and not hypothesis.ended and hypothesis.trick + 1 < self._terms.each:
            yield from self._leads_after_an_entered_trick(scene, cost)
        yield from self._leads_at(scene, cost, elsewhere=False)
        if scene.context.distance not in DISTANCE.bands[:2]:
            yield from self._leads_at(scene, cost, elsewhere=True)

    def _leads_after_an_entered_trick(self, scene: Scene, cost: float) -> Iterator[Hypothesis]:
        """A person has entered cards of the next trick, so it may have gone by with no landing."""
        hypothesis = scene.hypothesis
        leader = self._model.constraints.leader_of(hypothesis.trick + 1)
        if leader is None:
            return
        for out, extra in self._leaders.outs(hypothesis, leader):
            entered = self._to.next_trick(scene, leader, out, hypothesis.trumps, elsewhere=False)
            extra += len(self._model.turns(entered).missing) * self._costs.of(rows.AnotherHidden(False), True)
            entered = replace(entered, lying=hypothesis.lying, doing=FOLLOW, closed=True)
            yield from self._leads(self._to.scene(entered), cost + extra)

    def _leads_at(self, scene: Scene, cost: float, elsewhere: bool) -> Iterator[Hypothesis]:
        hypothesis, of_looks = scene.hypothesis, self._to.likelihood.of_looks
        cost += self._to.cost_of_leading(scene, elsewhere)
        opening = 0.0 if hypothesis.trick else min(self._opening, 0.0)
        for role in self._roles_of_a_play(LEAD):
            if role is TAKEN_BACK:
                cost += of_looks(role) - of_looks(FOLLOW) + self._costs.of(rows.Next(State.IN_A_TRICK), role)
            if self._hopeless(cost + opening):
                continue
            for lead in self._leaders.after(scene):
                total, owed = cost + lead.cost, hypothesis.owed + lead.owed
                if hypothesis.trick + 1 == self._terms.each:  # so no trick was lost
                    total, owed = total + owed, 0.0
                if not self._hopeless(total + opening):
                    begun = replace(
                        self._to.next_trick(scene, lead.leader, lead.out, lead.trumps, elsewhere), owed=owed
                    )
                    yield from self._seated(begun, self._model.turns(begun), role, total, scene.context.after_a_gap)

    def _seated(self, hypothesis: Hypothesis, turns: Turns, role: Role, cost: float, gap: bool) -> Iterator[Hypothesis]:
        """The play at each seat that it may have come from."""
        told = self._observation.given.seat if self._names is Names.HEEDED else None
        if told is not None and role is not TAKEN_BACK and self._already_given(hypothesis, told):
            return
        seats, fits = self._model.seats_in_turn(hypothesis), self._to.likelihood.seat_fits(hypothesis.layout)
        row = self._to.order_row(hypothesis, turns, gap)
        may_exchange = told in seats and (hypothesis.trick, told) not in self._model.constraints.added
        for turn in range(len(seats)) if self._to.added else turns.missing:
            seat = seats[turn]
            total, given_to = cost - math.log(fits[seat]), None
            if hypothesis.layout.slow_hands and turn < turns.reached and not turns.changing:
                total = cost + self._model.cost_of_late_seat(fits, seat, hypothesis.plays[-1].seat)
            if total + min(self._opening, 0.0) > self.limit and not self._to.added:
                continue
            if told is not None and told != seat:
                if not (may_exchange and turn in turns.missing):
                    continue
                total, given_to = total + EXCHANGE, told
            if turn in turns.missing:
                total += turns.cost(self._costs, row, turn)
            else:
                total += self._cost_of_being_entered(hypothesis, seat, row, late=turn < turns.reached)
            if (hypothesis.trick, turn) == (1, 0):
                total += self._opening
            if self._observation.from_open_hand is not None:
                total += self._cost_of_open_hand(hypothesis, seat)
            if total <= self.limit and total < math.inf:
                yield self._to.play(hypothesis, role, seat, total, given_to)

    def _already_given(self, hypothesis: Hypothesis, seat: int) -> bool:
        standing = (step for step in hypothesis.plays if step.role is not TAKEN_BACK)
        return any(self._model.observations[step.place].given.seat == seat for step in standing)

    def _cost_of_being_entered(self, hypothesis: Hypothesis, seat: int, row: rows.Order, late: bool) -> float:
        """The cost that it is the very play which a person entered for this seat."""
        chance = self._to.added.get((hypothesis.trick, seat), 0.0)
        seen_already = any(step.seat == seat and step.role is not TAKEN_BACK for step in hypothesis.plays)
        if chance <= 0.05 or hypothesis.ended or seen_already:
            return math.inf
        cost = -math.log(chance * len(self._terms.cards))  # which card it is was known already
        return cost + self._costs.of(row, Turn.LATE) if late else cost

    def _cost_of_open_hand(self, hypothesis: Hypothesis, seat: int) -> float:
        """The open hand is the one after the first leader's, whoever that turns out to be."""
        is_the_open_hand = seat == (hypothesis.leaders[0] + 1) % self._model.seats
        if self._observation.given.seat is not None or self._observation.from_open_hand == is_the_open_hand:
            return 0.0
        return OTHER_HAND
