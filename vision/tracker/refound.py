"""When the table has been lost and found again, every card that lies on it seems to land anew."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from vision.tracker.clues import TOGETHER
from vision.tracker.records import Gap, Landing


def joined(landings: Sequence[Landing], gaps: Sequence[Gap], pinned: Collection[int]) -> list[Landing]:
    """Without those, and with each card's first landing lasting until it really went. They are in order of time."""
    kept = {x.id: x for x in landings}
    for start, end in [(gap.time, gap.end) for gap in gaps if gap.shifted and gap.end is not None]:
        before = (x for x in kept.values() if x.rested and x.time < end)
        lying = {x.card: x for x in before if (math.inf if x.left is None else x.left) > start - TOGETHER}
        for new in [x for x in kept.values() if x.rested and 0 <= x.time - end < TOGETHER and x.id not in pinned]:
            if old := lying.pop(new.card, None):
                kept[old.id] = replace(old, left=new.left)
                del kept[new.id]
    return list(kept.values())
