"""Reads the cards in a picture: find the indices, name them, join them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.index import Array
from vision.outline import Survey
from vision.reader.joining import join
from vision.reader.learning import Example, Learned
from vision.reader.naming import Indices, doubting_misfits
from vision.reader.runtime import Network
from vision.reader.search import Search, halvings
from vision.reader.surveying import each_card_once, may_be_one_card, survey_box, survey_picture
from vision.sighting import READ, Sighting
from vision.view import Box, View

WATCHED_SPAN = 14  # pixels; `look_at` halves a picture for as long as its spans stay this long
WIDEST_RIM, RIM = 96, (80, 80, 80)  # pixels, and their colour
FAINT = 0.1  # a sighting below this confidence is not worth passing on


class Reader:
    """Finds and names the cards in pictures. Not for use by two threads at once."""

    def __init__(
        self,
        weights: Path | None = None,
        threads: int | None = None,
        exact: bool = False,
        deck: str = "standard",
        outliner: Path | None = None,
    ) -> None:
        """`deck` is one of `DECKS`.

        `weights` and `outliner` are folders of networks to use in place of those shipped.
        """
        self.deck = deck
        self._boxed = deck != "standard"  # Phase 10's own cards
        folder = f"{deck}/" if self._boxed and not weights else ""
        self._finder = Network(f"{folder}finder", weights, threads, exact)
        self.classifier = Network(f"{folder}classifier", weights, threads, exact)
        self.learned: Learned | None = None
        self.precision = " and ".join(sorted({self._finder.precision, self.classifier.precision}))
        self._outliner_folder, self._threads, self._exact = outliner, threads, exact

    @cached_property
    def _outliner(self) -> Network:
        """One network outlines every deck. It is loaded only when outlines are asked for."""
        return Network("outliner", self._outliner_folder, self._threads, self._exact)

    def learn(self, examples: Sequence[Example]) -> None:
        """Read the deck of these examples from now on, in place of any other that was learned."""
        self.learned = Learned(self.classifier, examples) if examples else None

    def name(self, seen: Sighting) -> str:
        """What a sighting is called in this reader's deck."""
        if self._boxed:
            return str(seen.phase_card(boxed=True))
        return "joker" if seen.is_joker else str(seen.card)

    def marks(self, picture: Array) -> tuple[Array, Array]:
        """The poses and scores of all that has the shape of an index, whether or not it can be named."""
        found = self._search(halvings(picture)).unnamed()
        return found.poses, found.scores

    def read(self, picture: Array, jokers: bool = False) -> list[Sighting]:
        """The cards that are read with confidence, the surest first. Any jokers that are asked for come last."""
        return [seen for seen in self.look(picture, jokers=jokers) if seen.clarity >= READ]

    def look(self, picture: Array, thorough: bool = False, jokers: bool = False) -> list[Sighting]:
        """Everything that may be a card, at any size and tilt.

        Sizes far from those of the indices that are found are not searched. `thorough` searches them all the same,
        for a view that may hold both a near hand and a far table.
        """
        # A numeral has no pip to tell which way is up, so its card's edge must show, even in a scan that ends there.
        rim = min(min(picture.shape[:2]) // 6, WIDEST_RIM) if self._boxed else 0
        framed = cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=RIM) if rim else picture
        found = self._search(halvings(framed)).everywhere(thorough)
        sightings = self._joined(replace(found, poses=found.poses - rim), jokers)
        if may_be_one_card(sightings):
            return each_card_once(survey_picture(self._outliner, picture, sightings))
        return sightings

    def look_at(self, picture: Array, box: Box, view: View, jokers: bool = False) -> list[Sighting]:
        """Look at part of a picture, for cards of the size and tilt that `view` gives."""
        _, short_span = view.spans
        levels = max(int(np.log2(short_span / WATCHED_SPAN)), 0) + 1
        return self._joined(self._search(halvings(picture, levels)).in_box(box, view), jokers)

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
            if seen.clarity >= FAINT:
                kept.append(seen)
        return kept

    def _search(self, pyramid: Sequence[Array]) -> Search:
        return Search(self._finder, self.classifier, self.learned, pyramid)
