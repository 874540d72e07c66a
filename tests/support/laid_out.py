"""One deal of Bridge on a table, as a reader would see it that made only the mistakes that a test asks for."""

import cmath
from pathlib import Path
from random import Random

import cv2
import numpy as np

from companion.reviewing import photos
from datasets.games.laid_hands import four_hands, one_hand
from scorekeeper.cards import DECK
from vision.review.shots import Shot
from vision.sighting import Sighting

PACK = Random(4).sample(DECK, 52)
HANDS = [PACK[seat::4] for seat in range(4)]
NORTH, EAST, SOUTH, WEST = HANDS
MIDDLE = 500 + 500j
RANK_PIP_SIDE = (-24 - 36j, -24 - 26j, -14 - 31j)  # millimetres from a card's centre


def _sighting(card, at, angle):
    chances = np.zeros(52, np.float32)
    chances[DECK.index(card)] = 0.999
    points = [MIDDLE + at + point * cmath.exp(1j * angle) for point in (*RANK_PIP_SIDE, 0)]
    *pose, centre = np.array([(point.real, point.imag) for point in points], np.float32)
    return Sighting(chances, np.array([pose]), centre)


def shot(lying, hidden=(), misread=(), turn=0.0, name="deal.jpg"):
    """`misread` maps a card to what it is read as, and `turn` is in radians clockwise."""
    cards = {str(card): card for card in DECK}
    sightings = [
        _sighting(dict(misread).get(cards[text], cards[text]), place.at * cmath.exp(1j * turn), place.angle + turn)
        for text, place in lying
        if cards[text] not in hidden
    ]
    picture = np.zeros((1000, 1000, 3), np.uint8)
    picture[0, 0] = DECK.index(sightings[0].card)  # so that no two are taken for one file
    return Shot(Path(name), picture, sightings)


def whole_table(seed=1, hands=HANDS, gap=60, **how):
    return shot(four_hands(hands, gap, Random(seed)), **how)


def one_each(hands=HANDS, **how):
    return [shot(one_hand(hand, "fan", Random(n)), name=f"{n}.jpg", **how) for n, hand in enumerate(hands, 1)]


def will_read(monkeypatch, folder, shots):
    """Make a file for each of these photographs, which a review then reads as it."""
    by_path = {folder / each.path.name: each for each in shots}
    for path, each in by_path.items():
        cv2.imwrite(str(path), each.picture)
    monkeypatch.setattr(photos, "read_shots", lambda reader, paths, progress: [by_path[path] for path in paths])
    return list(by_path)
