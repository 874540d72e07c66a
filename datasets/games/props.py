"""The things that a rendered table holds: a deck, arms, a glass, and the table itself."""

from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from datasets.drawing.art import LETTERS, NAMES, load_picture
from datasets.drawing.faces import draw_middle
from datasets.drawing.indices import HEIGHT, stamp_indices
from datasets.drawing.sprites import Sprite
from datasets.drawing.strokes import draw_pip, draw_rank
from datasets.games.camera import CARD
from vision.index import SUITS, Array

Prop = tuple[Sprite, float]  # with its millimetres to a pixel
ARM_LENGTH = 520


def _card(face: Array) -> Prop:
    return Sprite(face), CARD[1] / len(face)


def _back(width: int) -> Array:
    back = np.full((HEIGHT, width, 3), 245, np.uint8)
    y, x = np.indices((HEIGHT - 28, width - 28))
    back[14:-14, 14:-14] = np.where((((x + y) % 16 < 3) | ((x - y) % 16 < 3))[..., None], 225, (130, 60, 30))
    return back


def drawn_faces(seed: int = 3, alphabet: str = "english") -> dict[str, Array]:
    """A whole deck in the project's own strokes."""
    width, faces = round(HEIGHT * CARD[0] / CARD[1]), {}
    pips = {suit: draw_pip(suit, Random(seed)) for suit in SUITS}
    for name in NAMES:
        rank, suit = name[:-1], name[-1]
        face, ink = np.full((HEIGHT, width, 3), 250, np.uint8), (45, 35, 205) if suit in "DH" else (28, 24, 24)
        draw_middle(face, rank, pips[suit], ink, 44, Random(seed))
        glyph = LETTERS[alphabet].get(rank, rank)
        places = (23, 35, 31 if len(glyph) > 1 else 25, 40), (23, 74, 24, 27)
        stamp_indices(face, (draw_rank(glyph, Random(seed)), pips[suit]), places, (ink, ink), 2)
        faces[name] = face
    return faces


@lru_cache(maxsize=4)
def deck(folder: Path | None) -> dict[str, Prop]:
    """The 52 faces in a folder, or our own, and a "back"."""
    faces = {name: load_picture(folder / f"{name}.webp") for name in NAMES} if folder else drawn_faces()
    return {name: _card(face) for name, face in (faces | {"back": _back(229)}).items()}


def arm(rng: Random) -> Prop:
    """Fingertips at the top edge."""
    mask = np.zeros((ARM_LENGTH, 120), np.uint8)
    fingers = [((34, 26), (32, 95)), ((52, 10), (51, 95)), ((70, 14), (70, 95)), ((88, 36), (86, 100))]
    for ends in [*fingers, ((11, 78), (34, 140))]:
        cv2.line(mask, *ends, 255, 17, cv2.LINE_AA)
    cv2.ellipse(mask, (59, 122), (41, 58), 0, 0, 360, 255, -1, cv2.LINE_AA)
    cv2.fillConvexPoly(mask, np.array([(30, 160), (88, 160), (106, ARM_LENGTH), (12, ARM_LENGTH)], np.int32), 255)
    round_ = (cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 12).clip(0, 1)[..., None] * 0.35 + 0.65
    colours = np.empty((ARM_LENGTH, 120, 3))
    colours[:] = np.array([0.6, 0.72, 0.95]) * rng.uniform(95, 245)
    colours[rng.randint(210, 500) :] = [rng.uniform(20, 220) for _ in range(3)]
    return Sprite((colours * round_).astype(np.uint8), 0.35, 0, (7, 7), mask), 1.0


def glass() -> Prop:
    colours, mask = np.full((80, 80, 3), (150, 200, 225), np.uint8), np.zeros((80, 80), np.uint8)
    cv2.circle(mask, (40, 40), 37, 130, -1, cv2.LINE_AA)
    for radius in (36, 25):
        cv2.circle(mask, (40, 40), radius, 230, 2, cv2.LINE_AA)
        cv2.circle(colours, (40, 40), radius, (250, 250, 250), 3, cv2.LINE_AA)
    return Sprite(colours, 0.2, 0, (5, 5), mask), 1.0


def shadow() -> Prop:
    """Of someone leaning over the table."""
    mask = cv2.GaussianBlur(cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 22, 105, -1), (0, 0), 4)
    return Sprite(np.zeros((64, 64, 3), np.uint8), 0, 0, (0, 0), mask), 7.0


def cloth(rng: Random, textures: Path | None) -> Array:
    """A table top: one of the plain-ish textures in a folder, or else green baize."""
    kinds = ("wood", "cloth", "felt", "stone", "pattern")
    if textures and (paths := [p for p in sorted(textures.glob("*.jpg")) if p.name.startswith(kinds)]):
        return load_picture(rng.choice(paths))
    grain = np.random.default_rng(0).normal(size=(64, 64, 1)) * 1.2
    return cv2.resize((grain + (74, 106, 38)).astype(np.uint8), (512, 512), interpolation=cv2.INTER_CUBIC)
