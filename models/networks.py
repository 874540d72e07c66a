"""The two networks, as ultralytics models. Both take BGR pictures with values from 0 to 255."""

import math

import torch
from torch import Tensor, nn

from models.offline import ClassificationModel, PoseModel, get_cfg
from vision.index import CROP_HEIGHT, CROP_WIDTH, NO_INDEX

RELU = "torch.nn.ReLU(inplace=True)"
GEOMETRY = 8


def _convolutions(*layers: tuple[int, int]) -> list[list[object]]:
    return [[-1, 1, "Conv", [channels, 3, stride]] for channels, stride in layers]


def build_finder() -> PoseModel:
    """One class, three keypoints, one head at stride 8."""
    config = {
        "nc": 1,
        "kpt_shape": [3, 2],
        "reg_max": 1,
        "activation": RELU,
        "backbone": _convolutions((16, 2), (32, 2), (48, 2), (48, 1), (64, 2), (64, 1), (64, 1)),
        "head": [
            [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
            [[-1, 3], 1, "Concat", [1]],
            [-1, 1, "Conv", [48, 1, 1]],
            [-1, 1, "Conv", [48, 3, 1]],
            [[-1], 1, "Pose", ["nc", "kpt_shape"]],
        ],
    }
    model = PoseModel(config, verbose=False)
    # The stock head costs more than all that comes before it.
    head = model.model[-1]
    for name, outputs, bias in (("cv2", 4, 1.3), ("cv3", 1, math.log(0.02)), ("cv4", 6, 0.25)):
        layer = nn.Conv2d(48, outputs, 1)
        layer.bias = nn.Parameter(torch.full((outputs,), bias))
        setattr(head, name, nn.ModuleList([nn.Sequential(layer)]))
    model.args = get_cfg(overrides={"box": 2.5, "cls": 1.5, "pose": 14.0, "dfl": 0.5})
    model.kpt_oks_sigmas = [0.17, 0.17, 0.22]
    return model


class Classifier(nn.Module):
    """Names an upright crop: logits for the glyph or "no index", logits for the suit, geometry."""

    def __init__(self) -> None:
        super().__init__()
        stem = [-1, 1, "Conv", [32, 5, 2]]
        layers = [stem, *_convolutions((32, 1), (64, 2), (64, 1), (64, 1), (128, 2))]
        config = {"nc": 1, "activation": RELU, "backbone": layers, "head": []}
        # Ultralytics' own Classify head averages over the picture, and so loses which ink is the
        # index's own and which belongs to the next card in a fan.
        self.body = ClassificationModel(config, verbose=False).model
        cells = (CROP_HEIGHT // 8) * (CROP_WIDTH // 8)
        self.neck = nn.Sequential(nn.Flatten(), nn.Linear(128 * cells, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU())
        self.head = nn.Linear(160, NO_INDEX + 1 + 4 + GEOMETRY)

    def features(self, crops: Tensor) -> Tensor:
        # Dividing by the paper's own colour takes out the tint and the strength of the light.
        ink = crops[:, :, 6:-6, 10:-10]
        crops = crops / (ink.mean((2, 3), keepdim=True) * 0.5 + ink.amax((2, 3), keepdim=True) * 0.5 + 4)
        ink = crops[:, :, 6:-6, 10:-10]
        level = ink.mean((1, 2, 3), keepdim=True)
        spread = (ink - level).abs().mean((1, 2, 3), keepdim=True)
        return self.neck(self.body(((crops - level) / (spread * 1.5 + 0.02)).clamp(-4, 4)))

    def forward(self, crops: Tensor) -> Tensor:
        features = self.features(crops)
        with torch.autocast(crops.device.type, enabled=False):
            return self.head(features.float())
