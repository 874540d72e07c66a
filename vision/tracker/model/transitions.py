"""What a hypothesis becomes, and at what cost, when one more observation is given a role.

The search tries every role with these. The fit takes only the true one, and counts the costs that it looks up.
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from vision.tracker.model import rows
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis, Run, Step, Trumps, card_bit, earliest, with_role
from vision.tracker.model.likelihood import Context, Likelihood, Pasts
from vision.tracker.model.measures import DISTANCE
from vision.tracker.model.readings import NUMBERS
from vision.tracker.model.roles import AGAIN, COUNTED, FOLLOW, HELD, LAID, LEAD, SEEN_LATE, TAKEN_BACK, TURNED, Role
from vision.tracker.model.turns import Turns
from vision.tracker.result import Layout
from vision.tracker.seats import belief

MOST_LYING = 8  # cards that the next is compared with
PAUSE = 4.0  # seconds


class Scene(Struct, frozen=True):
    """A hypothesis as the next observation finds it."""

    hypothesis: Hypothesis
    turns: Turns
    context: Context
    pasts: Pasts


def start(model: DealModel, layout: Layout) -> Hypothesis:
    return Hypothesis(0.0, layout, (0.0,) * len(model.candidates))


class Transitions:
    """For the observation at one place."""

    def __init__(self, model: DealModel, place: int) -> None:
        self.model, self.place, self.observation = model, place, model.observations[place]
        self.likelihood = Likelihood(model, place)
        self.shifted = self.observation.shifts > (model.observations[place - 1].shifts if place else 0)
        shares = self.observation.reading.shares
        # The chance that it is each of the plays that a person entered.
        self.added = {slot: shares.get(NUMBERS[card], 0.0) for slot, card in model.constraints.added.items() if card}
        self._layouts: dict[object, tuple[Layout, Layout]] = {}

    def scene(self, hypothesis: Hypothesis) -> Scene:
        turns = self.model.turns(hypothesis)
        context = self.likelihood.context(hypothesis, turns)
        return Scene(hypothesis, turns, context, self.likelihood.pasts(hypothesis, self.added))

    def _step(self, hypothesis: Hypothesis, role: Role | None) -> Step:
        return Step(self.place, role, hypothesis.trick, hypothesis.leader, hypothesis.seat, hypothesis.last)

    def _joining(self, hypothesis: Hypothesis) -> tuple[int, ...]:
        return *hypothesis.lying[-MOST_LYING:], self.place

    # The seats. Hypotheses that agree share one layout, and so share its costs.

    def after_the_shift(self, hypothesis: Hypothesis) -> Hypothesis:
        key = id(hypothesis.layout)
        if key not in self._layouts:
            self._layouts[key] = hypothesis.layout, belief.loosened(hypothesis.layout)
        return replace(hypothesis, layout=self._layouts[key][1])

    def _layout_with_the_trick(self, hypothesis: Hypothesis) -> Layout:
        plays = tuple([(step.seat, step.place) for step in hypothesis.plays if step.role is not TAKEN_BACK])
        key = id(hypothesis.layout), plays, hypothesis.leader
        if key not in self._layouts:
            seen = [(seat, self.model.observations[place]) for seat, place in plays]
            comparable = [(seat, each) for seat, each in seen if each.shifts == self.observation.shifts]
            self._layouts[key] = hypothesis.layout, belief.learnt(hypothesis.layout, comparable, hypothesis.leader)
        return self._layouts[key][1]

    # Incidents

    def incident(
        self, hypothesis: Hypothesis, role: Role | None, cost: float, length: int = 1, runs: tuple[Run, ...] = ()
    ) -> Hypothesis:
        """The latest `length` observations, ending with this one, all have this role."""
        observation = self.observation
        if role and length > 1:
            hypothesis = replace(hypothesis, last=with_role(hypothesis.last, role, length - 1))
        if role is HELD:
            hypothesis = replace(hypothesis, held=self.place)
        if role is AGAIN and any(other.place in hypothesis.lying and other.chance > 0.5 for other in observation.alike):
            hypothesis = replace(hypothesis, lying=self._joining(hypothesis))
        unplayed = not hypothesis.cards & card_bit(observation.reading.card)
        if hypothesis.hidden and role in SEEN_LATE and observation.clear and unplayed:
            hypothesis = self._hidden_card_found(hypothesis)
        return replace(hypothesis, cost=cost, last=self._step(hypothesis, role), runs=runs)

    def _hidden_card_found(self, hypothesis: Hypothesis) -> Hypothesis:
        """This is the latest of the cards that were played unseen, and it may well be seen again."""
        bit, lately = 1 << self.place, hypothesis.played_lately
        if hypothesis.hidden[-1] >= hypothesis.trick - 1:
            lately |= bit
        cards = hypothesis.cards | card_bit(self.observation.reading.card)
        hidden = hypothesis.hidden[:-1]
        return replace(hypothesis, hidden=hidden, played=hypothesis.played | bit, played_lately=lately, cards=cards)

    # Cards that belong to a phase other than play

    def cost_of_putting_down(self, scene: Scene, role: Role) -> float:
        hypothesis = scene.hypothesis
        cost = self.likelihood.of_role(role, scene.context, first=hypothesis.doing is not role)
        if role is COUNTED and hypothesis.ended:
            return cost + self.likelihood.of_counted_card(hypothesis, hypothesis.ended)
        return cost + self.likelihood.of_card(role, scene.pasts)

    def put_down(self, hypothesis: Hypothesis, role: Role, cost: float) -> Hypothesis:
        """This adds the cost of whose hand it was, and of what a turned card says of trumps."""
        model, fits = self.model, self.likelihood.seat_fits(hypothesis.layout)
        if hypothesis.doing is role:
            weights = fits[hypothesis.seat], fits[(hypothesis.seat + 1) % model.seats], 1.0
            cost += model.costs.mixed(rows.NextHand(role), weights)
            lying = self._joining(hypothesis)
        else:
            lying = (self.place,)
        if role is TURNED:
            trumps = model.trumps_shown(self.place)
            cost += min(trumps) - min(model.trumps_shown(hypothesis.turned))
            hypothesis = replace(hypothesis, turned=self.place, trumps=tuple(each - min(trumps) for each in trumps))
        if role is LAID:
            first = hypothesis.doing is not LAID and not hypothesis.ended
            signature = hash((hypothesis.signature, 1)) if first else hypothesis.signature
            hypothesis = replace(hypothesis, laid=hypothesis.laid + 1, signature=signature)
        hypothesis = replace(hypothesis, seat=fits.index(max(fits)), doing=role, lying=lying)
        return replace(hypothesis, cost=cost, last=self._step(hypothesis, role), runs=())

    # The end of a deal

    def seconds_since_a_card(self, hypothesis: Hypothesis) -> float:
        return self.observation.time - self.model.observations[hypothesis.lying[-1]].time

    def ending_row(self, scene: Scene) -> rows.DealEnds:
        """How long a pause was is left to the `Wait` of the observation that ends it, or it would count twice."""
        hypothesis = scene.hypothesis
        first = self.model.observations[earliest(hypothesis.trick_starts)]
        paused = self.seconds_since_a_card(hypothesis) >= PAUSE
        return rows.DealEnds(self.model.progress(hypothesis, scene.turns), paused, self.observation.gaps > first.gaps)

    def next_deal(self, hypothesis: Hypothesis, cost: float) -> Hypothesis:
        return replace(
            start(self.model, self._layout_with_the_trick(hypothesis)),
            cost=cost,
            ended=hypothesis,
            signature=hypothesis.signature,
            lying=hypothesis.lying,
            last=hypothesis.last,
            merges=hypothesis.merges,
        )

    # Plays

    def _cost_of_played_card(self, scene: Scene) -> float:
        return 0.0 if self.observation.given.named else self.likelihood.of_card(FOLLOW, scene.pasts)

    def cost_of_following(self, scene: Scene, role: Role) -> float:
        """Return the cost that it joins the trick on the table, whoever played it."""
        return self.likelihood.of_role(role, scene.context) + self._cost_of_played_card(scene)

    def cost_of_leading(self, scene: Scene, elsewhere: bool) -> float:
        """Return the cost that it begins a trick, whoever played it. With `elsewhere`, the play has moved to it."""
        context, first = scene.context, not scene.hypothesis.trick
        if elsewhere:
            context = replace(context, distance=DISTANCE.bands[0], spread=0.0)
        cost = self.model.costs.of(rows.MiddleMoves(first), elsewhere)
        return cost + self.likelihood.of_role(LEAD, context, first) + self._cost_of_played_card(scene)

    def next_trick(self, scene: Scene, leader: int, out: int | None, trumps: Trumps, elsewhere: bool) -> Hypothesis:
        hypothesis = scene.hypothesis
        layout = self._layout_with_the_trick(hypothesis)
        if elsewhere:
            key = id(layout), "elsewhere"
            layout = self._layouts.setdefault(key, (layout, belief.moved(layout, self.observation.at)))[1]
        first = hypothesis.plays[0].place if hypothesis.plays else self.place
        return replace(
            hypothesis,
            layout=layout,
            trumps=trumps,
            trick=hypothesis.trick + 1,
            leader=leader,
            out=out,
            reached=0,
            plays=(),
            closed=False,
            hidden=hypothesis.hidden + (hypothesis.trick,) * len(scene.turns.missing),
            leaders=(*hypothesis.leaders, leader),
            played_lately=hypothesis.played >> first << first,
            trick_starts=hypothesis.trick_starts | 1 << self.place,
            lying=(),
        )

    def order_row(self, hypothesis: Hypothesis, turns: Turns, after_a_gap: bool) -> rows.Order:
        since = math.inf
        if hypothesis.plays:
            since = self.observation.time - self.model.observations[hypothesis.plays[-1].place].time
        return turns.row(self.observation, since, after_a_gap, hypothesis.layout.slow_hands)

    def play(self, hypothesis: Hypothesis, role: Role, seat: int, cost: float, given_to: int | None) -> Hypothesis:
        place, card, fits = self.place, self.observation.reading.card, self.likelihood.seat_fits(hypothesis.layout)
        step = Step(place, role, hypothesis.trick, hypothesis.leader, seat, hypothesis.last, fits, given_to)
        hypothesis = replace(
            hypothesis,
            cost=cost,
            doing=FOLLOW,
            reached=max(hypothesis.reached, self.model.seats_in_turn(hypothesis).index(seat) + 1),
            plays=(*hypothesis.plays, step),
            closed=self.observation.given.gathered,
            seat=seat,
            last=step,
            runs=(),
        )
        lately = hypothesis.played_lately | 1 << place
        if role is TAKEN_BACK:
            return replace(hypothesis, played_lately=lately, lying=hypothesis.lying or (place,))
        signature, lying = hypothesis.signature, self._joining(hypothesis)
        if not hypothesis.ended:
            signature ^= hash((hypothesis.trick, hypothesis.leader, seat, card))
        if self.observation.unread:
            return replace(hypothesis, hidden=(*hypothesis.hidden, hypothesis.trick), signature=signature, lying=lying)
        played, cards = hypothesis.played | 1 << place, hypothesis.cards | card_bit(card)
        return replace(hypothesis, played=played, played_lately=lately, cards=cards, signature=signature, lying=lying)
