"""Says in plain words what would help the camera to read better."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.index import Array, crop, middle, spans
from vision.outline import CardOutline
from vision.reader.reader import Reader
from vision.sighting import Sighting
from vision.view import View

MIRRORED = "The picture is mirrored. Tick “Mirrored”, or turn mirroring off in the camera's app."
UNFAMILIAR = "This deck is hard to read. Trickwatch can learn it."
UNREADABLE = "Cards are seen, but this deck cannot be read. Keep the score by hand, or try another deck."
DARK = "Add more light."
TOO_LOW = "Raise the camera, so that it looks down more steeply."
TOO_FAR = "Move the camera closer: the cards are very small."
GLARE = "There is glare on the cards. Move the lamp or the camera."
BLURRED = "The picture is out of focus. Wipe the lens, or move the camera back a little."
AT_EDGE = "Cards lie at the edge of the picture. Aim the camera, or widen the playing area."
OUTSIDE_AREA = "Cards lie outside the playing area, where they will not be read. Widen it, or aim the camera."
SMALL_AREA = "The playing area has no room for a trick. Widen it, or move the camera back."

SMALLEST_SPAN = 8.0  # pixels
STEEPEST_TILT = 60.0  # degrees from overhead
DARKEST_PAPER = 75  # grey levels
LEAST_CONTRAST = 0.3  # between ink and paper, as a share of the paper
LEAST_SHARPNESS = 0.23  # the steepest edge in an index, as a share of its contrast, per pixel of its crop
SHARP_SPAN = 12  # pixels; a smaller index is enlarged for its crop, and so may be softer
GLARING_PAPER = 170  # grey levels, above which faint ink is put down to glare
GLARING_SHARE = 0.25  # of the cards
EDGE_SPANS = 2.5  # an index nearer than this to the picture's edge is at the edge
EDGE_SHARE = 0.3  # of the cards
NARROWEST_AREA = 10  # spans of an index, which is about the length of one card
LEAST_CONFIDENCE = 0.85  # of the median card
CLEAR = 0.9  # the confidence of a card that is clearly read
MARK_SCORE = 0.6  # the finder's score from which a mark is surely an index
FEWEST_MARKS, LEAST_SHARE_READ = 4, 0.6  # with so many marks, and less than this share read, the deck is unfamiliar
FEWEST_CARDS = 3  # to give advice on
SURE_OUTLINE = 0.8  # the chance that it is a card, and that it is face up
MOSTLY_SHOWN = 0.7  # the share of a card that shows, from which an index would
CARD_SPANS = 9  # the length of a card with ordinary indices
FLATTEST = 0.36  # a card's shorter side over its longer, as the steepest tilt may leave it
LEAST_EDGE = 0.23  # as LEAST_SHARPNESS, for a whole card at the size of FLAT_CARD
FLAT_CARD = 96  # pixels a side
LATEST_CARDS, MOST_UNNAMED = 12, 8  # with more than so many of the latest cards unnamed, the deck cannot be read
DARK_PICTURE = 45  # grey levels, of the brightest hundredth of a picture


@dataclass(frozen=True)
class Vitals:
    """Measurements of how well one card showed in a picture."""

    pose: Array
    paper: float
    contrast: float
    sharpness: float
    at_edge: bool
    confidence: float


def vitals(picture: Array, pose: Array, confidence: float) -> Vitals:
    """Measure a card at one of its indices."""
    grey = crop(picture, pose)[6:-6, 10:-10, 1].astype(np.float32)  # the crop's middle; red ink is dark in green
    ink, paper = np.percentile(grey, [2, 90])  # of a dark deck, the other way about
    contrast = (paper - ink) / max(paper, 1)
    edges = np.hypot(*np.gradient(grey))
    sharpness = np.percentile(edges, 97) / max(paper - ink, 1)
    to_edge = np.minimum(middle(pose), picture.shape[1::-1] - middle(pose)).min()
    return Vitals(pose, paper, contrast, sharpness, to_edge < EDGE_SPANS * spans(pose), confidence)


def advice(cards: Sequence[Vitals]) -> list[str]:
    """What to change so that cards like these read better. It is empty when all is well."""
    view = View.of(np.stack([card.pose for card in cards]))
    long_span, short_span = view.spans
    glaring = [card.contrast < LEAST_CONTRAST and card.paper > GLARING_PAPER for card in cards]
    said = []
    if view.tilt > STEEPEST_TILT:
        said.append(TOO_LOW)
    if long_span < SMALLEST_SPAN:
        said.append(TOO_FAR)
    if np.median([card.paper for card in cards]) < DARKEST_PAPER:
        said.append(DARK)
    if np.mean(glaring) >= GLARING_SHARE:
        said.append(GLARE)
    if np.median([card.sharpness for card in cards]) < LEAST_SHARPNESS * min(short_span / SHARP_SPAN, 1):
        said.append(BLURRED)
    if np.mean([card.at_edge for card in cards]) > EDGE_SHARE:
        said.append(AT_EDGE)
    if not said and np.median([card.confidence for card in cards]) < LEAST_CONFIDENCE:
        said.append("The cards are hard to read. Move the camera closer, or add light.")
    return said


def _clear(sightings: Sequence[Sighting]) -> list[Sighting]:
    return [seen for seen in sightings if seen.clarity > CLEAR and not seen.is_joker]


def whole_faces(unread: Sequence[CardOutline]) -> list[CardOutline]:
    """Those that would show an index if they had one."""
    return [card for card in unread if min(card.chance, card.face_up) >= SURE_OUTLINE and card.visible >= MOSTLY_SHOWN]


def _flat(picture: Array, card: CardOutline) -> Array:
    """The card's green, in which red ink is dark too, as a square."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * FLAT_CARD
    flatten = cv2.getPerspectiveTransform(card.corners.astype(np.float32), square)
    return cv2.warpPerspective(picture, flatten, (FLAT_CARD, FLAT_CARD))[..., 1].astype(np.float32)


