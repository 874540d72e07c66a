"""Cards that are of no French-suited pack: backs, cards of other games and other suits, and print."""

from random import Random

import cv2
import numpy as np

from datasets.drawing.art import RANKS, Art
from datasets.drawing.faces import Face, any_colour, draw_middle, glyph_mask, scribble, suit_ink
from datasets.drawing.indices import HEIGHT, aspect, index_layout, stamp, stamp_indices
from datasets.drawing.ornaments import patterned_pip
from datasets.drawing.strokes import draw_pip, trimmed
from vision.index import GLYPHS, JOKER, SUITS, Array

NO_POSES = np.zeros((0, 3, 2), np.float32)
# The right half of each sign of the Latin, German and Swiss suits that is like no French one, as x,y from 0 to 100.
_OTHER_SUITS = {
    "cup": "0,0 38,0 34,28 8,48 6,80 28,100 0,100",
    "sword": "0,0 8,12 8,68 26,68 26,76 5,76 6,100 0,100",
    "baton": "0,0 14,5 17,30 9,60 6,100 0,100",
    "coin": "0,0 25,7 43,25 50,50 43,75 25,93 0,100",
    "bell": "0,0 8,2 10,14 34,26 44,52 34,78 10,88 7,100 0,100",
    "acorn": "0,0 14,10 22,30 22,50 32,52 28,72 5,84 4,100 0,100",
    "shield": "0,6 40,0 42,60 30,88 0,100",
}


def star(rng: Random, shape: tuple[int, float] = (10, 0.42), filled: bool = True) -> Array:
    """A shape with so many corners, every second one drawn in."""
    mask, (corners, inner) = np.zeros((48, 48), np.uint8), shape
    turn = np.arange(corners) * 2 * np.pi / corners
    reach = np.where(np.arange(corners) % 2, inner * rng.uniform(0.9, 1.1) if inner < 1 else 1, 1) * 23
    points = np.array(np.column_stack([np.sin(turn), -np.cos(turn)]) * reach[:, None] + 24, np.int32)
    if filled:
        return cv2.fillPoly(mask, [points], 255, cv2.LINE_AA)
    return cv2.polylines(mask, [points], True, 255, 4, cv2.LINE_AA)


def _sign_of_another_suit(rng: Random) -> Array:
    half = np.array([point.split(",") for point in rng.choice(list(_OTHER_SUITS.values())).split()], float)
    half += [[rng.gauss(0, 1.5), rng.gauss(0, 2)] for _ in half]
    points = np.vstack([half, half[::-1] * [-1, 1]]) * 0.6 + [32, 2]
    mask = trimmed(cv2.fillPoly(np.zeros((66, 66), np.uint8), [np.array(points, np.int32)], 255, cv2.LINE_AA))
    return patterned_pip(mask, rng) if rng.random() < 0.5 else mask


def _token(rng: Random) -> Array:
    """A small shape that stands where a pip would, and is none."""
    if rng.random() < 0.4:
        return _sign_of_another_suit(rng)
    return star(rng, rng.choice([(24, 1.0), (3, 1.0), (10, 0.42), (6, 1.0), (16, 0.5)]), rng.random() < 0.6)


def _any_letter(art: Art, rng: Random) -> Array:
    if art.letters and rng.random() < 0.5:
        return rng.choice(art.letters)
    return glyph_mask(art, rng.choice(GLYPHS[:JOKER]), rng)


def word(art: Art, text: str, rng: Random) -> list[Array]:
    """Its letters, all in one type."""
    if art.types and rng.random() < 0.85:
        typeface = rng.choice(art.types)
        return [typeface[letter] for letter in text]
    font, bold = rng.choice([cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX]), rng.randint(3, 9)
    masks = (cv2.putText(np.zeros((110, 110), np.uint8), c, (12, 85), font, 3, 255, bold, cv2.LINE_AA) for c in text)
    return [mask[y : y + h, x : x + w] for mask in masks for x, y, w, h in [cv2.boundingRect(mask)]]


def side_by_side(masks: list[Array], gap: int) -> Array:
    sized = [cv2.resize(mask, (max(round(64 * aspect(mask)), 4), 64)) for mask in masks]
    return np.hstack([np.pad(mask, ((0, 0), (gap * (n > 0), 0))) for n, mask in enumerate(sized)])


