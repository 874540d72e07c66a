"""From art to exported, checked weights. Run it again after a stop, and it goes on.

python -m models.train --art ../shared/art --photos ../shared/photos/train
"""

import argparse
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from datasets.evaluate import Tally, measure
from datasets.photographed import label_photos
from models.export import export
from models.fit import fit
from vision.reader import Reader

STEPS = {"finder": 35_000, "classifier": 25_000}
SHIPPED = Path(__file__).parent


def mistakes(weights: Path, photos: Path) -> int:
    total = sum((tally for _, tally in measure(Reader(weights), photos)), Tally())
    print(total.row(str(weights)))
    return total.cards - total.found + total.reports - total.right


def train(run: Path, steps: dict[str, int], art: Path | None, photos: Path | None, device: str) -> Path:
    """The two networks train side by side, so that the classifier learns from the finder's false alarms."""
    if photos:
        label_photos(photos, run)
    threads = max((os.cpu_count() or 2) // len(steps), 1)
    with ProcessPoolExecutor(len(steps), get_context("spawn")) as pool:
        for job in [pool.submit(fit, name, count, run, art, photos, device, threads) for name, count in steps.items()]:
            job.result()
    export(run, run / "weights")
    return run / "weights"


def main() -> None:
    parser = argparse.ArgumentParser(description="Train, export and check the two networks.")
    parser.add_argument("--art", type=Path, help="a folder of decks, fonts and textures; else all is drawn")
    parser.add_argument("--photos", type=Path, help="labelled real photographs to train on too")
    parser.add_argument("--run", type=Path, default=Path("runs/reader"), help="where checkpoints go")
    parser.add_argument("--device", default="cpu", help="cpu, cuda, cuda:1 or mps")
    parser.add_argument("--ship", type=Path, metavar="PHOTOS", help="replace the shipped weights if the new ones make fewer mistakes on these")
    for name, steps in STEPS.items():
        parser.add_argument(f"--{name}-steps", type=int, default=steps, dest=name)
    options = parser.parse_args()
    for folder in filter(None, (options.art, options.photos, options.ship)):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    try:
        weights = train(options.run, {name: getattr(options, name) for name in STEPS}, options.art, options.photos, options.device)
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoint.")
    print(f"The weights are in {weights}, and the runtime agrees with ultralytics on them.")
    if options.ship and mistakes(weights, options.ship) < mistakes(SHIPPED, options.ship):
        for file in weights.glob("*.onnx"):
            shutil.copy(file, SHIPPED)
        print("They are better, and now stand in place of the shipped ones.")


if __name__ == "__main__":
    main()
