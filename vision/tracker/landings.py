"""Follows each physical card from look to look, and notes where and when it comes to rest."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from vision.index import Array
from vision.sighting import Sighting
from vision.tracker.plane import Plane
from vision.tracker.watcher import Look

# Seconds, spans and card diagonals; never frames or pixels.
AT_REST_AFTER = 0.095  # longer misses a card that is covered at once; shorter takes a passing card
TREMOR = 0.45  # spans that a resting index may seem to move
SAME_PLACE = 1.0  # spans within which an index that was covered is the same one again
UNMOVED = 0.2  # the same, after longer than COVERED: a card is often played where it lay at the cut
NUDGE = 1.0  # diagonals; a card that rests further than this from where it lay has landed anew
IN_SIGHT = 0.7  # seconds out of sight within which a card of the same name is the same card anywhere
COVERED = 5.0  # the same, but near where it lay
REMEMBERED = 180.0  # the same, but exactly where it lay
LEAST_BELIEF = 0.3  # that it is a card at all


@dataclass(eq=False)
class Landing:
    id: int
    time: float
    last: float  # when it was last seen there
    centre: Array  # pixels
    chances: Array
    poses: Array
    rested: bool  # False for a card that was only glimpsed on its way
    ages: Array | None  # of the motion that brought it


def _marks(poses: Array) -> Array:
    """The centres of rank and pip, as complex numbers."""
    return poses[:, :2, 0] + 1j * poses[:, :2, 1]


def _shift(one: Array, other: Array) -> float:
    """The least distance from an index of one card to an index of another, turned the same way."""
    return float(abs(one[:, None] - other[None]).max(2).min())


class _Spot:
    """One physical card."""

    def __init__(self, seen: Sighting, time: float) -> None:
        self.seen, self.marks = seen, _marks(seen.poses)
        self.anchor, self.still_since, self.last = self.marks, time, time
        self.chances, self.weight, self.name = seen.chances, 0.0, int(seen.chances.argmax())
        self.visible, self.has_rested = True, False
        self.ages: Array | None = None
        self.landing: Landing | None = None

    def see(self, seen: Sighting, look: Look) -> None:
        marks = _marks(seen.poses)
        moved = _shift(marks, self.anchor) > TREMOR * seen.span
        if moved:
            self.anchor, self.still_since = marks, look.time
        if moved or self.ages is None:
            self.ages = look.ages
        # Clear looks outweigh blurred ones, and old looks never outweigh all new ones.
        weight = seen.confidence**4 * len(seen.poses) * (0.3 if moved else 1) + 1e-6
        self.chances = (self.chances * self.weight + seen.chances * weight) / (self.weight + weight)
        self.weight, self.name = min(self.weight + weight, 15), int(self.chances.argmax())
        self.seen, self.marks, self.last, self.visible = seen, marks, look.time, True


class Landings:
    def __init__(self) -> None:
        self.plane = Plane()
        self.all: list[Landing] = []
        self._spots: list[_Spot] = []
        self._ids = count(1)

    def visible(self) -> list[Sighting]:
        return [spot.seen for spot in self._spots if spot.visible]

    def update(self, look: Look) -> list[Landing]:
        """Returns the landings that are new."""
        self.plane.update(look)
        matched: list[_Spot] = []
        for seen in look.sightings:
            spot = self._match(seen, look.time)
            if spot is None:
                self._spots.append(spot := _Spot(seen, look.time))
            if spot not in matched:
                spot.see(seen, look)
                matched.append(spot)
        known = self.all[-1].id if self.all else 0
        for spot in self._spots:
            if spot.visible and spot not in matched:
                spot.visible = not self._looked_for(spot, look)
                spot.last = look.time if spot.visible else spot.last
            if spot.visible or spot.landing is None:
                self._settle(spot, look.time)
        self._spots = [s for s in self._spots if look.time - s.last < (REMEMBERED if s.landing else 2 * IN_SIGHT)]
        return [landing for landing in self.all[-20:] if landing.id > known]

    @staticmethod
    def _looked_for(spot: _Spot, look: Look) -> bool:
        """Whether every index that showed lies well within what was read."""
        if look.box is None:
            return False
        edge = spot.seen.span * 0.7
        low = [-np.inf if at == 0 else at + edge for at in look.box[:2]]
        high = [np.inf if at == most else at - edge for at, most in zip(look.box[2:], look.size, strict=True)]
        points = spot.seen.poses[:, :2]
        return bool(((points > low) & (points < high)).all())

    def _match(self, seen: Sighting, time: float) -> _Spot | None:
        marks, name = _marks(seen.poses), int(seen.chances.argmax())
        best, least = None, np.inf
        latest = max((spot.last for spot in self._spots if spot.name == name), default=0)
        for spot in self._spots:
            absent, alike = time - spot.last, spot.name == name
            # A clear card corrects a faint one only while that is new, or has been in view all along.
            firm = spot.chances[spot.name] > 0.85 or (not spot.visible and time - spot.still_since > IN_SIGHT)
            if not alike and (absent > IN_SIGHT or (firm and seen.confidence > 0.85)):
                continue
            cost = _shift(marks, spot.marks) / seen.span
            if absent > COVERED and (cost > UNMOVED or spot.last < latest):
                continue
            if cost > SAME_PLACE:
                if not alike:
                    continue
                apart = self.plane.apart(seen.centre, spot.seen.centre)
                if absent > (COVERED if apart < NUDGE * 0.6 and spot.landing else IN_SIGHT):
                    continue
                cost = SAME_PLACE + apart
            if (cost := cost + 3 * (not alike)) < least:
                best, least = spot, cost
        return best

    def _settle(self, spot: _Spot, time: float) -> None:
        landing, centre = spot.landing, spot.seen.centre
        if landing and not landing.rested:  # it was only on its way
            self.all = [each for each in self.all if each is not landing]
        elif landing and self.plane.apart(centre, landing.centre) < NUDGE:
            landing.last, landing.chances = spot.last, spot.chances
            return
        spot.landing = None  # wherever it rests next, even back there, it has landed anew
        rested = spot.visible and spot.last - spot.still_since >= AT_REST_AFTER
        glimpsed = not (spot.visible or spot.has_rested) and time - spot.last > 0.15 and spot.chances.max() > 0.6
        if rested and spot.has_rested:
            # A mark in the cloth that is read as a card just gone must not inherit the belief in that card.
            spot.chances, spot.weight = spot.seen.chances, 0.0
        if (rested or glimpsed) and spot.chances.sum() > LEAST_BELIEF:
            spot.landing = Landing(
                next(self._ids), spot.still_since, spot.last, centre, spot.chances, spot.seen.poses, rested, spot.ages
            )
            spot.has_rested |= rested
            self.all.append(spot.landing)

    def forget(self, until: float) -> None:
        self.all = [landing for landing in self.all if landing.time > until]
        self._spots = [spot for spot in self._spots if spot.last > until - COVERED]
