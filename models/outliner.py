"""The network that outlines cards, and what it is taught. `vision.reader.votes` says what its output means."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from datasets.outlines.batches import Batch
from models.offline import ClassificationModel
from vision.reader import votes

ACCURATE_WITHIN = 0.4  # radii; a vote whose corners are this far out is about one third accurate
FALSE_ALARM_WEIGHT = 3.0


class Outliner(nn.Module):
    """Takes 8-bit BGR pictures, channels last, whose sides are multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        config = {
            "nc": 1,
            "activation": "torch.nn.ReLU(inplace=True)",
            "backbone": [
                [-1, 1, "Conv", [16, 3, 2]],
                [-1, 1, "Conv", [32, 3, 2]],
                [-1, 1, "Conv", [48, 3, 2]],
                [-1, 1, "Conv", [48, 3, 1]],
                [-1, 1, "Conv", [80, 3, 2]],
                [-1, 2, "Bottleneck", [80, True, 1, (3, 3), 0.8]],
            ],
            "head": [
                [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
                [[-1, 3], 1, "Concat", [1]],
                [-1, 1, "Conv", [48, 1, 1]],
                [-1, 1, "Conv", [64, 3, 1]],
                [-1, 1, "Conv", [64, 1, 1]],
            ],
        }
        self.body = ClassificationModel(config, verbose=False)
        self.head = nn.Conv2d(64, votes.CHANNELS, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        # The root makes a faint edge about as plain in shade as in light.
        levels = (pictures.float().permute(0, 3, 1, 2).sqrt() - math.sqrt(votes.GROUND)) / 4
        return self.head(self.body.predict(levels))


def _length(pairs: Tensor) -> Tensor:
    return (pairs.square().sum(-1) + 1e-5).sqrt()


def _corner_errors(said: Tensor, truth: Tensor) -> Tensor:
    """About how far each of a vote's four parts puts the card's corners out, in radii, as the last axis."""
    wrong = said - truth
    radius = votes.USUAL_RADIUS * truth[..., 2].exp()
    centre = _length(wrong[..., 0:2]) * votes.OFFSET_UNIT / radius
    size = _length(wrong[..., 2:3]) * math.sqrt(2)
    stretch = _length(wrong[..., 3:5]) * votes.STRETCH_UNIT * math.sqrt(2)
    turn = _length(wrong[..., 5:7]) * math.sqrt(2) / 4
    return torch.stack([centre, size, stretch, turn], -1)


def losses(model: nn.Module, batch: Batch, device: torch.device) -> dict[str, Tensor]:
    """The parts of the loss, which are to be added."""
    given = {name: torch.from_numpy(field).to(device) for name, field in vars(batch).items()}
    said = model(given["pictures"]).permute(0, 2, 3, 1)
    weights = given["weights"] / given["weights"].sum().clamp(1)
    errors = _corner_errors(said[..., votes.GEOMETRY], given["geometry"])
    accuracy = (-errors.detach().square().sum(-1) / ACCURATE_WITHIN**2).exp() * (given["weights"] > 0)

    # Most of a table is plainly bare, so the few cells that are mistaken for cards count for more.
    mistaken = said[..., votes.ON_CARD].detach().sigmoid() * (given["on_card"] == 0)
    attention = 1 + FALSE_ALARM_WEIGHT * mistaken

    def on_cards(channel: int, truth: Tensor) -> Tensor:
        return (cross_entropy(said[..., channel], truth, reduction="none") * weights).sum()

    return {
        "corners": 2 * (errors.sum(-1) * weights).sum(),
        "on card": 2 * cross_entropy(said[..., votes.ON_CARD], given["on_card"], attention),
        "accurate": 2 * cross_entropy(said[..., votes.ACCURATE], accuracy, attention),
        "face up": 0.5 * on_cards(votes.FACE_UP, given["face_up"]),
        "visible": 0.7 * on_cards(votes.VISIBLE, given["visible"]),
    }
