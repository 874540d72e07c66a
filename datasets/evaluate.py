"""Measures the reader on labelled photographs.

python -m datasets.evaluate ../shared/photos/check ../shared/photos/negatives
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from datasets.photographs import listed
from vision.index import DECKS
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

    def add(
        self,
        where: str,
        truth: Iterable[str],
        sightings: Sequence[Sighting],
        name: Callable[[Sighting], str] = lambda seen: str(seen.card),
    ) -> None:
        """A card reported twice is right only once."""
        missed, wrong = Counter(truth), []
        self.cards += missed.total()
        unclaimed = missed.copy()
        for seen in sightings:
            card, confidence = name(seen), max(seen.confidence, seen.joker)
            right = unclaimed[card] > 0
            unclaimed[card] -= 1
            self.confidences.append((confidence, right))
            if confidence >= READ:
                self.reports += 1
                self.right += right
                self.found += right
                missed[card] -= right
                wrong += [f"{card} ({confidence:.2f})"] * (not right)
        if wrong or +missed:
            self.mistakes.append(f"{where}: missed [{' '.join(+missed)}], wrong [{' '.join(wrong)}]")

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def row(self, name: str) -> str:
        found = f"{self.found / self.cards:.1%}" if self.cards else "-"
        right = f"{self.right / self.reports:.1%}" if self.reports else "-"
        return f"| {name} | {self.cards} | {found} | {self.reports} | {right} |"


HEADING = "| Source | Cards | Found | Reports | Right |\n|---|--:|--:|--:|--:|"


def truths(folder: Path) -> dict[Path, dict[str, list[str]]]:
    """For each source in the folder, its files with their cards: by the manifest, or else by a truth.json."""
    found = {path.parent: json.loads(path.read_text("utf-8")) for path in folder.rglob("truth.json")}
    known = {"/".join(photo.file.split("/")[-2:]): photo.truth.split() for photo in listed()}
    for path in folder.rglob("*"):
        if (key := f"{path.parent.name}/{path.name}") in known:
            found.setdefault(path.parent, {})[path.name] = known[key]
    return dict(sorted(found.items()))


def measure(reader: Reader, folder: Path) -> Iterator[tuple[str, Tally]]:
    """A tally for each source. A joker is counted only where the labels name one: most leave them out."""
    for source, truth in truths(folder).items():
        tally = Tally()
        for name, cards in truth.items():
            found = reader.look(photos.load(source / name), jokers="joker" in cards or reader.deck != "standard")
            tally.add(f"{source.name}/{name}", cards, found, reader.name)
        yield source.name, tally


def _calibration(total: Tally) -> None:
    print("\n| Confidence | Sightings | Mean confidence | Right |\n|---|--:|--:|--:|")
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [pair for pair in total.confidences if low <= pair[0] < high]:
            mean, right = (sum(part) / len(band) for part in zip(*band, strict=True))
            print(f"| {low} to {min(high, 1)} | {len(band)} | {mean:.1%} | {right:.1%} |")
    wrong = [confidence for confidence, right in total.confidences if confidence >= READ and not right]
    print(f"Wrong reports above 0.99: {sum(confidence > 0.99 for confidence in wrong)} of {len(wrong)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reader on labelled photographs.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--weights", type=Path, help="a folder of exported weights; else those shipped")
    parser.add_argument("--mistakes", action="store_true", help="list each photograph that is misread")
    parser.add_argument("--deck", choices=DECKS, default=DECKS[0])
    options = parser.parse_args()
    reader = Reader(options.weights, deck=options.deck)
    for folder in options.folders:
        if not truths(folder):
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
