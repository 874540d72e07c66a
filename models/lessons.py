"""What each network is shown in one step of training, and the loss it is given."""

from collections import deque
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.tiles import crops
from datasets.tiles.decoys import Decoys
from datasets.tiles.maker import SIDE, Tile, TileMaker
from models.networks import Classifier, build_finder
from models.optimiser import has_bf16
from vision.index import NO_INDEX, Array, middle, transformed


def as_batch(pictures: list[Array], device: torch.device) -> Tensor:
    return torch.from_numpy(np.stack(pictures)).to(device).permute(0, 3, 1, 2).float()


def _half_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bf16(device))


class FinderLesson:
    RATE, BATCH, FRESH = 0.004, 32, 9  # drawing a tile costs more than learning from it

    def __init__(self, maker: TileMaker, rng: Random, run: Path, device: torch.device) -> None:
        self.model = build_finder()
        self._maker, self._rng, self._device = maker, rng, device
        self._tiles: deque[Tile] = deque((maker.make() for _ in range(self.BATCH)), 4000)
        self._decoys = Decoys(maker, rng)

    def loss(self) -> Tensor:
        self._tiles.extend(self._maker.make() for _ in range(self.FRESH))
        self._tiles.extend(self._decoys.tiles())
        pictures, rows = [], []
        for number, tile in enumerate(self._rng.sample(self._tiles, self.BATCH)):
            picture, keep = tile.picture, tile.legible()
            poses, sides = tile.poses[keep], tile.boxes()[keep, 2:]
            for _ in range(self._rng.randrange(4)):
                picture = np.rot90(picture)
                poses = transformed(poses, np.array([[0, 1, 0], [-1, 0, SIDE - 1]]))
            pictures.append(picture)
            points = np.column_stack([middle(poses), sides, poses.reshape(-1, 6)]) / SIDE
            rows.append(np.column_stack([np.full(len(poses), number), points]))
        labels = torch.from_numpy(np.vstack(rows)).float().to(self._device)
        batch = {
            "batch_idx": labels[:, 0],
            "cls": torch.zeros_like(labels[:, 0]),
            "bboxes": labels[:, 1:5],
            "keypoints": labels[:, 5:].reshape(-1, 3, 2),
        }
        with _half_precision(self._device):
            raw = self.model(as_batch(pictures, self._device) / 255)
        raw = {key: value if key == "feats" else value.float() for key, value in raw.items()}
        raw["feats"] = [level.detach().float() for level in raw["feats"]]
        return self.model.loss(batch, raw)[0].sum() / self.BATCH


class ClassifierLesson:
    RATE, BATCH, FRESH = 0.003, 128, 14
    MINE_EVERY, RELOAD_EVERY = 3, 200

    def __init__(self, maker: TileMaker, rng: Random, run: Path, device: torch.device) -> None:
        self.model: nn.Module = Classifier()
        self._maker, self._rng, self._device, self._run = maker, rng, device, run
        self._crops: list[crops.Crop] = []
        self._finder: nn.Module | None = None
        self._decoys, self._steps = Decoys(maker, rng), 0
        while len(self._crops) < 10 * self.BATCH:
            self._crops += crops.from_labels(maker.make(), rng)

    def _guesses(self, tiles: list[Tile]) -> list[crops.Crop]:
        """Crops where the finder, as far as it has been trained, believes there are indices."""
        if self._finder is None:
            return []
        with torch.no_grad(), _half_precision(self._device):
            raw = self._finder(as_batch([tile.picture for tile in tiles], self._device) / 255)[0]
        scores = raw[:, 4].float().view(len(tiles), 1, SIDE // 8, SIDE // 8)
        peaks = ((scores == functional.max_pool2d(scores, 3, 1, 1)) & (scores > 0.05)).flatten(1)
        poses = raw[:, 5:].float().transpose(1, 2)
        return [
            crop
            for tile, pose, peak in zip(tiles, poses, peaks, strict=True)
            for crop in crops.from_guesses(tile, pose[peak].view(-1, 3, 2).cpu().numpy())
        ]

    def _refill(self) -> None:
        if self._steps % self.RELOAD_EVERY == 0 and (self._run / "finder.pt").exists():
            self._finder = build_finder().to(self._device, memory_format=torch.channels_last).eval()
            self._finder.load_state_dict(torch.load(self._run / "finder.pt", self._device)["average"])
        tiles = [self._maker.make() for _ in range(self.FRESH)]
        self._crops += [crop for tile in tiles for crop in crops.from_labels(tile, self._rng)]
        if self._steps % self.MINE_EVERY == 0:
            self._crops += self._guesses(tiles)
        self._crops += self._decoys.crops()
        del self._crops[:-40_000]
        self._steps += 1

    def loss(self) -> Tensor:
        self._refill()
        batch = self._rng.sample(self._crops, self.BATCH)
        glyph = torch.tensor([crop.glyph for crop in batch], device=self._device)
        suit = torch.tensor([max(crop.suit, 0) for crop in batch], device=self._device)
        legible = torch.tensor([crop.legible for crop in batch], device=self._device)
        known = [crops.NOT_KNOWN if crop.geometry is None else crop.geometry for crop in batch]
        geometry = torch.from_numpy(np.stack(known)).float().to(self._device)
        with _half_precision(self._device):
            out = self.model(as_batch([crop.picture for crop in batch], self._device))
        glyphs, suits, shape = out.split([NO_INDEX + 1, 4, geometry.shape[1]], 1)
        wanted = functional.one_hot(glyph, NO_INDEX + 1) * legible[:, None]
        wanted[:, NO_INDEX] += 1 - legible
        off = functional.smooth_l1_loss(shape, geometry.nan_to_num(), reduction="none", beta=0.05)
        off = off * geometry.isfinite() * off.new_tensor([0.7] * 6 + [0.04] * 2)
        rest = functional.cross_entropy(suits, suit, reduction="none") + off.sum(1)
        return functional.cross_entropy(glyphs, wanted) + (rest * legible).mean()


LESSONS: dict[str, type[FinderLesson | ClassifierLesson]] = {"finder": FinderLesson, "classifier": ClassifierLesson}
