"""Draws the players' names on a review's photographs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.index import Array, middle
from vision.reader.marking import annotated
from vision.review.shots import Shot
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


def with_owner(shot: Shot, owner: str) -> Array:
    """A pile's photograph, with its cards marked and its owner's name at the bottom."""
    height, width = shot.picture.shape[:2]
    return _written(annotated(shot.picture, shot.read), [(owner, np.array([width / 2, height * 0.95]))])


def with_hands(shot: Shot, hands: Mapping[str, Sequence[Sighting]]) -> Array:
    """A photograph of hands, with its cards marked and each player's name on their hand."""
    names = [(player, np.mean([seen.centre for seen in cards], axis=0)) for player, cards in hands.items()]
    return _written(annotated(shot.picture, shot.read), names)


def _at_seats(cards: Sequence[Sighting]) -> list[Array]:
    """A point on the outer side of each card of a ring."""
    ring = np.mean([seen.centre for seen in cards], axis=0)
    points = []
    for seen in cards:
        outward = (seen.centre - ring) / max(float(np.linalg.norm(seen.centre - ring)), 1)
        half_card = float(np.linalg.norm(middle(seen.poses[0]) - seen.centre))
        points.append(seen.centre + outward * half_card * 1.5)
    return points


def _on_cards(cards: Sequence[Sighting], step: float) -> list[Array]:
    """A point on each card of a row. They go up and down by turns, since cards overlap."""
    return [seen.centre + (0, step if place % 2 else -step) for place, seen in enumerate(cards)]


def with_players(shot: Shot, played_by: Mapping[Sighting, str], by_seat: bool) -> Array:
    """A photograph of tricks, with its cards marked, and each player's name at their seat or on their card."""
    picture = annotated(shot.picture, shot.read)
    cards = [seen for seen in played_by if seen in shot.sightings]
    if not cards:
        return picture
    points = _at_seats(cards) if by_seat else _on_cards(cards, 0.75 * max(picture.shape) / LETTERS_ACROSS)
    return _written(picture, [(played_by[seen], point) for seen, point in zip(cards, points, strict=True)])
