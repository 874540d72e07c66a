"""Turns the camera in the midst of some records, as if the background had not shown the turn."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from vision.tracker.records import Gap, Landing, Record

LOST_FOR = 0.2  # seconds


def _seen_turned(landing: Landing, by: complex) -> Landing:
    approach = tuple(at * by for at in landing.approach)
    return replace(landing, at=landing.at * by, mark=landing.mark * by, approach=approach)


def turned(records: Sequence[Record], time: float, degrees: float, noticed: bool = True) -> list[Record]:
    """The cards that lie there seem to land again. If it is `noticed`, there is a gap in which the table was lost."""
    by, ids = cmath.rect(1, math.radians(degrees)), count(max(record.id for record in records) + 1)
    seen: list[Record] = [Gap(next(ids), time - LOST_FOR, time, "moved", shifted=True)] if noticed else []
    for record in records:
        if isinstance(record, Gap) or (record.left is not None and record.left <= time):
            seen.append(record)
        elif record.time >= time:
            seen.append(_seen_turned(record, by))
        else:
            seen.append(replace(record, left=max(time - LOST_FOR, record.time)))
            seen.append(replace(_seen_turned(record, by), id=next(ids), time=time, approach=()))
    return seen
