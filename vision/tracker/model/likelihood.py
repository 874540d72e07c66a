"""What it costs that one observation looks as it does, for each role that a hypothesis may give it."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.cards import DECK
from vision.tracker.model import rows
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis, has
from vision.tracker.model.measures import BELIEF, DISTANCE, WAIT, Band, Earlier, Leaving, State
from vision.tracker.model.roles import BUNCHED, COUNTED, CUT, FOLLOW, HELD, INCIDENTS, LAID, LEAD, PILED, SHOWN, Role
from vision.tracker.model.turns import Turns
from vision.tracker.result import Layout
from vision.tracker.seats import belief

GATHER_EARLY = 0.2  # seconds by which a gather may seem to begin before its last card has landed
LEAST_UNPLAYED = 2e-4  # the chance that a card is new, however like a played one it is

_COVERED, _BOTH_THERE = int(Earlier.COVERED), int(Earlier.BOTH_THERE)
_STILL_THERE = [column > _COVERED for column in range(_BOTH_THERE)]
_TO_REPLACE = State.TO_REPLACE
_AT_ONCE = WAIT.bands[:2]


class Pasts(NamedTuple):
    """How well a reading fits a card with each `Past`."""

    played_lately: float = 0.0
    played_earlier: float = 0.0
    just_seen: float = 0.0
    unplayed: float = 0.0
    not_in_the_pack: float = 0.0
    of_the_trick_shown: float = 0.0


class Context(Struct, frozen=True, cache_hash=True):
    """All that a hypothesis has to do with how the next observation looks."""

    state: State
    turn_up_due: bool
    after_a_gap: bool  # since its latest card
    after_a_gather: bool  # likewise
    before: Role | None  # the role of the observation before
    beside: int  # what became of the cards that this one would join: an `Earlier`
    distance: Band  # from the play
    spread: float  # of the play, or 0 until that is known
    from_a_hand: Band | None  # its distance from a hand of cards that is still in view, if anything has come between


class Likelihood:
    """Of the observation at one place. What does not depend on the hypothesis is worked out once."""

    def __init__(self, model: DealModel, place: int) -> None:
        self.observation = model.observations[place]
        self._model, self._place, self._costs, self._pack = model, place, model.costs, len(model.terms.cards)
        self._moves_on = self.observation.leaving is Leaving.TO_LAND_AGAIN
        self._known: dict[object, float] = {}
        self._fits: dict[int, tuple[Layout, list[float]]] = {}

    def seat_fits(self, layout: Layout) -> list[float]:
        if id(layout) not in self._fits:  # the layout is kept too, so that no other gets its id
            self._fits[id(layout)] = layout, belief.seat_fits(layout, self.observation, self._costs)
        return self._fits[id(layout)][1]

    # What a hypothesis expects

    def context(self, hypothesis: Hypothesis, turns: Turns) -> Context:
        observation, observations, place = self.observation, self._model.observations, self._place
        lying, layout, playing = hypothesis.lying, hypothesis.layout, hypothesis.trick > 0
        after_a_gap = after_a_gather = False
        if playing and lying:
            latest = observations[lying[-1]]
            after_a_gap = observation.gaps > latest.gaps
            # A lead may well come before the last trick is gathered.
            after_a_gather = len(lying) > 1 and observation.latest_gather > latest.time - GATHER_EARLY
        if not lying and place and observations[place - 1].reading.belief > BELIEF.edges[0]:
            lying = (place - 1,)
        beside = max([observation.what_became_of(place - other) for other in lying], default=0)
        before = hypothesis.last.role if hypothesis.last else None
        from_a_hand, held = None, hypothesis.held
        if held is not None and before is not HELD and observation.what_became_of(place - held) > _COVERED:
            from_a_hand = DISTANCE(abs(observation.at - observations[held].at))
        return Context(
            self._model.state(hypothesis, turns, observation.time),
            not playing and hypothesis.turned is None and self._model.terms.turn_up is not None,
            after_a_gap,
            after_a_gather,
            before,
            beside,
            belief.distance(layout, observation.at),
            round(layout.spread, 1),
            from_a_hand,
        )

    def pasts(self, hypothesis: Hypothesis, added: Mapping[tuple[int, int], float]) -> Pasts:
        """`added` is the chance that it is each of the plays that a person entered, by trick and seat."""
        lately = earlier = just_seen = 0.0
        for other in self.observation.alike:
            if hypothesis.played_lately >> other.place & 1:
                lately += other.chance
            elif hypothesis.played >> other.place & 1:
                earlier += other.chance
            elif other.just_seen:
                just_seen = max(just_seen, other.chance)
        count = (hypothesis.played | hypothesis.played_lately).bit_count()
        recent = hypothesis.played_lately.bit_count()
        if added and not hypothesis.ended:
            shares = [share for (trick, _), share in added.items() if trick < hypothesis.trick]
            earlier += sum(shares)
            count += len(shares)
        foreign = self.observation.reading.foreign
        unplayed = max(1 - foreign - lately - earlier, LEAST_UNPLAYED)
        if self.observation.landing_again:  # which card it is was known already
            return Pasts(lately, earlier, just_seen=unplayed, not_in_the_pack=foreign)
        # A card that was played unseen may be any that has not been seen.
        each = unplayed / max(self._pack - count - hypothesis.laid, 1)
        hidden = len(hypothesis.hidden)
        hidden_lately = sum(trick >= hypothesis.trick - 1 for trick in hypothesis.hidden) if hidden else 0
        return Pasts(
            played_lately=(lately + each * hidden_lately) / (recent + hidden_lately or 1),
            played_earlier=(earlier + each * (hidden - hidden_lately)) / (count + hidden - recent - hidden_lately or 1),
            just_seen=min(just_seen, unplayed) / 2,
            unplayed=each,
            not_in_the_pack=foreign / (len(DECK) - self._pack or 1),
            of_the_trick_shown=self._of_the_trick_shown(hypothesis),
        )

    def _of_the_trick_shown(self, hypothesis: Hypothesis) -> float:
        """A look back is at one trick, so its first card tells what the others are."""
        last, played = hypothesis.last, hypothesis.played
        if not (last and self.observation.alike):
            return 0.0
        if last.role not in (SHOWN, COUNTED) and all(run.role is not SHOWN for run in hypothesis.runs):
            return 0.0
        alike = self._model.observations[last.place].alike
        shown = next((other.place for other in alike if other.chance > 0.5 and has(played, other.place)), None)
        if shown is None:
            return 0.0

        def trick_of(place: int) -> int:
            return (hypothesis.trick_starts % (2 << place)).bit_count()

        others = [other for other in self.observation.alike if other.place != shown and has(played, other.place)]
        chance = sum(other.chance for other in others if trick_of(other.place) == trick_of(shown))
        return chance / max(self._model.seats - 1, 1)

    # Costs

    def of_card(self, role: Role, pasts: Pasts, before_play: bool = False, in_a_run: bool = False) -> float:
        """Return the cost that it is the card that was read."""
        if self.observation.unread:
            return 0.0
        if role is FOLLOW:  # no card is played twice
            pasts = Pasts(just_seen=pasts.just_seen, unplayed=pasts.unplayed)
        row = rows.WhichCard(role, before_play, in_a_run=in_a_run, landing_again=self.observation.landing_again)
        return self._costs.mixed(row, pasts)

    def of_counted_card(self, hypothesis: Hypothesis, ended: Hypothesis) -> float:
        """The cards that are counted after a deal are those that were played in it, and mostly come trick by trick."""
        if self.observation.unread:
            return 0.0
        pasts = self.pasts(replace(ended, last=hypothesis.last, runs=()), {})
        in_a_run, again = hypothesis.doing is COUNTED, self.observation.landing_again
        row = rows.WhichCard(COUNTED, after_play=True, in_a_run=in_a_run, landing_again=again)
        return self._costs.mixed(row, pasts)

    def of_incident(self, role: Role, context: Context, pasts: Pasts, playing: bool) -> float:
        looking_back = playing and role is SHOWN and context.before is SHOWN
        return self.of_role(role, context) + self.of_card(role, pasts, not playing, looking_back)

    def of_role(self, role: Role, context: Context, first: bool = False) -> float:
        """Return the cost of a role, and of all that is seen but which card it is and whose.

        `first` is for the first lead of a deal, and the first card of any other phase.
        """
        key = role, context, first
        cost = self._known.get(key)
        if cost is None:
            in_a_run = role is context.before or (role is FOLLOW and context.before is LEAD)
            replacing = role is FOLLOW and context.state is _TO_REPLACE
            cost = self._of_coming_next(role, context, in_a_run) + self._of_place(role, context, first, in_a_run)
            cost = self._known[key] = cost + self._of_itself(role, first, in_a_run, replacing)
        return cost

    def _of_coming_next(self, role: Role, context: Context, in_a_run: bool) -> float:
        of, before = self._costs.of, context.before
        if self.observation.landing_again:
            return of(rows.Next(context.state, context.turn_up_due, landing_again=True), role)
        cost = 0.0
        if before in INCIDENTS:
            cost = of(rows.RunGoesOn(before), in_a_run)
            if in_a_run:
                return cost
        if context.from_a_hand:
            cost += of(rows.HandShowsMore(), role is HELD)
            if role is HELD:
                return cost
        row = rows.Next(context.state, context.turn_up_due, context.after_a_gap, context.after_a_gather)
        return cost + of(row, role)

    def _of_place(self, role: Role, context: Context, first: bool, in_a_run: bool) -> float:
        """Where it lies, and what became of the cards before it."""
        observation, beside = self.observation, context.beside
        if in_a_run and role in BUNCHED:  # it is judged beside the card before, whatever lies in the middle
            cost = self._of_distance(rows.Distance(role, in_a_run=True), observation.stride)
            row, beside = rows.Beside(role, in_a_run=True), observation.earlier[0]
        elif context.from_a_hand and role is HELD:
            cost = self._of_distance(rows.Distance(role, beside_another=True), context.from_a_hand)
            row = rows.Beside(role, beside_another=True)
        else:
            if in_a_run and (role in (LAID, PILED) or (role in (FOLLOW, CUT) and not context.spread)):
                cost = self._of_distance(rows.Distance(role, in_a_run=True), observation.stride)
            else:
                from_the_play = rows.Distance(role, to_land_again=self._moves_on)
                cost = self._of_distance(from_the_play, context.distance, context.spread or belief.USUAL_SPREAD)
            onto_the_last = role is FOLLOW and observation.overlaps
            row = rows.Beside(
                role,
                first,
                after_a_gap=context.after_a_gap,
                onto_the_last=onto_the_last,
                after_a_gather=context.after_a_gather,
            )
        if beside == _BOTH_THERE:
            return cost + self._costs.mixed(row, _STILL_THERE)
        return cost + self._costs.of(row, beside)

    def _of_distance(self, row: rows.Distance, band: Band, spread: float = 0.0) -> float:
        """Of lying just there, of all the places in its band. So measures from a card and from a middle compare."""
        return self._costs.of(row, band) + belief.log_area(band, spread)

    def _of_itself(self, role: Role, first: bool, in_a_run: bool, replacing: bool) -> float:
        """When and how it came, and how it looked."""
        key = role, first, in_a_run, replacing
        cost = self._known.get(key)
        if cost is None:
            observation, of = self.observation, self._costs.of
            cost = self.of_looks(FOLLOW if role is LEAD else role)
            if observation.wait:
                # The order of cards is judged by their timing, so their timing must not be judged by their order too.
                hurried = in_a_run and observation.hurried and not replacing
                cost += of(rows.Wait(role, first, in_a_run, hurried, replacing), observation.wait)
            if observation.same_way is not None:
                cost += of(rows.SameWay(role, first, in_a_run, observation.wait in _AT_ONCE), observation.same_way)
            self._known[key] = cost
        return cost

    def of_looks(self, role: Role) -> float:
        """Return the cost of how well it was seen, how long it lay, and how it went."""
        cost = self._known.get(role)
        if cost is None:
            observation, of = self.observation, self._costs.of
            buried = observation.under_the_next and observation.next_at_once
            cost = of(rows.Unread(role), observation.unread)
            if not observation.unread:
                cost += of(rows.Rested(role, buried), observation.rested)
                cost += of(rows.Belief(role), BELIEF(observation.reading.belief))
                cost += of(rows.Pattern(role), observation.pattern)
            if observation.leaving:
                cost += of(rows.Left(role, observation.under_the_next), observation.leaving)
            if observation.stay:
                row = rows.Stay(role, covered=observation.leaving is Leaving.COVERED, to_land_again=self._moves_on)
                if buried:
                    row = rows.Stay(role, under_the_next_at_once=True)
                cost += of(row, observation.stay)
            self._known[role] = cost
        return cost
