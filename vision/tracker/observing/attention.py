"""Chooses the cells of the table that are worth reading now, so that a passing arm or a still table costs little.

1. Whatever has just stopped moving, and has as much contrast as print, is read at once.
2. A card that has just been seen in a new place is read once more, to tell whether it has come to rest.
3. A few times a second, changes near the latest cards are swept up, for cards that are covered or taken away. So is
   whatever has stopped, however faint, whatever never lies quite still, and paper that moves slowly.
4. An *arrival* is something that came, has lain still for a moment, and gave no new card. It is examined once.
5. Now and then, print that has come and is near no card is searched at every size, in case the camera was moved.

Places are the pixels of the grid of motion.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.cards import Card
from vision.index import Array
from vision.tracker.observing.motion import CELL, Motion, corners_of, crowded

# Seconds.
SWEEP_EVERY = 0.26
LINGER = 0.1  # how long a place is still read after it last changed
RESTLESS = 1.0  # for which something is there and never lies still, before it is swept wherever it is
IN_PLAY_FOR = 30.0  # after its card was found to have gone, for which a place is still swept
ARRIVED = 0.19  # of lying still; less examines every arm that turns back, more misses a card that is soon covered
EXAMINED_WITHIN = 1.0

PRINT = 24  # grey levels between neighbouring cells, which a card has and a bare cloth or the midst of an arm has not
FAINT_PRINT = 10  # the same in dim light
NEW_PLACE = 0.45  # spans from where a card was last read
# In a card's reach, which is from its centre to an index.
IN_PLAY_WITHIN = 2.0
EXPLAINED_WITHIN = 1.35
LEAST_ARRIVAL = 0.35  # of its square: about a fifth of a card
NEWLY_COME = 0.2  # the share of an outline that must have changed, for its card to have just been put down
LAY_THERE = 0.6  # the correlation with the picture before, from which only the light on it has changed
FEWEST_CELLS = 4  # of an arrival, whatever the size of a card


@dataclass(frozen=True)
class Spot:
    """Where a card was read."""

    indices: Array  # the places of their ranks and pips
    centre: Array
    span: float

    @property
    def reach(self) -> float:
        return float(np.hypot(*(self.indices[0] - self.centre)))


def _between(corners: Array) -> tuple[slice, slice]:
    """The rows and columns of the cells in a box."""
    (x0, y0), (x1, y1) = np.sort(corners // CELL, axis=0).astype(int).clip(0)
    return slice(y0, y1 + 1), slice(x0, x1 + 1)


class Attention:
    def __init__(self, motion: Motion, time: float) -> None:
        self.motion = motion
        self._swept = time
        self._spots: dict[Card, tuple[Spot, float]] = {}  # where each card was last read, and since when
        self._once_more: list[Array] = []
        self._reach = 0.0  # of the latest card
        # For each cell:
        self._card_near = np.full(motion.changed.shape, -np.inf)  # until when there was one; infinite while there is
        self._explained = np.full(motion.changed.shape, time)  # the time up to which its changes are accounted for
        self._outlined = np.zeros(motion.changed.shape, bool)  # whether a card that was not read lies there

    def _around(self, centre: Array, radius: float) -> tuple[slice, slice]:
        """The rows and columns of a square of cells."""
        x0, y0 = (max(round((at - radius) / CELL), 0) for at in centre.tolist())
        x1, y1 = (max(round((at + radius) / CELL), 0) for at in centre.tolist())
        return slice(y0, y1), slice(x0, x1)

    def due(self, time: float, last_look: float) -> Array:
        """Places around all that is to be read now."""
        due, self._once_more = self._once_more, []
        since = min(time - LINGER, last_look)
        if self.motion.last_changed >= min(since, self._swept - LINGER):
            cells = self._settled(since)
            if time - self._swept >= SWEEP_EVERY:
                cells |= self._sweep(time)
            due.append(corners_of(cells))
        return np.concatenate([np.zeros((0, 2)), *due])

    def _settled(self, since: float) -> Array:
        motion = self.motion
        settled = (motion.changed >= since) & motion.calm() & motion.tinged
        if settled.any():
            settled = crowded(settled & (motion.contrast() > PRINT), 5)
        return settled

    def _sweep(self, time: float) -> Array:
        motion = self.motion
        in_play = self._card_near > time - IN_PLAY_FOR
        changed = motion.changed >= self._swept - LINGER
        restless = motion.present & (motion.came < time - RESTLESS) & (motion.changed > time - LINGER)
        slowing = motion.present & (motion.came < time) & motion.pale()
        stopped = changed & motion.tinged & (motion.changed <= time - LINGER)
        cells = changed & (in_play | crowded(restless, 5) | crowded(slowing, 7) | crowded(stopped, 4))
        if cells.any():
            self._swept = time
        else:
            self._swept = time - SWEEP_EVERY  # so that the first change near a card is read at once
        return cells

    def note(self, card: Card, spot: Spot, time: float, believed: bool) -> float:
        """Take in where a card was read. Returns when the picture last changed at its clearest index."""
        changed = self.motion.last_change(spot.indices[:2])
        was, since = self._spots.get(card, (None, time))
        if was is None or abs(spot.indices[:, None] - was.indices).max(2).min() > NEW_PLACE * spot.span:
            was, since = spot, time
        self._spots[card] = was, since
        if not believed:
            return changed
        # A card in a new place is read twice, and again if it has not yet lain still for long enough to be at rest.
        read_again_for = LINGER if time - changed < LINGER else LINGER / 2
        if time - since < read_again_for:
            self._once_more.append(spot.indices)
        self._reach = reach = spot.reach
        if since < time or time - changed >= LINGER / 2:  # and is not only passing
            self._card_near[self._around(spot.centre, IN_PLAY_WITHIN * reach)] = np.inf
        if time - since < EXAMINED_WITHIN:  # and the hand that brought it has yet to go
            self._explained[self._around(spot.centre, EXPLAINED_WITHIN * reach)] = since + EXAMINED_WITHIN / 2
        return changed

    def arrivals(self, time: float) -> Array:
        """Places around what has arrived, or around a card that was not read and may have gone."""
        motion = self.motion
        if time - motion.last_changed > EXAMINED_WITHIN:
            return np.zeros((0, 2))
        unexplained = (motion.changed > self._explained) & (motion.changed > time - EXAMINED_WITHIN)
        still = unexplained & (motion.changed <= time - ARRIVED)
        cells = still & self._outlined
        arrived = still & motion.present
        least = max(LEAST_ARRIVAL * (self._reach / CELL) ** 2, FEWEST_CELLS)
        if np.count_nonzero(arrived) >= least:
            # The midst of an arm lies still while its edges move, so print counts only away from all that moves.
            moving = cv2.dilate((motion.changed > time - ARRIVED).view(np.uint8), np.ones((3, 3), np.uint8))
            printed = crowded(arrived & motion.new() & (moving == 0) & (motion.contrast() > FAINT_PRINT), 5)
            if np.count_nonzero(printed) >= least:
                cells |= printed
        return corners_of(cells)

    def strays(self, since: float, time: float) -> Array:
        """Places around the print that has come since then and lies still, where no card has been read."""
        motion = self.motion
        if motion.last_changed <= since:
            return np.zeros((0, 2))
        cells = (motion.changed > since) & (motion.changed <= time - ARRIVED) & (self._card_near < np.inf)
        return corners_of(crowded(cells & motion.recent() & (motion.contrast() > FAINT_PRINT), 7))

    def was_read(self, corners: Array, time: float) -> None:
        """Take in that the box between these corners has been read. Its cards are to be noted after this."""
        box = _between(corners)
        self._card_near[box] = np.minimum(self._card_near[box], time)

    def was_examined(self, corners: Array, time: float, outlined: bool) -> None:
        """The same for outlines. If one was found, what has only just stopped there is to be examined again."""
        box = _between(corners)
        self._explained[box] = np.maximum(self._explained[box], time - ARRIVED if outlined else time)

    def put_down_at(self, corners: Array, time: float) -> float | None:
        """When the card with this outline came to rest; or None if it lay there before, or is still moving."""
        inside = np.zeros(self._outlined.shape, np.uint8)
        cv2.fillConvexPoly(inside, np.round(corners / CELL - 0.5).astype(np.int32), 1)
        new = inside.view(bool) & self.motion.new()
        if np.count_nonzero(new) <= NEWLY_COME * np.count_nonzero(inside):
            return None
        around = _between(np.array([corners.min(0) - CELL, corners.max(0) + CELL]))
        if self.motion.likeness_to_long_standing(around) > LAY_THERE:
            return None
        stopped = float(np.median(self.motion.changed[new]))
        return stopped if stopped <= time - LINGER else None

    def watch_outlines(self, outlines: list[Array]) -> None:
        """From now on, examine the cards with these corners whenever they have changed."""
        self._outlined[:] = False
        for corners in outlines:
            self._outlined[_between(np.array([corners.min(0), corners.max(0)]))] = True
