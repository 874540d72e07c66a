"""Cuts batches of training tiles from a pool of scenes, with what each cell should vote for."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from datasets.outlines.scenes import Scene, SceneMaker
from vision.index import Array
from vision.reader import votes
from vision.reader.votes import GROUND, STRIDE

TILE = 128  # pixels a side
CELLS = TILE // STRIDE
POOL = 1500  # scenes
TILES_FROM_A_SCENE = 8  # on average; drawing a scene costs about as much as learning from one tile
SLIVER, QUARTER = 0.06, 0.2  # of a card; the votes of one that shows between these count for less and less
_PLACES = votes.cell_centres(*np.indices((CELLS, CELLS)))


@dataclass(frozen=True)
class Batch:
    """All but the pictures have a row and a column for each cell."""

    pictures: Array
    on_card: Array  # the share of the cell that any card covers
    weights: Array  # how much the cell's vote counts in the loss
    geometry: Array
    face_up: Array
    visible: Array  # the share of the cell's card that shows


def _cut(scene: Scene, rng: Random) -> Scene:
    """A tile from anywhere in the scene, mirrored or on its side, in other light."""
    x, y = (rng.randint(0, side - TILE) for side in scene.owners.shape[::-1])
    picture, owners = scene.picture[y : y + TILE, x : x + TILE], scene.owners[y : y + TILE, x : x + TILE]
    corners = scene.corners - (x, y)
    if rng.random() < 0.5:
        picture, owners, corners = cv2.flip(picture, 1), owners[:, ::-1], corners * (-1, 1) + (TILE - 1, 0)
    if rng.random() < 0.5:
        picture, owners, corners = cv2.flip(picture, 0), owners[::-1], corners * (1, -1) + (0, TILE - 1)
    if rng.random() < 0.4:
        picture, owners, corners = cv2.transpose(picture), owners.T, corners[..., ::-1]
    gains = np.exp([rng.gauss(0, 0.05) for _ in range(3)]) * rng.uniform(0.75, 1.15)
    picture, owners = cv2.transform(picture, np.diag(gains)), owners.copy()
    for axis in (0, 1):
        if rng.random() < 0.08:  # the padding that fills a picture up to whole cells
            padding = (slice(None),) * axis + (slice(TILE - rng.randint(1, 31), None),)
            picture[padding], owners[padding] = GROUND, 0
    return Scene(picture, owners, corners, scene.face_up)


def answers(tile: Scene) -> tuple[Array, ...]:
    """A tile's part of each field of a `Batch`. A cell votes for the card at its middle."""
    cells = tile.owners.reshape(CELLS, STRIDE, CELLS, STRIDE)
    owner = cells[:, STRIDE // 2, :, STRIDE // 2]
    on_card = (cells > 0).mean((1, 3))
    purity = (cells == owner[:, None, :, None]).mean((1, 3))
    no_card = np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]]) * 2 * votes.USUAL_RADIUS
    cards = votes.from_corners(np.concatenate([no_card, tile.corners]))
    areas = 4 * np.exp(2 * cards[:, votes.LOG_RADIUS].real) * (1 - abs(cards[:, votes.STRETCH]) ** 2)
    pixels = np.bincount(tile.owners.ravel(), minlength=len(cards))
    visible = (pixels / areas.clip(1)).clip(0, 1)
    # A small or half-hidden card has fewer cells than a large one, and matters as much.
    card_weights = np.sqrt(1000 / (pixels + 100)) * np.interp(visible, (SLIVER, QUARTER), (0.05, 1))
    card_weights[0] = 0
    geometry = votes.encode(cards[owner], _PLACES)
    face_up = np.append(False, tile.face_up)[owner]
    return tile.picture, on_card, card_weights[owner] * purity**2, geometry, face_up, visible[owner]


class Batches:
    def __init__(self, maker: SceneMaker, seed: int) -> None:
        self._maker, self._rng = maker, Random(seed)
        self._pool = [maker.make() for _ in range(100)]

    def take(self, size: int) -> Batch:
        fresh = [self._maker.make() for _ in range(max(size // TILES_FROM_A_SCENE, 1))]
        self._pool = [*self._pool[-POOL:], *fresh]
        tiles = [answers(_cut(scene, self._rng)) for scene in self._rng.sample(self._pool, size)]
        pictures, *fields = (np.stack(field) for field in zip(*tiles, strict=True))
        return Batch(pictures, *(field.astype(np.float32) for field in fields))
