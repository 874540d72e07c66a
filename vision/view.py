"""How large and how foreshortened the cards in a picture are, and the warp that undoes both."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.index import Array, axes

MOST_ZOOM = 3.5  # times, by which flattening may enlarge a picture
SMALL_SPAN = 8.5  # pixels, under which the finder misses indices
STEEP = 0.6  # the ratio of the short span to the long one, under which it misses them too

Box = tuple[int, int, int, int]  # x0, y0, x1, y1


@dataclass(frozen=True)
class View:
    """The scale and tilt at which a camera sees the table."""

    shape: Array  # a 2x2 matrix that maps one span on the table, in any direction, to pixels

    @staticmethod
    def of(poses: Array) -> "View":
        """The view that some indices show."""
        matrices = axes(poses)
        sizes = np.sqrt(np.linalg.det(matrices))
        # A matrix times its transpose loses the card's own rotation, and keeps the camera's foreshortening.
        squares = matrices @ matrices.transpose(0, 2, 1) / sizes[:, None, None] ** 2
        values, directions = np.linalg.eigh(np.median(squares, axis=0))
        return View(directions * np.sqrt(values.clip(0.1)) @ directions.T * np.median(sizes))

    @property
    def spans(self) -> tuple[float, float]:
        """A span's length in pixels, across the line of sight and along it."""
        short, long = np.linalg.eigvalsh(self.shape)
        return float(long), float(short)

    @property
    def tilt(self) -> float:
        """The camera's angle from overhead, in degrees."""
        long, short = self.spans
        return float(np.degrees(np.arccos(short / long)))

    @property
    def foreshortening(self) -> Array:
        """The shape without its scale: it leaves lengths across the line of sight as they are."""
        long, _ = self.spans
        return self.shape / long

    @property
    def awkward(self) -> bool:
        """Whether the cards are so small or foreshortened that a flattened picture would show more."""
        long, short = self.spans
        return short < SMALL_SPAN or short < STEEP * long

    def flatten(self, picture: Array, box: Box, span: float) -> tuple[Array, Array]:
        """Part of the picture as if from overhead, and the 2x3 map from there back to the picture."""
        values, directions = np.linalg.eigh(self.shape)
        back = directions * np.maximum(values / span, 1 / MOST_ZOOM) @ directions.T
        x0, y0, x1, y1 = box
        corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]) @ np.linalg.inv(back).T
        width, height = np.ceil(np.ptp(corners, axis=0)).astype(int).clip(1)
        matrix = np.column_stack([back, back @ corners.min(0)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, matrix, (width, height), None, flags, cv2.BORDER_REPLICATE), matrix
