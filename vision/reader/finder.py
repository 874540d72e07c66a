"""Finds where corner indices may be, with the YOLO pose model."""

import math

import cv2
import numpy as np

from vision.index import Array, axes, middle, spans
from vision.reader.runtime import Network

STRIDE = 8  # pixels in a cell of the network's output
BLOCK = 32  # short sides are padded to a multiple of this, so that few sizes need preparing
SHORT = 350  # pixels; a longer side is padded only as far as the network needs
LARGEST = 1280  # a larger picture is searched in pieces, which bounds memory
OVERLAP = 64  # pixels that neighbouring pieces share, so that each index is whole in one of them
LEAST_SCORE = 0.12  # lower finds fainter indices, and gives the classifier more to refuse
LEAST_AREA = 6  # square pixels in a square span; a pose with less is flat or mirrored
GUESSES_EACH = 8  # how many guesses are looked at for each index that may be kept
SAME_WITHIN = 0.4  # two guesses are of one index if ranks and pips agree within this share of its height
LEAST_HEIGHT = 0.6  # spans; a foreshortened index counts as no less high than this


def decode(raw: Array, rows: Array, columns: Array) -> tuple[Array, Array]:
    """The poses and scores at some cells of the network's (7, rows, columns) output."""
    cells = raw[:, rows, columns].T
    poses = (cells[:, 1:].reshape(-1, 3, 2) * 2 + np.stack([columns, rows], 1)[:, None]) * STRIDE
    return poses.astype(np.float32), 1 / (1 + np.exp(-cells[:, 0]))


def _pieces(length: int) -> list[tuple[int, int]]:
    """The start and end of each of the overlapping pieces into which one side of a picture is cut."""
    if length <= LARGEST:
        return [(0, length)]
    count = math.ceil((length - OVERLAP) / (LARGEST - OVERLAP))
    size = math.ceil((length + (count - 1) * OVERLAP) / count)
    step = size - OVERLAP
    return [(n * step, n * step + size) for n in range(count)]


def _padding(side: int) -> int:
    multiple = BLOCK if side < SHORT else 2 * STRIDE
    return -side % multiple


def find(network: Network, picture: Array) -> tuple[Array, Array]:
    """The poses and scores of all guesses in a picture. Each index gives several."""
    least_logit = np.log(LEAST_SCORE / (1 - LEAST_SCORE))
    guesses = []
    for top, bottom in _pieces(picture.shape[0]):
        for left, right in _pieces(picture.shape[1]):
            piece = picture[top:bottom, left:right]
            below, beside = _padding(piece.shape[0]), _padding(piece.shape[1])
            if below or beside:
                piece = cv2.copyMakeBorder(piece, 0, below, 0, beside, cv2.BORDER_REPLICATE)
            raw = network(piece[None])[0]
            rows, columns = np.nonzero(raw[0] > least_logit)
            poses, scores = decode(raw, rows, columns)
            guesses.append((poses + np.array([left, top], np.float32), scores))
    poses, scores = together(guesses)
    sound = np.linalg.det(axes(poses)) > LEAST_AREA
    return poses[sound], scores[sound]


def together(guesses: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    """The poses and scores of several searches, as those of one."""
    return np.concatenate([poses for poses, _ in guesses]), np.concatenate([scores for _, scores in guesses])


def thin(poses: Array, scores: Array, most: int) -> tuple[Array, Array]:
    """Average the guesses that agree on both rank and pip, and keep the best `most`."""
    order = np.argsort(-scores)[: most * GUESSES_EACH]
    poses, scores = poses[order], scores[order]
    # Points as complex numbers, so that abs() is a distance.
    ranks = poses[:, 0, 0] + 1j * poses[:, 0, 1]
    pips = poses[:, 1, 0] + 1j * poses[:, 1, 1]
    reach = np.maximum(abs(ranks - pips), spans(poses) * LEAST_HEIGHT) * SAME_WITHIN
    free = np.ones(len(poses), bool)
    kept_poses: list[Array] = []
    kept_scores: list[float] = []
    while len(kept_poses) < most and free.any():
        best = int(free.argmax())
        same = free & (np.maximum(abs(ranks - ranks[best]), abs(pips - pips[best])) < reach[best])
        weights = scores[same] ** 3  # so that the best guesses decide
        kept_poses.append((weights @ poses[same].reshape(-1, 6)) / weights.sum())
        kept_scores.append(scores[best])
        free &= ~same
    return np.array(kept_poses, np.float32).reshape(-1, 3, 2), np.array(kept_scores, np.float32)


def inside(poses: Array, shape: tuple[int, ...]) -> Array:
    """Which poses have their middle in a picture of that shape."""
    height, width = shape[:2]
    return np.all((middle(poses) >= 0) & (middle(poses) < (width, height)), axis=1)
