"""When the table has been lost and found again, every card that lies on it seems to land anew."""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from scorekeeper.cards import Card
from vision.tracker.model.neighbours import TOGETHER
from vision.tracker.records import Gap, Landing

JUMP = 0.3  # seconds within which a card goes and lands again, when it is the picture that turns
FAR = 1.1  # card diagonals; a card that moves less may be taken for nudged, and not land again
OFF = 0.2  # card diagonals by which a card may miss the place that a turn would give it
MOST = 0.7  # the share of the cards on the table that must jump


def _jumped(old: Landing, new: Landing, turn: complex) -> bool:
    if old.card != new.card or old.left is None or new.time <= old.time:
        return False
    return abs(new.time - old.left) < JUMP and abs(new.at - old.at * turn) < OFF


def _all_jumped(rested: Sequence[Landing], time: float, turn: complex) -> bool:
    """Whether nearly all that lay on the table until this time now lies where a turn would put it."""
    lying = [x for x in rested if x.time < time - JUMP and (x.left or math.inf) > time - TOGETHER]
    came = [x for x in rested if abs(x.time - time) < JUMP]
    jumped = [x for x in lying if any(_jumped(x, new, turn) for new in came)]
    stayed = [x for x in lying if abs(x.at * turn - x.at) < FAR and (x.left or math.inf) > time + JUMP]
    return bool(jumped) and len({*jumped, *stayed}) >= MOST * len(lying)


def picture_turns(landings: Sequence[Landing]) -> Iterator[Gap]:
    """A gap wherever the cards all jumped round the picture's middle, as when a phone turns its picture.

    On a plain cloth nothing else shows that. The landings are in order of time.
    """
    rested, latest, turned = [x for x in landings if x.rested], dict[Card, Landing](), -math.inf
    for new in rested:
        old, latest[new.card] = latest.get(new.card), new
        if old is None or old.left is None or abs(new.at - old.at) < FAR or new.time < turned + TOGETHER:
            continue
        turn = cmath.rect(1, cmath.phase(new.at) - cmath.phase(old.at))
        if _jumped(old, new, turn) and _all_jumped(rested, new.time, turn):
            turned = new.time
            yield Gap(0, min(old.left, new.time), new.time, "moved", shifted=True)


def joined(landings: Sequence[Landing], gaps: Sequence[Gap], constrained: Collection[int]) -> list[Landing]:
    """Without those, and with each card's first landing lasting until it really went. They are in order of time."""
    kept = {x.id: x for x in landings}
    for start, end in [(gap.time, gap.end) for gap in gaps if gap.shifted and gap.end is not None]:
        before = (x for x in kept.values() if x.rested and x.time < end)
        lying = {x.card: x for x in before if (math.inf if x.left is None else x.left) > start - TOGETHER}
        for new in [x for x in kept.values() if x.rested and 0 <= x.time - end < TOGETHER and x.id not in constrained]:
            if old := lying.pop(new.card, None):
                kept[old.id] = replace(old, left=new.left)
                del kept[new.id]
    return list(kept.values())
