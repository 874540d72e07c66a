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
    """`area` is X0, Y0, X1, Y1: in pixels, or as shares of the picture if none is over 1."""

    area: tuple[float, ...] = (0, 0, 1, 1)
    mirrored: bool = False

    @staticmethod
    def parse(text: str) -> "Framing":
        try:
            x0, y0, x1, y1 = map(float, re.split(r"[\s,;]+", text.strip()))
        except ValueError:
            x0 = y0 = x1 = y1 = 0
        if not (0 <= x0 < x1 < math.inf and 0 <= y0 < y1 < math.inf):
            raise InputError(f"{quoted(text)} is not an area; give X0,Y0,X1,Y1 from top left to bottom right")
        return Framing((x0, y0, x1, y1))

    def cut(self, picture: Array) -> Array:
        height, width = picture.shape[:2]
        scale = (width, height) * 2 if max(self.area) <= 1 else (1,) * 4
        x0, y0, x1, y1 = (round(edge * by) for edge, by in zip(self.area, scale, strict=True))
        part = (cv2.flip(picture, 1) if self.mirrored else picture)[y0:y1, x0:x1]
        if min(part.shape[:2]) < min(SMALLEST, width, height):
            raise InputError(f"the playing area takes in almost none of the {width}x{height} picture")
        return part
