"""Starts a network from the shipped weights, so that training goes on without the run that made them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from models import onnx_files
from vision.index import DECKS

SHIPPED = Path(__file__).parent
FILTER_SIZE = 0.12  # root mean square; Muon's steps have a fixed size, so this sets how fast a filter turns
Norm = nn.BatchNorm1d | nn.BatchNorm2d


def shipped(deck: str) -> Path:
    """The folder of a deck's shipped weights."""
    return SHIPPED if deck == DECKS[0] else SHIPPED / deck


def _unfold(convolution: nn.Conv2d, norm: Norm, weight: Tensor, bias: Tensor) -> None:
    """Exporting folded the norm into the convolution. The first batch gives its statistics back."""
    scale = weight.square().mean((1, 2, 3)).sqrt().clamp(1e-6) / FILTER_SIZE
    convolution.weight.data.copy_(weight / scale[:, None, None, None])

    def fit(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].detach().float(), (0, 2, 3), correction=0)
        _fill(norm, scale * (variance + norm.eps).sqrt(), scale * mean + bias, mean, variance)
        hook.remove()

    hook = norm.register_forward_pre_hook(fit)


def _fill(layer: nn.Module, *values: Tensor) -> None:
    for own, value in zip(layer.state_dict().values(), values, strict=False):
        own.copy_(value)


@torch.no_grad()
def inherit(name: str, model: Any, show_a_batch: Callable[[], object], deck: str = DECKS[0]) -> None:
    layers = onnx_files.layers(shipped(deck) / f"{name}.onnx")
    for block in (module for module in model.modules() if hasattr(module, "bn")):
        _unfold(block.conv, block.bn, *layers.pop(0))
    if name == "finder":
        head, ((weight, bias),) = model.model[-1], layers
        _fill(head.cv2[0][0], torch.tensor(0))  # the box is not shipped, and is soon learnt again
        _fill(head.cv3[0][0], weight[:1], bias[:1])
        _fill(head.cv4[0][0], weight[1:], bias[1:])
    else:
        (matrix,), norm, head = layers
        _fill(model.neck[1], matrix.T)
        _fill(model.neck[2], *norm)
        _fill(model.head, *head)
    show_a_batch()
