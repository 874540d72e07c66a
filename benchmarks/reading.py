"""The reader against the stock detector, on real photographs; its start-up, and its memory.

python -m benchmarks.reading ../shared/photos/check
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import cv2
import numpy as np

from benchmarks.processes import TRICKWATCH, run
from benchmarks.stock import stock_detector
from trickwatch.cli.bench import processor, seconds
from vision.index import Array
from vision.reader import Reader
from vision.sources import photos

EVERY = 4  # of the photographs, in order of name
ROUNDS = 3


def framed(picture: Array, size: tuple[int, int]) -> Array:
    """The whole photograph in a frame of that size, on its side if it fits better so."""
    picture = np.ascontiguousarray(np.rot90(picture)) if picture.shape[0] > picture.shape[1] else picture
    scale = min(size[0] / picture.shape[1], size[1] / picture.shape[0])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)[: size[1], : size[0]]
    return cv2.copyMakeBorder(small, 0, size[1] - small.shape[0], 0, size[0] - small.shape[1], cv2.BORDER_REPLICATE)


def side_by_side(frames: list[Array], weights: Path | None) -> None:
    ours = Reader(weights)
    readers: dict[str, Callable[[Array], object]] = {
        "Trickwatch": ours.read,
        "Trickwatch, with outlines": ours.survey,
        "Trickwatch, all in f32": Reader(weights, exact=True).read,
        "Trickwatch, one thread": Reader(weights, threads=1).read,
        "YOLO11n, imgsz 1280": stock_detector(1280),
        "YOLO11n, imgsz 640": stock_detector(640),
    }
    taken: dict[str, list[float]] = {name: [] for name in readers}
    for _ in range(ROUNDS):
        for name, read in readers.items():
            read(frames[0])
            taken[name].append(mean(seconds(partial(read, frame)) for frame in frames))
    times = {name: float(np.median(rounds)) for name, rounds in taken.items()}
    cards = mean(len(ours.read(frame)) for frame in frames)
    print(f"{len(frames)} photographs at 1280x720, with {cards:.1f} cards read in each, in {ours.precision}:")
    for name, time in times.items():
        print(f"  {name}: {time * 1000:.1f} ms, {time / times['Trickwatch']:.2f} times")


def from_cold(paths: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/{number}.jpg" for number in range(len(paths))]
        for path, file in zip(paths, files, strict=True):
            cv2.imwrite(file, framed(photos.load(path), (1920, 1080)))
        every = run(TRICKWATCH, "read", "--json", *files, times=1)
        with_card = next(entry["image"] for entry in json.loads(every.output) if entry["cards"])
        first, bare = run(TRICKWATCH, "read", with_card, times=5), run("import cv2, vision.reader.runtime", times=5)
    print(f"Process start to a 1080p frame's cards: {first.seconds:.2f} s, {first.seconds / bare.seconds:.1f} times")
    print(
        f"Reading {len(files)} frames of 1080p: {every.megabytes:.0f} MB, {every.megabytes / bare.megabytes:.1f} times"
    )
    print(f"  a process that only imports the runtime and OpenCV ({bare.seconds:.2f} s, {bare.megabytes:.0f} MB)")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the reader against a stock YOLO11n.")
    parser.add_argument("photos", type=Path)
    parser.add_argument("--weights", type=Path, help="a folder of exported weights to time; else those shipped")
    options = parser.parse_args()
    paths = sorted(path for path in options.photos.rglob("*") if path.suffix in photos.SUFFIXES)[::EVERY]
    if not paths:
        parser.error("there are no photographs in that folder")
    print(processor())
    from_cold(paths)
    side_by_side([framed(photos.load(path), (1280, 720)) for path in paths], options.weights)


if __name__ == "__main__":
    main()
