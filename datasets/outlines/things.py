"""What a scene is made of: faces, backs, hands, tables, and things that are shaped like cards but are none."""

from random import Random

import cv2
import numpy as np

from datasets.drawing.art import Art
from datasets.drawing.faces import any_colour, make_face, scribble
from datasets.drawing.indices import HEIGHT
from datasets.drawing.jokers import make_joker
from datasets.drawing.numbered import make_numbered
from datasets.drawing.others import make_back
from datasets.drawing.sprites import Sprite, turn
from vision.index import Array

WHITE = (248.0, 248.0, 248.0)


def _plain(height: int, width: int, colour: tuple[float, ...]) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def _pale(rng: Random) -> tuple[float, ...]:
    return tuple(rng.uniform(205, 255) for _ in range(3))


def _as_card(picture: Array, rng: Random) -> Sprite:
    """Papers differ only a little, so that one card on another shows by no more than its edge and its shadow."""
    width = round(HEIGHT * rng.uniform(0.6, 0.74))
    picture = cv2.resize(picture, (width, HEIGHT))
    worn = cv2.transform(picture, np.diag([rng.uniform(0.96, 1), 1, 1]) * rng.uniform(0.94, 1))
    if rng.random() < 0.4:  # a card that is bent catches the light unevenly
        knots = np.array([rng.uniform(225, 255) for _ in range(4)], np.uint8).reshape(2, 2)
        light = cv2.cvtColor(cv2.resize(knots, (width, HEIGHT)), cv2.COLOR_GRAY2BGR)
        worn = cv2.multiply(worn, light, scale=1 / 250)
    fall = (rng.randint(-4, 4), rng.randint(-4, 4))
    return Sprite(worn, rng.uniform(0.05, 0.55), rng.uniform(0, 0.45), fall)


def _other_suits(rng: Random) -> Array:
    """A face with coloured figures in place of pips, as Latin and German suits have."""
    picture = _plain(HEIGHT, 220, WHITE)
    figure, mask = _plain(90, 70, any_colour(rng)), np.zeros((90, 70), np.uint8)
    scribble(figure, rng)
    cv2.ellipse(mask, (35, 45), (rng.randint(10, 34), rng.randint(22, 44)), 0, 0, 360, 1, -1)
    columns, rows = rng.choice([(75,), (25, 125)]), rng.choice([(115,), (30, 200), (20, 115, 210)])
    for x in columns:
        for y in rows:
            cv2.copyTo(figure, mask, picture[y : y + 90, x : x + 70])
    if rng.random() < 0.5:
        cv2.rectangle(picture, (12, 12), (207, HEIGHT - 13), (40, 40, 40), 2)
    return picture


def face(art: Art, rng: Random) -> Sprite:
    kind = rng.random()
    if kind < 0.3 and art.bodies:  # with its indices painted out
        return _as_card(rng.choice(rng.choice(list(art.bodies.values()))).picture, rng)
    if kind < 0.35:
        return _as_card(_other_suits(rng), rng)
    if kind < 0.38:
        return _as_card(make_joker(art, rng).picture, rng)
    if kind < 0.45:
        numbered = make_numbered(art, rng)
        if len(numbered.poses):  # one without may be a back
            return _as_card(numbered.picture, rng)
    return _as_card(make_face(art, rng).picture, rng)


