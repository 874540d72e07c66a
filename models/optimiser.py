"""Muon for the hidden layers and AdamW for the rest, with a running average of the weights."""

import copy
from typing import Any

import torch
from torch import Tensor, nn

WARM_UP = 100  # steps
COOL_DOWN = 0.45  # the last share of the run, over which the rate falls to nothing


class Optimiser:
    def __init__(self, model: nn.Module, rate: float) -> None:
        self.model, self.average, self._rate = model, copy.deepcopy(model).eval(), rate
        weights = [p for p in model.parameters() if p.requires_grad]
        self._hidden = [p for p in weights if p.ndim > 1 and len(p) >= 32]
        # Muon takes only matrices, so it is handed flat views of the kernels.
        self._flat = [nn.Parameter(self._flatten(p.data)) for p in self._hidden]
        if any(a.data_ptr() != b.data_ptr() for a, b in zip(self._flat, self._hidden, strict=True)):
            raise ValueError("the model must be in channels-last format")
        rest = [p for p in weights if not any(p is hidden for hidden in self._hidden)]
        self._parts = [
            torch.optim.Muon(self._flat, rate, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, rate, weight_decay=0.0, fused=True),
        ]

    @staticmethod
    def _flatten(weight: Tensor) -> Tensor:
        return weight.permute(0, 2, 3, 1).flatten(1) if weight.ndim == 4 else weight

    def step(self, loss: Tensor, step: int, steps: int) -> None:
        self.model.zero_grad()
        loss.backward()
        if not nn.utils.clip_grad_norm_(self.model.parameters(), 10.0).isfinite():
            return
        for flat, hidden in zip(self._flat, self._hidden, strict=True):
            flat.grad = None if hidden.grad is None else self._flatten(hidden.grad)
        share = min((step + 1) / WARM_UP, 1, 0.02 + (1 - step / steps) / COOL_DOWN)
        for part in self._parts:
            part.param_groups[0]["lr"] = self._rate * share
            part.step()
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
            "parts": [part.state_dict() for part in self._parts],
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.average.load_state_dict(state["average"])
        for part, saved in zip(self._parts, state["parts"], strict=True):
            part.load_state_dict(saved)
