"""What the passing of time tells: that a trick has gone, and that a deal is over."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from vision.tracker.decide.rescoring import ABANDONED
from vision.tracker.model import rows
from vision.tracker.model.deal import DealModel
from vision.tracker.model.hypothesis import Hypothesis
from vision.tracker.model.roles import LAID, LEAD
from vision.tracker.records import Gap
from vision.tracker.search import next_deal
from vision.tracker.search.beam import Beam, by_cost

# Seconds.
GATHERED = 2.5  # out of sight, after which a trick has been picked up
LEFT_LYING = 8.0  # after the last card of a deal, at which it is over though the trick still lies there
GIVEN_UP = 20.0  # of bare table, after which cards that were laid down or are no longer needed will not be played

UNFINISHED = 3.0  # the cost, once nothing more will come, of a deal's being unfinished


class Ending:
    """As things stand `now`. With `final`, no more observations will come."""

    def __init__(self, model: DealModel, gaps: Sequence[Gap], now: float, final: bool) -> None:
        self._model, self._now, self._final = model, now, final
        self._in_view_since = [math.inf if gap.end is None else gap.end for gap in gaps if gap.cause != "paused"]

    def bare_for(self, hypothesis: Hypothesis) -> float:
        """Return the seconds in view since the last of the cards that the next would join was seen."""
        lefts = [self._model.observations[place].left for place in hypothesis.lying]
        times = [math.inf if left is None else left for left in lefts] + self._in_view_since
        return self._now - max(times, default=self._now)

    def reweighed(self, beam: Beam) -> Beam:
        """Return the beam with the cost of what has not happened."""
        return sorted((replace(each, cost=each.cost + self._cost_of_silence(each)) for each in beam), key=by_cost)

    def _cost_of_silence(self, hypothesis: Hypothesis) -> float:
        model, terms, cost = self._model, self._model.terms, 0.0
        turns, laid_down = model.turns(hypothesis), hypothesis.doing is LAID
        if (turns.missing or laid_down) and self.bare_for(hypothesis) > GATHERED:
            cost += model.cost_of_stopping(hypothesis, turns)
            if not laid_down:
                cost += model.costs.of(rows.Next(turns.state(self._now)), LEAD)
        if 1 in model.constraints.leaders and not hypothesis.deal.trick and not terms.turn_up:
            cost += UNFINISHED  # to say who led is to say that play has begun
        if hypothesis.ended:
            return cost if next_deal.is_another_deal(hypothesis, terms.each) else cost + ABANDONED
        if self._final and not laid_down and hypothesis.trick < terms.each:
            if hypothesis.trick == 1:  # one trick alone is likelier a cut
                cost += 2 * UNFINISHED
            elif not (hypothesis.trick and model.settled(hypothesis)):
                cost += UNFINISHED
        return cost

    def end_for_good(self, beam: Beam, rivals: Sequence[tuple[Hypothesis, int]]) -> float | None:
        """Return the time of the deal's last observation, once no hypothesis in the running has it going on.

        `rivals` are those others, each with its number of tricks.
        """
        deal, tricks, observations = beam[0].deal, self._model.terms.each, self._model.observations
        if deal.last is None:
            return None
        latest = observations[deal.last.place].time
        if next_deal.has_begun(beam, tricks) or (beam[0].ended and self._final):
            return latest
        bare = math.inf if beam[0].ended else self.bare_for(deal)
        unfinished = [rival for rival, count in rivals if count < tricks]
        if deal.doing is LAID:
            all_agree = all(rival.doing is LAID for rival in unfinished)
            return latest if all_agree and bare > GIVEN_UP and not beam[0].ended else None
        if deal.trick < tricks or unfinished:
            return None
        if self._model.turns(deal).missing:
            return latest if bare > LEFT_LYING else None
        lain_long = self._now - observations[deal.plays[-1].place].time > LEFT_LYING
        return latest if bare > GATHERED or lain_long else None
