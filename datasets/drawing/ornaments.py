"""Changes the shape of a rank or a pip in the ways that designers do."""

from random import Random

import cv2
import numpy as np

from datasets.drawing.strokes import trimmed
from vision.index import Array


def _thickness(mask: Array, rng: Random) -> int:
    return max(round(len(mask) * rng.uniform(0.025, 0.06)), 2)


def hollow(mask: Array, rng: Random) -> Array:
    size = _thickness(mask, rng)
    return trimmed(cv2.morphologyEx(np.pad(mask, size), cv2.MORPH_GRADIENT, np.ones((size + 1, size + 1), np.uint8)))


def thick_and_thin(mask: Array, rng: Random) -> Array:
    return np.maximum(cv2.erode(mask, np.ones((_thickness(mask, rng), 1), np.uint8)), mask // 3)


def shadowed(mask: Array, rng: Random) -> Array:
    """With a line that stands off one side."""
    size = _thickness(mask, rng)
    mask = np.pad(mask, 2 * size)
    way = np.array([rng.choice([0, 0, 1]), rng.choice([-1, 1])]) * size
    gap = np.maximum(mask, np.roll(mask, way, (0, 1)))
    return trimmed(np.maximum(mask, cv2.subtract(np.roll(mask, 2 * way, (0, 1)), gap)))


def engraved(mask: Array, rng: Random) -> Array:
    """With a pattern of lines or specks cut out of it, inside a whole rim."""
    size = _thickness(mask, rng)
    inside = cv2.erode(np.pad(mask, 1), np.ones((2 * size + 1, 2 * size + 1), np.uint8))[1:-1, 1:-1]
    pattern = np.zeros_like(mask)
    height, width = mask.shape
    for _ in range(rng.randint(2, 14)):
        start = np.array([rng.uniform(0, width), rng.uniform(0, height)])
        end = start + rng.choice([1, 8, 30]) * np.array([rng.gauss(0, 1), rng.gauss(0, 1)])
        cv2.polylines(pattern, [np.array([start, end], np.int32)], False, 255, rng.randint(2, 5), cv2.LINE_AA)
    return cv2.subtract(mask, np.minimum(inside, pattern))


def slanted(mask: Array, rng: Random) -> Array:
    height, width = mask.shape
    lean = rng.uniform(0.06, 0.25)
    matrix = np.array([[1, -lean, lean * height], [0, 1, 0]])
    return trimmed(cv2.warpAffine(mask, matrix, (width + round(lean * height) + 1, height)))


def curled(mask: Array, rng: Random) -> Array:
    """With small spurs and flourishes on its edge, as in Western and Gothic type."""
    mask = np.pad(mask, 5)
    edge = np.argwhere(cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 128)
    for _ in range(rng.randint(2, 6)):
        y, x = edge[rng.randrange(len(edge))].tolist()
        cv2.circle(mask, (x, y), rng.randint(2, 5), 255, rng.choice([-1, -1, 2]), cv2.LINE_AA)
    return trimmed(mask)


def in_display_type(mask: Array, rng: Random) -> Array:
    return rng.choice([hollow, thick_and_thin, shadowed, shadowed, engraved, slanted, curled])(mask, rng)


def patterned_pip(mask: Array, rng: Random) -> Array:
    return rng.choice([hollow, engraved, engraved])(mask, rng)
