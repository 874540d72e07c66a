"""A second, more careful look at one card.

Its indices are cut finely from several frames and averaged, which takes out much of the camera's noise. Each average is
then read at several sizes and shifts.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.cards import ALL_CARDS, Card
from vision.index import CROP_SPAN, UNIT_POSE, Array, axes, crop, middle, spans, to_index
from vision.printed import clarity
from vision.reader.joining import vote
from vision.reader.naming import classify, with_odds
from vision.reader.reader import Reader

SPAN, SIDE = 1.5 * CROP_SPAN, 104  # pixels of a kept index: finer than a crop, and with room to move one about
MOST_INDICES = 2  # of one card in one frame
SAME_INDEX = 0.5  # spans within which the indices of two frames are one
ALIKE = 0.75  # the correlation from which two pictures of an index are averaged. Set lower, a finger would smear it.
# How each index is cut: its size, and the spans by which it is moved right and down.
CUTS = np.array([(1, 0, 0), (1.14, 0, 0), (1.07, 0.07, 0.05), (1.07, -0.07, -0.05)])
FIRST_WEIGHT = 0.2  # of the first reading, beside a second that is as clear
# The most by which the odds of being a card at all may grow, since the classifier alone would flatter a blot.
MOST_GAIN = 10.0
_POSE = UNIT_POSE * SPAN + (SIDE - 1) / 2
_INK = np.s_[26:-26, 36:-36]  # the part of a patch that the index fills
_REACH = 8  # pixels by which one patch may be moved to match another
_AROUND_INK = np.s_[26 - _REACH : _REACH - 26, 36 - _REACH : _REACH - 36]


@dataclass(frozen=True, eq=False)
class IndexPicture:
    """A small upright picture of one index, with its pose in the frame."""

    picture: Array
    pose: Array

    def at(self, pose: Array) -> Array:
        """The picture as it would have been cut at a pose near its own."""
        there = to_index(self.pose, pose) * SPAN + (SIDE - 1) / 2
        return _warped(self.picture, cv2.getAffineTransform(_POSE.astype(np.float32), there.astype(np.float32)), SIDE)


@dataclass(frozen=True, eq=False)
class Glimpse:
    """One card in one frame, kept so that it can be read later."""

    patches: tuple[IndexPicture, ...]

    @staticmethod
    def of(picture: Array, poses: Array) -> "Glimpse":
        """`poses` are those of a sighting in this picture."""
        return Glimpse(tuple(IndexPicture(_cut(picture, pose), pose) for pose in poses[:MOST_INDICES]))


def _warped(picture: Array, to_picture: Array, side: int) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, to_picture, (side, side), None, flags, cv2.BORDER_REPLICATE)


def _cut(picture: Array, pose: Array) -> Array:
    zoom = max(round(float(spans(pose)) / SPAN), 1)  # cut large and shrunk, against aliasing
    side = SIDE * zoom
    step = axes(pose) / (SPAN * zoom)
    large = _warped(picture, np.column_stack([step, middle(pose) - step @ np.full(2, (side - 1) / 2)]), side)
    return cv2.resize(large, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _by_index(glimpses: Sequence[Glimpse]) -> list[list[IndexPicture]]:
    """The patches of each of the card's indices."""
    indices: list[list[IndexPicture]] = []
    for patch in (patch for glimpse in glimpses for patch in glimpse.patches):
        for index in indices:
            if abs(to_index(index[0].pose, patch.pose) - UNIT_POSE).max() < SAME_INDEX:
                index.append(patch)
                break
        else:
            indices.append([patch])
    return indices


def _smooth(picture: Array) -> Array:
    """Grey and soft, or the noise that is to be averaged out would make two frames unlike."""
    return cv2.GaussianBlur(picture.mean(2, dtype=np.float32), (0, 0), 2)


def _moved_onto(model: Array, picture: Array) -> Array | None:
    """The picture, shifted so that its index lies on the model's; or None if the two are not alike."""
    around, ink = _smooth(picture)[_AROUND_INK], _smooth(model)[_INK]
    _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, ink, cv2.TM_CCOEFF_NORMED))
    if likeness < ALIKE or ink.std() < 1:  # OpenCV takes anything to match a blank
        return None
    return _warped(picture, np.array([[1.0, 0, x - _REACH], [0, 1, y - _REACH]]), SIDE)


def _averages(index: Sequence[IndexPicture]) -> list[tuple[Array, int]]:
    """One picture for each way that an index looked, as it may be covered in some frames, with its count of frames."""
    pose = np.mean([patch.pose for patch in index], axis=0)
    stacks: list[list[Array]] = []
    for picture in (patch.at(pose) for patch in index):
        for stack in stacks:
            if (moved := _moved_onto(stack[0], picture)) is not None:
                stack.append(moved)
                break
        else:
            stacks.append([picture])
    return [(np.mean(stack, axis=0).round().astype(np.uint8), len(stack)) for stack in stacks]


def _blended(readings: Sequence[Array], weights: Sequence[float]) -> Array:
    """Clear readings outweigh faint ones."""
    shares = np.array([clarity(reading) ** 2 for reading in readings]) * weights + 1e-12
    return shares @ np.stack(readings) / shares.sum()


def _read(reader: Reader, index: Sequence[IndexPicture]) -> Array:
    poses = _POSE + (UNIT_POSE * (CUTS[:, :1, None] - 1) + CUTS[:, None, 1:]) * SPAN
    readings, frames = [], []
    for picture, count in _averages(index):
        crops = [crop(picture, pose) for pose in poses]
        readings.append(classify(reader.classifier, crops, poses, reader.learned).printed.mean(0))
        frames.append(count)
    return _blended(readings, frames) + 1e-12


def _odds(printed: Array) -> float:
    """That it is a card at all."""
    return float(printed.sum() / max(1 - printed.sum(), 1e-4))


def look_again(reader: Reader, glimpses: Sequence[Glimpse], first: Array) -> Array:
    """What is printed on the card, as in `vision.printed`. `first` is what was read before, and is taken into it."""
    if not glimpses:
        return first
    # A card that was nudged shows the same index in two places, so no more vote than one frame can hold.
    indices = sorted(_by_index(glimpses), key=len, reverse=True)[: max(len(each.patches) for each in glimpses)]
    second = vote(np.stack([_read(reader, index) for index in indices]), temperature=1)  # its cuts temper it
    (second,) = with_odds(second[None], np.array([min(MOST_GAIN * _odds(first) / _odds(second), 1)]))
    return _blended([first, second], [FIRST_WEIGHT, 1]).astype(np.float32)


def among(chances: Array, possible: Collection[Card]) -> Array:
    """The chances of each card, given that it is one of these or else no card at all."""
    kept = chances * np.array([card in possible for card in ALL_CARDS[: len(chances)]])
    no_card = max(1 - float(chances.sum()), 1e-4)
    return kept / (kept.sum() + no_card)
