"""Names the indices that the finder proposes, with the classifier."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.index import CROP_SPAN, EXTENT, NO_INDEX, SUITS, UNIT_POSE, Array, axes, crop, middle, spans
from vision.printed import SIZE, from_classifier, name_chances
from vision.reader.learning import Learned
from vision.reader.runtime import Network

# The classifier gives the glyphs with "no index", the suits, a shift of each point of the pose, and then the offset.
_OUTPUT_ENDS = np.cumsum([NO_INDEX + 1, len(SUITS), UNIT_POSE.size]).tolist()
BATCH = 2  # crops are padded to a multiple of this, so that few sizes need preparing
CERTAIN = 0.97  # anything less, and more than hopeless, is cut again from its corrected pose
HOPELESS = 0.03  # the chance of being an index at all, under which a mark is dropped
FIRST_LOOK, SECOND_LOOK = 0.4, 0.6  # the weights of the two readings of an index that is cut again
LEAST_CUT_SPAN = CROP_SPAN * 0.85  # pixels; a crop is cut from the smallest halving in which its span is this long
MOST_SHIFT = 0.3  # spans, by which the classifier may move each point of a pose
LEAST_AREA = 4  # square pixels in a square span; a corrected pose with less is flat or mirrored
CORE = [0.37, 0.48]  # shares of an index's width and height, from its middle, within which no other has ink
CLEAR_SCORE = 0.5  # the finder's least, for an index that others are compared with
NEIGHBOURS = 3  # the nearest clear indices, with which a mark's size is compared
# The logarithm of a mark's odds falls, at these rates, as its ink gets fainter or its size odder than is allowed.
LEAST_INK, INK_RATE = 0.6, 12  # a share of the usual ink
SIZE_SLACK, MOST_ODDNESS, SIZE_RATE = 0.25, 0.5, 10  # logarithms of a ratio of spans
DIM_INK = 50.0  # grey levels; what an index is expected to have, with no clear one to go by
ALONE = 0.5  # the odds of a mark are less by this where no clear index shows that there are cards in view
USUAL_SCORE = 0.65  # the finder's, at which it neither adds to the classifier's belief nor takes from it


@dataclass(frozen=True)
class Indices:
    """The indices that were read in a picture, as parallel arrays with one row for each."""

    poses: Array
    printed: Array  # as in `vision.printed`; what is short of 1 is the chance of no index at all
    offsets: Array  # to the card's centre, in the index's own frame
    scores: Array  # the finder's
    inks: Array  # grey levels between each one's paper and its ink

    @staticmethod
    def unnamed(poses: Array, scores: Array) -> "Indices":
        """Marks that the classifier has not seen. The finder's score is the chance that each is an index at all."""
        printed = np.repeat(scores[:, None] / SIZE, SIZE, axis=1)
        return Indices(poses, printed, np.zeros((len(poses), 2), np.float32), scores, np.zeros_like(scores))

    @property
    def chances(self) -> Array:
        """Of each name: the 52 cards, a V of each suit, and last a joker."""
        return name_chances(self.printed)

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
    """How far each crop's ink is from its paper, in the colour that shows it best: ink may be red, or the lighter."""
    middles = crops[:, 8:-8, 11:-11]
    by_colour = middles.reshape(len(crops), -1, 3).transpose(0, 2, 1).copy()
    levels = np.sort(by_colour, kind="stable")  # for bytes, far quicker than np.percentile
    count = levels.shape[2]
    dark, light = levels[..., count * 8 // 100], levels[..., count * 90 // 100]
    return (light - dark).max(1).astype(np.float32)


def classify(network: Network, crops: Sequence[Array], poses: Array, learned: Learned | None) -> Indices:
    """Run the classifier once, on the crops that were cut at these poses. It corrects each pose."""
    count = len(crops)
    padding = [crops[0]] * (-count % BATCH)
    batch = np.stack([*crops, *padding])
    if learned:
        outputs, features = network.inner(batch)
    else:
        outputs = network(batch)
    glyph_logits, suit_logits, shifts, offsets = np.split(outputs[:count], _OUTPUT_ENDS, 1)
    printed = from_classifier(_softmax(glyph_logits), _softmax(suit_logits))
    if learned:
        printed = learned.blend(printed, features[:count])
    in_own_frame = UNIT_POSE + shifts.reshape(-1, 3, 2).clip(-MOST_SHIFT, MOST_SHIFT)
    corrected = in_own_frame @ axes(poses).transpose(0, 2, 1) + middle(poses)[:, None]
    return Indices(corrected, printed, offsets, np.full(count, USUAL_SCORE), _inks(batch[:count]))


def _look(network: Network, pyramid: Sequence[Array], poses: Array, learned: Learned | None) -> Indices:
    levels = np.log2(spans(poses) / LEAST_CUT_SPAN).clip(0, len(pyramid) - 1).astype(int)
    crops = [crop(pyramid[level], (pose + 0.5) / 2**level - 0.5) for pose, level in zip(poses, levels, strict=True)]
    return classify(network, crops, poses, learned)


def name(
    network: Network, pyramid: Sequence[Array], poses: Array, scores: Array, learned: Learned | None = None
) -> Indices:
    """Read the finder's guesses, and drop those that are no index. `pyramid` is the picture and its halvings."""
    if not len(poses):
        return Indices.unnamed(poses, scores)
    found = _look(network, pyramid, poses, learned)
    again = (found.chances.max(1) < CERTAIN) & (found.printed.sum(1) > HOPELESS)
    if again.any():
        second = _look(network, pyramid, found.poses[again], learned)
        found.poses[again], found.offsets[again], found.inks[again] = second.poses, second.offsets, second.inks
        found.printed[again] = found.printed[again] * FIRST_LOOK + second.printed * SECOND_LOOK
    found = replace(found, printed=with_odds(found.printed + 1e-12, (scores / USUAL_SCORE) ** 2), scores=scores)
    return found[(found.printed.sum(1) > HOPELESS) & (np.linalg.det(axes(found.poses)) > LEAST_AREA)]


def with_odds(chances: Array, factor: Array) -> Array:
    """The chances, after the odds that each mark is an index at all are multiplied by its factor."""
    total = chances.sum(1)
    odds = factor * total / (1 - total).clip(1e-4)
    return chances * (odds / (1 + odds) / total)[:, None]


def without_overlaps(found: Indices) -> Indices:
    """Of any two indices that would share ink, keep the better reading."""
    merit = found.chances.max(1) * (0.5 + found.scores)
    found = found[np.argsort(-merit)]
    middles = middle(found.poses)[:, None]
    # The rank, the pip and their middle: one mark that is read at two turns has only its middle in common.
    points = np.concatenate([found.poses[:, :2], middles], 1)
    from_each = points[None] - middles[:, None]
    in_each_frame = from_each @ np.linalg.inv(axes(found.poses)).transpose(0, 2, 1)[:, None]
    clash = (abs(in_each_frame) < EXTENT * CORE).all(-1).any(-1)
    clash |= clash.T
    keep = np.ones(len(found), bool)
    for n in range(len(found)):
        if keep[n]:
            keep[n + 1 :] &= ~clash[n, n + 1 :]
    return found[keep]


def doubting_misfits(found: Indices) -> Indices:
    """Believe less in each mark that is much larger, smaller or fainter than the clear indices.

    The classifier cannot tell: it is shown every crop at one size and one contrast.
    """
    clear = np.flatnonzero((found.chances[:, :-1].max(1) > CERTAIN) & (found.scores > CLEAR_SCORE))
    usual_ink = max(float(np.median(found.inks[clear])), 1) if len(clear) else DIM_INK
    odds = np.exp(-INK_RATE * (LEAST_INK - found.inks / usual_ink).clip(0))
    if len(clear):
        sizes, middles = np.log(spans(found.poses)), middle(found.poses)
        nearest = np.linalg.norm(middles[:, None] - middles[clear], axis=-1).argsort(1)[:, :NEIGHBOURS]
        difference = abs(sizes[:, None] - sizes[clear][nearest]).min(1)
        oddness = (difference - SIZE_SLACK).clip(0, MOST_ODDNESS)
        is_joker = found.chances[:, -1] >= 0.5
        oddness[is_joker] = 0  # a joker's word is smaller
        odds = odds * np.exp(-SIZE_RATE * oddness)
    else:
        odds = odds * ALONE
    return replace(found, printed=with_odds(found.printed, odds))
