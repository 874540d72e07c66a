"""Where whole cards lie in a picture, whether or not they can be named."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.index import Array
from vision.sighting import Sighting


@dataclass(frozen=True, eq=False)
class CardOutline:
    """The edges of one card, face up or down. Where it is covered, they are where they would be."""

    corners: Array  # (4, 2) pixels, clockwise in the picture, from any of them
    face_up: float  # the chance that it is
    chance: float  # that it is a card at all
    visible: float  # the share of it that is in the picture and not covered

    @cached_property
    def centre(self) -> Array:
        return self.corners.mean(0)

    @cached_property
    def axes(self) -> Array:
        """A 2x2 matrix whose columns run from the centre to the middles of two neighbouring edges."""
        first, second, third, _ = self.corners
        return np.column_stack([second - first, third - second]) / 2

    @cached_property
    def length(self) -> float:
        """Its longer side, in pixels."""
        first, second, third, _ = self.corners.tolist()
        return max(math.dist(first, second), math.dist(second, third))

    @cached_property
    def area(self) -> float:
        """In square pixels."""
        return cv2.contourArea(self.corners.astype(np.float32))

    def shared_area(self, other: "CardOutline") -> float:
        """The square pixels that lie in both."""
        return cv2.intersectConvexConvex(self.corners.astype(np.float32), other.corners.astype(np.float32))[0]

    def own_frame(self, points: Array) -> Array:
        """Pixels as seen from the card, whose centre is at 0 and whose edges are at -1 and 1."""
        return (points - self.centre) @ np.linalg.inv(self.axes).T


@dataclass(frozen=True, eq=False)
class Survey:
    """Every card in a picture, named or not."""

    sightings: list[Sighting]
    outlines: Mapping[Sighting, CardOutline]  # of the sightings that have one
    unread: list[CardOutline]  # of the cards that have no sighting, or only one too faint to count as read

    def outline_of(self, seen: Sighting) -> CardOutline | None:
        return self.outlines.get(seen)
