"""Draws small scenes of cards on a table, and says which card shows at each pixel."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from datasets.drawing.art import Art
from datasets.drawing.indices import HEIGHT
from datasets.drawing.optics import photograph, streak
from datasets.drawing.sprites import Sprite, turn
from datasets.outlines import things
from vision.index import Array, transformed
from vision.reader.votes import GROUND, LONGEST, SHORTEST

SIDE = 176  # pixels
FINE = 2  # a scene is drawn this many times as large and shrunk, as a photograph is before it is searched
STEEPEST_TILT = np.radians(66)
# A photograph is searched at every size, so cards that are far out of range must give nothing.
TOO_SHORT, TOO_LONG = (6.0, 18.0), (145.0, 560.0)
HAND_SCALE = HEIGHT / 88  # a card's pixels to a millimetre
KEPT = 300  # of each kind of sprite


@dataclass(frozen=True)
class Scene:
    picture: Array
    owners: Array  # at each pixel, the number of the card that shows there, from 1; or 0
    corners: Array  # (cards, 4, 2)
    face_up: Array


def _heap(rng: Random) -> list[Array]:
    spread = rng.uniform(60, 200)
    return [turn(rng.uniform(0, 7), rng.gauss(0, spread), rng.gauss(0, spread)) for _ in range(rng.randint(2, 7))]


def _trick(rng: Random) -> list[Array]:
    """Each card points at its player."""
    seats, out, untidy = rng.choice([3, 4, 4, 4, 5]), rng.uniform(70, 300), rng.uniform(0.05, 0.5)
    places = [turn(2 * np.pi * seat / seats) for seat in range(seats)]
    return [place @ turn(rng.gauss(0, untidy), rng.gauss(0, 30), out + rng.gauss(0, 30)) for place in places]


def _fan(rng: Random) -> list[Array]:
    """A fan, a row or a column of solitaire."""
    count = rng.randint(2, 7)
    step = np.array([rng.uniform(45, 190), 0] if rng.random() < 0.75 else [0, rng.uniform(65, 200)])
    bend = rng.uniform(0, 0.3) if step[0] and rng.random() < 0.5 else 0
    place, places = turn(0, *(-step * (count - 1) / 2)), []
    for _ in range(count):
        places.append(place)
        place = place @ turn(bend + rng.gauss(0, 0.05), *(step * rng.uniform(0.8, 1.2) + rng.gauss(0, 8)))
    return places


def _side_by_side(rng: Random) -> list[Array]:
    across, down, untidy = rng.uniform(225, 310), rng.uniform(325, 400), rng.uniform(0, 0.1)
    columns, rows = rng.randint(2, 4), rng.randint(1, 3)
    spots = [(x - (columns - 1) / 2, y - (rows - 1) / 2) for x in range(columns) for y in range(rows)]
    return [turn(rng.gauss(0, untidy), x * across, y * down + rng.gauss(0, 10)) for x, y in spots]


def _pile(rng: Random) -> list[Array]:
    """A pack, or a trick that has been taken."""
    untidy = rng.uniform(2, 22)
    count = rng.randint(2, 5)
    return [turn(rng.gauss(0, untidy / 150), rng.gauss(0, untidy), rng.gauss(0, untidy)) for _ in range(count)]


def _alone(rng: Random) -> list[Array]:
    return [np.eye(3)]


_LAYOUTS = {_heap: 34, _trick: 24, _fan: 15, _side_by_side: 9, _pile: 6, _alone: 12}


class SceneMaker:
    def __init__(self, art: Art, seed: int) -> None:
        self._art, self._rng = art, Random(seed)
        self._faces = [things.face(art, self._rng) for _ in range(40)]
        self._backs = [things.back(art, self._rng) for _ in range(10)]
        self._decoys = [things.decoy(art, self._rng) for _ in range(10)]
        self._hands = [things.hand(self._rng) for _ in range(5)]

    def _renew_sprites(self) -> None:
        art, rng = self._art, self._rng
        if rng.random() < 0.12:
            self._faces = [*self._faces[-KEPT:], things.face(art, rng)]
        if rng.random() < 0.04:
            self._backs = [*self._backs[-KEPT:], things.back(art, rng)]
            self._decoys = [*self._decoys[-KEPT:], things.decoy(art, rng)]
        if rng.random() < 0.02:
            self._hands = [*self._hands[-KEPT:], things.hand(rng)]

    def _camera(self, length: float) -> Array:
        """A map from the table, in a card's own pixels, to the large drawing."""
        rng = self._rng
        tilt = STEEPEST_TILT * rng.random() if rng.random() < 0.55 else 0.0
        squash = max(np.cos(tilt), min(22 / length, 1))
        perspective = np.eye(3)
        perspective[2, 1] = -np.sin(tilt) / rng.uniform(1300, 4500)
        scale, middle = length * FINE / HEIGHT, SIDE * FINE / 2
        roll = rng.gauss(0, 0.15) if rng.random() < 0.8 else rng.uniform(0, 7)
        return turn(roll, middle, middle) @ np.diag([scale, scale * squash, 1]) @ perspective

    def _anywhere(self, reach: float) -> Array:
        rng = self._rng
        angle = rng.uniform(0, 7) if rng.random() < 0.75 else rng.randrange(4) * np.pi / 2 + rng.gauss(0, 0.04)
        return turn(angle, rng.uniform(-reach, reach), rng.uniform(-reach, reach))

    def _cards(self, reach: float) -> list[tuple[Sprite, Array, bool]]:
        """Each card with its place, and whether it is face up, from the bottom up."""
        rng, back = self._rng, self._rng.choice(self._backs)
        groups = rng.randint(1, round(reach / 190))  # the smaller the cards, the more there is room for
        cards = []
        for _ in range(groups):
            layout = rng.choices(list(_LAYOUTS), list(_LAYOUTS.values()))[0]
            origin = self._anywhere(reach * (0.7 if groups > 1 else 0.25))
            face_down_share = rng.choices([0, 0.3, 1], [70, 17, 13])[0]
            for place in layout(rng):
                face_up = rng.random() >= face_down_share
                cards.append((rng.choice(self._faces) if face_up else back, origin @ place, face_up))
        return cards

    def make(self) -> Scene:
        rng = self._rng
        self._renew_sprites()
        lengths = rng.choices([(SHORTEST, LONGEST), TOO_SHORT, TOO_LONG], [85, 5, 10])[0]
        length = lengths[0] * (lengths[1] / lengths[0]) ** rng.random()
        camera, reach = self._camera(length), min(SIDE / 2 / length * HEIGHT, 1000)
        picture = things.table(self._art, SIDE * FINE, rng)
        owners = np.zeros(picture.shape[:2], np.uint8)
        cards = self._cards(max(reach, 400)) if rng.random() < 0.92 else []
        for _ in range(rng.choice([0, 0, 0, 1, 2, 4]) if cards else rng.randint(0, 7)):
            size = 2 ** rng.uniform(-0.5, 1.2)
            _lay(rng.choice(self._decoys), camera @ self._anywhere(reach) @ np.diag([size, size, 1]), picture, owners)
        corners = []
        for number, (sprite, place, _) in enumerate(cards, 1):
            blur = streak(rng.uniform(2, length / 4 + 2), rng.uniform(0, 4)) if rng.random() < 0.02 else None
            corners.append(_lay(sprite, camera @ place, picture, owners, number, blur))
        for _ in range(rng.choices([0, 1, 2], [74, 22, 4])[0]):
            fingertips = self._anywhere(reach * 0.7) @ np.diag([HAND_SCALE, HAND_SCALE, 1]) @ turn(0, 0, 170)
            _lay(rng.choice(self._hands), camera @ fingertips, picture, owners)
        picture = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.75:
            picture = photograph(picture, rng.uniform(4.5, 7.5), rng)
        owners = owners[::FINE, ::FINE].copy()
        all_corners = (np.array(corners).reshape(-1, 4, 2) + 0.5) / FINE - 0.5
        if lengths != (SHORTEST, LONGEST):
            owners[:] = 0
        if owners.any():
            if rng.random() < (0.45 if len(cards) == 1 else 0.06):
                _frame_closely(all_corners, picture, owners, rng)
        elif lengths != TOO_LONG and rng.random() < 0.4:  # a whole photograph, much reduced, has a card's shape too
            half = np.array([rng.uniform(16, 50), rng.uniform(16, 50)])
            _frame_closely(SIDE / 2 + np.array([[-half, half]]), picture, owners, rng)
        return Scene(picture, owners, all_corners, np.array([face_up for _, _, face_up in cards], bool))


