"""Whether what was followed is a deal at all, or something else that people do with cards.

The search makes tricks of any cards that come one after another. It knows nothing of suit led, so suit is a fair
test of its result: players mostly follow suit, and the cards of a patience or a shuffled pack do so only by chance.
Each figure here is the log of how much likelier it makes "something else" than a deal.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from vision.tracker.clues import CLEAR, Clue
from vision.tracker.costs import PLAYS
from vision.tracker.outline import AT_ONCE, Outline, Trick
from vision.tracker.records import Gap

IMPROBABLE = 4.0  # from which it is probably no deal; less, and a real deal with early discards would be doubted
NO_DEAL = 6.0  # from which it is not worth asking
FOLLOWING = 0.8  # how often players follow suit, as a share of how often a hand dealt at random could
EXTRA_REVOKE = 2.0  # each one after the first
ALL_AT_ONCE = 3.0  # the cards of every trick, the lead too, landed in one moment
ONE_ARM = 5.0  # all the cards came from one side; no more, since one person may play every hand to try the camera
UNDEALT = 2.0  # each card that came down amid the plays, though nobody can have held it
MISREAD = 4  # so many of those may be misread, or cards that keep the score
ALIGNED = 0.9  # the length of the arms' mean direction, from which they are one arm


@dataclass
class Plausibility:
    best: Outline
    clues: Sequence[Clue]
    gaps: Sequence[Gap]

    @cached_property
    def _plays(self) -> list[Clue]:
        return [self.clues[step.place] for step in self.best.seen.values()]

    def _of_suits(self) -> float:
        terms, against = self.best.terms, 0.0
        by_chance = 1 / len({card.suit for card in terms.cards})
        for trick, (lead, *others) in zip(self.best.tricks, self.best.rows(), strict=True):
            held = terms.each - trick.number + 1
            in_a_deal = max(FOLLOWING * (1 - (1 - by_chance) ** held), by_chance)
            for card in others:
                if lead is None or card is None:
                    continue
                if terms.suit_of(card) == terms.suit_of(lead):
                    against += math.log(by_chance / in_a_deal)
                else:
                    against += math.log((1 - by_chance) / (1 - in_a_deal))
        return against

    def _all_at_once(self, trick: Trick) -> bool:
        own = [self.clues[step.place] for step in trick.steps]
        return len(own) > 2 and own[-1].time - own[0].time < AT_ONCE and not own[0].found

    def _by_one_arm(self) -> bool:
        arms = [clue.reading.approach for clue in self._plays if clue.reading.arms]
        return len(arms) >= len(self.best.terms.playing) and abs(sum(arms)) > ALIGNED * len(arms)

    def _undealt(self) -> int:
        """How many cards were put down amid the plays that are not in the pack, or in no trick of a whole deal."""
        if not self._plays:
            return 0
        whole, played = len(self.best.tricks) == self.best.terms.each, set(self.best.cards.values())
        first, last = self._plays[0].time, self._plays[-1].time
        others = [self.clues[x.place] for x in self.best.steps if x.role not in PLAYS]
        amid = [x for x in others if first < x.time < last and x.rested and not x.relanded]
        foreign = sum(x.reading.belief * x.reading.foreign > CLEAR for x in amid)
        unplayed = {x.reading.card for x in amid if whole and x.clear and x.reading.card not in played}
        return foreign + len(unplayed)

    @cached_property
    def _against(self) -> float:
        """All that does not depend on whose each card was."""
        against = self._of_suits() + UNDEALT * max(self._undealt() - MISREAD, 0)
        if self.best.tricks and all(map(self._all_at_once, self.best.tricks)):
            against += ALL_AT_ONCE
        if self._by_one_arm():
            against += ONE_ARM
        return against

    def _mostly_in_a_pause(self) -> bool:
        pauses = [(gap.time, gap.end or math.inf) for gap in self.gaps if gap.cause == "paused"]
        paused = [clue for clue in self._plays if any(start < clue.time < end for start, end in pauses)]
        return len(paused) > max(len(self._plays) / 2, len(self.best.terms.playing))

    def improbable(self) -> bool:
        """Whether the table should be asked before it has any points."""
        revokes = max(self.best.revokes() - 1, 0)
        return self._against + EXTRA_REVOKE * revokes > IMPROBABLE or self._mostly_in_a_pause()

    def no_deal(self, dropped: int) -> bool:
        """Whether it is not even worth asking, once it is over. `dropped` clear cards have no place in it.

        Revokes do not count here, since a real deal has many if its seats were mixed up.
        """
        terms = self.best.terms
        hardly_begun = len(self.best.tricks) < terms.each and len(self._plays) < 2 * len(terms.playing)
        return self._against > NO_DEAL or (hardly_begun and dropped > len(self._plays))
