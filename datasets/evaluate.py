"""Measures the reader on labelled photographs.

python -m datasets.evaluate ../shared/photos/check ../shared/photos/negatives
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from vision.reader import Reader
from vision.sighting import READ, Sighting
from vision.sources import photos

CONFIDENCE_BANDS = (0.1, READ, 0.8, 0.95, 0.99, 1.01)


@dataclass
class Tally:
    cards: int = 0
    found: int = 0
    reports: int = 0
    right: int = 0
    mistakes: list[str] = field(default_factory=list)
    confidences: list[tuple[float, bool]] = field(default_factory=list)

    def add(self, where: str, truth: Iterable[str], sightings: Sequence[Sighting]) -> None:
        """A card reported twice is right only once."""
        missed, wrong = Counter(truth), []
        self.cards += missed.total()
        unclaimed = missed.copy()
        for seen in sightings:
            right = unclaimed[str(seen.card)] > 0
            unclaimed[str(seen.card)] -= 1
            self.confidences.append((seen.confidence, right))
            if seen.confidence >= READ:
                self.reports += 1
                self.right += right
                self.found += right
                missed[str(seen.card)] -= right
                wrong += [f"{seen.card} ({seen.confidence:.2f})"] * (not right)
        if wrong or +missed:
            self.mistakes.append(f"{where}: missed [{' '.join(+missed)}], wrong [{' '.join(wrong)}]")

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def row(self, name: str) -> str:
        found = f"{self.found / self.cards:.1%}" if self.cards else "-"
        right = f"{self.right / self.reports:.1%}" if self.reports else "-"
        return f"| {name} | {self.cards} | {found} | {self.reports} | {right} |"


HEADING = "| Source | Cards | Found | Reports | Right |\n|---|--:|--:|--:|--:|"


def measure(reader: Reader, folder: Path) -> Iterator[tuple[str, Tally]]:
    """A tally for each source in the folder: each place that has a truth.json."""
    for truth in sorted(folder.rglob("truth.json")):
        tally = Tally()
        for name, cards in json.loads(truth.read_text()).items():
            picture = photos.load(truth.parent / name)
            tally.add(f"{truth.parent.name}/{name}", cards, reader.look(picture))
        yield truth.parent.name, tally


def _calibration(total: Tally) -> None:
    print("\n| Confidence | Sightings | Mean confidence | Right |\n|---|--:|--:|--:|")
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [pair for pair in total.confidences if low <= pair[0] < high]:
            mean, right = (sum(part) / len(band) for part in zip(*band, strict=True))
            print(f"| {low} to {min(high, 1)} | {len(band)} | {mean:.1%} | {right:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reader on labelled photographs.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--weights", type=Path, help="a folder of exported weights; else those shipped")
    parser.add_argument("--mistakes", action="store_true", help="list each photograph that is misread")
    options = parser.parse_args()
    reader = Reader(options.weights)
    for folder in options.folders:
        if not any(folder.rglob("truth.json")):
            parser.error(f"there is no truth.json in {folder}")
        total = Tally()
        print(HEADING)
        for source, tally in measure(reader, folder):
            print(tally.row(source), flush=True)
            total += tally
        print(total.row("**all**"))
        _calibration(total)
        print("", *total.mistakes * options.mistakes, sep="\n")


if __name__ == "__main__":
    main()
