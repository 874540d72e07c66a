"""Films things that move on a table."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from datasets.drawing.optics import streak
from datasets.drawing.sprites import Region, Stamp, turn
from datasets.games.camera import Camera
from datasets.games.props import Prop
from vision.index import Array, transformed
from vision.sources import Frame

EXPOSURE = 1 / 70  # seconds
SOFTNESS = 0.65  # of the lens, in pixels


@dataclass(frozen=True)
class Place:
    at: complex  # millimetres
    angle: float = 0.0
    height: float = 0.0


@dataclass
class Piece:
    """A prop that is in view from its first key to its last. Higher layers lie on top."""

    prop: str
    layer: float
    keys: list[tuple[float, Place]]

    @property
    def last(self) -> Place:
        return self.keys[-1][1]

    def stay(self, until: float) -> None:
        if until > self.keys[-1][0]:
            self.keys.append((until, self.last))

    def move(self, start: float, end: float, to: Place) -> None:
        self.stay(start)
        self.keys.append((max(end, self.keys[-1][0] + 0.05), to))

    def place(self, time: float) -> Place:
        n = min(max(bisect_right(self.keys, time, key=lambda key: key[0]), 1), len(self.keys) - 1)
        (start, a), (end, b) = self.keys[n - 1], self.keys[n]
        if a is b:  # it lies still
            return a
        share = min(max((time - start) / max(end - start, 1e-6), 0), 1)
        share = share * share * (3 - 2 * share)
        return Place(
            a.at + (b.at - a.at) * share,
            a.angle + (b.angle - a.angle) * share,
            a.height + (b.height - a.height) * share,
        )


@dataclass
class Scene:
    pieces: list[Piece] = field(default_factory=list)
    length: float = 0.0
    bump: tuple[float, Array] | None = None  # when, and how the picture shifts
    dimming: tuple[float, float] | None = None  # when, and to what share of the light
    lost: list[tuple[float, float]] = field(default_factory=list)  # times that give no frame


def backdrop(cloth: Array, camera: Camera, shift: Array) -> Array:
    matrix = shift @ camera.plane() @ np.diag([1.2, 1.2, 1])
    soft = cv2.GaussianBlur(cloth, (0, 0), 0.8)
    return cv2.warpPerspective(soft, matrix, camera.size, borderMode=cv2.BORDER_REFLECT)


def _matrix(prop: Prop, place: Place, camera: Camera, shift: Array) -> Array:
    sprite, scale = prop
    centred = np.diag([scale, scale, 1]) @ turn(0, -sprite.width / 2, -sprite.height / 2)
    return shift @ camera.plane(place.height) @ turn(place.angle, place.at.real, place.at.imag) @ centred


def _stamp(prop: Prop, now: Place, before: Place, camera: Camera, shift: Array) -> Stamp | None:
    """A prop as it looks after moving from `before` during the exposure, or None if it is out of view."""
    sprite, _ = prop
    matrix = _matrix(prop, now, camera, shift)
    if (np.column_stack([sprite.corners(), np.ones(4)]) @ matrix[2]).min() < 120:
        return None  # beside or behind the camera
    blur = None
    if before.at != now.at:
        ends = transformed(np.array([[p.at.real, p.at.imag] for p in (before, now)]), camera.plane())
        dx, dy = ends[1] - ends[0]
        if np.hypot(dx, dy) > 1.5:
            blur = streak(min(np.hypot(dx, dy), 60), np.arctan2(dy, dx))
    return sprite.stamp(camera.size, matrix, blur)


@dataclass(frozen=True)
class _Shown:
    """A piece in one frame."""

    places: tuple[Place, Place]  # at the end of the exposure, and at its start
    stamp: Stamp | None


def _regions_not_in(shown: Mapping[int, _Shown], other: Mapping[int, _Shown]) -> list[Region]:
    """Where the pieces of one frame lie that the other frame does not show in the same way."""
    return [each.stamp.region for key, each in shown.items() if each.stamp and other.get(key) is not each]


class Sensor:
    """Softens, tints, dims and adds noise."""

    def __init__(self, size: tuple[int, int], rng: Random, noise: float = 3.0) -> None:
        warmth = rng.uniform(0, 0.22)
        self._gains = np.array([1 - warmth, 1 - warmth / 3, 1]) * rng.uniform(0.8, 1)
        grain = np.random.default_rng(rng.randrange(2**32)).normal(3 * noise, noise, (331, 503, 3))
        tiles = (size[1] // 331 + 2, size[0] // 503 + 2, 1)
        self._noise, self._rng = np.tile(grain.clip(0).astype(np.uint8), tiles), rng

    def develop(self, picture: Array, light: float = 1.0) -> Array:
        return cv2.transform(cv2.GaussianBlur(picture, (3, 3), SOFTNESS), np.diag(self._gains * light))

    def grain(self, picture: Array) -> Array:
        y, x = self._rng.randrange(331), self._rng.randrange(503)
        return cv2.add(picture, self._noise[y : y + picture.shape[0], x : x + picture.shape[1]])


def film(
    scene: Scene, props: Mapping[str, Prop], cloth: Array, camera: Camera, rate: float, sensor: Sensor
) -> Iterator[Frame]:
    """Only what has changed is drawn again, which is what makes long films affordable."""
    pieces, shift, light = sorted(scene.pieces, key=lambda piece: piece.layer), np.eye(3), 1.0
    table = backdrop(cloth, camera, shift)
    picture, developed = table.copy(), sensor.develop(table)
    shown: dict[int, _Shown] = {}  # by the piece's number, from the bottom up
    for time in np.arange(0, scene.length, 1 / rate).tolist():
        if any(start <= time < end for start, end in scene.lost):
            continue
        changed: list[Region] = []
        if scene.bump and time >= scene.bump[0] and shift is not scene.bump[1]:
            shift, changed = scene.bump[1], [np.s_[:, :]]
            table = backdrop(cloth, camera, shift)
            picture, shown = table.copy(), {}
        if scene.dimming and time >= scene.dimming[0] and light != scene.dimming[1]:
            light, changed = scene.dimming[1], [np.s_[:, :]]
        before, shown = shown, {}
        for number, piece in enumerate(pieces):
            if not piece.keys[0][0] <= time < piece.keys[-1][0]:
                continue
            places = piece.place(time), piece.place(time - EXPOSURE)
            if number in before and before[number].places == places:
                shown[number] = before[number]
            else:
                shown[number] = _Shown(places, _stamp(props[piece.prop], *places, camera, shift))
        for region in _regions_not_in(before, shown) + _regions_not_in(shown, before):
            picture[region] = table[region]
            for each in shown.values():
                if each.stamp:
                    each.stamp.draw(picture, region)
            changed.append(region)
        for region in changed:
            developed[region] = sensor.develop(picture[region], light)
        yield Frame(sensor.grain(developed), time)


def lying_still(lying: Sequence[tuple[str, Place]], props: Mapping[str, Prop], cloth: Array, camera: Camera) -> Array:
    """What reaches the lens from cards that lie still, bottom card first."""
    picture = backdrop(cloth, camera, np.eye(3))
    for name, place in lying:
        if stamp := _stamp(props[name], place, place, camera, np.eye(3)):
            stamp.draw(picture)
    return picture


def snapshot(
    lying: Sequence[tuple[str, Place]], props: Mapping[str, Prop], cloth: Array, camera: Camera, rng: Random
) -> Array:
    """The same, as a JPEG would give it."""
    picture, sensor = lying_still(lying, props, cloth, camera), Sensor(camera.size, rng)
    packed = cv2.imencode(".jpg", sensor.grain(sensor.develop(picture)), [cv2.IMWRITE_JPEG_QUALITY, 88])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
