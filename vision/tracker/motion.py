"""Where the picture changed, and where something newly came into it, on a coarse grid."""

import cv2
import numpy as np

from vision.index import Array
from vision.view import Box

COLUMNS = 120
CHANGE = 6  # grey levels in one cell; less and noise wakes the reader, more and a white card on white is lost
PRESENCE = 13  # grey levels from the background at which something is there
BECOMES_BACKGROUND = 1.2  # seconds of lying still


def thumbnail(picture: Array) -> Array:
    height, width = picture.shape[:2]
    step = max(max(width, height) / COLUMNS, 4)
    size = max(round(width / step), 1), max(round(height / step), 1)
    # Sampling a quarter of the pixels averages out the noise, for far less than reading them all.
    sampled = cv2.resize(picture, (size[0] * 4, size[1] * 4))
    return cv2.resize(sampled, size, interpolation=cv2.INTER_AREA)


def _apart(one: Array, other: Array) -> Array:
    difference = cv2.absdiff(one, other)
    return np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2])


class Motion:
    def __init__(self, picture: Array, time: float) -> None:
        self.shape = picture.shape
        self._seen = thumbnail(picture)
        self._background = self._seen.copy()
        self._changed = np.full(self._seen.shape[:2], time)
        self._came = np.full(self._seen.shape[:2], -np.inf)
        self._present = np.zeros(self._seen.shape[:2], bool)

    def update(self, picture: Array, time: float) -> bool:
        """Whether anything changed. Slow drift adds up, since each cell is compared with its last change."""
        now = thumbnail(picture)
        changed = _apart(now, self._seen) > CHANGE
        changed &= cv2.boxFilter(changed.view(np.uint8), -1, (3, 3), normalize=False) > 2
        self._seen[changed], self._changed[changed] = now[changed], time
        settled = self._present & (self._changed < time - BECOMES_BACKGROUND)
        self._background[settled] = now[settled]
        present = _apart(now, self._background) > PRESENCE
        self._came[present & ~self._present] = time
        self._present = present
        return bool(changed.any())

    def changed_since(self, time: float) -> Box | None:
        x, y, width, height = cv2.boundingRect((self._changed >= time).view(np.uint8))
        across, down = self.shape[1] / self._seen.shape[1], self.shape[0] / self._seen.shape[0]
        return (int(x * across), int(y * down), int((x + width) * across), int((y + height) * down)) if width else None

    def ages(self, time: float) -> Array:
        """Hundredths of a second since something came into each cell, up to 255."""
        return ((time - self._came) * 100).clip(0, 255).astype(np.uint8)
