"""How each card stands to those that came about the same time: what covered it, and what left with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vision.index import Array
from vision.tracker.model.measures import Earlier, Leaving
from vision.tracker.model.readings import NUMBERS, OVERLAP, UNKNOWN
from vision.tracker.records import Landing, UnreadCard

# A card is compared with so many on either side, and nothing that happens after the last of them changes how it looks.
# That bounds how much is searched again when a card leaves that has lain for long.
WINDOW = 32
TOGETHER = 0.8  # seconds within which two cards leave as one
SAME_MARK = 0.08  # card diagonals
FIRM = 0.6  # the confidence from which a landing may cover another, or be swept up with it
FAINT = 0.95  # and below which it may be a pattern in the cloth
A_MOMENT = 1.5  # seconds
NEVER = 1e12  # when a card leaves that is still there

_LEAVINGS = tuple(Leaving)


class Neighbours(NamedTuple):
    earlier: bytes  # for each card before it, the latest first, what became of that one: an `Earlier`
    left: float | None  # None if it lay there to the end of its window
    leaving: Leaving
    pattern: bool  # its rank is read faintly at this very mark at other times
    landing_again: bool  # a card of its name has just gone from the table
    in_a_sweep: bool  # it showed for a moment, just as the cards before it had gone


def _facts(record: Landing | UnreadCard) -> tuple[float, ...]:
    left = NEVER if record.left is None else record.left
    if isinstance(record, UnreadCard):
        return record.time, left, 1, UNKNOWN, 0, 0.0
    return record.time, left, record.rested, NUMBERS[record.card], record.card.rank, record.confidence


def _what_became(came: Array, left: Array, others_left: Array, near: Array) -> Array:
    gone = came - others_left
    cases = [
        (gone > 6, Earlier.GONE_6_S),
        (gone > 2.5, Earlier.GONE_2_5_S),
        (gone > 1, Earlier.GONE_1_S),
        (near & (gone > -0.3), Earlier.COVERED),
        (gone > 0.4, Earlier.GONE_0_4_S),
        (gone > -0.3, Earlier.JUST_GONE),
        ((others_left == NEVER) & (left == NEVER), Earlier.BOTH_THERE),
        (others_left < left - TOGETHER, Earlier.WENT_FIRST),
        (others_left < left + TOGETHER, Earlier.WENT_TOGETHER),
    ]
    return np.select([test for test, _ in cases], [case for _, case in cases], Earlier.OUTLASTED_IT).astype(np.uint8)


def neighbours(records: Sequence[Landing | UnreadCard]) -> Iterator[Neighbours]:
    """The records are in order of time. In each matrix a row is one of them, and the columns are its window."""
    count, width = len(records), min(WINDOW, len(records))
    times, lefts, rested, names, ranks, confidences = np.array([_facts(each) for each in records]).T
    at = np.array([each.at for each in records], complex)
    marks = np.array([each.mark if isinstance(each, Landing) else 0j for each in records], complex)
    steps = np.arange(1, width + 1)
    places = np.arange(count)[:, None] + np.concatenate([-steps, steps])
    others = places.clip(0, count - 1)
    exists = places == others

    horizon = np.concatenate([times[WINDOW:], np.full(width, NEVER)])[:, None]
    came = times[:, None]
    left = np.where(lefts[:, None] > horizon, NEVER, lefts[:, None])
    others_came, others_left = times[others], np.where(lefts[others] > horizon, NEVER, lefts[others])
    near = abs(at[others] - at[:, None]) < OVERLAP
    earlier = _what_became(came, left, others_left[:, :width], near[:, :width])

    at_rest = exists & (rested[others] > 0)
    firm = at_rest & (confidences[others] > FIRM)
    same_name = exists & (names[others] == names[:, None]) & (names[:, None] != UNKNOWN)
    came_as_it_left = (others_came > came) & (abs(others_came - left) < TOGETHER)
    left_as_it_came = (others_came < came) & (abs(others_left - came) < TOGETHER)
    moved = (same_name & came_as_it_left).any(1)
    covered = (firm & near & came_as_it_left).any(1)
    swept = (firm & (abs(others_left - left) < TOGETHER)).any(1)
    ways = [_LEAVINGS.index(way) for way in (Leaving.TO_LAND_AGAIN, Leaving.WITH_OTHERS, Leaving.COVERED)]
    leavings = np.select([moved, swept, covered], ways, _LEAVINGS.index(Leaving.ALONE))
    again = (same_name & at_rest & left_as_it_came).any(1)

    faint = at_rest & (confidences[others] < FAINT) & (marks[others] != 0) & (abs(others_came - came) > 1)
    same_mark = (ranks[others] == ranks[:, None]) & (abs(marks[others] - marks[:, None]) < SAME_MARK)
    patterns = (faint & same_mark).any(1) & (confidences < 0.98)

    lay_before = (firm & (others_came < came - 0.3))[:, :width]
    latest_two = lay_before & (lay_before.cumsum(1) <= 2)
    gone_for = came - others_left[:, :width]
    all_gone = ~(latest_two & (gone_for < 0.1)).any(1)
    just_gone = (latest_two & (gone_for < 1)).any(1)
    sweeps = all_gone & just_gone & (left[:, 0] - times < A_MOMENT) & (confidences > 0)

    columns = (left[:, 0], leavings, patterns, again, sweeps)
    for place, (went, leaving, *flags) in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        own = earlier[place, :place].tobytes()
        yield Neighbours(own, None if went == NEVER else went, _LEAVINGS[leaving], *flags)
