"""Prints a face on other paper: aged, tinted, or dark with light ink."""

from random import Random

import cv2
import numpy as np

from vision.index import Array

Colour = tuple[float, ...]
DARK, TINTED, ODD_INK = 0.13, 0.13, 0.025  # shares of all faces


def _mottle(shape: tuple[int, ...], rng: Random) -> Array:
    cells, depth = rng.choice([3, 8, 30]), rng.uniform(0, 0.3)
    knots = np.random.default_rng(rng.getrandbits(32)).random((cells, cells), np.float32)
    return 1 - cv2.resize(knots, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)[..., None] * depth


def _printed(picture: Array, paper: Colour, ink: Colour) -> Array:
    cover = 1 - picture.min(2, keepdims=True) / np.float32(255)
    return np.array(paper, np.float32) + np.subtract(ink, paper, dtype=np.float32) * (cover * 1.15).clip(0, 1)


def is_red(ink: Colour) -> bool:
    return ink[2] > ink[0] + 80


def restyled(picture: Array, ink: Colour, rng: Random) -> tuple[Array, Colour, Colour]:
    """A face drawn on white, mostly as it is; and the inks for its rank and its pip."""
    u, kind, red = rng.uniform, rng.random(), is_red(ink)
    if kind > DARK + TINTED + ODD_INK:
        return picture, ink, ink
    rank = ink
    if kind < DARK:
        paper: Colour = (u(5, 50),) * 3 if rng.random() < 0.7 else (u(10, 130), u(5, 70), u(5, 90))
        light = rng.choice(
            [(u(170, 255),) * 3] * 2 + [(u(40, 130), u(160, 205), u(205, 250)), (u(200, 255), u(150, 230), u(40, 160))]
        )
        ink = (u(20, 80), u(20, 80), u(185, 255)) if red and rng.random() < 0.65 else light
        if rng.random() < 0.12:  # white on a bright blue or orange
            paper = rng.choice([(u(120, 210), u(40, 110), u(0, 50)), (u(0, 50), u(110, 170), u(210, 255))])
            ink = light = (u(225, 255),) * 3
        rank, styled = rng.choice([ink, ink, light]), _printed(picture, paper, ink)
    elif kind < DARK + TINTED:
        tint = (u(0.35, 0.8), u(0.7, 0.9), u(0.85, 1)) if rng.random() < 0.55 else tuple(u(0.55, 1) for _ in range(3))
        if rng.random() < 0.2:  # a strong pink or orange
            tint = (u(0.2, 0.7), u(0.5, 0.7), 1.0)
        styled = picture * np.array(tint, np.float32)
        if rng.random() < 0.15:
            rank = (u(5, 55),) * 3
    else:
        rank = ink = (u(0, 235), u(0, 175), u(0, 200))
        styled = _printed(picture, (250.0,) * 3, ink)
    return (styled * _mottle(picture.shape, rng)).clip(0, 255).astype(np.uint8), rank, ink
