"""Measures the reader's outlines on rendered tricks, on bare tables and on real photographs.

python -m datasets.outlines ../shared
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from datasets.evaluate import truths
from datasets.outlines.tricks import Shot, TrueCard, bare_table, trick
from datasets.positions import POSITIONS, photographers
from vision.index import Array
from vision.outline import CardOutline, Survey
from vision.reader import Reader
from vision.sighting import READ
from vision.sources import photos

QUARTER = 0.25  # a card that shows less of itself need have no outline
LEAST_OVERLAP = 0.5  # intersection over union, from which an outline is that of a card


def overlap(one: Array, other: Array) -> float:
    """The intersection over union of two convex shapes."""
    one, other = one.astype(np.float32), other.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(one, other)
    return shared / (cv2.contourArea(one) + cv2.contourArea(other) - shared)


def every_outline(survey: Survey) -> list[CardOutline]:
    """Each once: that of a faint sighting is unread too."""
    return list(dict.fromkeys([*survey.outlines.values(), *survey.unread]))


def paired(cards: list[TrueCard], outlines: list[CardOutline]) -> dict[int, CardOutline]:
    """The outline of each card that has one, by the card's place in the list."""
    pairs = [(overlap(card.corners, each.corners), n, each) for n, card in enumerate(cards) for each in outlines]
    owned: dict[int, CardOutline] = {}
    for share, n, outline in sorted(pairs, key=lambda pair: -pair[0]):
        if share >= LEAST_OVERLAP and n not in owned and outline not in owned.values():
            owned[n] = outline
    return owned


def corner_error(card: TrueCard, outline: CardOutline) -> float:
    """The mean distance between their corners, as a share of the card's length."""
    turned = (np.roll(outline.corners, quarters, axis=0) for quarters in range(4))
    return min(float(np.linalg.norm(corners - card.corners, axis=1).mean()) for corners in turned) / outline.length


@dataclass
class OutlineTally:
    pictures: int = 0
    cards: int = 0  # that show a quarter of themselves
    right_side_up: int = 0
    false: int = 0  # unread outlines that are of no card
    errors: list[float] = field(default_factory=list)  # one for each card that has an outline

    def add(self, shot: Shot, survey: Survey) -> None:
        owned = paired(shot.cards, every_outline(survey))
        self.pictures += 1
        self.false += sum(outline not in owned.values() for outline in survey.unread)
        for n, card in enumerate(shot.cards):
            if card.visible < QUARTER:
                continue
            self.cards += 1
            if n in owned:
                self.right_side_up += (owned[n].face_up > 0.5) == card.face_up
                self.errors.append(corner_error(card, owned[n]))

    def row(self, name: str) -> str:
        figures = ["-"] * 3
        if found := len(self.errors):
            figures = [f"{x:.1%}" for x in (found / self.cards, self.right_side_up / found, np.median(self.errors))]
        return f"| {name} | {self.pictures} | {self.cards} | {' | '.join(figures)} | {self.false} |"


HEADING = (
    "| Rendered | Pictures | Cards | Outlined | Face or back right | Median corner error | False outlines |\n"
    "|---|--:|--:|--:|--:|--:|--:|"
)
KINDS = ("Tricks at the seats", "Tricks in a heap", "Bare tables, with arms")


def shots(shared: Path, kind: str, seed: int, count: int) -> Iterator[Shot]:
    """The camera positions of `datasets.positions` take turns."""
    for photographer, camera in zip(photographers(shared, seed, count), cycle(POSITIONS.values())):
        if kind == KINDS[2]:
            yield bare_table(photographer, camera)
        else:
            yield trick(photographer, camera, heaped=kind == KINDS[1])


def on_photographs(reader: Reader, folder: Path) -> Counter[str]:
    """What is outlined in real photographs, whose labels do not say where the cards lie."""
    counts: Counter[str] = Counter()
    for source, truth in truths(folder).items():
        for name in truth:
            survey = reader.survey(photos.load(source / name))
            read = [seen for seen in survey.sightings if seen.clarity >= READ]
            counts["photographs"] += 1
            counts["with exactly one card"] += len(read) + len(survey.unread) == 1
            counts["with an unread card"] += bool(survey.unread)
            counts["cards named"] += len(read)
            counts["of them outlined"] += sum(seen in survey.outlines for seen in read)
            counts["unread faces"] += sum(outline.face_up > 0.5 for outline in survey.unread)
            counts["unread backs"] += sum(outline.face_up <= 0.5 for outline in survey.unread)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reader's outlines.")
    parser.add_argument("shared", type=Path, help="a folder with photos and art/textures")
    parser.add_argument("--frames", type=int, default=160, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", nargs="*", default=["no-index", "negatives", "check"], help="folders of photos/")
    parser.add_argument("--weights", type=Path, help="a folder with an exported outliner; else the one shipped")
    options = parser.parse_args()
    if not (options.shared / "photos" / "decks").is_dir():
        parser.error(f"there is no photos/decks in {options.shared}")
    reader = Reader(outliner=options.weights)
    print(HEADING)
    for kind in KINDS:
        tally = OutlineTally()
        for shot in shots(options.shared, kind, options.seed, options.frames):
            tally.add(shot, reader.survey(shot.picture))
        print(tally.row(kind), flush=True)
    for name in options.photos:
        counts = on_photographs(reader, options.shared / "photos" / name)
        print(f"\n{name}: " + ", ".join(f"{count} {what}" for what, count in counts.items()))
