"""Reads a set of photographs, keeping of each only a small copy and what is in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from scorekeeper.errors import InputError
from vision.index import Array
from vision.reader import Reader
from vision.reader.marking import shrunk
from vision.sighting import READ, Sighting
from vision.sources import albums, photos
from vision.sources.albums import MOST_PHOTOS

KEPT_SIZE = 1100  # pixels on the longer side


@dataclass(frozen=True, eq=False)
class Shot:
    path: Path
    picture: Array
    sightings: Sequence[Sighting]  # in the small copy's pixels, the surest first
    problem: str | None = None
    batch: int | None = None  # the order among shots of one batch is a guess

    @property
    def read(self) -> list[Sighting]:
        return [seen for seen in self.sightings if seen.confidence >= READ]


def gather(given: Sequence[Path]) -> list[Path]:
    """The photographs among these files, folders and zips, in the order that they were taken."""
    found = [photo for path in given for photo in albums.photos_in(path)]
    if len(found) > MOST_PHOTOS:
        raise InputError(f"one deal takes at most {MOST_PHOTOS} photographs, not {len(found)}")
    return albums.in_order(list(dict.fromkeys(found)))


def shot_of(reader: Reader, path: Path, picture: Array) -> Shot:
    small, scale = shrunk(picture, KEPT_SIZE)
    found = reader.look(picture)
    return Shot(path, small, [Sighting(seen.chances, seen.poses * scale, seen.centre * scale) for seen in found])


def read_shots(
    reader: Reader, paths: Sequence[Path], progress: Callable[[int], bool] | None = None, *, ordered: bool = False
) -> list[Shot]:
    """A file that cannot be read gives a shot with a problem. `progress` returns False to stop.

    With `ordered`, a person gave them in this order, whatever their names say.
    """
    shots = []
    for path in paths:
        try:
            shots.append(shot_of(reader, path, photos.load(path)))
        except InputError as error:
            shots.append(Shot(path, np.zeros((1, 1, 3), np.uint8), (), str(error)))
        if progress and not progress(len(shots)):
            break
    if ordered:
        return shots
    return [replace(shot, batch=batch) for shot, batch in zip(shots, albums.batches(paths), strict=False)]
