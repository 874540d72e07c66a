"""Teaching a deck from a spread suit, and keeping what was taught by name."""

import hashlib
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorekeeper.cards import DECK, RANKS, Card, Suit
from scorekeeper.errors import InputError, StorageError, quoted
from scorekeeper.players import check_name
from vision.index import Array, axes, middle, spans
from vision.reader.learning import MOST_EXAMPLES, PATCH, Example
from vision.reader.marking import mark, shrunk
from vision.reader.reader import Reader

HOW = "Lay them in one row from 2 on the left to the ace on the right, each on top of the last with its corner showing."
_DAMAGE = (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)

SHOWN_SIZE = 1280  # pixels, the longer side of the picture that a person confirms
LEAST_UPRIGHT = 0.7  # the cosine between an index's own down and the picture's
SIZE_SLACK = 0.3  # the logarithm of how much the indices of one row may differ in size
# Where the next index of a row may lie, in spans.
NEAREST_STEP, FARTHEST_STEP = 0.8, 9
OFF_LINE, SLOPE = 0.8, 0.12  # above or below the last, and how much more for each span along the row


@dataclass(frozen=True)
class Spread:
    """One suit as it was found, for a person to confirm."""

    picture: Array  # with each index named
    examples: tuple[Example, ...]


def _line_through(seed: int, places: Array, span: float, candidates: Array) -> list[int]:
    """The seed, and the candidates that are reached from it by steps to the right and to the left."""
    line = [seed]
    for direction in (1, -1):
        last = seed
        while True:
            along, off = ((places - places[last]) * [direction, 1] / span).T
            in_reach = (along > NEAREST_STEP) & (along < FARTHEST_STEP) & (abs(off) < OFF_LINE + SLOPE * along)
            neighbours = np.flatnonzero(candidates & in_reach)
            if not len(neighbours):
                break
            last = int(neighbours[along[neighbours].argmin()])
            line.append(last)
    return line


def _row(poses: Array, scores: Array, count: int) -> list[int]:
    """The best-scoring line of at most `count` upright indices of one size, from left to right."""
    places, sizes, down = middle(poses), spans(poses), axes(poses)[:, :, 1]
    upright = down[:, 1] > LEAST_UPRIGHT * np.linalg.norm(down, axis=1)

    def worth(line: list[int]) -> float:
        return float(np.sort(scores[line])[-count:].sum())

    best: list[int] = []
    for seed in np.flatnonzero(upright):
        same_size = abs(np.log(sizes / sizes[seed])) < SIZE_SLACK
        line = _line_through(int(seed), places, sizes[seed], upright & same_size)
        if worth(line) > worth(best):
            best = line
    best.sort(key=lambda n: places[n, 0])
    if len(best) > count and scores[best[:count]].min() > scores[best[-1]] / 2:
        return best[:count]  # the last card shows its far corner too
    strongest = sorted(best, key=lambda n: -scores[n])[:count]
    return sorted(strongest, key=lambda n: places[n, 0])


def spread_suit(reader: Reader, picture: Array, suit: Suit, ranks: Sequence[int] = tuple(RANKS)) -> Spread:
    """Find a suit that is laid out as `HOW` says. Its cards are named by their order, and not by reading them."""
    poses, scores = reader.marks(picture)
    row = _row(poses, scores, len(ranks))
    if len(row) < len(ranks):
        raise InputError(f"{len(row)} of the {len(ranks)} {suit.plural} can be made out. {HOW}")
    shown, scale = shrunk(picture, SHOWN_SIZE)
    examples = []
    for n, rank in zip(row, ranks, strict=True):
        mark(shown, poses[n : n + 1] * scale, RANKS[rank])
        examples.append(Example.of(picture, poses[n], Card(suit, rank)))
    return Spread(shown, tuple(examples))


@dataclass(frozen=True)
class DeckFolder:
    """The folder in which learned decks are kept, one file each."""

    folder: Path

    def _file(self, name: str) -> Path:
        digest = hashlib.sha256(check_name(name).casefold().encode()).hexdigest()
        return self.folder / f"{digest[:16]}.npz"

    def names(self) -> list[str]:
        found = []
        for file in self.folder.glob("*.npz"):
            with suppress(*_DAMAGE), np.load(file) as stored:
                found.append(str(stored["name"]))
        return sorted(found, key=str.casefold)

    def load(self, name: str) -> list[Example]:
        if not self._file(name).exists():
            raise InputError(f"no deck called {quoted(name)} has been learned")
        try:
            with np.load(self._file(name)) as stored:
                pairs = zip(stored["cards"], stored["patches"].reshape(-1, PATCH, PATCH, 3), strict=True)
                return [Example(Card.parse(str(card)) if card else None, patch) for card, patch in pairs]
        except _DAMAGE:
            raise StorageError(f"the learned deck {quoted(name)} is damaged; forget it and learn it again") from None

    def save(self, name: str, examples: Sequence[Example]) -> None:
        """Keep a deck's spread suits, which come first, and as many of the newest corrections as can be learned."""
        spreads, corrections = examples[: len(DECK)], examples[len(DECK) :]
        room = MOST_EXAMPLES - len(DECK)
        kept = [*spreads, *corrections[-room:]]
        cards = [str(each.card or "") for each in kept]
        file = self._file(name)
        partial = file.with_suffix(".part")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as out:
                np.savez_compressed(out, name=check_name(name), cards=cards, patches=[each.patch for each in kept])
            partial.replace(file)
        except OSError as error:
            raise StorageError(f"cannot write {file}: {error.strerror}") from None

    def forget(self, name: str) -> None:
        try:
            self._file(name).unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"cannot forget {quoted(name)}: {error.strerror}") from None
