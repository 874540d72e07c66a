"""Muon for the hidden layers and AdamW for the rest, with a running average of the weights."""

import copy
import math
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

WARM_UP = 100  # steps
COOL_DOWN = 0.45  # the last share of the run, over which the rate falls to nothing
MOMENTUM, DECAY = 0.95, 0.04
QUINTIC = (3.4445, -4.7750, 2.0315)  # Muon's published Newton-Schulz coefficients


def has_bf16(device: torch.device) -> bool:
    """Where the hardware has none it is emulated, many times slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with all its singular values brought near to 1.

    `torch.optim.Muon` does this in bf16 on every processor, which is why it is not used.
    """
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    near = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if has_bf16(matrix.device) else torch.float32)
    first, third, fifth = QUINTIC
    for _ in range(5):
        square = near @ near.T
        near = first * near + (third * square + fifth * (square @ square)) @ near
    return near.float()


class Optimiser:
    def __init__(self, model: nn.Module, rate: float) -> None:
        self.model, self.average, self._rate = model, copy.deepcopy(model).eval(), rate
        weights = [p for p in model.parameters() if p.requires_grad]
        self._hidden = [p for p in weights if p.ndim > 1 and len(p) >= 32]
        self._drifts = [torch.zeros_like(p) for p in self._hidden]
        rest = [p for p in weights if not any(p is hidden for hidden in self._hidden)]
        self._adam = torch.optim.AdamW(rest, rate, weight_decay=0.0, fused=True)

    @torch.no_grad()
    def _muon(self, rate: float) -> None:
        for weight, drift in zip(self._hidden, self._drifts, strict=True):
            if weight.grad is not None:
                drift.lerp_(weight.grad, 1 - MOMENTUM)
                way = orthogonal(weight.grad.lerp(drift, MOMENTUM).flatten(1))
                # Scaled to the size of AdamW's steps, so that the two share one rate.
                weight.mul_(1 - rate * DECAY).sub_(way.reshape_as(weight), alpha=rate * 0.2 * math.sqrt(max(way.shape)))

    def step(self, loss: Tensor, step: int, steps: int) -> None:
        self.model.zero_grad()
        loss.backward()
        if not nn.utils.clip_grad_norm_(self.model.parameters(), 10.0).isfinite():
            return
        rate = self._rate * min((step + 1) / WARM_UP, 1, 0.02 + (1 - step / steps) / COOL_DOWN)
        self._muon(rate)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        if step % 4 == 0:
            pull = max(0.015, 12 / (step + 12))
            pairs = zip(self.average.state_dict().values(), self.model.state_dict().values(), strict=True)
            for mean, now in pairs:
                if mean.is_floating_point():
                    mean.lerp_(now, pull)

    def state(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "drifts": self._drifts,
            "adam": self._adam.state_dict(),
        }

    def save(self, checkpoint: Path, steps_done: int) -> None:
        """The old checkpoint stays until the new one is whole."""
        unfinished = checkpoint.with_suffix(".new")
        torch.save(self.state() | {"step": steps_done}, unfinished)
        unfinished.replace(checkpoint)

    def restore(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.average.load_state_dict(state["average"])
        self._drifts = state["drifts"]
        self._adam.load_state_dict(state["adam"])
