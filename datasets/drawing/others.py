"""Cards that are none of the 52: jokers, backs, cards of other games, and print."""

from random import Random

import cv2
import numpy as np

from datasets.drawing.art import Art
from datasets.drawing.faces import (
    HEIGHT,
    Face,
    any_colour,
    aspect,
    glyph_mask,
    index_layout,
    scribble,
    stamp,
    stamp_indices,
    suit_ink,
)
from datasets.drawing.inks import restyled
from datasets.drawing.strokes import draw_pip
from vision.index import GLYPHS, JOKER, SUITS, Array

NO_POSES = np.zeros((0, 3, 2), np.float32)


def star(rng: Random, shape: tuple[int, float] = (10, 0.42), filled: bool = True) -> Array:
    """A shape with so many corners, every second one drawn in."""
    mask, (corners, inner) = np.zeros((48, 48), np.uint8), shape
    turn = np.arange(corners) * 2 * np.pi / corners
    reach = np.where(np.arange(corners) % 2, inner * rng.uniform(0.9, 1.1) if inner < 1 else 1, 1) * 23
    points = np.array(np.column_stack([np.sin(turn), -np.cos(turn)]) * reach[:, None] + 24, np.int32)
    if filled:
        return cv2.fillPoly(mask, [points], 255, cv2.LINE_AA)
    return cv2.polylines(mask, [points], True, 255, 4, cv2.LINE_AA)


def _token(rng: Random) -> Array:
    """A small shape that stands where a pip would, and is none."""
    return star(rng, rng.choice([(24, 1.0), (3, 1.0), (10, 0.42), (6, 1.0), (16, 0.5)]), rng.random() < 0.6)


def _any_letter(art: Art, rng: Random) -> Array:
    if art.letters and rng.random() < 0.5:
        return rng.choice(art.letters)
    return glyph_mask(art, rng.choice(GLYPHS[:JOKER]), rng)


def word(art: Art, text: str, rng: Random) -> list[Array]:
    """Its letters, all in one type."""
    if art.types and rng.random() < 0.85:
        return [face[letter] for face in [rng.choice(art.types)] for letter in text]
    font, bold = rng.choice([cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX]), rng.randint(3, 9)
    masks = (cv2.putText(np.zeros((110, 110), np.uint8), c, (12, 85), font, 3, 255, bold, cv2.LINE_AA) for c in text)
    return [mask[y : y + h, x : x + w] for mask in masks for x, y, w, h in [cv2.boundingRect(mask)]]


def side_by_side(masks: list[Array], gap: int) -> Array:
    sized = [cv2.resize(mask, (max(round(64 * aspect(mask)), 4), 64)) for mask in masks]
    return np.hstack([np.pad(mask, ((0, 0), (gap * (n > 0), 0))) for n, mask in enumerate(sized)])


def make_joker(art: Art, rng: Random) -> Face:
    """The word runs down two corners. Its first two letters stand where a rank and a pip would."""
    u, width = rng.uniform, round(HEIGHT * rng.uniform(0.63, 0.73))
    picture: Array = np.full((HEIGHT, width, 3), 250, np.uint8)
    tall = HEIGHT * (u(0.045, 0.085) if rng.random() < 0.85 else u(0.085, 0.115))
    wide, pitch = tall * u(0.7, 1.3), tall * u(1.08, 1.5)
    x, y = wide / 2 + HEIGHT * u(0.02, 0.06), tall / 2 + HEIGHT * u(0.025, 0.07)
    middle = picture[24:-24, int(x + wide * u(0.6, 1.2)) : -int(x + wide)]
    if art.jokers and rng.random() < 0.8:
        figure = rng.choice(art.jokers)
        side = figure.shape[1] // 5
        middle[:] = cv2.resize(figure[30:-30, side:-side], middle.shape[1::-1], interpolation=cv2.INTER_AREA)
    else:
        scribble(middle, rng)
    picture, ink, _ = restyled(picture, suit_ink(rng.choice(SUITS), rng), rng)
    letters, poses = word(art, "JOKER", rng), []
    for turned in (False, True):
        places = [(width - 1 - x, HEIGHT - 1 - y - n * pitch) if turned else (x, y + n * pitch) for n in range(5)]
        for letter, place in zip(letters, places, strict=True):
            stamp(picture, letter, (*place, wide * min(aspect(letter) * 1.1, 1.1), tall), ink, turned)
        (x0, y0), (_, y1) = places[:2]
        poses.append([places[0], places[1], (x0 + y1 - y0, (y0 + y1) / 2)])
    return Face(picture, np.array(poses, np.float32), JOKER, 0)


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


def make_other(art: Art, rng: Random) -> Face:
    """A card that has no index."""
    width, kind = round(HEIGHT * rng.uniform(0.63, 0.73)), rng.random()
    paper = (250.0,) * 3 if rng.random() < 0.6 else any_colour(rng)
    picture: Array = np.full((HEIGHT, width, 3), paper, np.uint8)
    ink = suit_ink(rng.choice(SUITS), rng) if paper[0] == 250 else rng.choice([(250,) * 3, (20,) * 3])
    if kind < 0.35:
        return make_back(art, rng)
    if kind < 0.5:
        _trump_of_tarot(art, picture, rng)
    elif kind < 0.77:
        scribble(picture[40:-40, 50:-50], rng)
        rank = _any_letter(art, rng)
        below = (_token(rng) if rng.random() < 0.5 else _any_letter(art, rng)) * (rng.random() < 0.8)
        stamp_indices(picture, (rank, below), index_layout(rank, below, "", rng), (ink, ink), 2)
    else:
        tall = rng.uniform(18, 50)
        letters = [_any_letter(art, rng) for _ in range(10)]
        for y in np.arange(tall, HEIGHT - tall / 2, tall * rng.uniform(1.2, 1.9)):
            for x in np.arange(tall, width - tall / 2, tall * rng.uniform(0.75, 1.4)):
                stamp(picture, rng.choice(letters), (x, y, tall * 0.65, tall), ink)
    return Face(picture, NO_POSES)
