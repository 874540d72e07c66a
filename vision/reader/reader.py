"""Reads the cards in a picture: find the indices, name them, join them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.index import Array, middle, spans, transformed
from vision.reader.finder import find, inside, thin
from vision.reader.joining import join
from vision.reader.learning import Example, Learned
from vision.reader.naming import CERTAIN, Indices, doubting_misfits, name, without_overlaps
from vision.reader.runtime import Network
from vision.sighting import READ, Sighting
from vision.view import Box, View

FIRST_SEARCH = 3_200_000  # pixels; a larger photograph is searched halved first
SMALLEST_LEVEL = 56  # pixels a side
MOST_INDICES = 500
LARGEST_FLAT = 6_000_000  # pixels in a second look
EASIEST_SPAN = 11.0  # pixels; the finder does no better on larger indices, and they cost more
LARGE_SPAN = 2 * EASIEST_SPAN  # an index that is found as well in the halved picture
LIKELY = 0.4  # the finder's score for a guess that tells what size of index is in view
WIDEST_RIM, RIM = 96, (80, 80, 80)  # pixels, and their colour
FAINT = 0.1  # a sighting below this confidence is not worth passing on


def _pyramid(picture: Array, levels: int = 99) -> list[Array]:
    pyramid = [picture]
    while len(pyramid) < levels and min(pyramid[-1].shape[:2]) >= 2 * SMALLEST_LEVEL:
        pyramid.append(cv2.resize(pyramid[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return pyramid


class Reader:
    """Not for use by two threads at once."""

    def __init__(
        self, weights: Path | None = None, threads: int | None = None, exact: bool = False, deck: str = "standard"
    ) -> None:
        """`deck` is one of `DECKS`."""
        self.deck, folder = deck, "" if weights or deck == "standard" else f"{deck}/"
        self._finder = Network(f"{folder}finder", weights, threads, exact)
        self._classifier = Network(f"{folder}classifier", weights, threads, exact)
        self._learned: Learned | None = None
        self.precision = self._finder.precision

    def learn(self, examples: Sequence[Example]) -> None:
        """Read the deck of these examples from now on, in place of any other that was learned."""
        self._learned = Learned(self._classifier, examples) if examples else None

    def name(self, seen: Sighting) -> str:
        if self.deck != "standard":
            return str(seen.phase_card(boxed=True))
        return "joker" if seen.is_joker else str(seen.card)

    def marks(self, picture: Array) -> tuple[Array, Array]:
        """The poses and scores of all that has the shape of an index, whether or not it can be named."""
        pyramid = _pyramid(picture)
        levels = (level for level, each in enumerate(pyramid) if each.size <= FIRST_SEARCH * 3)
        poses, scores = map(np.concatenate, zip(*(self._guesses(pyramid, level) for level in levels), strict=True))
        poses, scores = thin(poses, scores, MOST_INDICES)
        found = without_overlaps(Indices(poses, scores[:, None], scores, scores, scores))
        return found.poses, found.scores

    def read(self, picture: Array, jokers: bool = False) -> list[Sighting]:
        """The cards that are read with confidence, the surest first. Any jokers that are asked for come last."""
        return [seen for seen in self.look(picture, jokers=jokers) if max(seen.confidence, seen.joker) >= READ]

    def look(self, picture: Array, thorough: bool = False, jokers: bool = False) -> list[Sighting]:
        """Everything that may be a card, at any size and tilt.

        The costly full-size search is left out where the halved picture shows only large indices. `thorough`
        makes it all the same, for a view that may hold both a near hand and a far table.
        """
        # A numeral has no pip to tell which way is up, so its card's edge must show, even in a scan that ends there.
        rim = min(min(picture.shape[:2]) // 6, WIDEST_RIM) * (self.deck != "standard")
        if rim:
            picture = cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=RIM)
        pyramid = _pyramid(picture)
        first = next((n for n, level in enumerate(pyramid) if level.size <= FIRST_SEARCH * 3), len(pyramid) - 1)
        found = self._search(pyramid, range(first, len(pyramid)), hasty=not (first or thorough))
        while first and self._wants_more(found, 2**first) and pyramid[first - 1].size <= FIRST_SEARCH * 18:
            first -= 1
            found = without_overlaps(found + self._search(pyramid, [first]))
        clear = found[found.chances.sum(1) > 0.5]
        if len(clear) and (view := View.of(clear.poses)).awkward:
            margin = 11 * np.sqrt((view.shape**2).sum(1))
            low, high = middle(clear.poses).min(0) - margin, middle(clear.poses).max(0) + margin
            x0, y0, x1, y1 = np.clip([low, high], 0, picture.shape[1::-1]).astype(int).flat
            found = without_overlaps(found + self._flattened(pyramid, (x0, y0, x1, y1), view))
        return self._joined(replace(found, poses=found.poses - rim), jokers)

    def look_at(self, picture: Array, box: Box, view: View) -> list[Sighting]:
        """Only part of a picture, and only for cards of the size that are known to be in it."""
        halvings = max(int(np.log2(view.spans[1] / 14)), 0)
        return self._joined(without_overlaps(self._flattened(_pyramid(picture, halvings + 1), box, view)))

    def _joined(self, found: Indices, jokers: bool = False) -> list[Sighting]:
        every = join(doubting_misfits(found), copies=self.deck != "standard") if len(found) else []
        return [seen for seen in every if (seen.joker * jokers if seen.is_joker else seen.confidence) >= FAINT]

    @staticmethod
    def _wants_more(found: Indices, shrunk: int) -> bool:
        clear = found.poses[found.chances.max(1) > READ]
        return not len(clear) or bool(np.percentile(spans(clear), 20) < 10 * shrunk)

    def _search(self, pyramid: Sequence[Array], levels: Sequence[int], hasty: bool = False) -> Indices:
        coarse = [self._guesses(pyramid, level) for level in levels[1:]]
        if hasty and coarse:
            poses, scores = map(np.concatenate, zip(*coarse, strict=True))
            if spans(poses[scores > LIKELY]).min(initial=np.inf) > LARGE_SPAN:
                found = without_overlaps(self._named(pyramid, poses, scores))
                if np.any(found.chances.max(1) > CERTAIN):
                    return found
        poses, scores = map(np.concatenate, zip(self._guesses(pyramid, levels[0]), *coarse, strict=True))
        return without_overlaps(self._named(pyramid, poses, scores))

    def _guesses(self, pyramid: Sequence[Array], level: int) -> tuple[Array, Array]:
        poses, scores = find(self._finder, pyramid[level])
        return (poses + 0.5) * 2**level - 0.5, scores

    def _flattened(self, pyramid: Sequence[Array], box: Box, view: View) -> Indices:
        area = (box[2] - box[0]) * (box[3] - box[1]) / np.prod(view.spans)
        span = min(EASIEST_SPAN, np.sqrt(LARGEST_FLAT / max(area, 1)))
        level = int(np.clip(np.log2(view.spans[1] / span), 0, len(pyramid) - 1))
        x0, y0, x1, y1 = (edge >> level for edge in box)
        flat, back = View(view.shape / 2**level).flatten(pyramid[level], (x0, y0, x1, y1), span)
        poses, scores = find(self._finder, flat)
        return self._named(pyramid, (transformed(poses, back).astype(np.float32) + 0.5) * 2**level - 0.5, scores)

    def _named(self, pyramid: Sequence[Array], poses: Array, scores: Array) -> Indices:
        keep = inside(poses, pyramid[0].shape)
        return name(self._classifier, pyramid, *thin(poses[keep], scores[keep], MOST_INDICES), self._learned)