def _lay(
    sprite: Sprite, matrix: Array, picture: Array, owners: Array, number: int = 0, blur: Array | None = None
) -> Array:
    """Draw a sprite about its own middle, mark what it covers with `number`, and return its corners."""
    matrix = matrix @ turn(0, -sprite.width / 2, -sprite.height / 2)
    depths = np.column_stack([sprite.corners(), np.ones(4)]) @ matrix[2]
    if depths.min() > 0.3 and (stamp := sprite.stamp(owners.shape[::-1], matrix, blur)):
        stamp.draw(picture)
        owners[stamp.region][stamp.clear[..., 0] < 80] = number
    return transformed(sprite.corners(), matrix)


def _frame_closely(corners: Array, picture: Array, owners: Array, rng: Random) -> None:
    """End the picture near the cards' edges, or a little inside them, as a scan or a close-up does."""
    low, high = corners.min((0, 1)), corners.max((0, 1))
    x0, y0 = (low - [rng.uniform(-0.14, 0.2) for _ in range(2)] * (high - low)).clip(0, SIDE).astype(int)
    x1, y1 = (high + [rng.uniform(-0.14, 0.2) for _ in range(2)] * (high - low)).clip(0, SIDE).astype(int)
    outside = np.ones(owners.shape, bool)
    outside[y0:y1, x0:x1] = False
    picture[outside], owners[outside] = GROUND, 0
