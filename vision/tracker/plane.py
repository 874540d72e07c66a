"""Measures distances on the table in cards, whatever the camera's distance and tilt."""

from collections import deque
from statistics import median

import numpy as np

from vision.index import Array, middle
from vision.tracker.watcher import Look

USUAL_DIAGONAL = 10.5  # spans; a jumbo deck has about half as many


class Plane:
    """Table positions are complex numbers, in card diagonals, with the picture's axes."""

    def __init__(self) -> None:
        self._from_pixels = np.eye(2)
        self._diagonals: deque[float] = deque(maxlen=25)
        self.size = (1, 1)

    def update(self, look: Look) -> None:
        self.size = look.size
        if look.view is None or not look.sightings:
            return
        unsquash = np.linalg.inv(look.view.shape)
        for seen in look.sightings:
            if seen.confidence > 0.95 and (len(seen.poses) > 1 or not self._diagonals):
                reach = np.linalg.norm(unsquash @ (seen.centre - middle(seen.poses[0])))
                self._diagonals.append(2 * float(reach) + 2.2)
        self._from_pixels = unsquash / median(self._diagonals or [USUAL_DIAGONAL])

    def __call__(self, pixels: Array) -> Array:
        points = (pixels - np.divide(self.size, 2)) @ self._from_pixels.T
        return points[..., 0] + 1j * points[..., 1]

    def apart(self, one: Array, other: Array) -> float:
        return float(np.hypot(*(self._from_pixels @ (one - other))))
