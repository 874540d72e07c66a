"""Measures the reader by camera position, on single rendered frames of a four-card trick.

python -m datasets.positions ../shared
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from datasets.evaluate import HEADING, Tally
from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.stills import Photographer, at_seats
from scorekeeper.cards import DECK
from vision.reader import Reader

HD = (1280, 720)
POSITIONS = {
    "1080p, 65 cm overhead": Camera(650),
    "1080p, 50 cm up and 40 back": Camera(500, 400),
    "1080p, 60 cm up and 60 back": Camera(600, 600),
    "1080p, 130 cm overhead": Camera(1300),
    "720p, 130 cm overhead": Camera(1300, 0, HD),
    "1080p, 35 cm up and 55 back": Camera(350, 550),
    "1080p on a laptop's lid, 24 cm up and 55 back": Camera(240, 550),
    "720p in a laptop's lid, 21 cm up and 55 back": Camera(210, 550, HD),
}


def photographers(shared: Path, seed: int, count: int) -> Iterator[Photographer]:
    """One for each seed. The decks that were cut from photographs take turns."""
    decks = sorted(path for path in (shared / "photos" / "decks").iterdir() if path.is_dir())
    for number in range(seed, seed + count):
        rng = Random(number)
        yield Photographer(decks[number % len(decks)], props.cloth(rng, shared / "art" / "textures"), rng)


def measure(reader: Reader, shared: Path, camera: Camera, seed: int, frames: int) -> Tally:
    tally = Tally()
    for number, photographer in enumerate(photographers(shared, seed, frames), seed):
        trick = list(enumerate(photographer.rng.sample(DECK, 4)))
        picture = photographer.shoot(at_seats(trick, photographer.rng), camera)
        tally.add(str(number), (str(card) for _, card in trick), reader.look(picture))
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reader by camera position.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--frames", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    reader = Reader(options.weights)
    print(HEADING.replace("Source", "Camera"))
    for name, camera in POSITIONS.items():
        print(measure(reader, options.shared, camera, options.seed, options.frames).row(name), flush=True)


if __name__ == "__main__":
    main()
