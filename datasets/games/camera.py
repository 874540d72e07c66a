"""A pinhole camera over a table. Table positions are millimetres: x to the right, y toward the camera."""

from dataclasses import dataclass

import numpy as np

from vision.index import Array

CARD = (63.0, 88.0)


@dataclass(frozen=True)
class Camera:
    """Aimed at the middle of the table."""

    up: float
    back: float = 0.0
    size: tuple[int, int] = (1920, 1080)
    angle: float = 78.0  # degrees across the diagonal, as webcams are sold

    def plane(self, height: float = 0.0) -> Array:
        """The homography to pixels from the level plane that far above the table."""
        focal = np.hypot(*self.size) / 2 / np.tan(np.radians(self.angle / 2))
        sin, cos = np.array([self.back, self.up]) / np.hypot(self.back, self.up)
        rotation = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
        lens = np.array([[focal, 0, self.size[0] / 2], [0, focal, self.size[1] / 2], [0, 0, 1]])
        return lens @ rotation @ np.array([[1, 0, 0], [0, 1, -self.back], [0, 0, self.up - height]])
