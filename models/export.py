"""Turns checkpoints into the ONNX files that the product runs, and checks that they agree."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from datasets.drawing.art import Art
from datasets.tiles import TileMaker
from models import onnx_files
from models.networks import Classifier, build_finder
from models.offline import PoseModel
from vision.index import CROP_HEIGHT, CROP_WIDTH
from vision.reader.finder import decode
from vision.reader.runtime import Network

TOLERANCE = 0.02  # in pixels, scores and logits alike


class _RawFinder(nn.Module):
    """Stops before ultralytics turns offsets into pixels, which 16-bit floats cannot hold exactly."""

    def __init__(self, model: PoseModel) -> None:
        super().__init__()
        *self.layers, head = model.model
        self.modules_ = nn.ModuleList(self.layers)
        score, points = head.cv3[0][0], head.cv4[0][0]
        self.head = nn.Conv2d(score.in_channels, 7, 1)
        self.head.weight.data = torch.cat([score.weight.data, points.weight.data])
        self.head.bias = nn.Parameter(torch.cat([score.bias.data, points.bias.data]))

    def forward(self, pictures: Tensor) -> Tensor:
        outputs = [pictures.float().permute(0, 3, 1, 2) / 255]
        for layer in self.layers:
            wanted = [outputs[n if n < 0 else n + 1] for n in np.atleast_1d(layer.f)]
            outputs.append(layer(wanted if len(wanted) > 1 else wanted[0]))
        return self.head(outputs[-1])


class _RawClassifier(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, crops: Tensor) -> Tensor:
        return self.model(crops.float().permute(0, 3, 1, 2))


def load(run: Path) -> tuple[nn.Module, nn.Module]:
    finder, classifier = build_finder().eval(), Classifier().eval()
    for name, model in (("finder", finder), ("classifier", classifier)):
        model.load_state_dict(torch.load(run / f"{name}.pt", "cpu")["average"])
    return finder, classifier


@torch.no_grad()
def disagreement(finder: nn.Module, classifier: nn.Module, folder: Path) -> float:
    """The largest difference between the product's runtime and ultralytics' own forward pass."""
    picture = TileMaker(Art(), seed=1).make(192).picture[:160]
    theirs = finder(torch.from_numpy(picture[None]).permute(0, 3, 1, 2) / 255)[0][0].T.numpy()
    raw = Network("finder", folder, exact=True)(picture[None])[0]
    poses, scores = decode(raw, *np.indices(raw.shape[1:]).reshape(2, -1))
    crops = np.stack([picture[n : n + CROP_HEIGHT, n : n + CROP_WIDTH] for n in range(0, 100, 20)])
    named = classifier(torch.from_numpy(crops).permute(0, 3, 1, 2).float()).numpy()
    ours = Network("classifier", folder, exact=True)(crops)
    pairs = ((poses.reshape(-1, 6), theirs[:, 5:]), (scores, theirs[:, 4]), (ours, named))
    return float(np.max([abs(one - other).max() for one, other in pairs]))


def export(run: Path, folder: Path) -> None:
    finder, classifier = load(run)
    folder.mkdir(parents=True, exist_ok=True)
    frame, crops = np.zeros((1, 64, 96, 3), np.uint8), np.zeros((2, CROP_HEIGHT, CROP_WIDTH, 3), np.uint8)
    onnx_files.write(_RawFinder(finder), frame, {1: "height", 2: "width"}, folder / "finder.onnx")
    onnx_files.write(_RawClassifier(classifier), crops, {0: "crops"}, folder / "classifier.onnx")
    if not (apart := disagreement(finder, classifier, folder)) < TOLERANCE:
        raise RuntimeError(f"the exported networks differ from the trained ones by {apart}")
