"""Learns the indices of one deck from a few examples, by a ridge regression on the classifier's own features."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import CROP_SPAN, UNIT_POSE, Array, axes, crop, middle, spans
from vision.reader.runtime import Network

PATCH = 72  # pixels a side, with the span of a crop, so that there is room to shake one about
MOST_EXAMPLES = 400
VIEWS = 1800  # of all the examples together
RIDGE, SHARPNESS = 0.05, 14.0
ALIKE = (0.55, 0.7)  # the cosines to the nearest example between which the learned name takes over
STANDS_OUT = (0.35, 0.55)  # the leads of a learned rank over the next, between which it outweighs a clear reading
CLEAR = (0.9, 0.98)  # the classifier's own belief, between which a reading becomes clear
_POSE = UNIT_POSE * CROP_SPAN + (PATCH - 1) / 2
_RANKS, _SUITS = 13, 4


@dataclass(frozen=True, eq=False)
class Example:
    card: Card | None  # None for a mark that is no index
    patch: Array

    @staticmethod
    def of(picture: Array, pose: Array, card: Card | None) -> "Example":
        zoom = max(int(spans(pose) / CROP_SPAN + 0.5), 1)  # cut large and shrunk, against aliasing
        step = axes(pose) / (CROP_SPAN * zoom)
        matrix = np.column_stack([step, middle(pose) - step @ np.full(2, (PATCH * zoom - 1) / 2)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        large = cv2.warpAffine(picture, matrix, (PATCH * zoom,) * 2, None, flags, cv2.BORDER_REPLICATE)
        return Example(card, cv2.resize(large, (PATCH, PATCH), interpolation=cv2.INTER_AREA))


def _view(example: Example, rng: np.random.Generator, turned: bool) -> Array:
    """As the index might be cut another time: a little off, softer, in other light, or with no card beside it."""
    patch = cv2.GaussianBlur(example.patch, (0, 0), rng.uniform(0.3, 1.4)) * rng.uniform(0.8, 1.05, 3)
    pose = UNIT_POSE * (-1 if turned else 1) + rng.normal(0, 0.055, (3, 2))
    cut = crop(patch.clip(0, 255).astype(np.uint8), _POSE + (pose - UNIT_POSE) * CROP_SPAN)
    for side in (np.s_[:, : rng.integers(2, 9)], np.s_[:, -rng.integers(2, 10) :], np.s_[: rng.integers(1, 6)]):
        if rng.random() < 0.4:
            cut[side] = rng.uniform(0, 255, 3) if rng.random() < 0.5 else np.median(cut, (0, 1))
    return cut


def _unit(features: Array) -> Array:
    roots = np.sqrt(features.reshape(len(features), -1).clip(0))
    return roots / np.linalg.norm(roots, axis=1, keepdims=True).clip(1e-6)


def _softmax(scores: Array) -> Array:
    weights = np.exp(SHARPNESS * (scores - scores.max(1, keepdims=True)))
    return weights / weights.sum(1, keepdims=True)


class Learned:
    """It keeps pictures, not features, so what was learned outlives a change of weights."""

    def __init__(self, network: Network, examples: Sequence[Example]) -> None:
        rng, examples = np.random.default_rng(0), examples[-MOST_EXAMPLES:]
        shown = [(each, n % 8 == 7) for each in examples for n in range(min(VIEWS // len(examples), 32))]
        crops = np.stack([_view(each, rng, turned) for each, turned in shown])
        features = np.vstack([_unit(network.inner(crops[n : n + 64])[1]) for n in range(0, len(crops), 64)])
        wanted = np.zeros((len(shown), _RANKS + 1 + _SUITS), np.float32)
        for row, (each, turned) in zip(wanted, shown, strict=True):
            suit, rank = divmod(DECK.index(each.card), _RANKS) if each.card and not turned else (None, _RANKS)
            row[rank], row[_RANKS + 1 :] = 1, 1 / _SUITS if suit is None else np.arange(_SUITS) == suit
        self._weights = features.T @ np.linalg.solve(features @ features.T + RIDGE * np.eye(len(shown)), wanted)
        cards = [each.card if not turned else None for each, turned in shown]
        means = [features[[card == each for each in cards]].mean(0) for card in set(cards) if card]
        self._prototypes = _unit(np.square(means)) if means else features[:0]
        # It says nothing of ranks that it has not been shown.
        self._taught = np.append(wanted[:, :_RANKS].any(0), True)

    def blend(self, chances: Array, features: Array) -> Array:
        """The chances of each card and of a joker, changed only for crops that look like the examples."""
        features = _unit(features)
        scores = features @ self._weights
        ranks, suits = _softmax(scores[:, : _RANKS + 1]), _softmax(scores[:, _RANKS + 1 :])
        own = np.pad((suits[:, :, None] * ranks[:, None, :_RANKS]).reshape(len(ranks), -1), ((0, 0), (0, 1)))
        trust = np.interp((features @ self._prototypes.T).max(1, initial=0), ALIKE, (0, 1))
        if not self._taught.all():  # a few corrections may rename what they resemble, and no more
            trust = np.interp((features @ self._prototypes.T).max(1, initial=0), (0.88, 0.93), (0, 1))
        # Another deck's letters may look alike enough, but none of the learned ranks stands out for them.
        second, best = np.sort(scores[:, : _RANKS + 1])[:, -2:].T
        trust *= np.maximum(np.interp(best - second, STANDS_OUT, (0, 1)), np.interp(chances.max(1), CLEAR, (1, 0)))
        return (chances + trust[:, None] * (own - chances)).astype(np.float32)
