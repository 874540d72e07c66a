"""A card as a cut-out with rounded corners, an edge and a shadow, and how to lay it in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.index import Array, transformed

PAD = 12
Region = tuple[slice, slice]


@dataclass(frozen=True)
class Stamp:
    """A sprite as it looks at one place in a picture, ready to be drawn there any number of times."""

    region: Region
    colour: Array  # premultiplied
    clear: Array  # how much of what lies under it shows, out of 255

    def draw(self, picture: Array, within: Region | None = None) -> None:
        """Draw it, or only the part of it that is `within` another region."""
        rows, columns = self.region
        other_rows, other_columns = within or self.region
        y0, y1 = max(rows.start, other_rows.start), min(rows.stop, other_rows.stop)
        x0, x1 = max(columns.start, other_columns.start), min(columns.stop, other_columns.stop)
        if x1 <= x0 or y1 <= y0:
            return
        part = np.s_[y0 - rows.start : y1 - rows.start, x0 - columns.start : x1 - columns.start]
        under = cv2.multiply(picture[y0:y1, x0:x1], self.clear[part], scale=1 / 255)
        picture[y0:y1, x0:x1] = cv2.add(under, self.colour[part])


class Sprite:
    def __init__(
        self,
        face: Array,
        shadow: float = 0.35,
        edge: float = 0.2,
        fall: tuple[int, int] = (1, 2),
        mask: Array | None = None,
    ) -> None:
        """Without a mask, the shape is a card's."""
        self.height, self.width = face.shape[:2]
        alpha = self._rounded() if mask is None else np.pad(mask, PAD)
        shade = cv2.addWeighted(alpha, 1 - edge, cv2.erode(alpha, np.ones((3, 3), np.uint8)), edge, 0)
        padded = cv2.copyMakeBorder(face, PAD, PAD, PAD, PAD, cv2.BORDER_REPLICATE)
        colour = cv2.multiply(padded, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        cast = cv2.convertScaleAbs(cv2.blur(np.roll(alpha, fall, (0, 1)), (7, 7)), alpha=shadow)
        # Premultiplied, at four sizes, so that a far card is not aliased.
        self._levels = [cv2.cvtColor(colour, cv2.COLOR_BGR2BGRA)]
        self._levels[0][..., 3] = cv2.max(alpha, cast)
        for _ in range(3):
            half = cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(half)

    def _rounded(self) -> Array:
        radius = self.height // 26
        alpha = np.zeros((self.height + 2 * PAD, self.width + 2 * PAD), np.uint8)
        inner = self.corners() + PAD + np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]) * radius
        cv2.fillConvexPoly(alpha, np.array(inner, np.int32), 255)
        return cv2.polylines(alpha, [np.array(inner, np.int32)], True, 255, 2 * radius - 1, cv2.LINE_AA)

    def corners(self) -> Array:
        right, bottom = self.width - 1, self.height - 1
        return np.array([[0, 0], [right, 0], [right, bottom], [0, bottom]], float)

    def lay(self, picture: Array, matrix: Array, blur: Array | None = None) -> Region:
        """Draw onto the picture through a 3x3 map from the face's pixels. Returns where."""
        stamp = self.stamp((picture.shape[1], picture.shape[0]), matrix, blur)
        if stamp is None:
            return np.s_[0:0, 0:0]
        stamp.draw(picture)
        return stamp.region

    def stamp(self, picture_size: tuple[int, int], matrix: Array, blur: Array | None = None) -> Stamp | None:
        """What `lay` would draw on a picture of that width and height, or None if it falls outside."""
        grown = self.corners() + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * PAD
        quad = transformed(grown, matrix)
        reach = 1 + (0 if blur is None else len(blur) // 2)
        x0, y0 = np.maximum(quad.min(0) - reach, 0).astype(int).tolist()
        x1, y1 = np.minimum(quad.max(0) + reach + 1, picture_size).astype(int).tolist()
        if x1 <= x0 or y1 <= y0:
            return None
        sides = np.column_stack([quad[1] - quad[0], quad[3] - quad[0]]) / np.ptp(grown, axis=0)
        most, least = np.linalg.svd(sides, compute_uv=False)
        level = int(np.clip(np.log2(1.2 / most), 0, 3))
        step = 2**level
        # Strong foreshortening aliases along one axis only, so it is drawn large and shrunk.
        fine = 2 if least * step < 0.5 and blur is None else 1
        shift = (step - 1) / 2 - PAD
        from_level = np.array([[step, 0, shift], [0, step, shift], [0, 0, 1]])
        half = (fine - 1) / 2
        to_patch = np.array([[fine, 0, half - x0 * fine], [0, fine, half - y0 * fine], [0, 0, 1]])
        size = ((x1 - x0) * fine, (y1 - y0) * fine)
        full = to_patch @ matrix @ from_level
        if blur is not None and len(blur) > 9:  # a long smear hides all detail, so it is made small
            coarse = len(blur) / 7
            size = (max(round(size[0] / coarse), 1), max(round(size[1] / coarse), 1))
            full = np.diag([size[0] / (x1 - x0), size[1] / (y1 - y0), 1]) @ full
            blur = cv2.resize(blur, (7, 7), interpolation=cv2.INTER_AREA)
            blur = blur / blur.sum()
        if full[2, 0] == full[2, 1] == 0:
            layer = cv2.warpAffine(self._levels[level], full[:2] / full[2, 2], size)
        else:
            layer = cv2.warpPerspective(self._levels[level], full, size)
        if blur is not None:
            layer = cv2.filter2D(layer, -1, blur)
        if size != (x1 - x0, y1 - y0):
            layer = cv2.resize(layer, (x1 - x0, y1 - y0))
        clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
        return Stamp(np.s_[y0:y1, x0:x1], cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), clear)


def turn(angle: float, x: float = 0, y: float = 0) -> Array:
    """A 3x3 rotation, then a shift."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
