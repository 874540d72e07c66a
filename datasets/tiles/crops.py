"""Labelled upright crops for the classifier, cut from tiles as the reader would cut them."""

from dataclasses import dataclass
from random import Random

import numpy as np

from datasets.drawing.sprites import turn
from datasets.tiles.maker import Tile
from vision.index import GLYPHS, NO_INDEX, UNIT_POSE, Array, axes, crop, to_index, to_picture

NOT_KNOWN = np.full(8, np.nan, np.float32)
# Mirrored, these look like no rank at all, so a mirrored camera reads as few cards, not wrong ones.
_ONE_WAY = {GLYPHS.index(glyph) for glyph in "23456789JKRDB"}
_TWO_DIGITS = {GLYPHS.index(glyph) for glyph in ("10", "J", "Q")}  # as they stand for 10, 11 and 12


@dataclass(frozen=True)
class Crop:
    picture: Array
    glyph: int = NO_INDEX
    suit: int = -1
    legible: float = 0.0  # the share of the label that goes to the glyph; the rest is "no index"
    # In the crop's frame: how far the true pose is from the crop's, then the card's centre.
    geometry: Array | None = None


def _jittered(pose: Array, spread: float, rng: Random) -> Array:
    noise = np.array([[rng.gauss(0, spread) for _ in range(2)] for _ in range(3)])
    noise[2] *= 1.8  # the finder is least sure of the point that marks no ink
    return to_picture(pose, UNIT_POSE + noise)


def _labelled(tile: Tile, number: int, pose: Array) -> Crop:
    rank, pip = tile.shown[number]
    legible = float(np.clip((rank - 0.45) / 0.4, 0, 1) * np.clip((pip - 0.15) / 0.3, 0, 1))
    true = tile.poses[number]
    geometry = np.append(to_index(pose, true) - UNIT_POSE, to_index(true, tile.centres[number]))
    picture = crop(tile.picture, pose)
    return Crop(picture, tile.glyphs[number], tile.suits[number], legible, geometry)


def from_labels(tile: Tile, rng: Random) -> list[Crop]:
    """Each index with its pose a little off, and now and then a near miss that is no index."""
    crops = []
    for number, pose in enumerate(tile.poses):
        if tile.shown[number].min() < 0.2 and rng.random() < 0.7:
            continue
        crops.append(_labelled(tile, number, _jittered(pose, rng.choice([0.03, 0.05, 0.07, 0.12]), rng)))
        if tile.numerals and crops[-1].glyph in _TWO_DIGITS and rng.random() < 0.5:
            digit = to_picture(pose, UNIT_POSE + [rng.choice([-1, 1]) * rng.uniform(0.25, 0.65), 0])
            crops.append(_labelled(tile, number, _jittered(digit, 0.04, rng)))
        chance = rng.random()
        if chance < 0.02 and crops[-1].glyph in _ONE_WAY:
            crops.append(Crop(crops[-1].picture[:, ::-1]))
        elif chance < 0.18:
            angle = rng.choice([np.pi, np.pi, rng.uniform(0.9, 5.4)])
            miss = UNIT_POSE @ turn(angle)[:2, :2] * rng.uniform(0.8, 1.5)
            miss += [rng.choice([0, rng.gauss(0, 1.2)]), rng.choice([0, -1, rng.gauss(0, 1.5)])]
            crops += from_guesses(tile, to_picture(pose, miss)[None])
    return crops


def from_guesses(tile: Tile, guesses: Array) -> list[Crop]:
    """Crops at the finder's own guesses. Its false alarms are the hard negatives."""
    crops, unturn = [], np.linalg.inv(axes(tile.poses))
    for guess in guesses:
        if np.linalg.det(axes(guess)) < 4:
            continue
        off = np.einsum("nij,nkj->nki", unturn, guess[:2] - tile.poses[:, :2])
        errors = abs(off).max((1, 2))
        if errors.min(initial=1) > 0.6:
            crops.append(Crop(crop(tile.picture, guess)))
        elif errors.min() < 0.35:
            crops.append(_labelled(tile, int(np.argmin(errors)), guess))
    return crops