def _trump_of_tarot(art: Art, picture: Array, rng: Random) -> None:
    """A number in each corner, in a frame, with a picture or a flourish right under it."""
    u, width = rng.uniform, picture.shape[1]
    number, tall = side_by_side(word(art, str(rng.randint(1, 21)), rng), 4), u(24, 46)
    wide, ink = tall * min(aspect(number) * u(0.6, 1), 1.2), (20.0, 20.0, 20.0)
    x, y = wide / 2 + u(12, 26), tall / 2 + u(10, 24)
    scribble(picture[int(y + tall * u(0.6, 1)) : -int(y + tall), 10:-10], rng)
    for at in (x, width - x):
        stamp(picture, number, (at, y, wide, tall), ink)
        cv2.rectangle(
            picture, (int(at - wide / 2 - 7), 8), (int(at + wide / 2 + 7), int(y + tall / 2 + 6)), any_colour(rng), 2
        )
    picture[-HEIGHT // 4 :] = picture[: HEIGHT // 4][::-1, ::-1]


def make_back(art: Art, rng: Random) -> Face:
    width, ink = round(HEIGHT * rng.uniform(0.63, 0.73)), any_colour(rng)
    if art.backs and rng.random() < 0.5:
        return Face(cv2.resize(rng.choice(art.backs), (width, HEIGHT), interpolation=cv2.INTER_AREA), NO_POSES)
    picture = np.full((HEIGHT, width, 3), (250.0,) * 3 if rng.random() < 0.65 else any_colour(rng), np.uint8)
    cell = np.full((rng.randint(8, 40),) * 2 + (3,), any_colour(rng), np.uint8)
    motif = draw_pip(rng.choice(SUITS), rng) if rng.random() < 0.4 else _token(rng)
    stamp(cell, motif, (len(cell) / 2, len(cell) / 2, len(cell) * 0.8, len(cell) * 0.8), ink)
    picture[12:-12, 12:-12] = np.tile(cell, (41, 41, 1))[: HEIGHT - 24, : width - 24]
    return Face(picture, NO_POSES)


def _without_index(art: Art, rng: Random) -> Face:
    """Pips or a figure that reach into the corners, as on old and Swiss cards, perhaps with a number inside a pip."""
    u, width = rng.uniform, round(HEIGHT * rng.uniform(0.63, 0.73))
    picture = np.full((HEIGHT, width, 3), 250, np.uint8)
    rank, suit = rng.choice(RANKS), rng.choice(SUITS)
    if bodies := art.bodies.get(rank + suit):
        drawn, side = rng.choice(bodies).picture, rng.randint(1, 35)
        picture[:] = cv2.resize(drawn[side:-side, side:-side], (width, HEIGHT), interpolation=cv2.INTER_AREA)
    else:
        draw_middle(picture, rank, draw_pip(suit, rng), suit_ink(suit, rng), u(8, 25), rng)
    if rng.random() < 0.4:
        size, number = u(50, 70), glyph_mask(art, rng.choice(RANKS[:9]), rng)
        for x in (size * 0.7, width - size * 0.7):
            cv2.circle(picture, (int(x), int(size * 0.8)), int(size * 0.6), (250, 250, 250), -1)
            stamp(picture, glyph_mask(art, "pip " + suit, rng), (x, size * 0.8, size * 0.9, size), suit_ink(suit, rng))
            stamp(picture, number, (x, size * 0.8, size * 0.25, size * 0.35), (250.0,) * 3)
    return Face(picture, NO_POSES)


def make_other(art: Art, rng: Random) -> Face:
    """A card that has no index."""
    if rng.random() < 0.25:
        return _without_index(art, rng)
    width, kind = round(HEIGHT * rng.uniform(0.63, 0.73)), rng.random()
    paper = (250.0,) * 3 if rng.random() < 0.6 else any_colour(rng)
    picture: Array = np.full((HEIGHT, width, 3), paper, np.uint8)
    ink = suit_ink(rng.choice(SUITS), rng) if paper[0] == 250 else rng.choice([(250,) * 3, (20,) * 3])
    if kind < 0.28:
        return make_back(art, rng)
    if kind < 0.42:
        _trump_of_tarot(art, picture, rng)
    elif kind < 0.8:
        scribble(picture[40:-40, 50:-50], rng)
        rank = _any_letter(art, rng)
        sign = _token(rng) if rng.random() < 0.65 else _any_letter(art, rng)
        if rng.random() < 0.2:
            sign = np.zeros_like(sign)
        sign_ink = any_colour(rng) if rng.random() < 0.4 else ink
        stamp_indices(picture, (rank, sign), index_layout(rank, sign, "", rng), (ink, sign_ink), 2)
    else:
        tall = rng.uniform(18, 50)
        letters = [_any_letter(art, rng) for _ in range(10)]
        for y in np.arange(tall, HEIGHT - tall / 2, tall * rng.uniform(1.2, 1.9)):
            for x in np.arange(tall, width - tall / 2, tall * rng.uniform(0.75, 1.4)):
                stamp(picture, rng.choice(letters), (x, y, tall * 0.65, tall), ink)
    return Face(picture, NO_POSES)
