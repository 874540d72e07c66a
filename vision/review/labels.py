"""Draws the players' names on a review's photographs."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.index import Array, middle
from vision.sighting import Sighting

# Pillow looks for these among the system's fonts. Its own font has few letters beyond English.
FONTS = (
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "LiberationSans-Regular.ttf",
    "segoeui.ttf",
    "Arial Unicode.ttf",
    "NotoSansCJK-Regular.ttc",
    "msyh.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
)
NO_LETTER = "\uffff"  # no font has it, so it shows what a font draws for a letter that it lacks
LETTERS_ACROSS = 32  # the picture's longer side, in heights of a letter
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@cache
def _fonts(size: int) -> list[Font]:
    fonts: list[Font] = []
    for name in FONTS:
        with suppress(OSError):
            fonts.append(ImageFont.truetype(name, size))
    return [*fonts, ImageFont.load_default(size)]


@cache
def _font_for(name: str, size: int) -> Font:
    """The first of the fonts that lack fewest of the name's letters."""

    def lacking(font: Font) -> int:
        blank = bytes(font.getmask(NO_LETTER))
        return sum(bytes(font.getmask(letter)) == blank for letter in name if not letter.isspace())

    return min(_fonts(size), key=lacking)


def _written(picture: Array, names: list[tuple[str, Array]]) -> Array:
    """A copy with each name centred on its point, and moved inside the picture if need be."""
    image = Image.fromarray(picture)
    draw, size = ImageDraw.Draw(image), max(max(image.size) // LETTERS_ACROSS, 10)
    for name, point in names:
        font = _font_for(name, size)
        reach = np.array([draw.textlength(name, font) / 2 + size / 3, size * 0.7])
        centre = np.clip(point, reach, np.maximum(image.size - reach, reach))
        draw.rounded_rectangle([*(centre - reach), *(centre + reach)], size / 4, fill="black")
        draw.text(tuple(centre), name, fill="white", font=font, anchor="mm")
    return np.array(image)


def with_owner(picture: Array, owner: str) -> Array:
    """A pile's photograph, with its owner's name at the bottom."""
    height, width = picture.shape[:2]
    return _written(picture, [(owner, np.array([width / 2, height * 0.95]))])


def with_seats(picture: Array, players: Mapping[Sighting, str]) -> Array:
    """A ring's photograph, with each name on the outer side of its player's card."""
    ring = np.mean([seen.centre for seen in players], axis=0)
    names = []
    for seen, player in players.items():
        outward = (seen.centre - ring) / max(float(np.linalg.norm(seen.centre - ring)), 1)
        half_card = float(np.linalg.norm(middle(seen.poses[0]) - seen.centre))
        names.append((player, seen.centre + outward * half_card * 1.5))
    return _written(picture, names)


def with_players(picture: Array, players: Mapping[Sighting, str]) -> Array:
    """A photograph of rows, with each name on its card. They go up and down by turns, since cards overlap."""
    step = max(picture.shape) / LETTERS_ACROSS * 0.75
    names = []
    for place, (seen, player) in enumerate(players.items()):
        names.append((player, seen.centre + (0, step if place % 2 else -step)))
    return _written(picture, names)
