"""Records the cards that come to rest and are not read: those whose indices are covered, and those face down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.index import Array, middle, transformed
from vision.outline import CardOutline
from vision.sighting import Sighting
from vision.tracker.observing.plane import Plane, approach_to
from vision.tracker.observing.watcher import Look, holds, moved_outline
from vision.tracker.records import Landing, UnreadCard

LEAST_CHANCE = 0.8  # that an outline is a card
# Card diagonals.
SAME_CARD = 0.3  # between the centres of two outlines, or of an outline and a card that was read
IN_PLAY = 1.2  # from one of the latest cards; what lies face down further away is a pack or a pile
# In an outline's own frame, whose edges are at 1: a card that is read has its centre and its indices here.
CENTRE_WITHIN, INDEX_BETWEEN = 0.15, (0.45, 1.1)
COVERED_CENTRE_WITHIN = 0.35  # where a hand lay on it; wider, and the next card of a heap would be taken for it
WHOLE = 0.85  # the share of a card that shows, from which nothing lies on it
# Seconds.
CARRIED_OFF = 1.5  # after a card left, within which an outline outside the play is that card, in a pile of won tricks
NOTICED_AFTER = 0.5  # by which a card has gone sooner than it is missed, since its place must first lie still
AT_ONCE = 0.5
MOST_AT_ONCE = 4  # cards; more are a hand that is held or laid down, and do not show where the play is
KEPT, LATEST = 40, 12  # cards that were read, and those of them that show where the play is


@dataclass
class _Lying:
    record: UnreadCard
    outline: CardOutline  # in the first picture's pixels


def _is_outline_of(outline: CardOutline, seen: Sighting) -> bool:
    least, most = INDEX_BETWEEN
    indices = abs(outline.own_frame(middle(seen.poses)))
    slack = CENTRE_WITHIN if outline.visible >= WHOLE else COVERED_CENTRE_WITHIN
    centred = abs(outline.own_frame(seen.centre)).max() < slack
    return bool(centred and (indices > least).all() and (indices < most).all())


class UnreadCards:
    def __init__(self, ids: Iterator[int], plane: Plane) -> None:
        self._ids, self._plane = ids, plane
        self._lying: list[_Lying] = []
        self._read: dict[int, Landing] = {}  # the latest cards that came to rest and were read
        self._gathered = -np.inf  # the cards that had left by this time are off the table, and not only covered

    def now_read(self, seen: Sighting) -> UnreadCard | None:
        """The record of a card that has just been read, if it was outlined before. It is no longer unread."""
        for lying in self._lying:
            if _is_outline_of(lying.outline, seen):
                self._lying.remove(lying)
                return lying.record
        return None

    def update(self, look: Look, landings: Sequence[Landing]) -> list[UnreadCard]:
        """`landings` are the news of this look. Returns the unread cards that are new, and those that have left."""
        self._note(landings)
        if look.shifted:
            self._gathered = look.time
            return self._leave(self._lying, look.time)
        if look.unread is None or look.box is None:
            return []
        to_picture = np.linalg.inv(look.to_table)[:2]
        missing = [x for x in self._lying if holds(look.box, transformed(x.outline.corners, to_picture), look.size)]
        news = []
        for outlined in look.unread:
            outline = moved_outline(outlined.outline, look.to_table)
            same = [each for each in self._lying if self._plane.apart(each.outline.centre, outline.centre) < SAME_CARD]
            missing = [each for each in missing if each not in same]
            if not same and outlined.put_down is not None and self._may_be_a_play(outline, outlined.put_down):
                came = self._plane(transformed(outlined.approach, look.to_table[:2]))
                news.append(self._record(outline, outlined.put_down, came))
        return news + self._leave(missing, look.time - NOTICED_AFTER)

    def _note(self, landings: Sequence[Landing]) -> None:
        for landing in landings:
            if landing.rested and (landing.left is None or landing.id in self._read):
                self._read[landing.id] = landing
        while len(self._read) > KEPT:
            del self._read[next(iter(self._read))]

    def gathered(self, time: float) -> None:
        """Take in that cards were gathered."""
        self._gathered = time

    def _may_be_a_play(self, outline: CardOutline, time: float) -> bool:
        """Whether an outline that came to rest then is of a card that is not known yet, and no pack or pile."""
        if outline.chance < LEAST_CHANCE:
            return False
        at = self._plane.place(outline.centre)
        on_the_table = [
            landing for landing in self._read.values() if landing.left is None or landing.left > self._gathered
        ]
        if any(abs(landing.at - at) < SAME_CARD for landing in on_the_table):
            return False
        plays = self._latest_plays()
        if any(abs(landing.at - at) < IN_PLAY for landing in plays):
            return True
        carried_off = any(x.left is not None and abs(time - x.left) < CARRIED_OFF for x in plays)
        return outline.face_up > 0.5 and not carried_off

    def _latest_plays(self) -> list[Landing]:
        read = self._read.values()
        singly = [x for x in read if sum(abs(x.time - other.time) < AT_ONCE for other in read) <= MOST_AT_ONCE]
        return singly[-LATEST:]

    def _record(self, outline: CardOutline, time: float, came: Array) -> UnreadCard:
        at = self._plane.place(outline.centre)
        record = UnreadCard(next(self._ids), round(time, 2), at, None, approach_to(at, came), outline.face_up > 0.5)
        self._lying.append(_Lying(record, outline))
        return record

    def _leave(self, gone: Sequence[_Lying], time: float) -> list[UnreadCard]:
        records = [replace(each.record, left=round(max(time, each.record.time), 2)) for each in gone]
        self._lying = [each for each in self._lying if each not in gone]
        return records
