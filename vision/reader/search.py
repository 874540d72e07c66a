"""Searches one picture for indices, at no more sizes than it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.index import Array, middle, spans, transformed
from vision.reader.finder import find, inside, thin, together
from vision.reader.learning import Learned
from vision.reader.naming import CERTAIN, CLEAR_SCORE, Indices, name, without_overlaps
from vision.reader.runtime import Network
from vision.sighting import READ
from vision.view import Box, View

FIRST_SEARCH = 3_200_000  # pixels; a larger picture is searched only where its halving shows small indices
LARGEST_SEARCH = 6 * FIRST_SEARCH  # pixels; no larger picture is ever searched
SMALLEST_LEVEL = 56  # pixels a side
MOST_INDICES = 500
LARGEST_FLAT = 6_000_000  # pixels in a second look
CARD_SPANS = 11  # how far around the indices that were found a second look goes: about a card
# These are in pixels as searched.
EASIEST_SPAN = 11.0  # the finder does no better on larger indices, and they cost more
SMALL_SPAN = 8.0  # where a fifth of the indices are smaller, the picture is searched at twice the size too
DOUBTFUL_SPAN = 16.0  # and so it is where one that is smaller than this may or may not be a card's
LARGE_SPAN = 22.0  # where any index is larger, it is searched at the smaller sizes too

DOUBT = 0.25  # an index is doubtful if the chance of its best name is this near to that of counting as read
SAME_PLACE = 0.5  # spans; a guess that is this near to a clear index is that index again


def halvings(picture: Array, levels: int = 99) -> list[Array]:
    """The picture and its halvings. Level n is halved n times."""
    pyramid = [picture]
    while len(pyramid) < levels and min(pyramid[-1].shape[:2]) >= 2 * SMALLEST_LEVEL:
        pyramid.append(cv2.resize(pyramid[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return pyramid


def _pixels(picture: Array) -> int:
    return picture.shape[0] * picture.shape[1]


def _at_full_size(poses: Array, level: int) -> Array:
    return (poses + 0.5) * 2**level - 0.5  # coordinates are of pixels' centres


def _clear(found: Indices) -> Array:
    """The poses of the indices of which there is no doubt."""
    return found.poses[(found.chances.max(1) > CERTAIN) & (found.scores > CLEAR_SCORE)]


def _may_hold_larger(found: Indices, level: int) -> bool:
    """Whether a search at this level found nothing clear, or an index so large that it may have missed others."""
    clear = _clear(found)
    return not len(clear) or bool(spans(clear).max() > LARGE_SPAN * 2**level)


def _may_hold_smaller(found: Indices, level: int) -> bool:
    """Whether this level showed nothing clear, or indices so small that it may have missed or misread any."""
    if not len(_clear(found)):
        return True
    best, sizes = found.chances.max(1), spans(found.poses) / 2**level
    if np.any((abs(best - READ) < DOUBT) & (sizes < DOUBTFUL_SPAN)):
        return True
    return bool(np.mean(sizes[best > READ] < SMALL_SPAN) >= 1 / 5)


def _are_new(poses: Array, known: Array) -> Array:
    """Which guesses are not of these indices."""
    apart = np.linalg.norm(middle(poses)[:, None] - middle(known), axis=-1)
    return np.all(apart > SAME_PLACE * spans(known), axis=1)


def _around(poses: Array, view: View, picture: Array) -> Box:
    """The part of the picture that holds these indices and the rest of their cards."""
    margin = CARD_SPANS * np.sqrt((view.shape**2).sum(1))
    low, high = middle(poses).min(0) - margin, middle(poses).max(0) + margin
    x0, y0, x1, y1 = np.clip([low, high], 0, picture.shape[1::-1]).astype(int).flat
    return x0, y0, x1, y1


@dataclass(frozen=True)
class Search:
    finder: Network
    classifier: Network
    learned: Learned | None
    pyramid: Sequence[Array]  # the picture and its halvings

    def everywhere(self, thorough: bool) -> Indices:
        """Begin with the halved picture, and try larger and smaller ones as what it shows calls for.

        A `thorough` search takes no hint: it tries every size that is not too costly.
        """
        levels = self._affordable_levels()
        if thorough or len(levels) == 1:
            level = levels[0]
            found = self._named(*self._guesses(levels))
        else:
            level = max(levels[0], 1)
            found = self._named(*self._guesses([level]))
            smaller = range(level + 1, len(self.pyramid))
            if smaller and _may_hold_larger(found, level):
                found = self._adding(found, *self._guesses(smaller))
        while level > 0 and _may_hold_smaller(found, level) and _pixels(self.pyramid[level - 1]) <= LARGEST_SEARCH:
            level -= 1
            found = self._adding(found, *self._guesses([level]))
        likely = found.poses[found.printed.sum(1) > 0.5]
        if len(likely):
            view = View.of(likely)
            if view.awkward:
                found = self._adding(found, *self._flat_guesses(_around(likely, view, self.pyramid[0]), view))
        return found

    def in_box(self, box: Box, view: View) -> Indices:
        """Search a box, for indices of the size and tilt that `view` gives."""
        return self._named(*self._flat_guesses(box, view))

    def unnamed(self) -> Indices:
        """All that has the shape of an index, at every size."""
        poses, scores = thin(*self._guesses(self._affordable_levels()), MOST_INDICES)
        return without_overlaps(Indices.unnamed(poses, scores))

    def _affordable_levels(self) -> list[int]:
        levels = [level for level, halved in enumerate(self.pyramid) if _pixels(halved) <= FIRST_SEARCH]
        return levels or [len(self.pyramid) - 1]

    def _guesses(self, levels: Sequence[int]) -> tuple[Array, Array]:
        guesses = []
        for level in levels:
            poses, scores = find(self.finder, self.pyramid[level])
            guesses.append((_at_full_size(poses, level), scores))
        return together(guesses)

    def _flat_guesses(self, box: Box, view: View) -> tuple[Array, Array]:
        """The guesses in a box, which is searched as if from overhead and at the size that suits the finder."""
        square_spans = (box[2] - box[0]) * (box[3] - box[1]) / np.prod(view.spans)
        span = min(EASIEST_SPAN, np.sqrt(LARGEST_FLAT / max(square_spans, 1)))
        _, short_span = view.spans
        level = int(np.clip(np.log2(short_span / span), 0, len(self.pyramid) - 1))
        x0, y0, x1, y1 = (edge // 2**level for edge in box)
        flat, back = View(view.shape / 2**level).flatten(self.pyramid[level], (x0, y0, x1, y1), span)
        poses, scores = find(self.finder, flat)
        return _at_full_size(transformed(poses, back).astype(np.float32), level), scores

    def _named(self, poses: Array, scores: Array) -> Indices:
        keep = inside(poses, self.pyramid[0].shape)
        poses, scores = thin(poses[keep], scores[keep], MOST_INDICES)
        return without_overlaps(name(self.classifier, self.pyramid, poses, scores, self.learned))

    def _adding(self, found: Indices, poses: Array, scores: Array) -> Indices:
        """What was found, and what more guesses come to. A clear index is not named again."""
        new = _are_new(poses, _clear(found))
        return without_overlaps(found + self._named(poses[new], scores[new]))
