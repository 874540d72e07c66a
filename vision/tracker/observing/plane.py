"""Measures places on the table in cards, whatever the camera's distance and tilt."""

from collections import deque
from statistics import median

import numpy as np

from vision.index import Array, middle
from vision.tracker.observing.registration import turn_of
from vision.tracker.observing.watcher import Look

USUAL_DIAGONAL = 10.5  # spans; a jumbo deck has about half as many
SLACK = 0.06  # the share by which the measure may be off before it is changed, which moves every place a little


class Plane:
    """From the first picture's pixels to complex numbers, in card diagonals, with that picture's axes."""

    def __init__(self) -> None:
        self._from_pixels, self._middle = np.eye(2), np.zeros(2)
        self._diagonals: deque[float] = deque(maxlen=101)

    def update(self, look: Look) -> None:
        if not self._middle.any():
            self._middle = np.divide(look.size, 2)
        if not look.sightings:
            return
        unsquash = np.linalg.inv(look.view.shape) if look.view else np.eye(2) / look.sightings[0].span
        for seen in look.sightings:
            if seen.confidence > 0.95 and (len(seen.poses) > 1 or not self._diagonals):
                reach = np.linalg.norm(unsquash @ (seen.centre - middle(seen.poses[0])))
                self._diagonals.append(2 * float(reach) + 2.2)
        turn = turn_of(look.to_table)
        to_first_axes = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        in_spans = to_first_axes @ unsquash @ np.linalg.inv(look.to_table[:2, :2])
        measure = in_spans / median(self._diagonals or [USUAL_DIAGONAL])
        if abs(measure - self._from_pixels).max() > SLACK * abs(measure).max():
            self._from_pixels = measure

    def __call__(self, pixels: Array) -> Array:
        points = (pixels - self._middle) @ self._from_pixels.T
        return points[..., 0] + 1j * points[..., 1]

    def apart(self, one: Array, other: Array) -> float:
        return float(np.hypot(*(self._from_pixels @ (one - other))))
