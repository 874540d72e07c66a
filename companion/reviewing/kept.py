"""The reviews that are kept, each with its pictures in one file: a problem report's zip, with more in it."""

import os
import secrets
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from companion import home
from companion.tracking import problems
from scorekeeper import InputError, StorageError
from scorekeeper.analysis.verdict import Verdict
from scorekeeper.tricks.game import TrickGame

SUMMARY = "review.json"
DAMAGED = "that review is damaged, or a newer Trickwatch wrote it"


@dataclass(frozen=True)
class KeptPhotograph:
    caption: str
    cards: tuple[tuple[str, str], ...]  # each card in it, like "QS", with what a dispute said of it


@dataclass(frozen=True)
class Summary:
    """All of a kept review but its game and its pictures. It is stored as JSON, so a new field needs a default."""

    made: datetime
    title: str
    verdict: Verdict  # as it was last given
    photographs: tuple[KeptPhotograph, ...] = ()
    digests: tuple[bytes, ...] = ()  # of the photographs' pixels
    is_dispute: bool = False  # then its game has no deal
    gap_known: bool = True  # where in the deal a missing trick belongs


@dataclass(frozen=True)
class KeptReview:
    summary: Summary
    game: TrickGame
    photographs: tuple[bytes, ...]  # a JPEG for each of the summary's
    pictures: dict[int, bytes] = field(default_factory=dict)  # by play


def new_id() -> str:
    """Return a file's name that no other copy of Trickwatch will choose."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(each.file_size for each in packed.infolist()) > 4 * problems.LARGEST:
                raise InputError(DAMAGED)
            yield packed
    except FileNotFoundError:
        raise InputError("that review is no longer there") from None
    except (OSError, zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError, EOFError, msgspec.DecodeError):
        raise InputError(DAMAGED) from None


def _summary_in(packed: zipfile.ZipFile) -> Summary:
    return msgspec.json.decode(packed.read(SUMMARY), type=Summary)


def _listed(path: Path) -> Summary:
    """A file that cannot be read is listed too, so that it can be deleted."""
    try:
        with _opened(path) as packed:
            return _summary_in(packed)
    except InputError:
        return Summary(datetime.fromtimestamp(0, UTC), path.name, Verdict("cannot tell", "It cannot be opened"))


def _write(path: Path, review: KeptReview) -> None:
    problems.save(path, review.game, (), review.pictures)
    with path.open("r+b") as file:
        with zipfile.ZipFile(file, "a") as packed:
            packed.writestr(SUMMARY, msgspec.json.encode(review.summary))
            for number, jpeg in enumerate(review.photographs):
                packed.writestr(f"photographs/{number}.jpg", jpeg)
        file.flush()
        os.fsync(file.fileno())


class KeptReviews:
    def __init__(self) -> None:
        self._folder = home.folder() / "reviews"
        self._summaries: dict[str, Summary] | None = None

    @property
    def summaries(self) -> dict[str, Summary]:
        """By id. The folder is read once."""
        if self._summaries is None:
            self._summaries = {path.stem: _listed(path) for path in self._folder.glob("*.zip")}
        return self._summaries

    def _path(self, id: str) -> Path:
        if id not in self.summaries:
            raise InputError("that review is no longer there")
        return self._folder / f"{id}.zip"

    def save(self, id: str, review: KeptReview) -> None:
        """Write a review whole, or leave its earlier file as it was."""
        summaries = self.summaries
        home.prepare()
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                draft = Path(scratch, "review")
                draft.touch(mode=0o600)
                _write(draft, review)
                draft.replace(self._folder / f"{id}.zip")
        except OSError as error:
            raise StorageError(f"cannot write in {self._folder}: {error.strerror}") from None
        summaries[id] = review.summary

    def load(self, id: str) -> KeptReview:
        path = self._path(id)
        with _opened(path) as packed:
            summary = _summary_in(packed)
            photographs = tuple(packed.read(f"photographs/{number}.jpg") for number in range(len(summary.photographs)))
            names = [name for name in packed.namelist() if name.startswith("pictures/")]
            pictures = {int(Path(name).stem): packed.read(name) for name in names}
        try:
            game, _ = problems.load(path)
        except InputError:
            raise InputError(DAMAGED) from None
        return KeptReview(summary, game, photographs, pictures)

    def delete(self, id: str) -> None:
        path = self._path(id)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"cannot delete {path}: {error.strerror}") from None
        del self.summaries[id]