def _fault_of_view(picture: Array, cards: Sequence[CardOutline]) -> str | None:
    """What would keep any deck from being read here, if anything would."""
    sides = np.array([np.linalg.svd(card.axes, compute_uv=False) for card in cards])
    flats = [_flat(picture, card) for card in cards]
    ink, paper = np.median([np.percentile(flat, [2, 90]) for flat in flats], axis=0)
    edge = np.median([np.percentile(np.hypot(*np.gradient(flat)), 99) for flat in flats])
    if np.median(sides[:, 1] / sides[:, 0]) < FLATTEST:
        return TOO_LOW
    if np.median([card.length for card in cards]) < SMALLEST_SPAN * CARD_SPANS:
        return TOO_FAR
    if paper < DARKEST_PAPER:
        return DARK
    if paper - ink < LEAST_CONTRAST * paper:
        return GLARE
    return BLURRED if edge < LEAST_EDGE * (paper - ink) else None


def check(reader: Reader, picture: Array, sightings: Sequence[Sighting]) -> list[str] | None:
    """Advice on a picture that has just been read; None until a few cards lie in it."""
    in_a_mirror = reader.look(cv2.flip(picture, 1))
    if len(_clear(in_a_mirror)) > len(_clear(sightings)) + 1:
        return [MIRRORED]
    _, scores = reader.marks(picture)
    marks = int((scores > MARK_SCORE).sum())
    indices_read = sum(len(seen.poses) for seen in _clear(sightings))
    if marks >= FEWEST_MARKS and indices_read < LEAST_SHARE_READ * marks:  # it has indices, so it can be taught
        if not sightings:
            return [UNFAMILIAR]
        # Low confidence is put down to the deck, and so is no reason to move the camera.
        return [*advice([vitals(picture, seen.poses[0], confidence=1) for seen in sightings]), UNFAMILIAR]
    unnamed = whole_faces(reader.survey(picture, jokers=True).unread)
    if len(unnamed) >= max(FEWEST_CARDS, len(sightings)):
        return [_fault_of_view(picture, unnamed) or UNREADABLE]
    if len(sightings) >= FEWEST_CARDS:
        return advice([vitals(picture, seen.poses[0], seen.clarity) for seen in sightings])
    if np.percentile(picture[::8, ::8], 99) < DARK_PICTURE:
        return [DARK]
    return None


class DeckWatch:
    """Notices in play that the cards which land face up are not being named."""

    def __init__(self) -> None:
        self._named: dict[int, bool] = {}

    def note(self, id: int, named: bool) -> None:
        """A card has come to rest face up, or has since been read."""
        self._named[id] = named
        if len(self._named) > LATEST_CARDS:
            del self._named[min(self._named)]

    @property
    def advice(self) -> list[str]:
        unnamed = sum(not named for named in self._named.values())
        return [UNREADABLE] if unnamed > MOST_UNNAMED else []


def area_advice(picture: Array, sightings: Sequence[Sighting], area: Sequence[float]) -> list[str]:
    """What is wrong with a playing area, for the cards in the whole picture. Its edges are as `Framing` takes them."""
    cards = _clear(sightings)
    if not cards:
        return []
    corners = np.reshape(area, (2, 2))
    if corners.max() <= 1:
        corners = corners * picture.shape[1::-1]
    top_left, bottom_right = corners
    if min(bottom_right - top_left) < NARROWEST_AREA * np.median([spans(seen.poses[0]) for seen in cards]):
        return [SMALL_AREA]
    for seen in cards:
        if not any((top_left <= middle(pose)).all() and (middle(pose) <= bottom_right).all() for pose in seen.poses):
            return [OUTSIDE_AREA]
    return []
