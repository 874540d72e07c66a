"""Mines bare tables for the marks that the shipped finder takes for indices.

A training tile is too small to hold many of them, and a real frame is mostly table.
"""

from collections.abc import Iterator
from random import Random

import cv2

from datasets.crops import Crop
from datasets.optics import photograph
from datasets.tiles import TileMaker
from vision.finder import find, thin
from vision.index import crop
from vision.runtime import Network

SIDE = 448
MOST = 24  # from one table, so that a single cloth does not crowd out the rest


class Decoys:
    def __init__(self, maker: TileMaker, rng: Random) -> None:
        self._maker, self._rng, self._finder = maker, rng, Network("finder", threads=1)

    def mine(self) -> Iterator[Crop]:
        rng = self._rng
        zoom = 2 ** rng.uniform(0, 1.6)  # close to, a grain or a vein is a soft blot the size of an index
        table = cv2.resize(self._maker.table(int(SIDE / zoom)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        picture = photograph(table, rng.uniform(7, 20), rng)
        for pose in thin(*find(self._finder, picture), MOST)[0]:
            yield Crop(crop(picture, pose))
