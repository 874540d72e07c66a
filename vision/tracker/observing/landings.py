"""Follows each physical card from look to look, and records where and when it comes to rest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, repeat

import numpy as np

from scorekeeper.cards import ALL_CARDS, DECK, Card
from vision.index import Array, transformed
from vision.sighting import Sighting
from vision.tracker.observing.plane import Plane
from vision.tracker.observing.watcher import LEAST_BELIEF, LOOK_EVERY, SWEEP_EVERY, Look
from vision.tracker.records import Landing, with_either_joker

# Seconds, spans and card diagonals; never frames or pixels.
AT_REST_AFTER = 0.095  # longer misses a card that is covered at once; shorter takes a passing card
TREMOR = 0.45  # spans that a resting index may seem to move
SAME_PLACE = 1.0  # spans within which an index that was covered is the same one again
UNMOVED = 0.2  # the same, after longer than COVERED: a card is often played where it lay at the cut
NUDGE = 1.0  # diagonals; a card that rests further than this from where it lay has landed anew
FLICKER = 0.15  # seconds out of sight that mean nothing
IN_SIGHT = 0.7  # seconds out of sight within which a card of the same name is the same card anywhere
JOSTLED = 2.0  # the same, but near where it lay; any longer, and it may have been taken back and played again
COVERED = 5.0  # the same, but where it lay
REMEMBERED = 180.0  # the same, but exactly where it lay
FIRM = 0.85  # the confidence in a name that another name cannot correct, and so must be another card
AKIN = 0.3  # how far the chances of two readings overlap, from which they may be of one card
OWN_REACH = 0.65  # diagonals from a card's centre within which what moved was the card itself
APPROACH_POINTS = 24
NAMES_KEPT = 6
NEWS = 0.1  # the change in a card's chances that is worth a new record; less near certainty


def _marks(poses: Array) -> Array:
    """The centres of rank and pip, as complex numbers."""
    return poses[:, :2, 0] + 1j * poses[:, :2, 1]


def _shift(one: Array, other: Array) -> float:
    """The least distance from an index of one card to an index of another, turned the same way."""
    return float(abs(one[:, None] - other[None]).max(2).min())


def _moved(seen: Sighting, matrix: Array) -> Sighting:
    return Sighting(seen.chances, transformed(seen.poses, matrix[:2]), transformed(seen.centre, matrix[:2]))


def _with_room_for_joker(seen: Sighting) -> Sighting:
    """A table may take up jokers between deals, and the looks before and after that must still compare."""
    return seen if len(seen.chances) > len(DECK) else replace(seen, joker=0.0).with_joker_as_card()


def _place(at: complex) -> complex:
    return complex(round(at.real, 2), round(at.imag, 2))


class _Spot:
    """One physical card, in the first picture's pixels."""

    def __init__(self, seen: Sighting, time: float) -> None:
        self.seen, self.marks = seen, _marks(seen.poses)
        self.anchor, self.still_since, self.last = self.marks, time, time
        self.read, self.reads = time, 0  # when it was last read, and how often where it now is
        self.chances, self.weight, self.name = seen.chances, 0.0, int(seen.chances.argmax())
        self.visible, self.has_rested = True, False
        self.approach: Array | None = None
        self.landing: Landing | None = None
        self.lay = seen.centre  # as it landed

    def see(self, seen: Sighting, look: Look, still: float) -> None:
        marks = _marks(seen.poses)
        moved = _shift(marks, self.anchor) > TREMOR * seen.span
        if moved or not self.reads:
            self.anchor, self.still_since, self.reads = marks, max(still, look.time - 2 * LOOK_EVERY), 0
        self.read, self.reads = look.time, self.reads + 1
        if (moved or self.approach is None) and look.approach is not None:
            self.approach = transformed(look.approach, look.to_table[:2])
        # Clear looks outweigh blurred ones, and old looks never outweigh all new ones.
        weight = seen.confidence**4 * len(seen.poses) * (0.3 if moved and still == look.time else 1) + 1e-6
        self.chances = (self.chances * self.weight + seen.chances * weight) / (self.weight + weight)
        self.weight, self.name = min(self.weight + weight, 15), int(self.chances.argmax())
        self.seen, self.marks, self.last, self.visible = seen, marks, look.time, True

    @property
    def certain(self) -> bool:
        """Whether its name is known well enough to know it again by, after it has been hidden and nudged."""
        return bool(self.chances[self.name] > FIRM and self.weight > 1.5)

    def may_be(self, seen: Sighting, shift: float, still: float) -> bool:
        """Whether another name, so many spans away, is this card read otherwise, and not one that lies on top."""
        if self.chances[self.name] > FIRM and seen.confidence > FIRM:
            return False
        if self.landing is None or not self.landing.rested:
            return True
        if (self.visible and still <= self.read) or np.sqrt(self.chances * seen.chances).sum() > AKIN:
            return shift < TREMOR
        return shift < UNMOVED and seen.confidence < FIRM  # as a corner reads when it is half covered

    def revised(self, landing: Landing) -> Landing:
        """Its landing with what has been seen since, where that is news."""
        card, chance = landing.card, landing.confidence
        now = float(self.chances[self.name])
        if ALL_CARDS[self.name] != card or abs(now - chance) > min(NEWS, 0.01 + (1 - max(now, chance))):
            landing = replace(landing, cards=self.cards())
        return landing

    def cards(self) -> tuple[tuple[Card, float], ...]:
        best = np.argsort(-self.chances, kind="stable")[:NAMES_KEPT]
        return with_either_joker(
            (ALL_CARDS[n], min(chance, 1.0)) for n in best if (chance := round(float(self.chances[n]), 4))
        )


