"""Notes in a finder's or classifier's file how large its inner values get, so that it runs in 8-bit integers.

python -m models.calibrate models/classifier.onnx
"""

import argparse
import json
from pathlib import Path

import numpy as np
import onnx

from datasets.drawing.art import Art, load_art
from datasets.tiles import TileMaker
from vision.index import DECKS, Array, crop
from vision.reader.eight_bits import NOTE, inner_convolutions
from vision.reader.toolkit import openvino

TILES = 200
KEPT = 90  # the percentage of the pictures whose largest value is not cut off


def samples(art: Art, deck: str, count: int = TILES) -> dict[str, list[Array]]:
    """Drawn pictures such as each network is shown."""
    maker = TileMaker(art, seed=0, deck=deck)
    tiles = [maker.make() for _ in range(count)]
    crops = [crop(tile.picture, pose) for tile in tiles for pose in tile.poses[tile.legible()]]
    return {"finder": [tile.picture for tile in tiles], "classifier": crops}


def input_ranges(file: Path, pictures: list[Array]) -> list[float]:
    core = openvino.Core()
    model = core.read_model(file.read_bytes())
    inputs = [convolution.input_value(0) for convolution in inner_convolutions(model)]
    largest = [openvino.opset13.reduce_max(each, np.arange(4)) for each in inputs]
    settings = {"INFERENCE_PRECISION_HINT": "f32", "INFERENCE_NUM_THREADS": 1}
    probe = core.compile_model(openvino.Model(largest, model.get_parameters()), "CPU", settings)
    seen = [probe([picture[None]]).to_tuple() for picture in pictures]
    return [round(float(most), 4) for most in np.percentile(seen, KEPT, axis=0)]


def calibrate(file: Path, pictures: list[Array]) -> None:
    model = onnx.load(file)
    onnx.helper.set_model_props(model, {NOTE: json.dumps(input_ranges(file, pictures))})
    onnx.save(model, file)


def main() -> None:
    parser = argparse.ArgumentParser(description="Let exported networks run in 8-bit integers.")
    parser.add_argument("files", nargs="+", type=Path, help="each a finder.onnx or a classifier.onnx")
    parser.add_argument("--art", type=Path, help="a folder of decks, fonts and textures; else all is drawn")
    parser.add_argument("--deck", choices=DECKS, default=DECKS[0])
    options = parser.parse_args()
    for file in options.files:
        if file.name not in ("finder.onnx", "classifier.onnx") or not file.is_file():
            parser.error(f"{file} is not an exported finder.onnx or classifier.onnx")
    pictures = samples(load_art(options.art), options.deck)
    for file in options.files:
        calibrate(file, pictures[file.stem])
        print(f"{file} now runs in 8-bit integers on x86.")


if __name__ == "__main__":
    main()
