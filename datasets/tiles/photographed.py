"""Training tiles cut from real photographs.

The photographs say only which cards are in them. Where their indices lie is model-labelled: the
shipped reader's sightings are kept when they are sure and name exactly those cards.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from datasets.drawing.art import Art
from datasets.drawing.optics import photograph
from datasets.drawing.sprites import turn
from datasets.tiles.maker import SIDE, Tile, TileMaker, any_span, visible
from vision.index import GLYPHS, SUITS, Array, middle, spans, transformed
from vision.reader import Reader
from vision.sources import photos

REAL_SHARE = 0.08
KEPT_SPAN = 30  # pixels; photographs are shrunk to this, to save memory


@dataclass(frozen=True)
class Labelled:
    source: str
    picture: Array
    poses: Array
    cards: Sequence[str]  # one for each pose


def _sight(folder: Path) -> dict[str, list[tuple[str, list[object]]]]:
    reader, labels = Reader(threads=1), {}
    for truth in sorted(folder.rglob("truth.json")):
        for name, cards in json.loads(truth.read_text()).items():
            seen = [s for s in reader.read(photos.load(truth.parent / name)) if s.confidence > 0.9]
            seen = [s for s in seen if str(s.card) in cards]
            if seen and sorted(str(s.card) for s in seen) == sorted(cards):
                indices = [(str(s.card), pose.tolist()) for s in seen for pose in s.poses]
                labels[(truth.parent / name).relative_to(folder).as_posix()] = indices
    return labels


def label_photos(folder: Path, run: Path) -> list[Labelled]:
    """The labels are made once for a run. All the photographs must show English letters."""
    cache = run / "photo-labels.json"
    if not cache.exists():
        run.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps(_sight(folder)))
    labelled = []
    for name, indices in json.loads(cache.read_text()).items():
        poses = np.array([pose for _, pose in indices], np.float32)
        scale = min(KEPT_SPAN / float(np.median(spans(poses))), 1)
        picture = cv2.resize(photos.load(folder / name), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cards = [card for card, _ in indices]
        labelled.append(Labelled(str(Path(name).parent), picture, (poses + 0.5) * scale - 0.5, cards))
    return labelled


class MixedTiles(TileMaker):
    """Drawn tiles, and now and then a real one. Each source counts alike, however large it is."""

    def __init__(self, art: Art, seed: int, labelled: Sequence[Labelled], deck: str = "standard") -> None:
        super().__init__(art, seed, deck)
        names = sorted({photo.source for photo in labelled})
        self._sources = [[photo for photo in labelled if photo.source == name] for name in names]

    def make(self, side: int = SIDE) -> Tile:
        rng = self._rng
        if not self._sources or rng.random() > REAL_SHARE:
            return super().make(side)
        photo = rng.choice(rng.choice(self._sources))
        pose, span = rng.choice(photo.poses), any_span(rng)
        own = float(spans(pose))
        at = middle(pose) + np.array([rng.gauss(0, own), rng.gauss(0, own)]) * rng.choice([0.5, 3])
        squash = rng.uniform(0.55, 1) if span > 11 else 1
        view = np.diag([span / own, span / own * squash, 1]) @ turn(rng.uniform(0, 7))
        matrix = turn(0, rng.uniform(20, side - 20), rng.uniform(20, side - 20)) @ view @ turn(0, *-at)
        fine = int(np.clip(np.ceil(own / span / 1.3), 1, 4))  # drawn large and shrunk, against aliasing
        large = np.array([[fine, 0, (fine - 1) / 2], [0, fine, (fine - 1) / 2]]) @ matrix
        picture = cv2.warpAffine(photo.picture, large, (side * fine,) * 2, borderMode=cv2.BORDER_REPLICATE)
        picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.6:
            picture = photograph(picture, min(span, 30) * 0.6, rng)
        poses = transformed(photo.poses, matrix).astype(np.float32)
        shown = visible(poses, poses[:, :2], np.ones(len(poses)), np.ones((side, side)))
        near = shown.max(1) > 0
        glyphs = np.array([GLYPHS.index(card[:-1]) for card in photo.cards])
        suits = np.array([SUITS.index(card[-1]) for card in photo.cards])
        centres = np.full((near.sum(), 2), np.nan)
        return Tile(picture, poses[near], glyphs[near], suits[near], centres, shown[near])
