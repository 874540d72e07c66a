"""Jokers: a figure, with the word or a star in the corners."""

from random import Random

import cv2
import numpy as np

from datasets.drawing.art import Art
from datasets.drawing.faces import Face, scribble, suit_ink
from datasets.drawing.indices import HEIGHT, Place, aspect, stamp
from datasets.drawing.inks import is_red, restyled
from datasets.drawing.ornaments import in_display_type
from datasets.drawing.others import star, word
from vision.index import JOKER, SUITS, UNIT_POSE, Array

STARRED = 0.15  # the share of jokers that have a star in place of the word
# The word is smaller than a rank, so a span is taken as more than one letter. It is then found at the same size.
LETTERS_IN_A_SPAN = 1.6
Marks = list[tuple[Array, Place]]


def _word_down_the_side(art: Art, rng: Random) -> tuple[Marks, Array, float]:
    """Its letters in the top left corner, and the middle and span of its pose."""
    u = rng.uniform
    tall = HEIGHT * (u(0.035, 0.075) if rng.random() < 0.8 else u(0.075, 0.11))
    stretch, spacing = u(0.65, 1.4), u(1.03, 1.45)
    first = u(1.2, 1.8) if rng.random() < 0.3 else 1.0  # a capital that is larger than the rest
    stagger = u(0.1, 0.45) if rng.random() < 0.18 else 0.0
    letters = word(art, "JOKER", rng)
    if rng.random() < 0.2:
        style = rng.getrandbits(32)
        letters = [in_display_type(letter, Random(style)) for letter in letters]
    if rng.random() < 0.08:  # printed along the edge
        letters = [np.rot90(letter, -1).copy() for letter in letters]
    x = tall * (stretch / 2 + stagger) + HEIGHT * u(0.015, 0.06)
    top = y = HEIGHT * u(0.025, 0.07)
    marks: Marks = []
    for n, letter in enumerate(letters):
        size = tall * first if n == 0 else tall
        wide = size * stretch * min(aspect(letter) * 1.1, 1.1)
        marks.append((letter, (x + stagger * tall * (-1) ** n, y + size / 2, wide, size)))
        y += size + tall * (spacing - 1)
    span = (y - top) / len(letters) * LETTERS_IN_A_SPAN
    return marks, np.array([x, top + span * 1.05]), span


def _star_in_the_corner(rng: Random) -> tuple[Marks, Array, float]:
    mask = np.pad(star(rng), 5)
    kind = rng.random()
    if kind < 0.4:
        cv2.circle(mask, (29, 29), 26, 255, rng.randint(2, 4), cv2.LINE_AA)
    elif kind < 0.7:
        mask = cv2.subtract(cv2.circle(np.zeros_like(mask), (29, 29), 27, 255, -1, cv2.LINE_AA), mask)
    size = HEIGHT * rng.uniform(0.075, 0.14)
    x, y = size / 2 + HEIGHT * rng.uniform(0.015, 0.05), size / 2 + HEIGHT * rng.uniform(0.02, 0.06)
    return [(mask, (x, y, size, size))], np.array([x, y + size / 2]), size


def make_joker(art: Art, rng: Random) -> Face:
    """Its suit stands for the colour of the ink in its corners: a red one, or a black one."""
    width = round(HEIGHT * rng.uniform(0.63, 0.73))
    picture: Array = np.full((HEIGHT, width, 3), 250, np.uint8)
    starred = rng.random() < STARRED
    marks, middle, span = _star_in_the_corner(rng) if starred else _word_down_the_side(art, rng)
    margin = int(max(x + wide / 2 for _, (x, _, wide, _) in marks) + rng.uniform(1, 16))
    figure = picture[24:-24, margin:-margin]
    if art.jokers and rng.random() < 0.8:
        drawn = rng.choice(art.jokers)
        side = drawn.shape[1] // 5
        figure[:] = cv2.resize(drawn[30:-30, side:-side], figure.shape[1::-1], interpolation=cv2.INTER_AREA)
    else:
        scribble(figure, rng)
    picture, ink, _ = restyled(picture, suit_ink(rng.choice(SUITS), rng), rng)
    inks = [ink, suit_ink("H", rng) if rng.random() < 0.08 else ink]  # of every other letter
    corners = 4 if rng.random() < (0.6 if starred else 0.2) else 2
    poses = []
    for flip_x, flip_y in [(False, False), (True, True), (True, False), (False, True)][:corners]:
        scale = np.array([-1 if flip_x else 1, -1 if flip_y else 1])
        origin = np.array([width - 1 if flip_x else 0, HEIGHT - 1 if flip_y else 0])
        for n, (mask, (x, y, wide, tall)) in enumerate(marks):
            at_x, at_y = origin + scale * [x, y]
            stamp(picture, mask, (at_x, at_y, wide, tall), inks[n % 2], flip_y)
        poses.append(origin + scale * middle + UNIT_POSE * span * scale[1])
    suit = rng.choice("DH" if any(is_red(each) for each in inks) else "CS")
    return Face(picture, np.array(poses, np.float32), JOKER, SUITS.index(suit))
