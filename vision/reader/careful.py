"""A second, more careful look at one card: in several frames, and cut at several sizes and shifts in each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.cards import ALL_CARDS, Card
from vision.index import CROP_SPAN, UNIT_POSE, Array, axes, crop, middle, spans
from vision.printed import clarity
from vision.reader.joining import vote
from vision.reader.naming import classify
from vision.reader.reader import Reader

SPAN, SIDE = 1.5 * CROP_SPAN, 104  # pixels of a kept index: finer than a crop, and with room to move one about
MOST_INDICES = 2  # of one card in one frame
# How each index is cut: its size, and the spans by which it is moved right and down.
CUTS = np.array([(1, 0, 0), (0.88, 0, 0), (1, 0.08, 0.05), (1, -0.08, -0.05)])
_POSE = UNIT_POSE * SPAN + (SIDE - 1) / 2


@dataclass(frozen=True, eq=False)
class Glimpse:
    """Small upright pictures of one card's indices in one frame, kept so that they can be read later."""

    patches: tuple[Array, ...]

    @staticmethod
    def of(picture: Array, poses: Array) -> "Glimpse":
        """`poses` are those of a sighting in this picture."""
        return Glimpse(tuple(_patch(picture, pose) for pose in poses[:MOST_INDICES]))


def _patch(picture: Array, pose: Array) -> Array:
    zoom = max(round(float(spans(pose)) / SPAN), 1)  # cut large and shrunk, against aliasing
    side = SIDE * zoom
    step = axes(pose) / (SPAN * zoom)
    matrix = np.column_stack([step, middle(pose) - step @ np.full(2, (side - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(picture, matrix, (side, side), None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(large, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _read(reader: Reader, glimpse: Glimpse) -> Array:
    """What one frame shows: the cuts of each index are averaged, and the indices vote."""
    poses = _POSE + (UNIT_POSE * (CUTS[:, :1, None] - 1) + CUTS[:, None, 1:]) * SPAN
    crops = [crop(patch, pose) for patch in glimpse.patches for pose in poses]
    classifier, learned = reader._classifier, reader._learned  # noqa: SLF001
    found = classify(classifier, crops, np.tile(poses, (len(glimpse.patches), 1, 1)), learned)
    return vote(found.printed.reshape(len(glimpse.patches), len(CUTS), -1).mean(1) + 1e-12)


def look_again(reader: Reader, glimpses: Sequence[Glimpse], first: Array) -> Array:
    """What is printed on the card, as in `vision.printed`. `first` is what was read before, and is taken into it."""
    readings = np.stack([first, *(_read(reader, glimpse) for glimpse in glimpses)])
    weights = np.array([clarity(reading) for reading in readings]) ** 2 + 1e-9
    return (weights @ readings / weights.sum()).astype(np.float32)


def among(chances: Array, possible: Collection[Card]) -> Array:
    """The chances of each card, given that it is one of these or else no card at all."""
    kept = chances * np.array([card in possible for card in ALL_CARDS[: len(chances)]])
    no_card = max(1 - float(chances.sum()), 1e-4)
    return kept / (kept.sum() + no_card)
