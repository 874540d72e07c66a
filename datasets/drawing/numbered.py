"""Faces for boxed Phase 10, in layouts of the project's own: a numeral in the corner, and one of four colours.

They are labelled as the ordinary cards that stand for them: see `vision.index.PHASE_COLOURS`.
"""

from random import Random

import cv2
import numpy as np

from datasets.drawing.art import Art
from datasets.drawing.faces import Face, make_face
from datasets.drawing.indices import HEIGHT, aspect, stamp
from datasets.drawing.inks import Colour
from datasets.drawing.ornaments import in_display_type, shadowed, thick_and_thin
from datasets.drawing.others import NO_POSES, make_back, side_by_side, star, word
from datasets.drawing.strokes import draw_rank, trimmed
from vision.index import GLYPHS, JOKER, PHASE_COLOURS, SUITS, Array

_GLYPH = {"11": "J", "12": "Q", "wild": "K", "skip": GLYPHS[JOKER]}
_HUES = {"R": (-8, 10), "Y": (19, 29), "G": (45, 82), "B": (96, 161)}  # OpenCV's, to 180; some print B as purple
WHITE, BLACK = (250.0,) * 3, (25.0,) * 3


def _colour(name: str, rng: Random) -> Colour:
    value = rng.uniform(205, 255) if name == "Y" else rng.uniform(150 if name == "R" else 105, 240)
    hsv = np.array([[[rng.uniform(*_HUES[name]) % 180, rng.uniform(80 if name == "B" else 150, 255), value]]], np.uint8)
    return tuple(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0].tolist())


def _mark(art: Art, name: str, rng: Random) -> Array:
    if name == "wild":
        return star(rng) if rng.random() < 0.45 else word(art, "W", rng)[0]
    if name == "skip" and rng.random() < 0.25:
        barred = cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 27, 255, 8, cv2.LINE_AA)
        return cv2.line(barred, *rng.choice([((13, 13), (51, 51)), ((13, 51), (51, 13))]), 255, 8, cv2.LINE_AA)
    if name == "skip":
        return word(art, rng.choice("SS!"), rng)[0]
    digits = word(art, name, rng) if name == "10" or rng.random() < 0.8 else [draw_rank(n, rng) for n in name]
    mask = np.pad(side_by_side(digits, rng.randint(3, 12)), 3)
    mask = trimmed(cv2.dilate(mask, np.ones((rng.randint(1, 4), rng.randint(1, 6)), np.uint8)))
    if rng.random() < 0.25:
        mask = shadowed(thick_and_thin(mask, rng) if rng.random() < 0.5 else mask, rng)
    elif rng.random() < 0.35:
        mask = in_display_type(mask, rng)
    return mask


def _small_print(picture: Array, art: Art, colour: Colour, rng: Random) -> None:
    """Words and specks in the middle of a face, at about an index's size or less."""
    width, u = picture.shape[1], rng.uniform
    for _ in range(rng.randint(1, 2)):
        shown = side_by_side(word(art, rng.choice(["PHASE10", "SKIP", "WILD"]), rng), 6)
        wide = width * u(0.3, 0.6)
        box = width / 2, HEIGHT * u(0.38, 0.62), wide, wide / aspect(shown) * u(0.9, 1.6)
        stamp(picture, shown, box, rng.choice([BLACK, colour]), rng.random() < 0.4)
    radius, ink = rng.randint(2, 7), rng.choice([colour, (u(90, 215),) * 3])
    for _ in range(rng.choice([0, 8, 25])):
        cv2.circle(picture, (int(width * u(0.1, 0.9)), int(HEIGHT * u(0.3, 0.7))), radius, ink, -1, cv2.LINE_AA)


