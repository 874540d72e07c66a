"""Turns the camera in the midst of some records, as if the background had not shown the turn."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from vision.tracker.records import Gap, Gather, Landing, Record, UnreadCard

LOST_FOR = 0.2  # seconds


def _seen_turned(record: Landing | UnreadCard | Gather, by: complex) -> Landing | UnreadCard | Gather:
    record = replace(record, at=record.at * by, approach=tuple(at * by for at in record.approach))
    if isinstance(record, Landing):
        return replace(record, mark=record.mark * by)
    if isinstance(record, Gather):
        return replace(record, way=record.way * by)
    return record


def turned(records: Sequence[Record], time: float, degrees: float, noticed: bool = True) -> list[Record]:
    """The cards that lie there seem to land again. If it is `noticed`, there is a gap in which the table was lost."""
    by, ids = cmath.rect(1, math.radians(degrees)), count(max(record.id for record in records) + 1)
    seen: list[Record] = [Gap(next(ids), time - LOST_FOR, time, "moved", shifted=True)] if noticed else []
    for record in records:
        if isinstance(record, Gap) or (record.left is not None and record.left <= time):
            seen.append(record)
        elif record.time >= time:
            seen.append(_seen_turned(record, by))
        elif not isinstance(record, Gather):
            seen.append(replace(record, left=max(time - LOST_FOR, record.time)))
            seen.append(replace(_seen_turned(record, by), id=next(ids), time=time, approach=()))
    return seen
