"""The explanation that this is no deal, but something else that people do with cards.

The search makes tricks of any cards that come one after another. It knows nothing of suit led, so suit is a fair
test of its result: players mostly follow suit, and the cards of a patience or a shuffled pack do so only by chance.
Each figure here is a weight of evidence for "something else".
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from vision.tracker.decide.explanation import Trick
from vision.tracker.decide.followed import Followed
from vision.tracker.decide.posterior import Rival
from vision.tracker.doubts import NoDeal
from vision.tracker.model.observations import AT_ONCE, Observation
from vision.tracker.model.readings import CLEAR
from vision.tracker.model.roles import PLAYS

EVEN = 4.0  # at which it is as likely no deal as a deal; less, and a real deal with early discards would be doubted
STEEPNESS = 4.0  # the log of the odds, for each unit beyond that
NOT_WORTH_ASKING = 6.0
FOLLOWING = 0.8  # how often players follow suit, as a share of how often a hand dealt at random could
EXTRA_REVOKE = 2.0  # each one after the first
ALL_AT_ONCE = 3.0  # the cards of every trick, the lead too, landed in one moment
ONE_ARM = 5.0  # all the cards came from one side; no more, since one person may play every hand to try the camera
UNDEALT = 2.0  # each card that came down amid the plays, though nobody can have held it
MISREAD = 4  # so many of those may be misread, or cards that keep the score
FASTEST = 0.25  # seconds a card, with the gather
BESIDE_THE_LEAD = 2  # more cards, that one counts as if it lay there as the first lead came
UNGATHERED = 3.0  # each further card that came down while the first trick still lay there
MOST_BESIDE = 2  # of those are counted, so that following suit can outweigh them
ALIGNED = 0.9  # the length of the arms' mean direction, from which they are one arm


class SomethingElse:
    def __init__(self, deal: Followed) -> None:
        self._deal, self._best, self._plays = deal, deal.best, list(deal.plays.values())
        # All that does not depend on whose each card was.
        self._evidence = self._of_suits() + UNDEALT * max(self._undealt() - MISREAD, 0)
        if deal.best.tricks and all(map(self._all_at_once, deal.best.tricks)):
            self._evidence += ALL_AT_ONCE
        if self._by_one_arm():
            self._evidence += ONE_ARM
        if self._too_fast():
            self._evidence = max(self._evidence, NOT_WORTH_ASKING + 1)

    def _of_suits(self) -> float:
        terms, evidence = self._best.terms, 0.0
        by_chance = 1 / len(self._best.pack.suits)
        for trick, (lead, *others) in zip(self._best.tricks, self._best.rows(), strict=True):
            held = terms.each - trick.number + 1
            in_a_deal = max(FOLLOWING * (1 - (1 - by_chance) ** held), by_chance)
            for card in others:
                if lead is None or card is None:
                    continue
                if terms.suit_of(card) == terms.suit_of(lead):
                    evidence += math.log(by_chance / in_a_deal)
                else:
                    evidence += math.log((1 - by_chance) / (1 - in_a_deal))
        return evidence

    def _all_at_once(self, trick: Trick) -> bool:
        own = [self._best.observation(step) for step in trick.steps]
        return len(own) > 2 and own[-1].time - own[0].time < AT_ONCE and not own[0].found

    def _too_fast(self) -> bool:
        """Whether whole tricks come faster than anybody plays, as in a time-lapse."""
        leads = [self._best.observation(trick.steps[0]).time for trick in self._best.tricks if trick.steps]
        paces = [later - time for time, later in pairwise(leads)]
        return len(paces) > 2 and median(paces) < FASTEST * len(self._best.terms.playing)

    def _by_one_arm(self) -> bool:
        arms = [play.reading.approach for play in self._plays if play.reading.arms]
        return len(arms) >= len(self._best.terms.playing) and abs(sum(arms)) > ALIGNED * len(arms)

    def _undealt(self) -> int:
        """How many cards were put down amid the plays that are not in the pack, or in no trick of a whole deal."""
        if not self._plays:
            return 0
        best, first, last = self._best, self._plays[0].time, self._plays[-1].time
        others = [best.observation(step) for step in best.steps if step.role not in PLAYS]
        amid = [each for each in others if first < each.time < last and each.rested and not each.landing_again]
        foreign = sum(each.reading.belief * each.reading.foreign > CLEAR for each in amid)
        if not best.whole:
            return foreign
        return foreign + len({each.reading.card for each in amid if each.clear} - set(best.names.cards.values()))

    def _of_an_ungathered_trick(self, left_over: Sequence[Observation]) -> float:
        """Only for what stops within two tricks. A table that plays on may just be slow to gather."""
        tricks = [[self._best.observation(step) for step in trick.steps] for trick in self._best.tricks if trick.steps]
        if self._best.whole or not 0 < len(tricks) <= 2:
            return 0.0
        first = tricks[0]
        complete = max(each.time for each in first)
        came_beside = set()
        for later in (*self._plays, *left_over):
            still_lying = [each for each in first if each.left is None or each.left > later.time]
            if later.time > complete and len(still_lying) >= len(first) / 2:
                came_beside.add(later.reading.card)
        return UNGATHERED * min(len(came_beside), MOST_BESIDE)

    def _mostly_in_a_pause(self) -> bool:
        pauses = [(gap.time, gap.end or math.inf) for gap in self._deal.gaps if gap.cause == "paused"]
        paused = [play for play in self._plays if any(start < play.time < end for start, end in pauses)]
        return len(paused) > max(len(self._plays) / 2, len(self._best.terms.playing))

    def rival(self) -> Rival:
        """Where its odds are more than even, the table is asked before the deal has any points."""
        evidence = self._evidence + EXTRA_REVOKE * max(len(self._best.revokes()) - 1, 0)
        if self._mostly_in_a_pause():
            evidence = max(evidence, NOT_WORTH_ASKING)
        odds = math.exp(min(STEEPNESS * (evidence - EVEN), 20.0))
        return Rival(NoDeal(), odds, undermines=self._deal.played_after())

    def is_plain(self, left_over: Sequence[Observation]) -> bool:
        """Whether it is not even worth asking, once it is over. `left_over` are clear cards that have no place in it.

        Revokes do not count here, since a real deal has many if its seats were mixed up.
        """
        if self._evidence + self._of_an_ungathered_trick(left_over) > NOT_WORTH_ASKING:
            return True
        if self._best.whole or not 0 < len(self._plays) < 2 * len(self._best.terms.playing):
            return False
        # It has hardly begun, so it is no deal if more cards were no plays; above all, if they lay beside the lead.
        lead = self._plays[0].time
        beside = {each.reading.card for each in left_over if each.time < lead < (each.left or math.inf)}
        return len({each.reading.card for each in left_over}) + BESIDE_THE_LEAD * len(beside) > len(self._plays)
