"""Learns the indices of one deck from a few examples, by a ridge regression on the classifier's own features."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import CROP_SPAN, UNIT_POSE, Array, axes, crop, middle, spans
from vision.printed import from_cards, name_chances
from vision.reader.runtime import Network

PATCH = 72  # pixels a side, with the span of a crop, so that there is room to shake one about
MOST_EXAMPLES = 400
VIEWS = 1800  # shaken crops of all the examples together
MOST_VIEWS_EACH = 32
TURNED_EVERY = 8  # one view in so many is upside down, and teaches what is no index
BATCH = 64  # views that go through the classifier at once
RIDGE = 0.05  # higher fits the examples less closely
SHARPNESS = 14.0  # turns the regression's scores into chances; higher makes them surer
ALIKE = (0.55, 0.7)  # the cosines to the nearest example between which the learned name takes over
VERY_ALIKE = (0.88, 0.93)  # the same, while some ranks have no example
ALIKE_TO_OVERRULE = (0.68, 0.76)  # the same, where the classifier's own reading is clear
STANDS_OUT = (0.35, 0.55)  # the leads of a learned rank over the next, between which it outweighs a clear reading
CLEAR = (0.9, 0.98)  # the classifier's own belief, between which a reading becomes clear
_POSE = UNIT_POSE * CROP_SPAN + (PATCH - 1) / 2
# The regression's outputs: each rank, then "no index", then each suit.
_RANKS, _SUITS = 13, 4
_NO_INDEX, _FIRST_SUIT = _RANKS, _RANKS + 1


@dataclass(frozen=True, eq=False)
class Example:
    """A small upright picture of one index, with its true name."""

    card: Card | None  # None for a mark that is no index
    patch: Array

    @staticmethod
    def of(picture: Array, pose: Array, card: Card | None) -> "Example":
        zoom = max(int(spans(pose) / CROP_SPAN + 0.5), 1)  # cut large and shrunk, against aliasing
        side = PATCH * zoom
        step = axes(pose) / (CROP_SPAN * zoom)
        matrix = np.column_stack([step, middle(pose) - step @ np.full(2, (side - 1) / 2)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        large = cv2.warpAffine(picture, matrix, (side, side), None, flags, cv2.BORDER_REPLICATE)
        return Example(card, cv2.resize(large, (PATCH, PATCH), interpolation=cv2.INTER_AREA))


def _view(example: Example, rng: np.random.Generator, turned: bool) -> Array:
    """As the index might be cut another time: a little off, softer, in other light, or with no card beside it."""
    blurred = cv2.GaussianBlur(example.patch, (0, 0), rng.uniform(0.3, 1.4))
    tinted = (blurred * rng.uniform(0.8, 1.05, 3)).clip(0, 255).astype(np.uint8)
    pose = -UNIT_POSE if turned else UNIT_POSE
    shaken = pose + rng.normal(0, 0.055, (3, 2))
    cut = crop(tinted, _POSE + (shaken - UNIT_POSE) * CROP_SPAN)
    left, right, top = np.s_[:, : rng.integers(2, 9)], np.s_[:, -rng.integers(2, 10) :], np.s_[: rng.integers(1, 6)]
    for margin in (left, right, top):
        if rng.random() < 0.4:
            is_table = rng.random() < 0.5  # of any colour; otherwise it is blank paper
            cut[margin] = rng.uniform(0, 255, 3) if is_table else np.median(cut, (0, 1))
    return cut


def _views(examples: Sequence[Example]) -> tuple[Array, list[Card | None]]:
    """Many crops of each example, and what each should be read as."""
    rng = np.random.default_rng(0)
    crops, cards = [], []
    for example in examples:
        for n in range(1, min(VIEWS // len(examples), MOST_VIEWS_EACH) + 1):
            turned = n % TURNED_EVERY == 0
            crops.append(_view(example, rng, turned))
            cards.append(None if turned else example.card)
    return np.stack(crops), cards


def _targets(cards: Sequence[Card | None]) -> Array:
    """What the regression should give for each."""
    targets = np.zeros((len(cards), _FIRST_SUIT + _SUITS), np.float32)
    for row, card in zip(targets, cards, strict=True):
        if card:
            suit, rank = divmod(DECK.index(card), _RANKS)
            row[rank] = 1
            row[_FIRST_SUIT + suit] = 1
        else:
            row[_NO_INDEX] = 1
            row[_FIRST_SUIT:] = 1 / _SUITS
    return targets


def _unit(features: Array) -> Array:
    """Each crop's features as a vector of length 1. Their roots keep a few large ones from deciding alone."""
    roots = np.sqrt(features.reshape(len(features), -1).clip(0))
    return roots / np.linalg.norm(roots, axis=1, keepdims=True).clip(1e-6)


def _softmax(scores: Array) -> Array:
    weights = np.exp(SHARPNESS * (scores - scores.max(1, keepdims=True)))
    return weights / weights.sum(1, keepdims=True)


class Learned:
    """What a deck's examples teach. It is fitted anew from their pictures, so they outlive a change of weights."""

    def __init__(self, network: Network, examples: Sequence[Example]) -> None:
        crops, cards = _views(examples[-MOST_EXAMPLES:])
        batches = [crops[start : start + BATCH] for start in range(0, len(crops), BATCH)]
        features = np.vstack([_unit(network.inner(batch)[1]) for batch in batches])
        targets = _targets(cards)
        self._weights = features.T @ np.linalg.solve(features @ features.T + RIDGE * np.eye(len(cards)), targets)
        # How each card typically looks, to tell whether a crop is of this deck at all.
        means = [features[[card == each for each in cards]].mean(0) for card in set(cards) if card]
        self._prototypes = _unit(np.square(means)) if means else features[:0]
        every_rank_is_taught = targets[:, :_RANKS].any(0).all()
        # A few corrections may rename what they closely resemble, and no more.
        self._alike = ALIKE if every_rank_is_taught else VERY_ALIKE

    def blend(self, printed: Array, features: Array) -> Array:
        """What the classifier took to be printed, changed only for crops that look like the examples."""
        features = _unit(features)
        scores = features @ self._weights
        rank_scores, suit_scores = scores[:, :_FIRST_SUIT], scores[:, _FIRST_SUIT:]
        ranks, suits = _softmax(rank_scores), _softmax(suit_scores)
        cards = (suits[:, :, None] * ranks[:, None, :_RANKS]).reshape(len(ranks), -1)
        learned = from_cards(cards)  # no joker is learned
        likeness = (features @ self._prototypes.T).max(1, initial=0)
        # Another deck's letters may look alike enough, but none of the learned ranks stands out for them.
        second, best = np.sort(rank_scores)[:, -2:].T
        stands_out = np.interp(best - second, STANDS_OUT, (0, 1))
        overrules = stands_out * np.interp(likeness, ALIKE_TO_OVERRULE, (0, 1))
        unclear = np.interp(name_chances(printed).max(1), CLEAR, (1, 0))
        trust = np.interp(likeness, self._alike, (0, 1)) * np.maximum(overrules, unclear)
        return (printed + trust[:, None] * (learned - printed)).astype(np.float32)
