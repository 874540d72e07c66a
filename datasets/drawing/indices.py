"""Lays out an index, with its pip below, beside or above its rank, and prints it in a card's corners."""

from random import Random

import cv2
import numpy as np

from datasets.drawing.inks import Colour
from vision.index import UNIT_POSE, Array

HEIGHT = 320  # of a face, in pixels
Place = tuple[float, float, float, float]  # centre x, centre y, width, height

PIP_PLACES = {"below": 66, "right": 17, "left": 9, "above": 8}  # how often each is drawn
TWO_CHARACTERS = ("10", "11", "12", "13", "Kn", "Es")
WIDEST_INDEX = 1.9  # spans; the classifier's crop is 2.5 wide


def stamp(picture: Array, mask: Array, place: Place, ink: Colour, turned: bool = False) -> None:
    x, y, width, height = place
    w, h = max(round(width), 1), max(round(height), 1)
    left, top = round(x - (w - 1) / 2), round(y - (h - 1) / 2)
    alpha = cv2.resize(mask, (w, h), interpolation=cv2.INTER_AREA)
    alpha = (alpha[::-1, ::-1] if turned else alpha)[max(-top, 0) :, max(-left, 0) :]
    patch = picture[max(top, 0) : max(top + h, 0), max(left, 0) : max(left + w, 0)]
    alpha = alpha[: patch.shape[0], : patch.shape[1], None] * np.float32(1 / 255)
    patch[:] = patch + (np.array(ink, np.float32) - patch) * alpha


def aspect(mask: Array) -> float:
    return float(mask.shape[1] / mask.shape[0])


def _rank_width(rank: Array, glyph: str, rng: Random) -> float:
    """As a share of its height."""
    if glyph in TWO_CHARACTERS:
        return rng.uniform(0.55 if glyph == "11" else 0.62, 1.15)
    natural = aspect(rank) * rng.uniform(0.65, 1.05)
    if glyph in ("1", "J"):
        return natural
    return min(max(natural, 0.38), 1.2 if glyph == "W" else 1.05)


def index_layout(rank: Array, pip: Array, glyph: str, rng: Random) -> tuple[Place, Place]:
    """Where the rank and the pip go in the top left corner."""
    u = rng.uniform
    (pip_place,) = rng.choices(list(PIP_PLACES), list(PIP_PLACES.values()))
    tall = HEIGHT * (u(0.15, 0.23) if rng.random() < 0.15 else u(0.075, 0.135))
    wide = tall * _rank_width(rank, glyph, rng)
    if pip_place in ("left", "right"):
        pip_tall = tall * u(0.6, 1.25)
    else:
        pip_tall = tall * u(0.52, 0.95 if rng.random() < 0.88 else 1.25)
    pip_wide = pip_tall * aspect(pip) * u(0.78, 1.05)
    left, top = HEIGHT * u(0.012, 0.05), HEIGHT * u(0.025, 0.07)
    if pip_place in ("below", "above"):
        x = left + max(wide, pip_wide, tall * u(0.45, 0.78)) / 2
        gap = tall * u(-0.05, 0.3 if rng.random() < 0.9 else 0.55)
        if pip_place == "below":
            rank_y, pip_y = top + tall / 2, top + tall + gap + pip_tall / 2
        else:
            rank_y, pip_y = top + pip_tall + abs(gap) + tall / 2, top + pip_tall / 2
        return (x, rank_y, wide, tall), (x + rng.gauss(0, 0.4), pip_y, pip_wide, pip_tall)
    y, gap = top + max(tall, pip_tall) / 2, tall * u(0.02, 0.25)
    lower = tall * (u(0, 0.45) if rng.random() < 0.3 else u(-0.05, 0.1))
    if pip_place == "right":
        return (left + wide / 2, y, wide, tall), (left + wide + gap + pip_wide / 2, y + lower, pip_wide, pip_tall)
    return (left + pip_wide + gap + wide / 2, y + lower, wide, tall), (left + pip_wide / 2, y, pip_wide, pip_tall)


def side_by_side_in(places: tuple[Place, Place]) -> bool:
    (rank_x, rank_y, _, _), (pip_x, pip_y, _, _) = places
    return abs(pip_x - rank_x) > abs(pip_y - rank_y)


def _pose(places: tuple[Place, Place], rank: Array, pip: Array, turned: bool) -> Array:
    """The pose of an index whose rank and pip have their centres at these points."""
    if side_by_side_in(places):
        (_, _, wide, tall), (_, _, pip_wide, _) = places
        span = max(tall, (abs(pip[0] - rank[0]) + (wide + pip_wide) / 2) / WIDEST_INDEX)
    else:
        span = abs(pip[1] - rank[1])
    return (rank + pip) / 2 + UNIT_POSE * (-span if turned else span)


def stamp_indices(
    picture: Array, masks: tuple[Array, Array], places: tuple[Place, Place], inks: tuple[Colour, Colour], corners: int
) -> tuple[Array, Array]:
    """Print the index in two or four corners. Returns the poses, and the centres of each one's rank and pip."""
    height, width = picture.shape[:2]
    poses, centres = [], []
    for flip_x, flip_y in [(False, False), (True, True), (True, False), (False, True)][:corners]:
        points = []
        for mask, (x, y, w, h), ink in zip(masks, places, inks, strict=True):
            x, y = width - 1 - x if flip_x else x, height - 1 - y if flip_y else y
            stamp(picture, mask, (x, y, w, h), ink, flip_y)
            points.append(np.array([x, y]))
        poses.append(_pose(places, points[0], points[1], flip_y))
        centres.append(points)
    return np.array(poses, np.float32), np.array(centres, np.float32)
