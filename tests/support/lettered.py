"""Sightings of cards whose letters are given, as the reader would report each on its own."""

from pathlib import Path

import numpy as np

from scorekeeper.cards import RANKS
from vision.alphabets import card_chances
from vision.index import GLYPHS, NO_INDEX, SUITS
from vision.printed import ALPHABETS, from_classifier
from vision.review.shots import Shot
from vision.sighting import Sighting


def printed(face, chance=0.999):
    """`face` is a glyph and a suit, as "VH" or "KnS" are. "JOKERH" is a coloured joker, and "JOKERS" a plain one."""
    glyphs = np.eye(NO_INDEX + 1)[[GLYPHS.index(face[:-1])]] * chance
    return from_classifier(glyphs, np.eye(len(SUITS))[[SUITS.index(face[-1])]])[0]


def face_of(card, alphabet):
    rank = RANKS[card.rank]
    return dict(zip("AKQJ", ALPHABETS[alphabet], strict=True)).get(rank, rank) + card.suit


def sighting(face, at=0j, chance=0.999):
    centre, corner = np.array([at.real, at.imag]), np.array([[-30, -48], [-30, -36], [-18, -42]])
    reading = printed(face, chance)
    chances, joker = card_chances(reading)
    return Sighting(chances, np.stack([centre + corner, centre - corner]), centre, joker, reading)


def photograph(number, faces):
    """Of one trick, whose `faces` are pairs of a seat and a face."""
    seen = [sighting(face, 320 + 240j + 130j * 1j**seat) for seat, face in faces]
    return Shot(Path(f"{number}.jpg"), np.zeros((48, 64, 3), np.uint8), seen)
