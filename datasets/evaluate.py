"""Measures the reader on labelled photographs.

python -m datasets.evaluate ../shared/photos/check ../shared/photos/negatives
python -m datasets.evaluate ../shared/photos/dutch --one-deck
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from datasets.photographs import listed
from vision.alphabets import as_likely_one_deck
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
    twice: int = 0  # reports of a card beyond those that the labels have of it
    pictures: int = 0
    clean: int = 0  # pictures with every card found and no other report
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
        labelled = Counter(truth)
        unclaimed, missed, wrong = labelled.copy(), labelled.copy(), []
        for seen in sightings:
            card, confidence = name(seen), max(seen.confidence, seen.joker)
            right = unclaimed[card] > 0
            unclaimed[card] -= 1
            self.confidences.append((confidence, right))
            if seen.clarity < READ:
                continue
            self.reports += 1
            if right:
                self.right += 1
                self.found += 1
                missed[card] -= 1
            elif card in labelled:
                self.twice += 1
                wrong.append(f"{card} again ({confidence:.2f})")
            elif seen.other_card:
                wrong.append(f"{card} or {seen.other_card} ({confidence:.2f})")
            else:
                wrong.append(f"{card} ({confidence:.2f})")
        self.cards += labelled.total()
        self.pictures += 1
        if wrong or +missed:
            self.mistakes.append(f"{where}: missed [{' '.join(+missed)}], wrong [{' '.join(wrong)}]")
        else:
            self.clean += 1

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def row(self, name: str) -> str:
        found = f"{self.found / self.cards:.1%}" if self.cards else "-"
        right = f"{self.right / self.reports:.1%}" if self.reports else "-"
        return f"| {name} | {self.cards} | {found} | {self.reports} | {right} |"

    def long_row(self, name: str) -> str:
        return f"{self.row(name)} {self.twice} | {self.clean / self.pictures:.1%} of {self.pictures} |"


HEADING = "| Source | Cards | Found | Reports | Right |\n|---|--:|--:|--:|--:|"
LONG_HEADING = "| Source | Cards | Found | Reports | Right | Twice | Clean pictures |\n|---|--:|--:|--:|--:|--:|--:|"


def truths(folder: Path) -> dict[Path, dict[str, list[str]]]:
    """For each source in the folder, its files with their cards: by the manifest, or else by a truth.json."""
    found = {path.parent: json.loads(path.read_text("utf-8")) for path in folder.rglob("truth.json")}
    known = {"/".join(photo.file.split("/")[-2:]): photo.truth.split() for photo in listed()}
    for path in folder.rglob("*"):
        if (key := f"{path.parent.name}/{path.name}") in known:
            found.setdefault(path.parent, {})[path.name] = known[key]
    return dict(sorted(found.items()))


def measure(reader: Reader, folder: Path, one_deck: bool = False) -> Iterator[tuple[str, Tally]]:
    """A tally for each source. A joker is counted only where the labels name one: most leave them out.

    With `one_deck` a source's photographs are named together, as `trickwatch read` names several files.
    """
    for source, truth in truths(folder).items():
        pictures = [
            reader.look(photos.load(source / name), jokers="joker" in cards or reader.deck != "standard")
            for name, cards in truth.items()
        ]
        if one_deck:
            pictures = as_likely_one_deck(pictures)
        tally = Tally()
        for (name, cards), found in zip(truth.items(), pictures, strict=True):
            tally.add(f"{source.name}/{name}", cards, found, reader.name)
        yield source.name, tally


def reliability(confidences: Sequence[tuple[float, bool]]) -> str:
    """A table of how often sightings are right, by their confidence, and of how many mistakes that foretells."""
    lines = ["| Confidence | Sightings | Mean confidence | Right | Wrong | Foretold |", "|---|--:|--:|--:|--:|--:|"]
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [pair for pair in confidences if low <= pair[0] < high]:
            mean, right = (sum(part) / len(band) for part in zip(*band, strict=True))
            wrong, foretold = len(band) * (1 - right), len(band) * (1 - mean)
            lines.append(
                f"| {low} to {min(high, 1)} | {len(band)} | {mean:.1%} | {right:.1%} | {wrong:.0f} | {foretold:.1f} |"
            )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reader on labelled photographs.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--weights", type=Path, help="a folder of exported weights; else those shipped")
    parser.add_argument("--mistakes", action="store_true", help="list each photograph that is misread")
    parser.add_argument("--deck", choices=DECKS, default=DECKS[0])
    parser.add_argument("--one-deck", action="store_true", help="name each source's photographs together")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    reader = Reader(options.weights, options.threads, deck=options.deck)
    for folder in options.folders:
        if not truths(folder):
            parser.error(f"there is no truth.json in {folder}")
        total = Tally()
        print(LONG_HEADING)
        for source, tally in measure(reader, folder, options.one_deck):
            print(tally.long_row(source), flush=True)
            total += tally
        print(total.long_row("**all**"), reliability(total.confidences), sep="\n\n", end="\n\n")
        if options.mistakes:
            print(*total.mistakes, sep="\n")


if __name__ == "__main__":
    main()