class Landings:
    def __init__(self, ids: Iterator[int] | None = None) -> None:
        self._ids = ids or count(1)
        self._plane, self._spots = Plane(), list[_Spot]()
        self._to_picture = np.eye(3)

    def visible(self) -> list[Sighting]:
        """In the latest picture's pixels."""
        return [_moved(spot.seen, self._to_picture) for spot in self._spots if spot.visible]

    def sighting(self, landing: int) -> Sighting | None:
        """The last of a card that still lies where it landed, or did a moment ago, in the latest picture's pixels."""
        spots = (spot for spot in self._spots if spot.landing and spot.landing.id == landing)
        return next((_moved(spot.seen, self._to_picture) for spot in spots), None)

    def update(self, look: Look) -> list[Landing]:
        """Returns the landings that are new, and those of which more is known."""
        news = list[Landing]()
        if look.shifted:
            news = [replace(s.landing, left=round(s.last, 2)) for s in self._spots if s.landing and s.visible]
            self._plane, self._spots = Plane(), []
        self._plane.update(look)
        self._to_picture = np.linalg.inv(look.to_table)
        matched: list[_Spot] = []
        for sighting, still in zip(look.sightings, look.still or repeat(look.time), strict=False):
            seen = _moved(_with_room_for_joker(sighting), look.to_table)
            spot = self._match(seen, look.time, still)
            if spot is None:
                self._spots.append(spot := _Spot(seen, look.time))
            if spot not in matched:
                spot.see(seen, look, still)
                matched.append(spot)
        self._spots = [
            s for s in self._spots if s.visible or look.time - s.last < (REMEMBERED if s.landing else 2 * IN_SIGHT)
        ]
        for spot in self._spots:
            if spot.visible and spot not in matched:
                spot.visible = not self._looked_for(spot, look)
                spot.last = look.time if spot.visible else spot.last
            if spot.visible or spot.landing is None or spot.landing.left is None:
                news += self._settle(spot, look.time)
        return news

    def _looked_for(self, spot: _Spot, look: Look) -> bool:
        """Whether every index that showed lies well within what was read."""
        if look.box is None:
            return False
        edge = spot.seen.span * 0.7
        low = [-np.inf if at == 0 else at + edge for at in look.box[:2]]
        high = [np.inf if at == most else at - edge for at, most in zip(look.box[2:], look.size, strict=True)]
        points = transformed(spot.seen.poses[:, :2], self._to_picture[:2])
        return bool(((points > low) & (points < high)).all())

    def _match(self, seen: Sighting, time: float, still: float) -> _Spot | None:
        marks, name = _marks(seen.poses), int(seen.chances.argmax())
        best, least = None, np.inf
        latest = max((spot.last for spot in self._spots if spot.name == name), default=0)
        for spot in self._spots:
            absent, alike = time - spot.last, spot.name == name
            if not alike and absent > IN_SIGHT:
                continue
            cost = _shift(marks, spot.marks) / seen.span
            if not (alike or spot.may_be(seen, cost, still)):
                continue
            if absent > (COVERED if spot.certain else 2 * IN_SIGHT) and (cost > UNMOVED or spot.last < latest):
                continue
            if cost > SAME_PLACE:
                if not alike:
                    continue
                apart = self._plane.apart(seen.centre, spot.seen.centre)
                if apart > NUDGE and spot.visible and spot.landing and spot.landing.rested:
                    continue  # that one still lies there, so this is another of its name
                if absent > (JOSTLED if apart < NUDGE * 0.6 and spot.landing and spot.certain else IN_SIGHT):
                    continue
                cost = SAME_PLACE + apart
            if (cost := cost + 3 * (not alike)) < least:
                best, least = spot, cost
        return best

    def _settle(self, spot: _Spot, time: float) -> list[Landing]:
        old, gone = spot.landing, not spot.visible and time - spot.last > FLICKER
        news = list[Landing]()
        if old and old.rested:
            other = ALL_CARDS[spot.name] != old.card and spot.still_since > old.time + FLICKER  # both moved and renamed
            if not other and self._plane.apart(spot.seen.centre, spot.lay) < NUDGE:
                left = round(spot.last, 2) if gone else None if spot.visible else old.left
                spot.landing = spot.revised(old if left == old.left else replace(old, left=left))
                return [] if spot.landing is old else [spot.landing]
            # Wherever it rests next, even back there, it has landed anew.
            news, old, spot.landing = [replace(old, left=round(time, 2))] if old.left is None else [], None, None
        rested = spot.visible and spot.reads > 1 and spot.read - spot.still_since >= AT_REST_AFTER
        glimpsed = gone and time - spot.last > SWEEP_EVERY and not (spot.has_rested or old) and spot.chances.max() > 0.6
        if rested and spot.has_rested:
            # A mark in the cloth that is read as a card just gone must not inherit the belief in that card.
            spot.chances, spot.weight, spot.name = spot.seen.chances, 0.0, int(spot.seen.chances.argmax())
        if (rested or glimpsed) and spot.chances.sum() > LEAST_BELIEF:
            spot.landing = self._landing(spot, old.id if old else next(self._ids), rested)
            spot.has_rested, spot.lay = spot.has_rested or rested, spot.seen.centre
            news.append(spot.landing)
        return news

    def _landing(self, spot: _Spot, id: int, rested: bool) -> Landing:
        at = complex(self._plane(spot.seen.centre))
        came = np.zeros(0, complex) if spot.approach is None else self._plane(spot.approach)
        came = came[abs(came - at) > OWN_REACH]
        came = came[np.linspace(0, len(came) - 1, min(len(came), APPROACH_POINTS)).astype(int)]
        return Landing(
            id,
            round(spot.still_since, 2),
            _place(at),
            spot.cards(),
            None if rested else round(spot.last, 2),
            tuple(map(_place, came.tolist())),
            _place(complex(self._plane(spot.seen.poses[0, :2].mean(0)))),
            rested,
        )
