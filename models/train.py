"""From art to exported, checked weights. Run it again after a stop, and it goes on.

python -m models.train --art ../shared/art --photos ../shared/photos/train
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import torch

from datasets.evaluate import Tally, measure
from datasets.tiles.photographed import label_photos
from models.export import export
from models.fit import Plan, fit
from models.inherit import shipped
from models.onnx_files import store_in_16_bits
from vision.index import DECKS
from vision.reader import Reader

STEPS = {"finder": 35_000, "classifier": 25_000}


def mistakes(weights: Path, photos: Path, deck: str) -> int:
    total = sum((tally for _, tally in measure(Reader(weights, deck=deck), photos)), Tally())
    print(total.row(str(weights)))
    return total.cards - total.found + total.reports - total.right


def train(plan: Plan, steps: dict[str, int]) -> Path:
    """The two networks train side by side, so that the classifier learns from the finder's false alarms."""
    if plan.photos:
        label_photos(plan.photos, plan.run)
    threads = max((os.cpu_count() or 2) // len(steps), 1)
    with ProcessPoolExecutor(len(steps), get_context("spawn")) as pool:
        for job in [pool.submit(fit, name, count, plan, threads) for name, count in steps.items()]:
            job.result()
    export(plan.run, plan.run / "weights")
    return plan.run / "weights"


def _best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def main() -> None:
    parser = argparse.ArgumentParser(description="Train, export and check the two networks.")
    parser.add_argument("--art", type=Path, help="a folder of decks, fonts and textures; else all is drawn")
    parser.add_argument("--photos", type=Path, help="labelled real photographs to train on too")
    parser.add_argument("--run", type=Path, default=Path("runs/reader"), help="where checkpoints go")
    parser.add_argument("--device", default=_best_device(), help="cpu, cuda, cuda:1 or mps; a GPU where there is one")
    parser.add_argument("--deck", choices=DECKS, default=DECKS[0], help="which pair of networks")
    parser.add_argument("--refine", action="store_true", help="start from the shipped weights")
    parser.add_argument(
        "--ship",
        type=Path,
        metavar="PHOTOS",
        help="replace the shipped weights if the new ones make fewer mistakes on these",
    )
    for name, steps in STEPS.items():
        parser.add_argument(f"--{name}-steps", type=int, default=steps, dest=name)
    options = parser.parse_args()
    for folder in filter(None, (options.art, options.photos, options.ship)):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    plan = Plan(options.run, options.art, options.photos, options.device, options.refine, options.deck)
    try:
        weights = train(plan, {name: getattr(options, name) for name in STEPS})
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoint.")
    print(f"The weights are in {weights}, and the runtime agrees with ultralytics on them.")
    old = shipped(plan.deck)
    if options.ship and mistakes(weights, options.ship, plan.deck) < mistakes(old, options.ship, plan.deck):
        for name in STEPS:
            store_in_16_bits(weights / f"{name}.onnx", old / f"{name}.onnx")
        print("They are better, and now stand in place of the shipped ones.")


if __name__ == "__main__":
    main()
