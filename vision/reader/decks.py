"""Teaching a deck from a spread suit, and keeping what was taught by name."""

import hashlib
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorekeeper.cards import RANKS, Card, Suit
from scorekeeper.errors import InputError, StorageError, quoted
from scorekeeper.players import check_name
from vision.index import Array, axes, middle, spans
from vision.reader.learning import MOST_EXAMPLES, PATCH, Example
from vision.reader.marking import mark, shrunk
from vision.reader.reader import Reader

HOW = "Lay them in one row from 2 on the left to the ace on the right, each on top of the last with its corner showing."
_DAMAGE = (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Spread:
    """One suit as it was found, for a person to confirm."""

    picture: Array  # with each index named
    examples: tuple[Example, ...]


def _row(poses: Array, scores: Array, count: int) -> list[int]:
    """The best-scoring line of upright indices of one size, from left to right."""
    at, size, down = middle(poses), spans(poses), axes(poses)[:, :, 1]
    upright = down[:, 1] > 0.7 * np.linalg.norm(down, axis=1)
    best: list[int] = []
    for seed in np.flatnonzero(upright):
        line, alike = [int(seed)], upright & (abs(np.log(size / size[seed])) < 0.3)
        for way in (1, -1):
            last = int(seed)
            while True:
                across, off = ((at - at[last]) * [way, 1] / size[seed]).T
                beside = np.flatnonzero(alike & (across > 0.8) & (across < 9) & (abs(off) < 0.8 + 0.12 * across))
                if not len(beside):
                    break
                line.append(last := int(beside[across[beside].argmin()]))
        best = max(best, line, key=lambda each: np.sort(scores[each])[-count:].sum())
    best.sort(key=lambda n: at[n, 0])
    if len(best) > count and scores[best[:count]].min() > scores[best[-1]] / 2:
        return best[:count]  # the last card shows its far corner too
    return sorted(sorted(best, key=lambda n: -scores[n])[:count], key=lambda n: at[n, 0])


def spread_suit(reader: Reader, picture: Array, suit: Suit, ranks: Sequence[int] = tuple(RANKS)) -> Spread:
    """The cards are named by where they lie, as `HOW` says, and not by what the reader makes of them."""
    poses, scores = reader.marks(picture)
    row = _row(poses, scores, len(ranks))
    if len(row) < len(ranks):
        raise InputError(f"{len(row)} of the {len(ranks)} {suit.plural} can be made out. {HOW}")
    shown, scale = shrunk(picture, 1280)
    examples = []
    for n, rank in zip(row, ranks, strict=True):
        mark(shown, poses[n : n + 1] * scale, RANKS[rank])
        examples.append(Example.of(picture, poses[n], Card(suit, rank)))
    return Spread(shown, tuple(examples))


@dataclass(frozen=True)
class Shelf:
    """The decks that were learned, one file each."""

    folder: Path

    def _file(self, name: str) -> Path:
        return self.folder / f"{hashlib.sha256(check_name(name).casefold().encode()).hexdigest()[:16]}.npz"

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
        """Past the limit the oldest corrections go, and never the spreads, which come first."""
        kept = [*examples[:52], *examples[52:][52 - MOST_EXAMPLES :]]
        cards, file = [str(each.card or "") for each in kept], self._file(name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with (partial := file.with_suffix(".part")).open("wb") as out:
                np.savez_compressed(out, name=check_name(name), cards=cards, patches=[each.patch for each in kept])
            partial.replace(file)
        except OSError as error:
            raise StorageError(f"cannot write {file}: {error.strerror}") from None

    def forget(self, name: str) -> None:
        try:
            self._file(name).unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"cannot forget {quoted(name)}: {error.strerror}") from None
