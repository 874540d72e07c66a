"""The geometry of a corner index and the upright crop cut from it, shared by training and reading.

An index's *pose* is three points, as a (3, 2) array: the centre of the rank, the centre of the
pip, and a point one *span* to the right of their middle, where the span is the distance from rank
to pip on the card. Together they fix the card's plane near the index, foreshortening included.

Where the pip is above or beside the rank, and on a joker, the pose is laid over the index in the same way: upright
with the card, about the middle of the ink, and with a span near the height of a letter or, on a joker, of two.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The classifier's classes: the numbers, and the letters of every alphabet. Russian ones that look Latin count as those.
GLYPHS = (*"23456789", "10", *"JQKA1RDVBTДHE", "Kn", "W", "Es", "11", "12", "13", "JOKER")
JOKER, NO_INDEX = len(GLYPHS) - 1, len(GLYPHS)
# Boxed Phase 10 cards are read as the ordinary ones that stand for them: 1 an ace, 11 a jack, 12 a queen, a Wild a
# king, a Skip a joker, and each colour a suit.
PHASE_COLOURS = {"G": "C", "Y": "D", "R": "H", "B": "S"}
SUITS = "CDHS"
DECKS = ("standard", "phase10")  # each has its own pair of networks

CROP_WIDTH, CROP_HEIGHT, CROP_SPAN = 40, 48, 16  # pixels
# A pose in its own frame: spans to the right of, and below, the middle of the index.
UNIT_POSE = np.array([[0, -0.5], [0, 0.5], [1, 0]], np.float32)
# An index is about this many spans wide and tall.
EXTENT = np.array([1.15, 1.95], np.float32)
# What each of a pose's three points adds to the step to the right, and to the step down.
_TO_AXES = np.array([[-0.5, -1], [-0.5, 1], [1, 0]], np.float32)
_CROP_MIDDLE = np.array([CROP_WIDTH - 1, CROP_HEIGHT - 1]) / 2


def middle(poses: Array) -> Array:
    """The point halfway between the rank and the pip."""
    return (poses[..., 0, :] + poses[..., 1, :]) / 2


def axes(poses: Array) -> Array:
    """(..., 2, 2) matrices whose columns are one span right and one span down, in pixels."""
    return poses.swapaxes(-1, -2) @ _TO_AXES


def spans(poses: Array) -> Array:
    """The length of a span in pixels, along the direction that is least foreshortened."""
    # The larger singular value of a 2x2 matrix has a closed form, which is far quicker than `np.linalg.svd`.
    matrices = axes(poses)
    a, b, c, d = matrices[..., 0, 0], matrices[..., 0, 1], matrices[..., 1, 0], matrices[..., 1, 1]
    return (np.hypot(a + d, c - b) + np.hypot(a - d, c + b)) / 2


def to_picture(pose: Array, points: Array) -> Array:
    """Pixels for points given in the index's own frame."""
    return points @ axes(pose).T + middle(pose)


def to_index(pose: Array, points: Array) -> Array:
    """The index's own frame for points given in pixels."""
    return (points - middle(pose)) @ np.linalg.inv(axes(pose)).T


def outline(pose: Array) -> Array:
    """The four corners of a box around an index, in pixels."""
    return to_picture(pose, np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * EXTENT / 2)


def transformed(poses: Array, matrix: Array) -> Array:
    """Points moved by a 2x3 affine map or a 3x3 homography."""
    moved = poses @ matrix[:, :2].T + matrix[:, 2]
    if len(matrix) == 2:
        return moved
    return moved[..., :2] / moved[..., 2:]


def crop(picture: Array, pose: Array) -> Array:
    """The index turned upright, unsheared and brought to the classifier's size."""
    matrix = np.empty((2, 3))
    matrix[:, :2] = axes(pose) / CROP_SPAN
    matrix[:, 2] = middle(pose) - matrix[:, :2] @ _CROP_MIDDLE
    return cv2.warpAffine(
        picture,
        matrix,
        (CROP_WIDTH, CROP_HEIGHT),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
