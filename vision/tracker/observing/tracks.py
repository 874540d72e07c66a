"""Follows each physical card from look to look. Places are the first picture's pixels."""

from collections.abc import Sequence

import numpy as np

from vision.index import Array, transformed
from vision.printed import name_chances
from vision.reader.careful import Glimpse
from vision.sighting import Sighting
from vision.tracker.observing.plane import Plane
from vision.tracker.observing.watcher import LOOK_EVERY, Look
from vision.tracker.records import Landing

# Spans.
TREMOR = 0.45  # that a resting index may seem to move
SAME_PLACE = 1.0  # within which an index that was covered is the same one again
UNMOVED = 0.2  # the same, after longer than COVERED: a card is often played where it lay at the cut
OTHER_NAME = 3.0  # as far as it counts, in choosing a track, that the names differ
# Card diagonals.
NUDGE = 1.0  # a card that rests further than this from where it lay has landed anew
NEAR = 0.6
# Seconds out of sight, within which a card of the same name is the same card:
IN_SIGHT = 0.7  # anywhere
JOSTLED = 2.0  # near where it lay; any longer, and it may have been taken back and played again
COVERED = 5.0  # where it lay
REMEMBERED = 180.0  # exactly where it lay

FIRM = 0.85  # the confidence in a name that another name cannot correct, and so must be another card
AKIN = 0.3  # how far the chances of two readings overlap, from which they may be of one card
BLURRED = 0.3  # the weight of a reading of a card that is moving
MOST_WEIGHT = 15  # so that old readings never outweigh all new ones
GLIMPSES = 3  # the clearest, which are kept for a second look


def _marks(poses: Array) -> Array:
    """The centres of rank and pip, as complex numbers."""
    return poses[:, :2, 0] + 1j * poses[:, :2, 1]


def _shift(one: Array, other: Array) -> float:
    """The least distance from an index of one card to an index of another, turned the same way."""
    return float(abs(one[:, None] - other[None]).max(2).min())


class Track:
    """One physical card."""

    def __init__(self, seen: Sighting, time: float) -> None:
        self.seen = seen  # the latest sighting
        self.marks = _marks(seen.poses)
        self.visible = True
        self.last_there = time
        self.last_read = time
        self.still_since = time
        self.reads = 0  # since then
        self.approach: Array | None = None
        self.glimpses: list[tuple[float, Glimpse]] = []  # where it now lies, each with the clarity of its reading
        self.landing: Landing | None = None
        self.has_rested = False  # ever
        self.landed_at = seen.centre
        self._anchor = self.marks  # where it has lain still
        self.forget_readings()

    def forget_readings(self) -> None:
        """All but the latest."""
        self._weight = 0.0
        self._set_reading(self.seen.printed)

    def _set_reading(self, printed: Array) -> None:
        self.printed = printed  # the weighted mean of its readings
        self._names = name_chances(printed)
        self.name = int(self._names.argmax())
        self.clarity = float(self._names[self.name])

    def see(self, seen: Sighting, look: Look, still: float, glimpse: Glimpse | None) -> None:
        """`still` is when the picture last changed where it was seen."""
        marks = _marks(seen.poses)
        has_moved = _shift(marks, self._anchor) > TREMOR * seen.span
        if has_moved or not self.reads:
            self._anchor, self.reads = marks, 0
            self.still_since = max(still, look.time - 2 * LOOK_EVERY)
            self.glimpses.clear()
        if (has_moved or self.approach is None) and look.approach is not None:
            self.approach = transformed(look.approach, look.to_table[:2])
        if glimpse:
            self.glimpses = sorted([*self.glimpses, (seen.clarity, glimpse)], key=lambda each: each[0])[-GLIMPSES:]
        weight = seen.clarity**4 * len(seen.poses)
        if has_moved and still == look.time:
            weight *= BLURRED
        weight += 1e-6
        self._set_reading((self.printed * self._weight + seen.printed * weight) / (self._weight + weight))
        self._weight = min(self._weight + weight, MOST_WEIGHT)
        self.seen, self.marks, self.visible = seen, marks, True
        self.last_there = self.last_read = look.time
        self.reads += 1

    @property
    def at_rest(self) -> bool:
        return self.landing is not None and self.landing.rested

    @property
    def certain(self) -> bool:
        """Whether its name is known well enough to know it again by, after it has been hidden and nudged."""
        return self.clarity > FIRM and self._weight > 1.5

    def may_be_misread_as(self, names: Array, shift: float, still: float) -> bool:
        """Whether another name, so many spans away, is this card read otherwise, and not one that lies on top."""
        is_firm = names.max() > FIRM
        if self.clarity > FIRM and is_firm:
            return False
        if not self.at_rest:
            return True
        undisturbed = self.visible and still <= self.last_read
        if undisturbed or np.sqrt(self._names * names).sum() > AKIN:
            return shift < TREMOR
        return shift < UNMOVED and not is_firm  # as a corner reads when it is half covered

    def is_forgotten(self, time: float) -> bool:
        remembered = REMEMBERED if self.landing else 2 * IN_SIGHT
        return not self.visible and time - self.last_there >= remembered


def _may_have_moved(track: Track, apart: float, absent: float) -> bool:
    """Whether a card may have gone so many diagonals, while it was out of sight for so many seconds."""
    if apart > NUDGE and track.visible and track.at_rest:
        return False  # that one still lies there, so this is another of its name
    if apart < NEAR and track.landing and track.certain:
        return absent <= JOSTLED
    return absent <= IN_SIGHT


def best_match(tracks: Sequence[Track], seen: Sighting, time: float, still: float, plane: Plane) -> Track | None:
    """The track that a sighting continues, if any."""
    marks, names = _marks(seen.poses), name_chances(seen.printed)
    name = int(names.argmax())
    name_last_seen = max((track.last_there for track in tracks if track.name == name), default=0)
    best, least = None, np.inf
    for track in tracks:
        absent, same_name = time - track.last_there, track.name == name
        if not same_name and absent > IN_SIGHT:
            continue
        cost = shift = _shift(marks, track.marks) / seen.span
        long_absent = absent > (COVERED if track.certain else 2 * IN_SIGHT)
        if long_absent and (shift > UNMOVED or track.last_there < name_last_seen):
            continue
        if not same_name:
            if shift > SAME_PLACE or not track.may_be_misread_as(names, shift, still):
                continue
            cost += OTHER_NAME
        elif shift > SAME_PLACE:
            apart = plane.apart(seen.centre, track.seen.centre)
            if not _may_have_moved(track, apart, absent):
                continue
            cost = SAME_PLACE + apart
        if cost < least:
            best, least = track, cost
    return best
