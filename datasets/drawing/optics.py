"""What a room's light and a cheap camera do to a picture."""

from functools import cache
from random import Random

import cv2
import numpy as np

from vision.index import Array


@cache
def _noise() -> Array:
    grain = np.random.default_rng(0).normal(size=(768, 768, 4)).astype(np.float32)
    return grain[..., :3] * 0.6 + grain[..., 3:] * 0.8


def _field(shape: tuple[int, ...], cells: int, rng: Random) -> Array:
    """A smooth random surface between 0 and 1."""
    knots = np.array([rng.random() for _ in range(cells * cells)], np.float32)
    return cv2.resize(knots.reshape(cells, cells), (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def _light(picture: Array, rng: Random) -> Array:
    u, shape = rng.uniform, picture.shape
    light = 1 - _field(shape, 2, rng) * u(0, 0.45)
    if rng.random() < 0.2:  # a shadow with an edge
        light *= 1 - ((_field(shape, 3, rng) - 0.5) * u(3, 40)).clip(0, 1) * u(0.15, 0.55)
    lit = picture.astype(np.float32)
    if rng.random() < 0.18:  # glare lifts the ink toward the lamp's colour
        glare = ((_field(shape, rng.randint(2, 4), rng) - u(0, 0.6)) * u(0.7, 2.5)).clip(0, u(0.3, 0.75))
        lamp = np.array([u(205, 255), u(225, 255), u(235, 255)], np.float32)
        lit += (lamp - lit) * cv2.cvtColor(glare, cv2.COLOR_GRAY2BGR)
    lit *= cv2.cvtColor(light, cv2.COLOR_GRAY2BGR)
    strength = rng.choice([0.04, 0.04, 0.1, 0.1, 0.22, 0.22, 0.4])
    warmth, green = rng.gauss(0.3, 1) * strength, rng.gauss(0, 0.45) * strength
    gains = np.exp([-warmth * 1.2, green, warmth * 0.7])
    gains *= (u(0.3, 0.7) if rng.random() < 0.18 else u(0.8, 1.45)) / gains.max()
    colour = u(0, 0.45) if rng.random() < 0.1 else u(0.7, 1.25)
    mix = np.diag(gains) @ (np.eye(3) * colour + (1 - colour) / 3)
    haze = u(0, 0.35) * 255 * gains if rng.random() < 0.18 else np.zeros(3)
    return cv2.transform(lit, np.column_stack([mix * (1 - haze.max() / 400), haze]))


def streak(length: float, angle: float) -> Array:
    """The blur kernel of a straight movement."""
    size = int(length) // 2 * 2 + 3
    kernel = np.zeros((size, size), np.uint8)
    reach = np.array([np.cos(angle), np.sin(angle)]) * length / 2
    ends = np.array((size // 2 + np.array([reach, -reach])) * 16, np.int32)
    cv2.polylines(kernel, [ends], False, 255, 1, cv2.LINE_AA, 4)
    return kernel.astype(np.float32) / kernel.sum()


def _lens(picture: Array, span: float, rng: Random) -> Array:
    kind, spare = rng.random(), max(span - 4.5, 0.5)
    if kind < 0.03:  # a shaking hand leaves two images
        kernel = streak(2 + spare * rng.uniform(0.15, 0.45), rng.uniform(0, np.pi))
        kernel *= np.hypot(*(np.indices(kernel.shape) - len(kernel) // 2)) + 0.5
        return cv2.GaussianBlur(cv2.filter2D(picture, -1, kernel / kernel.sum()), (0, 0), 0.4 + spare * 0.04)
    if kind < 0.17:
        return cv2.filter2D(picture, -1, streak(1 + spare * rng.uniform(0.1, 0.6), rng.uniform(0, np.pi)))
    if kind < 0.75:
        sigma = 0.35 + spare * 0.16 * rng.random() ** 2
        picture = cv2.GaussianBlur(picture, (0, 0), sigma)
    if rng.random() < 0.3:  # webcams sharpen, which leaves a halo
        amount = rng.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return picture


def photograph(picture: Array, span: float, rng: Random) -> Array:
    """A tile as some camera would give it. Blur scales with the span, so indices stay legible."""
    height, width = picture.shape[:2]
    lit = _lens(_light(picture, rng), span, rng)
    y, x = rng.randrange(768 - height), rng.randrange(768 - width)
    grain = rng.random() ** 2.5 * float(lit[::8, ::8].max()) / 22 * min(span / 11, 1)
    lit = cv2.scaleAdd(_noise()[y : y + height, x : x + width], grain, lit)
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.gauss(0, 0.22)) * 255).astype(np.uint8)
    taken = cv2.LUT(lit.clip(0, 255).astype(np.uint8), curve)
    if rng.random() < 0.65:
        quality = rng.randint(30 if span > 10 else 60, 95)
        packed = cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        taken = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return taken
