"""A table at which some cards cannot be read, and some things that are no plays look like cards."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from datasets.drawing.sprites import Sprite
from datasets.games.dealing import Dealt
from datasets.games.film import Piece, Place
from datasets.games.props import Prop
from datasets.games.staging import Stage, Truth
from scorekeeper import Card

# As `staging.FAULTS`. A table has these only where they are asked for.
OBSCURING_FAULTS = {
    "glare": 0.08,  # on both ends of a card, so that no index shows
    "face-down": 0.04,
    "hand-rests": 0.12,
    "won-face-down": 1.0,
    "pack": 1.0,
    "phone": 1.0,
}
GLARE = "glare"  # a prop that lies on a card
REST = (0.8, 2.0)  # seconds for which a hand stays on its card


def _glare() -> Prop:
    """White over the four corners of a card."""
    mask = np.zeros((88, 63), np.uint8)
    for x, y in np.ndindex(2, 2):
        mask[1 + 58 * y : 29 + 58 * y, 1 + 45 * x : 17 + 45 * x] = 255
    return Sprite(np.full((88, 63, 3), 240, np.uint8), 0, 0, (0, 0), mask), 1.0


def _phone() -> Prop:
    colours, mask = np.full((150, 74, 3), 28, np.uint8), np.zeros((150, 74), np.uint8)
    cv2.rectangle(mask, (6, 6), (67, 143), 255, 11)
    mask[6:-6, 6:-6] = 255
    colours[8:-8, 4:-4] = 225  # its screen is on, with some lines of text
    colours[20:130:9, 10:60] = 90
    return Sprite(colours, 0.3, 0, (3, 3), mask), 1.0


class ObscuringStage(Stage):
    def __init__(self, seats: int, rng: Random, faults: Collection[str], pace: float) -> None:
        super().__init__(seats, rng, faults, pace)
        self._unreadable: dict[Card, bool] = {}
        self._glared: list[Piece] = []
        self._playing = False

    @staticmethod
    def further_props() -> dict[str, Prop]:
        return {GLARE: _glare(), "phone": _phone()}

    def _has(self, fault: str) -> bool:
        if fault in OBSCURING_FAULTS:
            return fault in self._faults and self._rng.random() < OBSCURING_FAULTS[fault]
        return super()._has(fault)

    def _play(self, seat: int, card: Card, to: Place | None = None) -> Piece:
        if self._playing and self._has("hand-rests"):
            rests = self._rng.uniform(*REST)
            return self.table.play(seat, str(card), self._now, to or self._spot(seat), tossed=False, rests=rests)
        piece = super()._play(seat, card, to)
        if self._playing and self._has("glare"):
            self._glared.append(piece)
            self._unreadable[card] = True
        elif self._playing and self._has("face-down"):
            piece.prop = "back"
            self._unreadable[card] = False
        return piece

    def _opening(self, dealt: Dealt) -> None:
        rng, table = self._rng, self.table
        if self._has("pack"):
            place = table.before(rng.randrange(self._seats), self._ring + 110, -130)
            self._at_side += [table.add("back", 0, replace(place, at=place.at + table.scatter(1))) for _ in range(3)]
        super()._opening(dealt)
        self._playing = True

    def _asides(self, dealt: Dealt, number: int) -> None:
        super()._asides(dealt, number)
        if number == 2 and self._has("phone"):
            seat = self._rng.randrange(self._seats)
            place = self.table.before(seat, self._ring + 130, 150)
            self._at_side.append(self.table.play(seat, "phone", self._now + 0.5, place, tossed=False))

    def _gather(self, wait: float) -> float:
        if "won-at-side" in self._faults or not self._has("won-face-down"):
            return super()._gather(wait)
        assert self._waiting
        (taker, pieces), self._waiting = self._waiting, None
        gone = self.table.take(taker, pieces, self._now + wait, self._side(taker))
        self._at_side += [self.table.add("back", gone, piece.last) for piece in pieces]
        return gone

    def deal(self, dealt: Dealt) -> Truth:
        truth = super().deal(dealt)
        self.table.scene.pieces += [Piece(GLARE, piece.layer + 1e-6, piece.keys) for piece in self._glared]
        truth.unreadable, self._unreadable, self._glared, self._playing = self._unreadable, {}, [], False
        return truth
