"""The photographs of a review, and reading more of them."""

import hashlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vision.reader import Reader
from vision.reader.marking import annotated, jpeg
from vision.review.shots import KEPT_SIZE, Shot, read_shots

_ids = itertools.count(1)


@dataclass(frozen=True, eq=False)
class Photograph:
    """A photograph whose cards have been read."""

    id: int
    shot: Shot
    marked: bytes | None  # a JPEG with its cards marked; None for a file that cannot be read
    digest: bytes | None  # of its pixels; None where it shows no card, since a bare table may be used again

    @property
    def name(self) -> str:
        return self.shot.path.name


def _photo(shot: Shot) -> Photograph:
    if shot.problem:  # every phone is shown it, so it names the file and not where that lies
        problem = shot.problem.replace(str(shot.path), f"“{shot.path.name}”")
        return Photograph(next(_ids), replace(shot, problem=problem), None, None)
    digest = hashlib.sha256(shot.picture.tobytes()).digest() if shot.read else None
    return Photograph(next(_ids), shot, jpeg(annotated(shot.picture, shot.read, KEPT_SIZE)), digest)


def read_photos(reader: Reader, paths: Sequence[Path], progress: Callable[[int], bool]) -> list[Photograph]:
    """`progress` is told how many have been read, and returns False to stop."""
    return [_photo(shot) for shot in read_shots(reader, paths, progress)]
