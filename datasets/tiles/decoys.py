"""Mines bare tables for the marks that the shipped finder takes for indices.

A training tile is too small to hold many of them, and a real frame is mostly table.
"""

from random import Random

import cv2
import numpy as np

from datasets.drawing.optics import photograph
from datasets.tiles.crops import Crop
from datasets.tiles.maker import SIDE, Tile, TileMaker
from vision.index import Array, crop, middle
from vision.reader.finder import find, thin
from vision.reader.runtime import Network

TABLE = 448  # pixels a side
MOST_CROPS, MOST_TILES = 16, 2  # from one table, so that a single cloth does not crowd out the rest


class Decoys:
    def __init__(self, maker: TileMaker, rng: Random) -> None:
        self._maker, self._rng, self._finder = maker, rng, Network("finder", threads=1)

    def _mine(self, most: int) -> tuple[Array, Array]:
        rng = self._rng
        zoom = 2 ** rng.uniform(0, 1.6)  # close to, a grain or a vein is a soft blot the size of an index
        table = self._maker.table(int(TABLE / zoom))
        if rng.random() < 0.4:  # other colours, since the art has few of the world's tablecloths
            table = cv2.merge(rng.sample(cv2.split(255 - table if rng.random() < 0.4 else table), 3))
        table = cv2.resize(table, (TABLE, TABLE), interpolation=cv2.INTER_CUBIC)
        picture = photograph(table, rng.uniform(7, 20), rng)
        return picture, thin(*find(self._finder, picture), most)[0]

    def crops(self) -> list[Crop]:
        picture, poses = self._mine(MOST_CROPS)
        return [Crop(crop(picture, pose)) for pose in poses]

    def tiles(self) -> list[Tile]:
        picture, poses = self._mine(MOST_TILES)
        corners = (middle(poses) - self._rng.uniform(24, SIDE - 24)).clip(0, TABLE - SIDE).astype(int)
        none, pairs = np.zeros(0, int), np.zeros((0, 2))
        return [
            Tile(picture[y : y + SIDE, x : x + SIDE].copy(), poses[:0], none, none, pairs, pairs) for x, y in corners
        ]