def _ground(picture: Array, layout: str, colour: Colour, reach: tuple[float, float], rng: Random) -> None:
    """Colour what lies behind the top-left numeral, which ends at `reach`, and its twin below."""
    (x, y), width, u = reach, picture.shape[1], rng.uniform
    top = picture[: HEIGHT // 2]
    if layout == "wedge":
        far = x + y + u(0, 30)
        cv2.fillPoly(
            top, [np.array([(0, 0), (far * u(0.95, 1.3), 0), (0, far * u(0.95, 1.2))], np.int32)], colour, cv2.LINE_AA
        )
    elif layout == "wave":
        across = np.linspace(0, width, 30)
        edge = y + u(6, 30) - u(-10, 45) * np.sin(across / width * np.pi / 2) ** u(2, 4)
        cv2.fillPoly(
            top, [np.array([(0, 0), *zip(across, edge, strict=True), (width, 0)], np.int32)], colour, cv2.LINE_AA
        )
    elif layout == "round":
        cv2.ellipse(top, (0, 0), (int(x * u(1.35, 1.8)), int(y * u(1.35, 1.8))), 0, 0, 360, colour, -1, cv2.LINE_AA)
    elif layout == "block":
        right, bottom = x + u(3, 14), y + u(4, 18)
        block = [(0, 0), (right + u(0, 12), 0), (right, bottom), (0, bottom + u(0, 14))]
        cv2.fillPoly(top, [np.array(block, np.int32)], colour, cv2.LINE_AA)
    elif layout == "band":
        top[: int(y + u(5, 45))] = colour
    elif layout == "stripe":
        top[:, : int(x + u(4, 16))] = colour
    elif layout == "whole":
        top[:] = colour
    if rng.random() < 0.2:  # the colour is shaded from one side to the other
        shades = np.linspace(u(0.65, 1), u(0.65, 1), width)[:, None]
        coloured = (top == np.array(colour, np.uint8)).all(2)
        top[coloured] = (top * shades)[coloured]
    picture[HEIGHT // 2 :] = top[::-1, ::-1]


def make_numbered(art: Art, rng: Random) -> Face:
    if (kind := rng.random()) < 0.08:
        return make_back(art, rng) if kind < 0.05 else Face(make_face(art, rng).picture, NO_POSES)
    u, width = rng.uniform, round(HEIGHT * rng.uniform(0.6, 0.72))
    name = rng.choices([*map(str, range(1, 13)), "wild", "skip"], [1] * 12 + [1.6, 1.8])[0]
    hue, special = rng.choice("RYGB"), not name.isdecimal()
    colour, mask = rng.choice([BLACK, _colour(hue, rng)]) if special else _colour(hue, rng), _mark(art, name, rng)
    tall = HEIGHT * (u(0.07, 0.15) if rng.random() < 0.55 else u(0.15, 0.24))
    stretch = u(0.36, 0.7) if rng.random() < 0.35 else u(0.7, 1.25)
    wide = min(tall * min(aspect(mask) * stretch, 1.7), width * 0.36)
    border = rng.choice([0, 0, rng.randint(5, 12)])
    x, y = max(wide, tall * u(0.3, 1.1)) / 2 + border + u(2, 16), tall / 2 + border + u(6, 22)
    layout = rng.choice(["wedge", "wave", "round", "block", "band", "stripe", "whole", "plain"])
    paper, ink = WHITE, colour if layout == "plain" else WHITE
    if special and layout != "plain":  # these are printed in any two colours that differ
        paper, colour, ink = rng.choice(
            [(WHITE, colour, WHITE), (BLACK, WHITE, _colour(hue, rng)), *[(WHITE, _colour(hue, rng), BLACK)] * 2]
        )
    picture: Array = np.full((HEIGHT, width, 3), paper, np.uint8)
    line = name in "69" and rng.random() < 0.45
    _ground(picture, layout, colour, (x + wide / 2, y + tall * (0.75 if line else 0.5)), rng)
    four = layout not in ("wedge", "wave") and x + wide / 2 < width * 0.4 and rng.random() < 0.5
    if four:
        picture[: HEIGHT // 2, -(width // 2) :] = picture[: HEIGHT // 2, : width // 2][:, ::-1]
        picture[HEIGHT // 2 :] = picture[: HEIGHT // 2][::-1]
    if (middle := rng.random()) > 0.7:
        _small_print(picture, art, colour, rng)
    else:  # a large numeral, a word or the game's name: none is an index
        shown = (
            mask
            if middle < 0.55 and not special
            else side_by_side(word(art, rng.choice(["WILD", "SKIP", "PHASE10"]), rng), 5)
        )
        size = min(HEIGHT * u(0.28, 0.45), width * u(0.5, 0.75) / aspect(shown))
        large = WHITE if layout == "whole" else ink if paper == BLACK else colour
        stamp(picture, shown, (width / 2, HEIGHT / 2, size * aspect(shown), size), large)
    if border:
        cv2.rectangle(picture, (0, 0), (width - 1, HEIGHT - 1), WHITE, 2 * border)
    halo, poses = rng.choice([None, None, BLACK if ink != BLACK else WHITE]), []
    for flip_x, flip_y in [(False, False), (True, True), (True, False), (False, True)][: 4 if four else 2]:
        at_x, at_y, down = width - 1 - x if flip_x else x, HEIGHT - 1 - y if flip_y else y, -tall if flip_y else tall
        for dx, dy in [(-1, -1), (1, -1), (-1, 1), (1, 1)] if halo else ():
            stamp(picture, mask, (at_x + dx, at_y + dy, wide, tall), halo or ink, flip_y)
        stamp(picture, mask, (at_x, at_y, wide, tall), ink, flip_y)
        if line:
            stamp(picture, np.full((4, 4), 255, np.uint8), (at_x, at_y + down * 0.66, wide, tall * 0.1), ink)
        # There is no pip, so the pose is laid about the numeral itself.
        poses.append([(at_x, at_y - down * 0.36), (at_x, at_y + down * 0.36), (at_x + down * 0.72, at_y)])
    suit = 0 if special else SUITS.index(PHASE_COLOURS[hue])
    return Face(picture, np.array(poses, np.float32), GLYPHS.index(_GLYPH.get(name, name)), suit)
