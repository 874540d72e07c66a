"""Draws the suits' signs from circles and polygons, since OpenCV's font has none."""

import cv2
import numpy as np

from scorekeeper import Suit
from vision.index import Array

RED, BLACK, WHITE = (30, 30, 210), (0, 0, 0), (255, 255, 255)  # in BGR
DRAWN_SIZE = 100  # pixels; the shapes below are in a square of this side

_STEM = [(50, 55), (66, 96), (34, 96)]
_POLYGONS = {
    Suit.CLUBS: [_STEM, [(50, 30), (72, 60), (28, 60)]],
    Suit.DIAMONDS: [[(50, 3), (87, 50), (50, 97), (13, 50)]],
    Suit.HEARTS: [[(12, 48), (50, 30), (88, 48), (50, 95)]],
    Suit.SPADES: [_STEM, [(50, 3), (85, 46), (50, 64), (15, 46)]],
}
_CIRCLES = {  # each as x, y and radius
    Suit.CLUBS: [(50, 24, 20), (24, 60, 20), (76, 60, 20)],
    Suit.DIAMONDS: [],
    Suit.HEARTS: [(29, 33, 23), (71, 33, 23)],
    Suit.SPADES: [(30, 59, 20), (70, 59, 20)],
}


def suit_sign(suit: Suit, side: int) -> Array:
    """A white square of that many pixels, with the suit's sign on it in red or black."""
    square = np.full((DRAWN_SIZE, DRAWN_SIZE, 3), WHITE, np.uint8)
    colour = RED if suit in (Suit.DIAMONDS, Suit.HEARTS) else BLACK
    for corners in _POLYGONS[suit]:
        cv2.fillPoly(square, [np.array(corners, np.int32)], colour)
    for x, y, radius in _CIRCLES[suit]:
        cv2.circle(square, (x, y), radius, colour, cv2.FILLED)
    return cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)
