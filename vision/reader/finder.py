"""Finds where corner indices may be, with the YOLO pose model."""

import cv2
import numpy as np

from vision.index import Array, axes, middle, spans
from vision.reader.runtime import Network

STRIDE = 8
BLOCK = 32  # short sides are padded to a multiple of this, so that few sizes need preparing
SHORT = 350  # pixels; a longer side is padded only as far as the network needs
LARGEST = 1280  # a larger picture is searched in pieces, which bounds memory
OVERLAP = 64
LEAST_SCORE = 0.12  # lower finds fainter indices, and gives the classifier more to refuse


def decode(raw: Array, rows: Array, columns: Array) -> tuple[Array, Array]:
    """The poses and scores at some cells of the network's (7, rows, columns) output."""
    cells = raw[:, rows, columns].T
    poses = (cells[:, 1:].reshape(-1, 3, 2) * 2 + np.stack([columns, rows], 1)[:, None]) * STRIDE
    return poses.astype(np.float32), 1 / (1 + np.exp(-cells[:, 0]))


def _pieces(length: int) -> list[tuple[int, int]]:
    count = -(-max(length - OVERLAP, 1) // (LARGEST - OVERLAP))
    size = -(-(length + (count - 1) * OVERLAP) // count)
    return (
        [(start, start + size) for start in range(0, count * (size - OVERLAP), size - OVERLAP)]
        if count > 1
        else [(0, length)]
    )


def find(network: Network, picture: Array) -> tuple[Array, Array]:
    """Poses and scores, with several for each index."""
    found = []
    for top, bottom in _pieces(picture.shape[0]):
        for left, right in _pieces(picture.shape[1]):
            piece = picture[top:bottom, left:right]
            below, beside = (-size % (BLOCK if size < SHORT else 2 * STRIDE) for size in piece.shape[:2])
            if below or beside:
                piece = cv2.copyMakeBorder(piece, 0, below, 0, beside, cv2.BORDER_REPLICATE)
            raw = network(piece[None])[0]
            poses, scores = decode(raw, *np.nonzero(raw[0] > np.log(LEAST_SCORE / (1 - LEAST_SCORE))))
            found.append((poses + np.array([left, top], np.float32), scores))
    poses, scores = (np.concatenate(part) for part in zip(*found, strict=True))
    sound = np.linalg.det(axes(poses)) > 6
    return poses[sound], scores[sound]


def thin(poses: Array, scores: Array, most: int) -> tuple[Array, Array]:
    """Average the guesses that agree on both rank and pip, and keep the best `most`."""
    order = np.argsort(-scores)[: most * 8]
    poses, scores = poses[order], scores[order]
    ranks, pips = (poses[:, n, 0] + 1j * poses[:, n, 1] for n in (0, 1))
    reach = np.maximum(abs(ranks - pips), spans(poses) * 0.6) * 0.4
    free = np.ones(len(poses), bool)
    kept, best = list[Array](), list[float]()
    while len(kept) < most and free.any():
        n = int(free.argmax())
        same = free & (np.maximum(abs(ranks - ranks[n]), abs(pips - pips[n])) < reach[n])
        weights = scores[same] ** 3
        kept.append((weights @ poses[same].reshape(-1, 6)) / weights.sum())
        best.append(scores[n])
        free &= ~same
    return np.array(kept, np.float32).reshape(-1, 3, 2), np.array(best, np.float32)


def inside(poses: Array, shape: tuple[int, ...]) -> Array:
    return np.all((middle(poses) >= 0) & (middle(poses) < shape[1::-1]), axis=1)
