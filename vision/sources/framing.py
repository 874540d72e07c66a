"""The playing area. Frames are cut to it first, so nothing outside is read, shown or kept."""

import math
import re
from dataclasses import dataclass

import cv2

from scorekeeper.errors import InputError, quoted
from vision.index import Array

SMALLEST = 48  # pixels a side


@dataclass(frozen=True)
class Framing:
    """The part of a picture that is read, and whether it is mirrored first.

    `area` is X0, Y0, X1, Y1: in pixels, or as shares of the picture if none is over 1.
    """

    area: tuple[float, ...] = (0, 0, 1, 1)
    mirrored: bool = False

    @staticmethod
    def parse(text: str) -> "Framing":
        no_area = InputError(f"{quoted(text)} is not an area; give X0,Y0,X1,Y1 from top left to bottom right")
        try:
            x0, y0, x1, y1 = map(float, re.split(r"[\s,;]+", text.strip()))
        except ValueError:
            raise no_area from None
        if not (0 <= x0 < x1 < math.inf and 0 <= y0 < y1 < math.inf):
            raise no_area
        return Framing((x0, y0, x1, y1))

    def cut(self, picture: Array) -> Array:
        height, width = picture.shape[:2]
        x0, y0, x1, y1 = self.area
        if max(self.area) <= 1:
            x0, y0, x1, y1 = x0 * width, y0 * height, x1 * width, y1 * height
        if self.mirrored:
            picture = cv2.flip(picture, 1)
        part = picture[round(y0) : round(y1), round(x0) : round(x1)]
        if min(part.shape[:2]) < min(SMALLEST, width, height):
            raise InputError(f"the playing area takes in almost none of the {width}x{height} picture")
        return part
