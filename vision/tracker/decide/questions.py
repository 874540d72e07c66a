"""What to tell the table about a deal that is not sure, and the one question that would settle most of its score."""

from dataclasses import dataclass, field

from scorekeeper.tricks.chance import SURE
from vision.tracker.decide.explanation import Explanation
from vision.tracker.decide.names import Slot
from vision.tracker.decide.posterior import Posterior, Rival, doubt_of_play
from vision.tracker.doubts import Doubt, PlayedInAPause


@dataclass
class Questions:
    doubts: list[Doubt] = field(default_factory=list)  # that no one play would settle
    asked: set[Slot] = field(default_factory=set)
    best: Doubt | None = None  # of either kind


def _best_play_to_ask(best: Explanation, rivals: list[tuple[Rival, float]]) -> tuple[Slot, float, Doubt]:
    """The play whose naming would rule out the greatest share of these rivals, with that share."""
    worth: dict[Slot, float] = {}
    for rival, share in rivals:
        for slot in rival.settled_by:
            worth[slot] = worth.get(slot, 0.0) + share
    slot = max(sorted(worth), key=lambda each: round(worth[each], 9))
    likeliest, _ = max((each for each in rivals if slot in each[0].settled_by), key=lambda each: each[1])
    if likeliest.found is None:
        return slot, worth[slot], likeliest.doubt
    return slot, worth[slot], doubt_of_play(best, slot, renamed=likeliest.found.explanation is best)


def questions(best: Explanation, posterior: Posterior) -> Questions:
    """Raise doubts, the weightiest first, until the deal would be sure without the rest.

    Only one play is asked about at a time, since its answer often settles others. One in a pause is always asked.
    """
    against = [(rival, share) for rival, share in posterior.shares() if rival.changes_score]
    found = Questions(asked={rival.settled_by[0] for rival, _ in against if isinstance(rival.doubt, PlayedInAPause)})
    # Each doubt's share. None stands for all that a question about a play would settle.
    shares: dict[Doubt | None, float] = {}
    for rival, share in against:
        key = None if rival.settled_by else rival.doubt
        shares[key] = shares.get(key, 0.0) + share
    raised: set[Doubt | None] = set()

    def is_left(rival: Rival) -> bool:
        return rival.changes_score and (None if rival.settled_by else rival.doubt) not in raised

    for key in sorted(shares, key=lambda each: -shares[each]):
        if posterior.chance_of_none(is_left) >= SURE:
            break
        raised.add(key)
    worth = {doubt: share for doubt, share in shares.items() if doubt is not None and doubt in raised}
    found.doubts = list(worth)
    if None in raised:
        slot, share, doubt = _best_play_to_ask(best, [each for each in against if each[0].settled_by])
        found.asked.add(slot)
        worth[doubt] = share
    found.best = max(worth, key=lambda each: worth[each], default=None)
    return found
