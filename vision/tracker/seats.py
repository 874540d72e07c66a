"""Which seat a card seems to have come from: by the way it came in, and by where it lies."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from vision.index import Array
from vision.tracker.landings import Landing
from vision.tracker.plane import Plane

BINS = np.exp(2j * np.pi * np.arange(24) / 24)
APPROACH = 60  # hundredths of a second before the card came to rest
REMEMBERED = 120  # plays, from which the seats' true directions are learnt
TRUST_IN_LAYOUT = 5.0  # plays' worth of belief that the seats are evenly spaced


@dataclass(frozen=True)
class Cues:
    """Each is a spread of weight over the directions in BINS; all zero where it says nothing."""

    approach: Array
    position: Array


def cues_of(landing: Landing, plane: Plane, middle: complex) -> Cues:
    at = complex(plane(landing.centre))
    position = np.exp(min(abs(at - middle) * 6, 6) * (BINS * np.exp(-1j * np.angle(at - middle))).real)
    approach = np.zeros(len(BINS))
    if landing.ages is not None and (new := landing.ages <= APPROACH).mean() < 0.3:
        rows, columns = np.nonzero(new)
        cells = plane((np.column_stack([columns, rows]) + 0.5) * plane.size[0] / new.shape[1])
        cells = cells[(abs(cells - at) > 0.65) & (abs(cells - middle) > 0.9) & (abs(cells - middle) < 4.5)]
        bins = np.round(np.angle(cells - middle) / (2 * np.pi) * len(BINS)).astype(int) % len(BINS)
        approach = np.bincount(bins, minlength=len(BINS)) / (len(bins) + 6)
    return Cues(approach, position / position.sum())


class Seats:
    """Starts from seats evenly spaced clockwise from the bottom, and learns how this table differs."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._even = np.exp(1j * (np.pi / 2 + 2 * np.pi * np.arange(count) / count))
        self._known: dict[int, tuple[Cues, int]] = {}
        self._directions = np.stack([self._even] * 2)
        self._misleading = np.array([0.15, 0.3])  # how often each cue says nothing true

    def _shares(self, weights: Array, cue: int) -> Array:
        """(..., seats): how likely each seat is, by one cue alone."""
        nearness = np.exp(2.5 * self.count * (BINS[:, None] * self._directions[cue].conj()).real)
        shares = weights @ (nearness / nearness.sum(1, keepdims=True))
        return shares + (1 - shares.sum(-1, keepdims=True)) / self.count

    def costs(self, cues: Cues) -> tuple[float, ...]:
        """Minus the log of each seat's likelihood, with the likeliest at 0."""
        likelihood = np.ones(self.count)
        for cue, weights in enumerate((cues.approach, cues.position)):
            noise = self._misleading[cue]
            likelihood *= self._shares(weights, cue) * (1 - noise) + noise / self.count
        return tuple(np.log(likelihood.max() / likelihood).round(1).tolist())

    def knows_only(self, ids: Collection[int]) -> bool:
        return all(id in ids for id in self._known)

    def turn(self, by: int) -> None:
        """What was taken for each seat is really the one this many places to its left."""
        self._even, self._directions = np.roll(self._even, by), np.roll(self._directions, by, 1)
        self._known = {id: (cues, (seat + by) % self.count) for id, (cues, seat) in self._known.items()}

    def learn(self, plays: Mapping[int, tuple[Cues, int]]) -> None:
        """From landings, by id, whose seat is no longer in doubt."""
        if all(id in self._known and self._known[id][1] == seat for id, (_, seat) in plays.items()):
            return
        self._known = dict(list((self._known | dict(plays)).items())[-REMEMBERED:])
        seats = np.array([seat for _, seat in self._known.values()])
        for cue, name in enumerate(("approach", "position")):
            weights = np.stack([getattr(cues, name) for cues, _ in self._known.values()])
            pointing = weights @ BINS
            twist = (pointing * self._even[seats].conj()).sum() + TRUST_IN_LAYOUT
            sums = self._even * twist / abs(twist) * TRUST_IN_LAYOUT / 2
            np.add.at(sums, seats, pointing)
            self._directions[cue] = sums / abs(sums)
            wrong = (self._shares(weights, cue).argmax(1) != seats).sum()
            rate = (wrong + 2) / (len(seats) + 10) * self.count / (self.count - 1)
            self._misleading[cue] = np.clip(rate, 0.12, 1)
