"""Small labelled pictures of cards on a table, made on the fly for training.

    python -m datasets.tiles OUT --art DIR --count 100

writes them as a YOLO pose data set.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from datasets.drawing.art import Art, load_art
from datasets.drawing.faces import Face, any_colour, make_face
from datasets.drawing.jokers import make_joker
from datasets.drawing.numbered import make_numbered
from datasets.drawing.optics import photograph
from datasets.drawing.others import make_other
from datasets.drawing.sprites import Sprite, turn
from vision.index import DECKS, Array, axes, middle, spans, transformed

SIDE = 128
SPAN_RANGE = (6.3, 30.0)
STEEPEST_TILT = np.radians(72)
USUAL_SPAN = 36  # on a face, in its own pixels
FACES_KEPT = 400
NEW_FACES = 0.3  # for each tile

# Points about the centres of the rank and of the pip, in spans, at which cover is tested.
_GRID = np.array([(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, 0, 1)])
_PROBES = np.stack([_GRID * [0.27, 0.42], _GRID * [0.24, 0.3]])


@dataclass(frozen=True)
class Tile:
    picture: Array
    poses: Array  # (n, 3, 2)
    glyphs: Array
    suits: Array
    centres: Array  # of the cards, in pixels; NaN where not known
    shown: Array  # (n, 2): the share of the rank and of the pip that can be seen
    numerals: bool = False  # its indices are numbers alone, of which one digit must not be read by itself

    def legible(self) -> Array:
        return (self.shown[:, 0] > 0.55) & (self.shown[:, 1] > 0.3)

    def boxes(self) -> Array:
        """The square that YOLO is asked for, as centre x, centre y, width and height."""
        side = np.maximum(spans(self.poses) * 1.6, 13)
        return np.column_stack([middle(self.poses), side, side])


def any_span(rng: Random) -> float:
    """Mostly in range. A photograph is searched at every size, so cards far out of it must give nothing."""
    low, high = rng.choices([SPAN_RANGE, (2.0, 3.8), (55.0, 130.0)], [88, 6, 6])[0]
    return float(low * (high / low) ** (rng.random() ** 0.8))


def visible(poses: Array, marks: Array, numbers: Array, owner: Array) -> Array:
    """For each index, the share of its rank and of its pip where `owner` holds its card's number.

    `marks` has the centres of each rank and pip.
    """
    probes = np.einsum("nij,abj->nabi", axes(poses), _PROBES) + marks[:, :, None]
    x, y = np.moveaxis(probes.round().astype(int).clip(-1, len(owner)) + 1, -1, 0)
    in_range = (spans(poses) > 4.4) & (spans(poses) < 44)
    return (np.pad(owner, 1)[y, x] == numbers[:, None, None]).mean(2) * in_range[:, None]


class TileMaker:
    def __init__(self, art: Art, seed: int, deck: str = "standard") -> None:
        self._art, self._rng, self._numerals = art, Random(seed), deck != "standard"
        self._kinds = {make_face: 74, make_other: 15, make_joker: 11} if deck == "standard" else {make_numbered: 1}
        self._faces = [self._new_card() for _ in range(30)]

    def _new_card(self) -> tuple[Face, Sprite]:
        rng = self._rng
        face = rng.choices(list(self._kinds), list(self._kinds.values()))[0](self._art, rng)
        paper = rng.uniform(0.85, 1)
        worn = cv2.transform(face.picture, np.diag([rng.uniform(0.88, 1), 1, 1]) * paper)
        fall = (rng.randint(-4, 4), rng.randint(-4, 4))
        return face, Sprite(worn, rng.uniform(0.05, 0.6), rng.uniform(0, 0.5), fall)

    def table(self, side: int) -> Array:
        rng = self._rng
        if self._art.textures and rng.random() < 0.85:
            texture = rng.choice(self._art.textures)
            at = (rng.uniform(0, texture.shape[1]), rng.uniform(0, texture.shape[0]))
            matrix = turn(rng.uniform(0, 7), *at) @ np.diag([rng.uniform(0.4, 2.5)] * 2 + [1])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            return cv2.warpAffine(texture, matrix[:2], (side, side), None, flags, cv2.BORDER_REFLECT)
        table = np.full((side, side, 3), any_colour(rng), np.uint8)
        for _ in range(rng.choice([0, 0, 5, 25])):
            ends = np.array([(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(2)], np.int32)
            cv2.polylines(table, [ends], False, any_colour(rng), rng.randint(1, 6), cv2.LINE_AA)
        return table

    def _camera(self, scale: float, side: int) -> tuple[Array, float]:
        """A map from the table to the tile, and how much it squashes."""
        rng = self._rng
        squash = np.cos(STEEPEST_TILT * rng.random() ** 0.8) if rng.random() < 0.5 else 1.0
        squash = max(squash, min(1, 5.2 / (scale * USUAL_SPAN)))
        roll = rng.gauss(0, 0.25) if rng.random() < 0.7 else rng.uniform(0, 7)
        at = (rng.uniform(0.12, 0.88) * side, rng.uniform(0.12, 0.88) * side)
        angle = rng.uniform(0, 7) if rng.random() < 0.75 else rng.randrange(4) * np.pi / 2
        view = np.diag([scale, scale * squash, 1]) @ turn(angle + rng.gauss(0, 0.04))
        return turn(roll, *at) @ view, float(squash)

    def _arrange(self) -> list[Array]:
        """Where each card's top-left corner lies, bottom card first, near the origin."""
        rng, u = self._rng, self._rng.uniform
        kind = rng.random()
        if kind < 0.05:
            return []
        if kind < 0.42:  # a fan, a row or a column of solitaire
            count = rng.randint(3, 7)
            step = np.array(
                [20 + 55 * rng.random() ** 1.5, u(-8, 14)] if rng.random() < 0.75 else [u(-6, 6), u(48, 105)]
            )
            bend = u(0, 0.22) if rng.random() < 0.6 and step[0] > 20 else 0
            place, places = turn(0, *(-step * rng.randrange(count) - [22, 45])), []
            for _ in range(count):
                places.append(place)
                place = place @ turn(bend + rng.gauss(0, 0.03), *(step * u(0.8, 1.2)))
            return places
        first = turn(0, -22, -45) if rng.random() < 0.75 else turn(0, -u(0, 220), -u(0, 320))
        if kind < 0.6:  # side by side
            gaps = [(x * u(228, 260), y * u(325, 350)) for x, y in [(-1, 0), (0, -1), (-1, -1)]]
            return [first @ turn(rng.gauss(0, 0.04), *gap) for gap in gaps] + [first]
        heap = [
            turn(u(0, 7), rng.gauss(0, 130), rng.gauss(0, 130)) @ turn(0, -22, -45) for _ in range(rng.randint(0, 4))
        ]
        heap.insert(rng.randint(len(heap) // 2, len(heap)), first)
        return heap

    def _finger(self, picture: Array, owner: Array, scale: float) -> None:
        rng = self._rng
        tip = np.array([rng.uniform(0, len(picture)), rng.uniform(0, len(picture))])
        line = [np.array([tip, tip + turn(rng.uniform(0, 7))[:2, 0] * 300], np.int32)]
        skin = np.array([rng.uniform(0.5, 0.75), rng.uniform(0.68, 0.82), 1]) * rng.uniform(80, 245)
        thick = max(int(scale * rng.uniform(45, 75)), 3)
        cv2.polylines(picture, line, False, (skin * 0.7).tolist(), thick, cv2.LINE_AA)
        cv2.polylines(picture, line, False, skin.tolist(), thick * 3 // 4, cv2.LINE_AA)
        cv2.polylines(owner, line, False, 0, thick)

    def make(self, side: int = SIDE) -> Tile:
        rng = self._rng
        if rng.random() < NEW_FACES:
            self._faces = [*self._faces[-FACES_KEPT:], self._new_card()]
        places = self._arrange()
        cards = rng.choices(self._faces, k=len(places))
        span = any_span(rng)
        scale = span / USUAL_SPAN
        camera, squash = self._camera(scale, side)
        if span > SPAN_RANGE[1]:  # close up, the pips and the picture are what mislead
            camera = camera @ turn(0, -rng.uniform(0, 150), -rng.uniform(0, 200))
        picture, owner = self.table(side), np.zeros((side, side), np.uint8)
        rows = []
        for number, ((face, sprite), place) in enumerate(zip(cards, places, strict=True), 1):
            matrix = camera @ place
            if len(face.poses):  # decks are not mixed on a table, so even out the index sizes
                size = (USUAL_SPAN / (face.poses[0, 1, 1] - face.poses[0, 0, 1])) ** 0.75
                matrix = matrix @ np.diag([size, size, 1])
            sprite.lay(picture, matrix)
            quad = transformed(sprite.corners(), matrix)
            cv2.fillConvexPoly(owner, np.array(quad.round(), np.int32), number)
            marks = face.poses[:, :2] if face.marks is None else face.marks
            for pose, mark in zip(transformed(face.poses, matrix), transformed(marks, matrix), strict=True):
                rows.append((pose, face.glyph, face.suit, quad.mean(0), number, mark))
        if rng.random() < 0.12:
            self._finger(picture, owner, scale)
        picture = photograph(picture, min(span, 30) * squash**0.7, rng)
        poses = np.array([row[0] for row in rows], np.float32).reshape(-1, 3, 2)
        glyphs, suits, numbers = (np.array([row[i] for row in rows], int) for i in (1, 2, 4))
        centres = np.array([row[3] for row in rows]).reshape(-1, 2)
        shown = visible(poses, np.array([row[5] for row in rows]).reshape(-1, 2, 2), numbers, owner)
        near = shown.max(1) > 0
        return Tile(picture, poses[near], glyphs[near], suits[near], centres[near], shown[near], self._numerals)


def write(folder: Path, maker: TileMaker, count: int) -> None:
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for number in range(count):
        tile = maker.make()
        cv2.imwrite(str(folder / "images" / f"{number:06}.png"), tile.picture)
        rows = np.column_stack([tile.boxes(), tile.poses.reshape(-1, 6)])[tile.legible()] / SIDE
        lines = ["0 " + " ".join(f"{value:.4f}" for value in row) + "\n" for row in rows]
        (folder / "labels" / f"{number:06}.txt").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write training tiles as a YOLO pose data set.")
    parser.add_argument("out", type=Path)
    parser.add_argument("--art", type=Path, help="a folder of decks, fonts and textures")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--deck", choices=DECKS, default="standard")
    options = parser.parse_args()
    write(options.out, TileMaker(load_art(options.art), options.seed, options.deck), options.count)
