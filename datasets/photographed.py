"""Renders a deal's photographs and reads them once, for the harms that `datasets.reviews` does to them."""

import math
import pickle
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from datasets.follow import SEATS
from datasets.games.dealing import NAMES, Dealt, deal
from datasets.games.stills import Photographer
from datasets.positions import photographers
from vision.reader import Reader
from vision.review.shots import Shot, shot_of


@dataclass(frozen=True)
class Photographed:
    dealt: Dealt
    layout: str
    shots: list[Shot]  # in order of play, all from the first player's seat
    from_another_seat: dict[int, Shot]  # one or two of the same tricks, by their place in `shots`


def _read(reader: Reader, photographer: Photographer, dealt: Dealt, layout: str) -> list[tuple[int, Shot]]:
    """Each photograph with its place. Those from another seat come last."""
    rng, seats = photographer.rng, len(dealt.players)
    arranged = photographer.arrange(dealt, layout)
    views = [(place, 0.0) for place in range(len(arranged))]
    if layout == "seats":
        start, around = rng.randrange(len(arranged)), 2 * math.pi * rng.randrange(1, seats) / seats
        views += [(place, around) for place in range(len(arranged))[start : start + rng.randint(1, 2)]]
    shots = []
    for place, around in views:
        picture = photographer.shoot(arranged[place], around=around)
        shots.append((place, shot_of(reader, Path(f"IMG_{place + 1:04}.jpg"), picture)))
    return shots


def photographed(reader: Reader, shared: Path, seed: int, cache: Path) -> Photographed:
    """One deal in three has a revoke, and one in four is laid in rows."""
    photographer = next(photographers(shared, seed, 1))
    dealt = deal(photographer.rng, NAMES[: photographer.rng.choice(SEATS)], revoke=seed % 3 == 0)
    layout = "row" if seed % 4 == 3 else "seats"
    kept = cache / f"{seed}.pickle"
    if not kept.exists():
        packed = []
        for place, shot in _read(reader, photographer, dealt, layout):
            jpeg = cv2.imencode(".jpg", shot.picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
            packed.append((place, shot.path, jpeg, shot.sightings))
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(packed))
    shots: list[Shot] = []
    from_another_seat = {}
    for place, path, jpeg, sightings in pickle.loads(kept.read_bytes()):
        shot = Shot(path, np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), sightings)
        if place < len(shots):
            from_another_seat[place] = shot
        else:
            shots.append(shot)
    return Photographed(dealt, layout, shots, from_another_seat)
