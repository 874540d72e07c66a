"""Draws what was read onto pictures, and cuts the small pictures that are kept as evidence."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from vision.index import Array, outline, spans, transformed
from vision.sighting import Sighting

FOUND, SINGLED_OUT = (90, 200, 60), (0, 190, 255)
EVIDENCE = (440, 330)  # pixels
EVIDENCE_SPANS = 36  # across: about five cards


def jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()


def shrunk(picture: Array, longest: int) -> tuple[Array, float]:
    """A copy no longer than that on either side, and its scale."""
    scale = min(longest / max(picture.shape[:2]), 1)
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size), scale


def mark(picture: Array, poses: Array, label: str = "", colour: tuple[int, int, int] = FOUND) -> None:
    weight = max(round(max(picture.shape) / 600), 1)
    boxes = [outline((pose - pose[:2].mean(0)) * 1.25 + pose[:2].mean(0)) for pose in poses]
    cv2.polylines(picture, [box.round().astype(np.int32) for box in boxes], True, colour, weight + 1, cv2.LINE_AA)
    if label:
        size = max(max(picture.shape) / 1500, 0.45)
        (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
        x, y = boxes[0].min(0).astype(int).clip([0, height + 8], [picture.shape[1] - width - 6, 99999]).tolist()
        cv2.rectangle(picture, (x, y - height - 8), (x + width + 6, y - 1), colour, -1)
        cv2.putText(picture, label, (x + 3, y - 5), cv2.FONT_HERSHEY_SIMPLEX, size, (0, 0, 0), weight, cv2.LINE_AA)


def annotated(
    picture: Array,
    sightings: Iterable[Sighting],
    longest: int = 99999,
    name: Callable[[Sighting], object] = lambda seen: seen.card,
) -> Array:
    small, scale = shrunk(picture, longest)
    for seen in sightings:
        mark(small, seen.poses * scale, str(name(seen)))
    return small


def close_up(picture: Array, centre: Array, poses: Array, marked: bool = True) -> bytes:
    """A JPEG of one card and its surroundings."""
    span = float(spans(poses).mean())
    reach = max(EVIDENCE_SPANS * span / 2, 1)
    x0, y0 = (centre - reach).clip(0, np.array(picture.shape[1::-1]) - 1).astype(int)
    part, scale = shrunk(picture[y0 : y0 + int(2 * reach), x0 : x0 + int(2 * reach)], EVIDENCE[0])
    zoom = EVIDENCE[0] / (2 * reach)
    shift = np.divide(EVIDENCE, 2) - (centre - [x0, y0]) * zoom
    out = cv2.warpAffine(part, np.column_stack([np.eye(2) * zoom / scale, shift]), EVIDENCE)
    if marked:
        mark(out, transformed(poses - [x0, y0], np.column_stack([np.eye(2) * zoom, shift])), colour=SINGLED_OUT)
    return jpeg(out)
