"""Says in plain words what would help the camera to read better."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.index import Array, crop, middle, spans
from vision.reader.reader import Reader
from vision.sighting import Sighting
from vision.view import View

MIRRORED = "The picture is mirrored. Tick “Mirrored”, or turn mirroring off in the camera's app."
UNFAMILIAR = "This deck is hard to read. Trickwatch can learn it."
SMALLEST_SPAN = 8.0  # pixels
STEEPEST_TILT = 60.0  # degrees from overhead
DARKEST_PAPER = 75  # grey levels
LEAST_CONTRAST = 0.3  # between ink and paper, as a share of the paper
LEAST_SHARPNESS = 0.23  # the steepest edge in an index, as a share of its contrast, per pixel of its crop


@dataclass(frozen=True)
class Vitals:
    """How one card looked."""

    pose: Array
    paper: float
    contrast: float
    sharpness: float
    at_edge: bool
    confidence: float


def vitals(picture: Array, pose: Array, confidence: float) -> Vitals:
    grey = crop(picture, pose)[6:-6, 10:-10, 1].astype(np.float32)  # red ink is dark in green
    ink, paper = np.percentile(grey, [2, 90])  # of a dark deck, the other way about
    edges = np.hypot(*np.gradient(grey))
    room = np.minimum(middle(pose), picture.shape[1::-1] - middle(pose)).min()
    sharpness = np.percentile(edges, 97) / max(paper - ink, 1)
    return Vitals(pose, paper, (paper - ink) / max(paper, 1), sharpness, room < 2.5 * spans(pose), confidence)


def advice(cards: Sequence[Vitals]) -> list[str]:
    """Empty when all is well."""
    view = View.of(np.stack([card.pose for card in cards]))
    paper = np.median([card.paper for card in cards])
    faint = np.mean([card.contrast < LEAST_CONTRAST and card.paper > 170 for card in cards])
    soft = np.median([card.sharpness for card in cards]) < LEAST_SHARPNESS * min(view.spans[1] / 12, 1)
    wrong = {
        "Raise the camera, so that it looks down more steeply.": view.tilt > STEEPEST_TILT,
        "Move the camera closer: the cards are very small.": view.spans[0] < SMALLEST_SPAN,
        "Add more light.": paper < DARKEST_PAPER,
        "There is glare on the cards. Move the lamp or the camera.": faint >= 0.25,
        "The picture is out of focus. Wipe the lens, or move the camera back a little.": soft,
        "Cards lie at the edge of the picture. Aim the camera, or widen the playing area.": np.mean(
            [card.at_edge for card in cards]
        )
        > 0.3,
    }
    found = [text for text, applies in wrong.items() if applies]
    unsure = np.median([card.confidence for card in cards]) < 0.85
    return found or ["The cards are hard to read. Move the camera closer, or add light."] * int(unsure)


def check(reader: Reader, picture: Array, sightings: Sequence[Sighting]) -> list[str] | None:
    """Advice on a picture that has just been read; None until a few cards lie in it."""

    def clear(found: Sequence[Sighting]) -> int:
        return sum(seen.confidence > 0.9 for seen in found)

    if clear(reader.look(cv2.flip(picture, 1))) > clear(sightings) + 1:
        return [MIRRORED]
    marks = int((reader.marks(picture)[1] > 0.6).sum())
    if marks >= 4 and sum(len(seen.poses) for seen in sightings if seen.confidence > 0.9) < 0.6 * marks:
        return [*(advice([vitals(picture, s.poses[0], 1) for s in sightings]) if sightings else ()), UNFAMILIAR]
    if len(sightings) < 3:
        return ["Add more light."] if np.percentile(picture[::8, ::8], 99) < 45 else None
    return advice([vitals(picture, seen.poses[0], seen.confidence) for seen in sightings])
