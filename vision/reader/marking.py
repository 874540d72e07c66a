"""Draws what was read onto pictures, and cuts the small pictures that are kept as evidence."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from scorekeeper.cards import DECK, RANKS
from vision.index import Array, outline, spans, transformed
from vision.outline import CardOutline
from vision.reader.suit_signs import suit_sign
from vision.sighting import Sighting

FOUND, SINGLED_OUT = (90, 200, 60), (0, 190, 255)  # green and amber, in BGR
FACE_DOWN = (210, 210, 210)
ANY_SIZE = 99999  # pixels
BOX_SCALE = 1.25  # a box is drawn this much larger than its index
JPEG_QUALITY = 78
EVIDENCE = (440, 330)  # pixels
EVIDENCE_SPANS = 36  # across: about five cards
_CARDS_BY_NAME = {str(card): card for card in DECK}


def jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def shrunk(picture: Array, longest: int) -> tuple[Array, float]:
    """A copy no longer than that on either side, and its scale."""
    scale = min(longest / max(picture.shape[:2]), 1)
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size), scale


def mark(picture: Array, poses: Array, label: str = "", colour: tuple[int, int, int] = FOUND) -> None:
    """Draw a box around each index, and a label over the first. Lines and letters grow with the picture."""
    weight = max(round(max(picture.shape) / 600), 1)
    boxes = []
    for pose in poses:
        centre = pose[:2].mean(0)
        boxes.append(outline((pose - centre) * BOX_SCALE + centre))
    cv2.polylines(picture, [box.round().astype(np.int32) for box in boxes], True, colour, weight + 1, cv2.LINE_AA)
    if label:
        _label(picture, label, boxes[0].min(0), colour, weight)


def _label(picture: Array, label: str, corner: Array, colour: tuple[int, int, int], weight: int) -> None:
    """Write on a coloured tab that stands on `corner`, moved where it would leave the picture.

    A card's name, such as "5H" or "J/QH", is shown as its rank and its suit's sign.
    """
    card = _CARDS_BY_NAME.get(label.split("/")[-1])
    text = label.removesuffix(card.suit) if card else label
    size = max(max(picture.shape) / 1500, 0.45)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
    text_width, tab_height = width + 6, height + 8
    sign_side = tab_height - 2
    tab_width = text_width + sign_side + 1 if card else text_width
    x, y = corner.astype(int).clip([0, tab_height], [picture.shape[1] - tab_width, ANY_SIZE]).tolist()
    cv2.rectangle(picture, (x, y - tab_height), (x + tab_width, y - 1), colour, cv2.FILLED)
    cv2.putText(picture, text, (x + 3, y - 5), cv2.FONT_HERSHEY_SIMPLEX, size, (0, 0, 0), weight, cv2.LINE_AA)
    if card:
        place = picture[y - tab_height + 1 :, max(x + text_width, 0) :][:sign_side, :sign_side]
        place[:] = suit_sign(card.suit, sign_side)[: place.shape[0], : place.shape[1]]  # the picture's edge may cut it


def annotated(
    picture: Array,
    sightings: Iterable[Sighting],
    longest: int = ANY_SIZE,
    name: Callable[[Sighting], object] = lambda seen: "joker" if seen.is_joker else seen.card,
) -> Array:
    """A copy of the picture with every sighting marked and named."""
    small, scale = shrunk(picture, longest)
    for seen in sightings:
        label = str(name(seen))
        if seen.other_card:
            label = f"{RANKS[seen.card.rank]}/{seen.other_card}"
        mark(small, seen.poses * scale, label)
    return small


def mark_unread(picture: Array, cards: Iterable[CardOutline]) -> None:
    """Draw the outline of each card that was not named. A face is in doubt, and a back is not."""
    weight = max(round(max(picture.shape) / 600), 1)
    for card in cards:
        colour, label = (SINGLED_OUT, "?") if card.face_up > 0.5 else (FACE_DOWN, "back")
        cv2.polylines(picture, [card.corners.round().astype(np.int32)], True, colour, weight + 1, cv2.LINE_AA)
        _label(picture, label, card.corners[card.corners[:, 1].argmin()], colour, weight)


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
