"""Does to a deal's photographs what phones, chat apps and people do to them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from datasets.photographed import Photographed
from vision.index import transformed
from vision.review.shots import Shot


@dataclass(frozen=True)
class Harmed:
    """One photograph of a harmed set, with its truth."""

    shot: Shot
    place: int  # in the order of play
    quarters: int = 0  # turns clockwise


def turned(shot: Shot, quarters: int) -> Shot:
    """The same photograph, turned clockwise with its sightings. It is not read again."""
    for _ in range(quarters % 4):
        matrix = np.array([[0, -1, shot.picture.shape[0] - 1], [1, 0, 0]])
        sightings = [
            replace(seen, poses=transformed(seen.poses, matrix), centre=transformed(seen.centre, matrix))
            for seen in shot.sightings
        ]
        shot = replace(shot, picture=np.ascontiguousarray(np.rot90(shot.picture, -1)), sightings=sightings)
    return shot


def _turn(photos: list[Harmed], rng: Random, deal: Photographed) -> None:
    """One photograph, a few, or up to half; or else one or two are taken from another seat."""
    if deal.from_another_seat and rng.random() < 0.25:
        photos[:] = [replace(each, shot=deal.from_another_seat.get(each.place, each.shot)) for each in photos]
        return
    most = max((len(photos) - 1) // 2, 1)
    for at in rng.sample(range(len(photos)), min(rng.choice([1, 1, 3, most]), most)):
        quarters = rng.choice([1, 2, 3])
        photos[at] = replace(photos[at], shot=turned(photos[at].shot, quarters), quarters=quarters)


def _shuffle(photos: list[Harmed], rng: Random, deal: Photographed) -> None:
    """Reversed, with two neighbours or any two swapped, or wholly shuffled."""
    how = rng.choice(["reversed", "neighbours", "any two", "wholly"])
    if how == "reversed":
        photos.reverse()
    elif how == "wholly":
        rng.shuffle(photos)
    elif len(photos) > 1:
        one, other = rng.sample(range(len(photos)), 2)
        if how == "neighbours":
            one = rng.randrange(len(photos) - 1)
            other = one + 1
        photos[one], photos[other] = photos[other], photos[one]


def _lose(photos: list[Harmed], rng: Random, deal: Photographed) -> None:
    if len(photos) > 1:
        del photos[rng.randrange(len(photos))]


def _repeat(photos: list[Harmed], rng: Random, deal: Photographed) -> None:
    """The copy comes next, or last."""
    at = rng.randrange(len(photos))
    photos.insert(rng.choice([at + 1, len(photos)]), replace(photos[at], shot=replace(photos[at].shot)))


HARMS: dict[str, Callable[[list[Harmed], Random, Photographed], None]] = {
    "turned": _turn,
    "missing": _lose,
    "repeated": _repeat,
    "shuffled": _shuffle,
}
KINDS = (*HARMS, "mixed")
NAMINGS = ("kept", "numbered anew", "lost")


def harmed(deal: Photographed, kind: str, naming: str, rng: Random) -> list[Harmed]:
    """A mixed set has two or three harms. The files keep their names, or are numbered as they came, or have none."""
    photos = [Harmed(shot, place) for place, shot in enumerate(deal.shots)]
    chosen = rng.sample(list(HARMS), rng.choice([2, 3])) if kind == "mixed" else [kind]
    for name, harm in HARMS.items():
        if name in chosen:
            harm(photos, rng, deal)
    if naming == "kept":
        return photos
    renamed = []
    for number, photo in enumerate(photos, 1):
        name = "image.jpg" if naming == "lost" else f"IMG_{number:04}.jpg"
        renamed.append(replace(photo, shot=replace(photo.shot, path=Path(name))))
    return renamed
