"""Trains and exports the network that outlines cards. Run it again after a stop, and it goes on.

python -m models.train_outliner --art ../shared/art
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import tqdm

from datasets.drawing.art import Art, load_art
from datasets.outlines.batches import Batches
from datasets.outlines.scenes import SceneMaker
from models import onnx_files
from models.optimiser import Optimiser
from models.outliner import Outliner, losses
from vision.reader.runtime import Network

STEPS, BATCH, RATE = 14_200, 16, 5e-3
SAVE_EVERY = 200  # steps
TOLERANCE = 0.1  # between the trained network and the exported one, whose weights are rounded to 16 bits


def fit(checkpoint: Path, art: Art, steps: int, device: torch.device) -> None:
    saved = torch.load(checkpoint, device) if checkpoint.exists() else None
    first = saved["step"] if saved else 0
    if first >= steps:
        return
    torch.manual_seed(first)
    model = Outliner().to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = Optimiser(model, RATE)
    if saved:
        optimiser.restore(saved)
    batches = Batches(SceneMaker(art, seed=first), seed=first)  # a resumed run sees new scenes
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    recent = defaultdict(list)
    with tqdm(range(first, steps), "outliner", steps, initial=first, mininterval=20) as bar:
        for step in bar:
            parts = losses(model, batches.take(BATCH), device)
            optimiser.step(torch.stack(list(parts.values())).sum(), step, steps)
            for name, loss in parts.items():
                recent[name].append(loss.item())
            if (step + 1) % SAVE_EVERY == 0 or step + 1 == steps:
                optimiser.save(checkpoint, step + 1)
                bar.set_postfix({name: np.mean(values) for name, values in recent.items()}, refresh=False)
                recent.clear()


@torch.no_grad()
def export(checkpoint: Path, folder: Path) -> None:
    """Write outliner.onnx, and check that the product's runtime agrees with torch on it."""
    model = Outliner().eval()
    model.load_state_dict(torch.load(checkpoint, "cpu")["average"])
    folder.mkdir(parents=True, exist_ok=True)
    pictures = SceneMaker(Art(), seed=1).make().picture[None, :160]
    file = folder / "outliner.onnx"
    onnx_files.write(model, pictures, {1: "height", 2: "width"}, file)
    onnx_files.store_in_16_bits(file, file)
    ours = Network("outliner", folder, threads=1, exact=True)(pictures)
    apart = float(abs(ours - model(torch.from_numpy(pictures)).numpy()).max())
    if not apart < TOLERANCE:
        raise RuntimeError(f"the exported network differs from the trained one by {apart}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train, export and check the network that outlines cards.")
    parser.add_argument("--art", type=Path, help="a folder of decks, fonts and textures; else all is drawn")
    parser.add_argument("--run", type=Path, default=Path("runs/reader"), help="where the checkpoint goes")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--device", default="cpu", help="cpu, cuda or mps")
    options = parser.parse_args()
    if options.art and not options.art.is_dir():
        parser.error(f"{options.art} is not a folder")
    cv2.setNumThreads(1)
    checkpoint = options.run / "outliner.pt"
    try:
        fit(checkpoint, load_art(options.art), options.steps, torch.device(options.device))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoint.")
    export(checkpoint, options.run / "weights")
    print(f"The weights are in {options.run / 'weights'}, and the runtime agrees with torch on them.")


if __name__ == "__main__":
    main()
