"""Makes card faces whose rank, pip, picture and layout each come from a different place."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from datasets.drawing.art import LETTERS, RANKS, Art, Body
from datasets.drawing.inks import Colour, restyled
from datasets.drawing.strokes import draw_pip, draw_rank
from vision.index import GLYPHS, SUITS, Array

HEIGHT = 320
Place = tuple[float, float, float, float]  # centre x, centre y, width, height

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


def stamp(picture: Array, mask: Array, place: Place, ink: Colour, turned: bool = False) -> None:
    x, y, width, height = place
    w, h = max(round(width), 1), max(round(height), 1)
    left, top = round(x - (w - 1) / 2), round(y - (h - 1) / 2)
    alpha = cv2.resize(mask, (w, h), interpolation=cv2.INTER_AREA)
    alpha = (alpha[::-1, ::-1] if turned else alpha)[max(-top, 0) :, max(-left, 0) :]
    patch = picture[max(top, 0) : max(top + h, 0), max(left, 0) : max(left + w, 0)]
    alpha = alpha[: patch.shape[0], : patch.shape[1], None] * np.float32(1 / 255)
    patch[:] = patch + (np.array(ink, np.float32) - patch) * alpha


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
    return cv2.remap(mask, columns, np.tile(rows[:, None], (1, width)), cv2.INTER_LINEAR)[2:-2, 2:-2]


def aspect(mask: Array) -> float:
    return float(mask.shape[1] / mask.shape[0])


def index_layout(rank: Array, pip: Array, glyph: str, rng: Random) -> tuple[Place, Place]:
    u = rng.uniform
    tall = HEIGHT * (u(0.15, 0.23) if rng.random() < 0.15 else u(0.075, 0.135))
    usual = u(0.45, 0.78)
    natural = aspect(rank) * u(0.65, 1.05)
    wide = tall * (natural if glyph in ("1", "J") else min(max(natural, 0.38), 1.05))
    if glyph in ("10", "Kn"):
        wide = tall * u(0.62, 1.1)
    pip_tall = tall * u(0.52, 0.95 if rng.random() < 0.88 else 1.25)
    pip_wide = pip_tall * aspect(pip) * u(0.78, 1.05)
    x = max(wide, pip_wide, tall * usual) / 2 + HEIGHT * u(0.012, 0.05)
    y = tall / 2 + HEIGHT * u(0.025, 0.07)
    below = y + tall / 2 + tall * u(-0.05, 0.3 if rng.random() < 0.9 else 0.55) + pip_tall / 2
    return (x, y, wide, tall), (x + rng.gauss(0, 0.4), below, pip_wide, pip_tall)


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


def stamp_indices(
    picture: Array, masks: tuple[Array, Array], places: tuple[Place, Place], inks: tuple[Colour, Colour], corners: int
) -> Array:
    """Print the index in two or four corners, and return the poses."""
    height, width = picture.shape[:2]
    poses = []
    for flip_x, flip_y in [(False, False), (True, True), (True, False), (False, True)][:corners]:
        points = []
        for mask, (x, y, w, h), ink in zip(masks, places, inks, strict=True):
            x, y = width - 1 - x if flip_x else x, height - 1 - y if flip_y else y
            stamp(picture, mask, (x, y, w, h), ink, flip_y)
            points.append((x, y))
        (x0, y0), (x1, y1) = points
        poses.append([*points, ((x0 + x1) / 2 + y1 - y0, (y0 + y1) / 2)])
    return np.array(poses, np.float32)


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


def make_face(art: Art, rng: Random) -> Face:
    rank, suit = rng.choices(RANKS, [1] * 9 + [1.7, 1.6, 1.4, 1.5])[0], rng.choice(SUITS)
    width = round(HEIGHT * rng.uniform(0.63, 0.73))
    bodies = art.bodies.get(rank + suit)
    if bodies and rng.random() < 0.2:
        body = rng.choice(bodies)
        picture, places = _as_drawn(body, width)
        masks, glyph, corners = (body.rank[0], body.pip[0]), body.glyph, body.corners
        ink: Colour = body.ink
    else:
        glyph = LETTERS[rng.choices(list(LETTERS), [6, 2.2, 0.7, 0.9, 0.8, 0.7, 1.1, 1.1, 1.3])[0]].get(rank, rank)
        masks = glyph_mask(art, glyph, rng), glyph_mask(art, "pip " + suit, rng)
        places, ink = index_layout(*masks, glyph, rng), suit_ink(suit, rng)
        corners = 4 if rng.random() < 0.3 else 2
        x, _, wide, _ = max(places, key=lambda place: place[2])
        margin = min(x + wide / 2 + HEIGHT * rng.uniform(0, 0.04), width * 0.33)
        picture = np.full((HEIGHT, width, 3), 250, np.uint8)
        if bodies and rng.random() < (0.55 if rank in _PIPS else 0.95):
            body = min(rng.sample(bodies, min(3, len(bodies))), key=lambda b: _apart(b.ink, ink))
            _inset(picture, body, margin, rng)
        else:
            draw_middle(picture, rank, masks[1], ink, margin, rng)
        if rng.random() < 0.08:  # a tinted panel behind the picture, as on jumbo decks
            panel = picture[HEIGHT // 9 : -HEIGHT // 9, int(margin) : -int(margin)]
            panel[:] = panel * np.array([rng.uniform(0.6, 1), rng.uniform(0.85, 1), 1], np.float32)
    if rng.random() < 0.1:  # a frame that runs close by the index
        inset = rng.randint(3, max(int(places[0][0] - places[0][2] / 2), 4))
        cv2.rectangle(
            picture,
            (inset, inset),
            (width - inset, HEIGHT - inset),
            rng.choice([ink, any_colour(rng)]),
            rng.randint(1, 3),
        )
    picture, rank_ink, pip_ink = restyled(picture, ink, rng)
    poses = stamp_indices(picture, masks, places, (rank_ink, pip_ink), corners)
    return Face(picture, poses, GLYPHS.index(glyph), SUITS.index(suit))


def _apart(one: Colour, other: Colour) -> int:
    """How unlike two inks are, coarsely, so that a red index seldom lands on a blue picture."""
    return int(sum(abs(a - b) for a, b in zip(one, other, strict=True)) // 130)
