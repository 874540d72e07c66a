"""Measures places on the table in cards, whatever the camera's distance and tilt."""

from collections import deque
from statistics import median

import numpy as np

from vision.index import Array, middle
from vision.tracker.observing.registration import turn_of
from vision.tracker.observing.watcher import CLEAR, Look

USUAL_DIAGONAL = 10.5  # spans; a jumbo deck has about half as many
BEYOND_INDICES = 2.2  # spans of a diagonal that lie outside its two indices
SLACK = 0.06  # the share by which the measure may be off before it is changed, which moves every place a little
OWN_REACH = 0.65  # diagonals from a card's centre within which what moved was the card itself
APPROACH_POINTS = 24


def rounded(at: complex) -> complex:
    return complex(round(at.real, 2), round(at.imag, 2))


def approach_to(at: complex, came: Array) -> tuple[complex, ...]:
    """An even sample of the places where something came, but for those of the card that lies here."""
    came = came[abs(came - at) > OWN_REACH]
    chosen = np.linspace(0, len(came) - 1, min(len(came), APPROACH_POINTS)).astype(int)
    return tuple(map(rounded, came[chosen].tolist()))


class Plane:
    """From the first picture's pixels to complex numbers, in card diagonals, with that picture's axes."""

    def __init__(self) -> None:
        self._from_pixels = np.eye(2)
        self._middle: Array | None = None
        self._diagonals: deque[float] = deque(maxlen=101)  # of the latest cards, in spans

    def update(self, look: Look) -> None:
        if look.shifted:
            self._from_pixels, self._middle = np.eye(2), None
            self._diagonals.clear()
        if self._middle is None:
            self._middle = np.divide(look.size, 2)
        if look.sightings:
            self._measure_by_indices(look)
        elif look.unread and not look.view:
            first, _, opposite, _ = look.unread[0].outline.corners
            self._set_measure(np.eye(2) / np.linalg.norm(opposite - first), look)

    def _measure_by_indices(self, look: Look) -> None:
        to_spans = np.linalg.inv(look.view.shape) if look.view else np.eye(2) / look.sightings[0].span
        for seen in look.sightings:
            if seen.clarity > CLEAR and not seen.is_joker and (len(seen.poses) > 1 or not self._diagonals):
                reach = np.linalg.norm(to_spans @ (seen.centre - middle(seen.poses[0])))
                self._diagonals.append(2 * float(reach) + BEYOND_INDICES)
        self._set_measure(to_spans / median(self._diagonals or [USUAL_DIAGONAL]), look)

    def _set_measure(self, to_diagonals: Array, look: Look) -> None:
        """`to_diagonals` is from this look's pixels, and has its axes."""
        turn = turn_of(look.to_table)
        to_first_axes = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        measure = to_first_axes @ to_diagonals @ np.linalg.inv(look.to_table[:2, :2])
        if abs(measure - self._from_pixels).max() > SLACK * abs(measure).max():
            self._from_pixels = measure

    def __call__(self, pixels: Array) -> Array:
        points = (pixels - self._middle) @ self._from_pixels.T
        return points[..., 0] + 1j * points[..., 1]

    def place(self, pixel: Array) -> complex:
        """As it is kept in a record."""
        return rounded(complex(self(pixel)))

    def apart(self, one: Array, other: Array) -> float:
        return float(np.hypot(*(self._from_pixels @ (one - other))))
