"""Reads a set of photographs, keeping of each only a small copy and what is in it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from scorekeeper.errors import InputError
from scorekeeper.players import counted, listed
from vision.alphabets import as_one_deck
from vision.index import Array
from vision.reader import Reader
from vision.reader.health import whole_faces
from vision.reader.marking import shrunk
from vision.sighting import READ, Sighting
from vision.sources import albums, photos
from vision.sources.albums import MOST_PHOTOS

MOST_NAMED = 3  # photographs, in one sentence
KEPT_SIZE = 1100  # pixels on the longer side
QUARTER_TURNS = {1: 0, 6: 1, 3: 2, 8: 3}  # clockwise, by EXIF's orientation


@dataclass(frozen=True, eq=False)
class Shot:
    """One photograph, as it was read."""

    path: Path
    picture: Array
    sightings: Sequence[Sighting]  # in the small copy's pixels, the surest first
    problem: str | None = None
    taken: str | None = None  # when, as text that sorts
    sensor_turn: int | None = None  # the quarter turns clockwise from the sensor's frame, where the file says
    jokers: Sequence[Sighting] = ()  # apart from the other sightings, since most games have none
    unread: int = 0  # cards that lie face up and mostly in view, and were not named

    def with_jokers(self) -> "Shot":
        """The photograph as a game with jokers takes it. This is another object, with other sightings."""
        cards = [seen.with_joker_as_card() for seen in (*self.sightings, *self.jokers)]
        return replace(self, sightings=sorted(cards, key=lambda seen: -seen.confidence), jokers=())

    @property
    def read(self) -> list[Sighting]:
        return [seen for seen in self.sightings if seen.clarity >= READ]


def of_one_deck(shots: Sequence[Shot], jokers: bool = False) -> list[Shot]:
    """The photographs of one deal, with their cards named by the letters in them all. These are other objects.

    With `jokers`, the pack has them, and they are among the sightings.
    """
    named = as_one_deck([shot.sightings for shot in shots])
    renamed = [replace(shot, sightings=sightings) for shot, sightings in zip(shots, named, strict=True)]
    return [shot.with_jokers() for shot in renamed] if jokers else renamed


def name_among(shot: Shot, shots: Sequence[Shot]) -> str:
    """Its file's name, with its place as given if another has that name too, as a phone's uploads often do."""
    if sum(other.path.name == shot.path.name for other in shots) > 1:
        return f"{shot.path.name} (number {shots.index(shot) + 1} as given)"
    return shot.path.name


def unread_notes(shots: Sequence[Shot]) -> list[str]:
    """A sentence on the cards that were seen but not named, if there are any."""
    names = [name_among(shot, shots) for shot in shots if shot.unread]
    if not names:
        return []
    where = listed(names) if len(names) <= MOST_NAMED else counted(len(names), "photograph")
    return [f"Seen but not read: {counted(sum(shot.unread for shot in shots), 'card')}, in {where}."]


def gather(given: Sequence[Path]) -> list[Path]:
    """The photographs among these files, folders and zips, in the order that they were taken."""
    found = [photo for path in given for photo in albums.photos_in(path)]
    if len(found) > MOST_PHOTOS:
        raise InputError(f"one deal takes at most {MOST_PHOTOS} photographs, not {len(found)}")
    return albums.in_order(list(dict.fromkeys(found)))


def shot_of(reader: Reader, path: Path, picture: Array) -> Shot:
    small, scale = shrunk(picture, KEPT_SIZE)
    survey = reader.survey(picture, jokers=True)
    found = [replace(seen, poses=seen.poses * scale, centre=seen.centre * scale) for seen in survey.sightings]
    cards = [seen for seen in found if not seen.is_joker]
    unread = len(whole_faces(survey.unread))
    return Shot(path, small, cards, jokers=[seen for seen in found if seen.is_joker], unread=unread)


def _sensor_turn(path: Path) -> int | None:
    with suppress(OSError, ValueError, SyntaxError), Image.open(path) as image:
        # HEIC's reader turns the picture itself, and keeps the tag aside.
        orientation = image.info.get("original_orientation") or image.getexif().get(ExifTags.Base.Orientation)
        return QUARTER_TURNS.get(orientation or 0)
    return None


def read_shots(reader: Reader, paths: Sequence[Path], progress: Callable[[int], bool] | None = None) -> list[Shot]:
    """A file that cannot be read gives a shot with a problem. `progress` returns False to stop."""
    shots = []
    for path in paths:
        try:
            shot = shot_of(reader, path, photos.load(path))
            shots.append(replace(shot, taken=photos.taken(path) or None, sensor_turn=_sensor_turn(path)))
        except InputError as error:
            shots.append(Shot(path, np.zeros((1, 1, 3), np.uint8), (), str(error)))
        if progress and not progress(len(shots)):
            break
    return shots
