"""A deal as it has been followed so far: its best explanation, and what is known around that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.cards import ALL_CARDS, Card
from vision.tracker.decide.explanation import Explanation, Trick
from vision.tracker.decide.names import Slot
from vision.tracker.model.deal import NEAR_THE_END
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.measures import DISTANCE, STAY, Earlier
from vision.tracker.model.observations import Observation
from vision.tracker.model.readings import UNKNOWN
from vision.tracker.model.roles import CUT, INCIDENTS, LAID, PLAYS, TAKEN_BACK, TURNED
from vision.tracker.records import Gap
from vision.tracker.result import Layout
from vision.tracker.seats.belief import distance

LONG_GAP = 3.0  # seconds in which a whole trick may go by


def cards_of(observations: Sequence[Observation]) -> tuple[Card, ...]:
    """Return the different cards that these were read as, in order."""
    return tuple(dict.fromkeys(ALL_CARDS[each.reading.card] for each in observations))


@dataclass
class Followed:
    best: Explanation
    layout: Layout  # as it has been learnt up to now
    handed: Layout  # as the deal before left it
    gaps: Sequence[Gap]
    now: float
    gathered: bool  # the latest trick has gone
    over: bool  # no more will be played
    overtaken: bool  # the next deal began while this one still had something to play for

    def observation(self, step: Step) -> Observation:
        return self.best.observation(step)

    @cached_property
    def plays(self) -> dict[Slot, Observation]:
        return {slot: self.observation(step) for slot, step in self.best.seen.items()}

    @cached_property
    def placed(self) -> set[int]:
        """The cards that were played or laid down."""
        return {*self.best.names.cards.values(), *self.best.shown} - {UNKNOWN}

    @property
    def claimed_unseen(self) -> bool:
        """Whether the next deal began so near this one's end that the rest was thrown in, with no card shown."""
        best, left = self.best, self.best.terms.each - len(self.best.tricks)
        if not self.overtaken or best.laid or not best.seen or not 1 < left <= min(NEAR_THE_END, len(best.tricks) - 1):
            return False
        began, next_deal = next(iter(self.plays.values())).time, best.model.observations[len(best.steps)].time
        return not any(began < gap.time < next_deal and self.may_hide_a_trick(gap) for gap in self.gaps)

    def may_hide_a_trick(self, gap: Gap) -> bool:
        """A gap of no length is a cut in a video, which may have lost any time."""
        end = self.now if gap.end is None else gap.end
        return gap.cause != "paused" and (end - gap.time > LONG_GAP or end == gap.time)

    def is_closed(self, trick: Trick) -> bool:
        return trick is not self.best.tricks[-1] or (self.gathered and trick.number == self.best.deal.trick)

    def unseen_in(self, trick: Trick) -> int:
        """Return how many of a trick's cards were played with nothing seen of them."""
        return len(self.best.unseen.intersection(trick.slots)) if self.is_closed(trick) else 0

    def played_after(self, time: float = -math.inf) -> frozenset[Slot]:
        return frozenset(slot for slot, observation in self.plays.items() if observation.time > time)

    def played_in(self, *tricks: int) -> frozenset[Slot]:
        return frozenset(slot for slot in self.best.slots if slot[0] in tricks)

    def looks_played(self, observation: Observation) -> bool:
        """Whether it is a clear card of the pack, put down in the middle."""
        if not (observation.rested and observation.clear) or observation.given.play is False:
            return False
        return observation.stay != STAY.bands[0] and distance(self.layout, observation.at) in DISTANCE.bands[:2]

    @cached_property
    def early(self) -> list[Observation]:
        """The clear cards before the first lead."""
        before = [self.observation(step) for step in self.best.steps if not step.trick and step.role is not TURNED]
        return [each for each in before if each.clear]

    @cached_property
    def strays(self) -> list[Observation]:
        """The cards that looked played during the play, though the explanation has no use for them."""
        steps = self.best.steps
        used = {card for row in self.best.numbers() for card in row}
        used |= {self.observation(step).reading.card for step in steps if step.role in (TAKEN_BACK, LAID, TURNED)}
        lead = next((step for step in steps if step.role in PLAYS), None)
        claimed_from = math.inf
        if self.best.all_counted and self.plays:  # what comes after the last trick is then a claimer's hand
            claimed_from = max(play.left or math.inf for play in self.plays.values())
        found = []
        for step in steps:
            during = step.trick > 0 and step.role in INCIDENTS
            if lead and step.role is CUT:  # one that is still lying there when the first lead comes was hardly a cut
                during = self.observation(lead).what_became_of(lead.place - step.place) > Earlier.WENT_FIRST
            observation = self.observation(step)
            if observation.time > claimed_from:
                break
            if during and observation.reading.card not in used and self.looks_played(observation):
                found.append(observation)
        return found
