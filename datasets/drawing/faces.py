"""Makes card faces whose rank, pip, picture and layout each come from a different place."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from datasets.drawing.art import LETTERS, RANKS, Art, Body
from datasets.drawing.indices import HEIGHT, Place, aspect, index_layout, side_by_side_in, stamp, stamp_indices
from datasets.drawing.inks import Colour, restyled
from datasets.drawing.ornaments import in_display_type, patterned_pip
from datasets.drawing.strokes import draw_pip, draw_rank
from vision.index import GLYPHS, SUITS, Array

# How often the courts and aces of each alphabet are drawn. A letter that only one alphabet has needs enough examples.
ALPHABET_SHARES = {"english": 6, "french": 2.2, "german": 0.7, "russian": 0.9, "dutch": 0.8, "swedish": 0.7}
ALPHABET_SHARES |= {"danish": 1.2, "polish": 1.2, "finnish": 1.6}
ORNATE_RANKS, ORNATE_PIPS = 0.1, 0.05  # shares of the made-up faces

# Where pips stand on a number card: columns -1 to 1, rows -1 to 1.
_FOUR = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
_SIX = [*_FOUR, (-1.0, 0.0), (1.0, 0.0)]
_EIGHT = [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "A": [(0, 0)],
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -0.66), (0, 0.66)],
}


@dataclass(frozen=True)
class Face:
    picture: Array
    poses: Array  # (indices, 3, 2); empty for a card with no index
    glyph: int = -1
    suit: int = -1
    marks: Array | None = None  # (indices, 2, 2): the centres of rank and pip, where those are not the pose's points


def any_colour(rng: Random) -> Colour:
    return tuple(rng.uniform(0, 255) for _ in range(3))


def suit_ink(suit: str, rng: Random) -> Colour:
    u = rng.uniform
    if rng.random() < 0.07:  # four-colour decks, in the colours that are sold
        blue, green = (u(140, 230), u(30, 120), u(0, 40)), (u(10, 80), u(110, 160), u(0, 40))
        if suit == "C":
            return rng.choice([green, green, blue])
        if suit == "D":
            return rng.choice([blue, blue, (u(0, 50), u(120, 190), u(220, 250))])
    if suit in "DH":
        return (u(10, 75), u(5, 70), u(160, 245))
    grey = u(5, 55)
    return (grey + u(0, 14), grey + u(0, 6), grey)


def glyph_mask(art: Art, name: str, rng: Random) -> Array:
    pip = name.startswith("pip ")
    source = rng.choices([art.deck_glyphs, art.font_glyphs, {}], [5, 1, 3] if pip else [3, 4, 3])[0]
    if masks := source.get(name):
        mask = rng.choice(masks)
    else:
        mask = draw_pip(name[-1], rng) if pip else draw_rank(name, rng)
    mask = cv2.copyMakeBorder(cv2.resize(mask, (round(64 * aspect(mask)), 64)), 3, 3, 3, 3, 0)
    weight = rng.random()
    if weight < (0.08 if pip else 0.3):
        mask = cv2.dilate(mask, np.ones((rng.randint(1, 4), rng.randint(2, 4)), np.uint8))
    # Moving the waist changes a letter's proportions the way that type designers do.
    height, width = mask.shape
    rows = np.arange(height, dtype=np.float32)
    rows += np.sin(rows * np.pi / height) * rng.gauss(0, 2.2)
    columns = np.tile(np.arange(width, dtype=np.float32), (height, 1))
    mask = cv2.remap(mask, columns, np.tile(rows[:, None], (1, width)), cv2.INTER_LINEAR)[2:-2, 2:-2]
    if rng.random() < (ORNATE_PIPS if pip else ORNATE_RANKS):
        return patterned_pip(mask, rng) if pip else in_display_type(mask, rng)
    return mask


def scribble(picture: Array, rng: Random) -> None:
    """Stands in for a court figure or the pattern of a back."""
    height, width = picture.shape[:2]
    palette = [(30, 30, 200), (40, 190, 235), (140, 60, 30), (20, 20, 20), (245, 245, 245)]
    for _ in range(70):
        x, y, reach = rng.randrange(width), rng.randrange(height), rng.choice([6, 14, 40])
        points = np.array([(rng.gauss(x, reach), rng.gauss(y, reach)) for _ in range(4)], np.int32)
        cv2.fillPoly(picture, [points], rng.choice(palette), cv2.LINE_AA)
        cv2.polylines(picture, [points], True, (20, 20, 20), 1, cv2.LINE_AA)
    picture[height - height // 2 :] = picture[: height // 2][::-1, ::-1]


def draw_middle(picture: Array, rank: str, pip: Array, ink: Colour, margin: float, rng: Random) -> None:
    """Draw the pips or the court figure, clear of a margin at each side."""
    height, width = picture.shape[:2]
    room = width - 2 * margin
    size = min(room * rng.uniform(0.29, 0.42), height * 0.19)
    wide = size * min(aspect(pip), 1)
    top = height * rng.uniform(0.07, 0.14) + max(margin - 40, 0)
    if rank in _PIPS:
        grow = rng.uniform(1, 2.4) if rank == "A" else 1
        for column, row in _PIPS[rank]:
            x = (width + column * (room - wide)) / 2
            y = height / 2 + row * (height / 2 - top - size / 2)
            stamp(picture, pip, (x, y, wide * grow, size * grow), ink, row > 0)
        return
    left, up = int(margin), int(top)
    scribble(picture[up:-up, left:-left], rng)
    cv2.rectangle(picture, (left, up), (width - left, height - up), rng.choice([ink, (90, 40, 20)]))
    for turned in (False, True):
        x, y = left + wide * 0.65, up + size * 0.65
        x, y = (width - x, height - y) if turned else (x, y)
        cv2.circle(picture, (int(x), int(y)), int(size * 0.6), (250, 250, 250), -1)
        stamp(picture, pip, (x, y, wide, size), ink, turned)


def _as_drawn(body: Body, width: int) -> tuple[Array, tuple[Place, Place]]:
    sy, sx = HEIGHT / body.picture.shape[0], width / body.picture.shape[1]
    rank, pip = (
        ((x + w / 2) * sx - 0.5, (y + h / 2) * sy - 0.5, w * sx, h * sy) for _, (x, y, w, h) in (body.rank, body.pip)
    )
    return cv2.resize(body.picture, (width, HEIGHT), interpolation=cv2.INTER_AREA), (rank, pip)


def _inset(picture: Array, body: Body, margin: float, rng: Random) -> None:
    """Shrink or widen a deck's picture so that it starts where the new index ends."""
    height, width = picture.shape[:2]
    x, _, w, _ = body.pip[1]
    old_height, old_width = body.picture.shape[:2]
    sx = (width - 2 * margin) / (old_width - 2 * (x + w + 2))
    sy = min(height / old_height * rng.uniform(0.9, 1.02), sx * 1.25)
    matrix = np.array([[sx, 0, (width - old_width * sx) / 2], [0, sy, (height - old_height * sy) / 2]])
    paper = body.picture[5, old_width // 2].tolist()
    picture[:] = cv2.warpAffine(body.picture, matrix, (width, height), borderValue=paper)


def _clear_the_ends(picture: Array, depth: float, margin: float, rng: Random) -> None:
    """An index that is wide and low has the picture below it, and no margin beside it."""
    height, width = picture.shape[:2]
    top, side = int(depth + height * rng.uniform(0, 0.04)), int(margin * rng.uniform(0.3, 1))
    middle = picture[height // 14 : -height // 14, int(margin) : -int(margin)]
    shrunk = cv2.resize(middle, (width - 2 * side, height - 2 * top), interpolation=cv2.INTER_AREA)
    picture[:] = picture[2, width // 2]
    picture[top:-top, side:-side] = shrunk


def make_face(art: Art, rng: Random) -> Face:
    rank, suit = rng.choices(RANKS, [1] * 9 + [2.3, 1.9, 1.7, 1.9])[0], rng.choice(SUITS)
    width = round(HEIGHT * rng.uniform(0.63, 0.73))
    bodies = art.bodies.get(rank + suit)
    if bodies and rng.random() < 0.2:
        body = rng.choice(bodies)
        picture, places = _as_drawn(body, width)
        masks, glyph, corners = (body.rank[0], body.pip[0]), body.glyph, body.corners
        ink: Colour = body.ink
    else:
        (alphabet,) = rng.choices(list(ALPHABET_SHARES), list(ALPHABET_SHARES.values()))
        glyph = LETTERS[alphabet].get(rank, rank)
        masks = glyph_mask(art, glyph, rng), glyph_mask(art, "pip " + suit, rng)
        places, ink = index_layout(*masks, glyph, rng), suit_ink(suit, rng)
        reach = max(x + wide / 2 for x, _, wide, _ in places)
        corners = 4 if rng.random() < 0.3 and reach < width * 0.42 else 2
        margin = min(reach + HEIGHT * rng.uniform(0, 0.04), width * 0.33)
        picture = np.full((HEIGHT, width, 3), 250, np.uint8)
        if bodies and rng.random() < (0.55 if rank in _PIPS else 0.95):
            body = min(rng.sample(bodies, min(3, len(bodies))), key=lambda b: _apart(b.ink, ink))
            _inset(picture, body, margin, rng)
        else:
            draw_middle(picture, rank, masks[1], ink, margin, rng)
        if side_by_side_in(places):
            _clear_the_ends(picture, max(y + tall / 2 for _, y, _, tall in places), margin, rng)
        if rng.random() < 0.08:  # a tinted panel behind the picture, as on jumbo decks
            panel = picture[HEIGHT // 9 : -HEIGHT // 9, int(margin) : -int(margin)]
            panel[:] = panel * np.array([rng.uniform(0.6, 1), rng.uniform(0.85, 1), 1], np.float32)
    if rng.random() < 0.1:  # a frame that runs close by the index
        inset = rng.randint(3, max(int(min(x - wide / 2 for x, _, wide, _ in places)), 4))
        cv2.rectangle(
            picture,
            (inset, inset),
            (width - inset, HEIGHT - inset),
            rng.choice([ink, any_colour(rng)]),
            rng.randint(1, 3),
        )
    picture, rank_ink, pip_ink = restyled(picture, ink, rng)
    poses, marks = stamp_indices(picture, masks, places, (rank_ink, pip_ink), corners)
    return Face(picture, poses, GLYPHS.index(glyph), SUITS.index(suit), marks)


def _apart(one: Colour, other: Colour) -> int:
    """How unlike two inks are, coarsely, so that a red index seldom lands on a blue picture."""
    return int(sum(abs(a - b) for a, b in zip(one, other, strict=True)) // 130)