def _engraved_back(rng: Random) -> Array:
    """Fine white lines on one ink, with medallions, the same either way up."""
    ink = rng.choice([(150, 70, 25), (45, 35, 190), (90, 40, 20), (35, 35, 35), any_colour(rng)])
    picture = _plain(HEIGHT, 224, ink)
    pitch, thickness = rng.randint(6, 22), rng.randint(1, 2)
    for start in range(-HEIGHT, 224, pitch):
        cv2.line(picture, (start, 0), (start + HEIGHT, HEIGHT), WHITE, thickness)
    picture[:, 112:] = picture[:, :112][:, ::-1]
    for _ in range(rng.choice([0, 3, 12])):
        centre, radius = (rng.choice([112, rng.randint(20, 112)]), rng.randint(30, 160)), rng.randint(8, 48)
        cv2.circle(picture, centre, radius, rng.choice([ink, ink, WHITE]), -1)
        cv2.circle(picture, centre, radius, WHITE, rng.randint(1, 4))
    picture[:, 112:] = picture[:, :112][:, ::-1]
    picture[HEIGHT // 2 :] = picture[: HEIGHT // 2][::-1]
    if rng.random() < 0.85:
        cv2.rectangle(picture, (0, 0), (223, HEIGHT - 1), WHITE, rng.randint(16, 40))
    return picture


def back(art: Art, rng: Random) -> Sprite:
    return _as_card(_engraved_back(rng) if rng.random() < 0.45 else make_back(art, rng).picture, rng)


def _paper(rng: Random) -> Array:
    """Blank, ruled or printed."""
    height, width = rng.randint(150, 320), rng.randint(150, 320)
    picture = _plain(height, width, rng.choice([WHITE, WHITE, _pale(rng)]))
    kind, pitch = rng.random(), rng.randint(9, 30)
    ink = (rng.uniform(20, 190),) * 3
    for y in range(pitch * 2, height - pitch, pitch):
        if kind < 0.3:
            cv2.line(picture, (0, y), (width, y), ink, 1)
        elif kind < 0.75:
            words = "".join(rng.choices("abcdehilmnorstu0123456789    ", k=rng.randint(3, 50)))
            cv2.putText(picture[:, :-15], words, (15, y), cv2.FONT_HERSHEY_SIMPLEX, pitch / 36, ink, 1)
    return picture


def _print(art: Art, height: int, width: int, rng: Random) -> Array:
    """The top of a box, a banknote, a coaster or a screen."""
    if art.textures and rng.random() < 0.6:
        return cv2.resize(rng.choice(art.textures)[:400, :400], (width, height))
    picture = _plain(height, width, any_colour(rng))
    if rng.random() < 0.5:
        scribble(picture[20:-20, 20:-20], rng)
    return picture


def _disc(art: Art, rng: Random) -> tuple[Array, Array]:
    """A chip, a coin, a plate or the mouth of a cup."""
    side = rng.choice([110, 140, 300])
    middle = (side // 2, side // 2)
    picture = _print(art, side, side, rng) if rng.random() < 0.3 else _plain(side, side, _pale(rng))
    colour = any_colour(rng)
    cv2.circle(picture, middle, int(side * rng.uniform(0.2, 0.45)), colour, rng.choice([-1, 3, 10]))
    if rng.random() < 0.5:
        for angle in range(0, 360, 60):
            cv2.ellipse(picture, middle, (side * 9 // 20,) * 2, angle, 0, 25, colour, side // 8)
    return picture, cv2.circle(np.zeros((side, side), np.uint8), middle, side // 2 - 1, 255, -1, cv2.LINE_AA)


def decoy(art: Art, rng: Random) -> Sprite:
    """Something else that lies on a card table."""
    kind, shadow = rng.random(), rng.uniform(0.05, 0.6)
    if kind < 0.15:  # a phone
        picture = _plain(400, 190, (rng.uniform(5, 70),) * 3)
        if rng.random() < 0.4:
            picture[20:-20, 8:-8] = cv2.resize(_paper(rng), (174, 360))
        return Sprite(picture, shadow, 0.2, (4, 4))
    if kind < 0.4:
        picture, mask = _disc(art, rng)
        return Sprite(picture, shadow, 0.2, (3, 3), mask)
    if kind < 0.7:
        picture = _paper(rng)
    else:
        height, width = rng.choice([(300, 300), (400, 205), (400, 130), (420, 50), (340, 280)])
        picture = _print(art, height, width, rng)
    return Sprite(picture, shadow, 0.1, (2, 2), np.full(picture.shape[:2], 255, np.uint8))


def hand(rng: Random) -> Sprite:
    """A hand on its forearm, fingertips at the top, at a millimetre to a pixel."""
    mask, shade = np.zeros((460, 170), np.uint8), np.zeros((460, 170), np.uint8)
    wrist, elbow = rng.randint(24, 33), rng.randint(36, 55)
    cv2.fillConvexPoly(
        mask, np.array([(85 - wrist, 170), (85 + wrist, 170), (85 + elbow, 460), (85 - elbow, 460)]), 255
    )
    cv2.ellipse(mask, (85, 135), (rng.randint(34, 45), 55), 0, 0, 360, 255, -1, cv2.LINE_AA)
    shade[:] = cv2.blur(mask, (25, 25))
    spread, curl = rng.uniform(0, 0.25), rng.uniform(0.35, 1)
    fingers = [((85 + 19 * n, 105), n * spread, 88 * curl * rng.uniform(0.75, 1.1)) for n in (-1.5, -0.5, 0.5, 1.5)]
    for (x, y), angle, length in [*fingers, ((58, 150), -rng.uniform(0.2, 0.8), 65)]:
        ends = (int(x), y), (int(x + length * np.sin(angle)), int(y - length * np.cos(angle)))
        cv2.line(mask, *ends, 255, 18, cv2.LINE_AA)
        cv2.line(shade, *ends, 255, 11, cv2.LINE_AA)
    skin = np.array([rng.uniform(0.5, 0.85), rng.uniform(0.68, 0.88), 1]) * rng.uniform(75, 255)
    colours, cuff = _plain(460, 170, tuple(skin)), rng.randint(190, 560)
    if cuff < 460:
        colours[cuff:] = cv2.resize(_cloth(170, rng), (170, 460 - cuff)) if rng.random() < 0.5 else _pale(rng)
    depth = rng.uniform(0.2, 0.6)
    light = cv2.convertScaleAbs(cv2.blur(shade, (7, 7)), alpha=depth, beta=255 * (1 - depth))
    colours = cv2.multiply(colours, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    return Sprite(colours, rng.uniform(0.1, 0.5), 0, (rng.randint(-8, 8), rng.randint(-8, 8)), mask)


def _cloth(side: int, rng: Random) -> Array:
    """Tartan, checks, stripes or tiles."""
    colours = [rng.choice([any_colour(rng), _pale(rng)]) for _ in range(3)]
    height, width = rng.randint(16, 150), rng.randint(16, 150)
    cell = _plain(height, width, colours[0])
    if rng.random() < 0.35:
        cv2.rectangle(cell, (0, 0), (width, height), colours[1], rng.randint(2, 14))
    else:
        for _ in range(rng.randint(1, 3)):
            start, share = rng.random(), rng.uniform(0.03, 0.5)
            over = _plain(height, width, rng.choice(colours[1:]))
            rows = np.s_[int(start * height) : int((start + share) * height) + 1]
            columns = np.s_[:, int(start * width) : int((start + share) * width) + 1]
            for band in (rows, columns)[: rng.choice([1, 2, 2, 2])]:
                cell[band] = cell[band] // 2 + over[band] // 2
    return np.tile(cell, (side // height + 1, side // width + 1, 1))[:side, :side]


def table(art: Art, side: int, rng: Random) -> Array:
    kind = rng.random()
    if kind < 0.07:
        return _plain(side, side, (rng.choice([0, rng.uniform(0, 40)]),) * 3)
    if kind < 0.17:
        return _plain(side, side, rng.choice([_pale(rng), (rng.uniform(170, 255),) * 3, any_colour(rng)]))
    top = rng.choice(art.textures) if art.textures and kind < 0.86 else _cloth(side, rng)
    zoom = 2 ** rng.uniform(-1.6, 1.1)
    at = (rng.uniform(0, top.shape[1]), rng.uniform(0, top.shape[0]))
    matrix = turn(rng.uniform(0, 7), *at) @ np.diag([zoom, zoom * rng.uniform(1, 1.4), 1])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    picture = cv2.warpAffine(top, matrix[:2], (side, side), None, flags, cv2.BORDER_REFLECT)
    if rng.random() < 0.25:  # other colours, since the art has few of the world's tables
        picture = cv2.merge(rng.sample(cv2.split(255 - picture if rng.random() < 0.4 else picture), 3))
    return picture
