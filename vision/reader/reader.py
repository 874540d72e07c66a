"""Reads the cards in a picture: find the indices, name them, join them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.index import Array, middle, spans, transformed
from vision.outline import Survey
from vision.reader.finder import find, inside, thin, together
from vision.reader.joining import join
from vision.reader.learning import Example, Learned
from vision.reader.naming import CERTAIN, Indices, doubting_misfits, name, without_overlaps
from vision.reader.runtime import Network
from vision.reader.surveying import survey_box, survey_picture
from vision.sighting import READ, Sighting
from vision.view import Box, View

FIRST_SEARCH = 3_200_000  # pixels; a larger photograph is searched halved first
LARGEST_SEARCH = 6 * FIRST_SEARCH  # pixels; no larger picture is ever searched
SMALLEST_LEVEL = 56  # pixels a side
MOST_INDICES = 500
LARGEST_FLAT = 6_000_000  # pixels in a second look
EASIEST_SPAN = 11.0  # pixels; the finder does no better on larger indices, and they cost more
LARGE_SPAN = 2 * EASIEST_SPAN  # an index that is found as well in the halved picture
SMALL_SPAN = 10  # pixels as searched; where a fifth of the indices are smaller, the next larger picture is searched too
WATCHED_SPAN = 14  # pixels; `look_at` halves a picture for as long as its spans stay this long
CARD_SPANS = 11  # how far around the indices that were found a second look goes: about a card
LIKELY = 0.4  # the finder's score for a guess that tells what size of index is in view
WIDEST_RIM, RIM = 96, (80, 80, 80)  # pixels, and their colour
FAINT = 0.1  # a sighting below this confidence is not worth passing on


def _pyramid(picture: Array, levels: int = 99) -> list[Array]:
    """The picture and its halvings. Level n is halved n times."""
    pyramid = [picture]
    while len(pyramid) < levels and min(pyramid[-1].shape[:2]) >= 2 * SMALLEST_LEVEL:
        pyramid.append(cv2.resize(pyramid[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return pyramid


def _pixels(picture: Array) -> int:
    return picture.shape[0] * picture.shape[1]


def _at_full_size(poses: Array, level: int) -> Array:
    return (poses + 0.5) * 2**level - 0.5  # coordinates are of pixels' centres


def _first_level(pyramid: Sequence[Array]) -> int:
    """The level at which a search begins."""
    for level, picture in enumerate(pyramid):
        if _pixels(picture) <= FIRST_SEARCH:
            return level
    return len(pyramid) - 1


def _may_hold_smaller(found: Indices, level: int) -> bool:
    """Whether a search at this level found nothing, or indices so small that it may have missed others."""
    clear = found.poses[found.chances.max(1) > READ]
    return not len(clear) or bool(np.percentile(spans(clear), 20) < SMALL_SPAN * 2**level)


def _around(poses: Array, view: View, picture: Array) -> Box:
    """The part of the picture that holds these indices and the rest of their cards."""
    margin = CARD_SPANS * np.sqrt((view.shape**2).sum(1))
    low, high = middle(poses).min(0) - margin, middle(poses).max(0) + margin
    x0, y0, x1, y1 = np.clip([low, high], 0, picture.shape[1::-1]).astype(int).flat
    return x0, y0, x1, y1


class Reader:
    """Finds and names the cards in pictures. Not for use by two threads at once."""

    def __init__(
        self, weights: Path | None = None, threads: int | None = None, exact: bool = False, deck: str = "standard"
    ) -> None:
        """`deck` is one of `DECKS`."""
        self.deck = deck
        self._boxed = deck != "standard"  # Phase 10's own cards
        folder = f"{deck}/" if self._boxed and not weights else ""
        self._finder = Network(f"{folder}finder", weights, threads, exact)
        self._classifier = Network(f"{folder}classifier", weights, threads, exact)
        self._learned: Learned | None = None
        self.precision = self._finder.precision
        self._outliner_folder = weights if weights and (weights / "outliner.onnx").exists() else None
        self._threads, self._exact = threads, exact

    @cached_property
    def _outliner(self) -> Network:
        """One network outlines every deck. It is loaded only when outlines are asked for."""
        return Network("outliner", self._outliner_folder, self._threads, self._exact)

    def learn(self, examples: Sequence[Example]) -> None:
        """Read the deck of these examples from now on, in place of any other that was learned."""
        self._learned = Learned(self._classifier, examples) if examples else None

    def name(self, seen: Sighting) -> str:
        """What a sighting is called in this reader's deck."""
        if self._boxed:
            return str(seen.phase_card(boxed=True))
        return "joker" if seen.is_joker else str(seen.card)

    def marks(self, picture: Array) -> tuple[Array, Array]:
        """The poses and scores of all that has the shape of an index, whether or not it can be named."""
        pyramid = _pyramid(picture)
        levels = [level for level, halved in enumerate(pyramid) if _pixels(halved) <= FIRST_SEARCH]
        poses, scores = together([self._guesses(pyramid, level) for level in levels])
        poses, scores = thin(poses, scores, MOST_INDICES)
        # Nothing is named, so the finder's scores stand in for all that the classifier would say.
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
        rim = min(min(picture.shape[:2]) // 6, WIDEST_RIM) if self._boxed else 0
        if rim:
            picture = cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=RIM)
        pyramid = _pyramid(picture)
        level = _first_level(pyramid)
        found = self._search(pyramid, range(level, len(pyramid)), hasty=level == 0 and not thorough)
        while level > 0 and _may_hold_smaller(found, level) and _pixels(pyramid[level - 1]) <= LARGEST_SEARCH:
            level -= 1
            found = without_overlaps(found + self._search(pyramid, [level]))
        likely = found.poses[found.chances.sum(1) > 0.5]
        if len(likely):
            view = View.of(likely)
            if view.awkward:
                found = without_overlaps(found + self._flattened(pyramid, _around(likely, view, picture), view))
        return self._joined(replace(found, poses=found.poses - rim), jokers)

    def look_at(self, picture: Array, box: Box, view: View, jokers: bool = False) -> list[Sighting]:
        """Look at part of a picture, for cards of the size and tilt that `view` gives."""
        _, short_span = view.spans
        halvings = max(int(np.log2(short_span / WATCHED_SPAN)), 0)
        return self._joined(without_overlaps(self._flattened(_pyramid(picture, halvings + 1), box, view)), jokers)

    def survey(self, picture: Array, thorough: bool = False, jokers: bool = False) -> Survey:
        """What `look` sees, with the outline of every card: those that it names, and those that it does not."""
        return survey_picture(self._outliner, picture, self.look(picture, thorough, jokers))

    def survey_at(self, picture: Array, box: Box, view: View, jokers: bool = False) -> Survey:
        """What `look_at` sees, with outlines. A card that the box cuts through is never given as unread."""
        return survey_box(self._outliner, picture, self.look_at(picture, box, view, jokers), box, view)

    def _joined(self, found: Indices, jokers: bool = False) -> list[Sighting]:
        if not len(found):
            return []
        kept = []
        for seen in join(doubting_misfits(found), copies=self._boxed):
            if seen.is_joker and not jokers:
                continue
            if max(seen.confidence, seen.joker) >= FAINT:
                kept.append(seen)
        return kept

    def _search(self, pyramid: Sequence[Array], levels: Sequence[int], hasty: bool = False) -> Indices:
        """Read the indices at these levels. `hasty` skips the first where the others show only large, clear ones."""
        finest, *coarser = levels
        coarse_guesses = [self._guesses(pyramid, level) for level in coarser]
        if hasty and coarse_guesses:
            poses, scores = together(coarse_guesses)
            if spans(poses[scores > LIKELY]).min(initial=np.inf) > LARGE_SPAN:
                found = without_overlaps(self._named(pyramid, poses, scores))
                if np.any(found.chances.max(1) > CERTAIN):
                    return found
        poses, scores = together([self._guesses(pyramid, finest), *coarse_guesses])
        return without_overlaps(self._named(pyramid, poses, scores))

    def _guesses(self, pyramid: Sequence[Array], level: int) -> tuple[Array, Array]:
        poses, scores = find(self._finder, pyramid[level])
        return _at_full_size(poses, level), scores

    def _flattened(self, pyramid: Sequence[Array], box: Box, view: View) -> Indices:
        """Read the indices in a box, which is searched as if from overhead and at the size that suits the finder."""
        square_spans = (box[2] - box[0]) * (box[3] - box[1]) / np.prod(view.spans)
        span = min(EASIEST_SPAN, np.sqrt(LARGEST_FLAT / max(square_spans, 1)))
        _, short_span = view.spans
        level = int(np.clip(np.log2(short_span / span), 0, len(pyramid) - 1))
        x0, y0, x1, y1 = (edge // 2**level for edge in box)
        flat, back = View(view.shape / 2**level).flatten(pyramid[level], (x0, y0, x1, y1), span)
        poses, scores = find(self._finder, flat)
        return self._named(pyramid, _at_full_size(transformed(poses, back).astype(np.float32), level), scores)

    def _named(self, pyramid: Sequence[Array], poses: Array, scores: Array) -> Indices:
        keep = inside(poses, pyramid[0].shape)
        poses, scores = thin(poses[keep], scores[keep], MOST_INDICES)
        return name(self._classifier, pyramid, poses, scores, self._learned)
