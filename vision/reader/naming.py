"""Names the indices that the finder proposes, with the classifier."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorekeeper.cards import RANKS
from vision.index import (
    CROP_SPAN,
    EXTENT,
    GLYPHS,
    JOKER,
    NO_INDEX,
    RANK_OF_GLYPH,
    UNIT_POSE,
    Array,
    axes,
    crop,
    middle,
    spans,
)
from vision.reader.learning import Learned
from vision.reader.runtime import Network

_TO_RANKS = np.array([[RANK_OF_GLYPH[g] == rank for rank in RANKS.values()] for g in GLYPHS[:JOKER]], np.float32)
_V, _H, _B, _D, _R = map(GLYPHS.index, "VHBDR")
BATCH = 4  # crops are padded to a multiple of this, so that few sizes need preparing
CERTAIN = 0.97  # anything less, and more than hopeless, is cut again from its corrected pose
HOPELESS = 0.03
DIM_INK = 50.0  # grey levels; what an index is expected to have, with no clear one to go by
ALONE = 0.5  # the odds of a mark are less by this where no clear index shows that there are cards in view
USUAL_SCORE = 0.65  # the finder's, at which it neither adds to the classifier's belief nor takes from it


@dataclass(frozen=True)
class Indices:
    """Parallel arrays, one row for each index."""

    poses: Array
    chances: Array  # of each of the 52 cards, and last of a joker; what is short of 1 is the chance of no index at all
    offsets: Array  # to the card's centre, in the index's own frame
    scores: Array  # the finder's
    inks: Array  # grey levels between each one's paper and its ink

    def __getitem__(self, which: Array) -> "Indices":
        return Indices(*(part[which] for part in vars(self).values()))

    def __add__(self, other: "Indices") -> "Indices":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Indices(*(np.concatenate(pair) for pair in pairs))

    def __len__(self) -> int:
        return len(self.poses)


def _softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def _inks(crops: Array) -> Array:
    """In the colour that shows it best, since ink may be red, or lighter than its paper."""
    ink = np.sort(crops[:, 8:-8, 11:-11].reshape(len(crops), -1, 3).transpose(0, 2, 1).copy(), kind="stable")
    return (ink[..., ink.shape[2] * 90 // 100] - ink[..., ink.shape[2] * 8 // 100]).max(1).astype(np.float32)


def _ranks(glyphs: Array) -> Array:
    """V is the jack of a French deck and the queen of a Dutch one, which the other court cards in view may tell."""
    seen, to_ranks = glyphs.max(0) > 0.9, _TO_RANKS
    if seen[[_H, _B]].any() and not seen[[_D, _R]].any():
        to_ranks = _TO_RANKS.copy()
        to_ranks[_V] = _TO_RANKS[_D]
    return glyphs[:, :JOKER] @ to_ranks


def _look(
    network: Network, pyramid: Sequence[Array], poses: Array, learned: Learned | None
) -> tuple[Array, Array, Array, Array]:
    levels = np.log2(spans(poses) / (CROP_SPAN * 0.85)).clip(0, len(pyramid) - 1).astype(int)
    crops = [crop(pyramid[level], (pose + 0.5) / 2**level - 0.5) for pose, level in zip(poses, levels, strict=True)]
    batch = np.stack(crops + crops[:1] * (-len(crops) % BATCH))
    out, features = network.inner(batch) if learned else (network(batch), batch)
    glyphs, suits, shift, offsets = np.split(out[: len(crops)], [NO_INDEX + 1, NO_INDEX + 5, NO_INDEX + 11], 1)
    glyphs = _softmax(glyphs)
    cards = (_softmax(suits)[:, :, None] * _ranks(glyphs)[:, None]).reshape(-1, 52)
    chances = np.column_stack([cards, glyphs[:, JOKER]])
    if learned:
        chances = learned.blend(chances, features[: len(crops)])
    local = UNIT_POSE + shift.reshape(-1, 3, 2).clip(-0.3, 0.3)
    return local @ axes(poses).transpose(0, 2, 1) + middle(poses)[:, None], chances, offsets, _inks(batch[: len(crops)])


def name(
    network: Network, pyramid: Sequence[Array], poses: Array, scores: Array, learned: Learned | None = None
) -> Indices:
    """`pyramid` is the picture and its halvings."""
    if not len(poses):
        return Indices(poses, np.zeros((0, 53), np.float32), np.zeros((0, 2), np.float32), scores, scores)
    poses, chances, offsets, inks = _look(network, pyramid, poses, learned)
    again = (chances.max(1) < CERTAIN) & (chances.sum(1) > HOPELESS)
    if again.any():
        poses[again], second, offsets[again], inks[again] = _look(network, pyramid, poses[again], learned)
        chances[again] = chances[again] * 0.4 + second * 0.6
    chances = _with_odds(chances + 1e-12, (scores / USUAL_SCORE) ** 2)
    found = Indices(poses, chances, offsets, scores, inks)
    return found[(chances.sum(1) > HOPELESS) & (np.linalg.det(axes(poses)) > 4)]


def _with_odds(chances: Array, factor: Array) -> Array:
    """With the odds that each is an index at all multiplied by a factor."""
    total = chances.sum(1)
    odds = factor * total / (1 - total).clip(1e-4)
    return chances * (odds / (1 + odds) / total)[:, None]


def without_overlaps(found: Indices) -> Indices:
    """Two indices share no ink: of those that would, the better reading stays."""
    found = found[np.argsort(-found.chances.max(1) * (0.5 + found.scores))]
    middles = middle(found.poses)[:, None]  # one mark that is read at two turns has nothing else in common
    ink = np.concatenate([found.poses[:, :2], middles], 1)[None] - middles[:, None]
    within = abs(ink @ np.linalg.inv(axes(found.poses)).transpose(0, 2, 1)[:, None])
    clash = (within < EXTENT * [0.37, 0.48]).all(-1).any(-1)
    clash |= clash.T
    keep = np.ones(len(found), bool)
    for n in range(len(found)):
        if keep[n]:
            keep[n + 1 :] &= ~clash[n, n + 1 :]
    return found[keep]


def doubting_misfits(found: Indices) -> Indices:
    """A mark much larger, smaller or fainter than the clear indices is seldom an index.

    The classifier cannot tell: it is shown every crop at one size and one contrast.
    """
    clear = np.flatnonzero((found.chances[:, :-1].max(1) > CERTAIN) & (found.scores > 0.5))
    usual = max(float(np.median(found.inks[clear])), 1) if len(clear) else DIM_INK
    odds = np.exp(-12 * (0.6 - found.inks / usual).clip(0))
    if len(clear):
        sizes, middles = np.log(spans(found.poses)), middle(found.poses)
        nearest = np.linalg.norm(middles[:, None] - middles[clear], axis=-1).argsort(1)[:, :3]
        odd = abs(sizes[:, None] - sizes[clear][nearest]).min(1)
        odds = odds * np.exp(
            -10 * (odd - 0.25).clip(0, 0.5) * (found.chances[:, -1] < 0.5)
        )  # a joker's word is smaller
    else:
        odds = odds * ALONE
    return replace(found, chances=_with_odds(found.chances, odds))
