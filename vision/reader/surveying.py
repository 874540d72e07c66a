"""Chooses the sizes at which to search for outlines, and tells which outline belongs to which sighting."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.index import Array, middle, spans, to_index
from vision.outline import CardOutline, Survey
from vision.reader.outlining import find_outlines, without_repeats
from vision.reader.runtime import Network
from vision.reader.votes import GROUND, LONGEST, SHORTEST
from vision.sighting import READ, Sighting
from vision.view import Box, View

EASIEST_LENGTH = 60.0  # pixels; the length to which a card is brought where its size is known
USUAL_LENGTH = 9.0  # spans; that of a card with ordinary indices
LARGEST_SEARCH = 1_000_000  # pixels
BLIND_SEARCH = 250_000  # pixels in the largest picture that is searched where the size of a card is not known
SMALLEST_SEARCH = 44  # pixels along the longer side; a card that fills such a picture is still in range
SURE = 0.5  # the chance from which an outline counts as a card
# An outline belongs to a sighting if it holds the sighting's indices, and has about the same centre.
INDEX_WITHIN, CENTRE_WITHIN = 1.3, 1.3  # in the outline's own frame
CUT_SLACK = 0.1  # the share of its length by which a card may overhang a box, and still count as in it


def card_length(seen: Sighting) -> float:
    """In spans: a card is about as long as from one index to the opposite one."""
    return 2.1 * float(np.linalg.norm(to_index(seen.poses[0], seen.centre)))


def _is_read(seen: Sighting) -> bool:
    return max(seen.confidence, seen.joker) >= READ


def _search(network: Network, pyramid: Sequence[Array], box: Box, step: Array) -> list[CardOutline]:
    """Search a box. `step` is a symmetric 2x2 matrix: the picture's pixels to one that the network is shown."""
    x0, y0, x1, y1 = box
    too_large = np.sqrt((x1 - x0) * (y1 - y0) / np.linalg.det(step) / LARGEST_SEARCH)
    step = step * max(too_large, 1)
    corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]) @ np.linalg.inv(step).T
    width, height = np.ceil(np.ptp(corners, axis=0)).astype(int).clip(1)
    back = np.column_stack([step, step @ (corners.min(0) + 0.5) - 0.5])
    level = int(np.clip(np.log2(np.linalg.det(step)) / 2, 0, len(pyramid) - 1))
    to_level = back / 2**level
    to_level[:, 2] += 0.5 / 2**level - 0.5  # coordinates are of pixels' centres
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    small = cv2.warpAffine(pyramid[level], to_level, (width, height), None, flags, cv2.BORDER_CONSTANT, (GROUND,) * 3)
    return find_outlines(network, small, back)


def _whole(picture: Array) -> Box:
    return 0, 0, picture.shape[1], picture.shape[0]


def _at_every_size(network: Network, pyramid: Sequence[Array]) -> list[CardOutline]:
    height, width = pyramid[0].shape[:2]
    reduction = max(np.sqrt(height * width / BLIND_SEARCH), 1)
    found = []
    while max(height, width) / reduction >= SMALLEST_SEARCH:
        found += _search(network, pyramid, _whole(pyramid[0]), np.eye(2) * reduction)
        reduction *= 2
    return found


def _at_the_size_of(network: Network, pyramid: Sequence[Array], read: Sequence[Sighting]) -> list[CardOutline]:
    """Search the whole picture at the size of the cards that were read, and again for any of a very different size."""
    view = View.of(np.concatenate([seen.poses for seen in read]))
    long_span, _ = view.spans
    lengths = np.array([card_length(seen) * spans(seen.poses).mean() for seen in read])
    found = []
    while len(lengths):
        reduction = np.sort(lengths)[len(lengths) // 2] / EASIEST_LENGTH
        found += _search(network, pyramid, _whole(pyramid[0]), view.shape / long_span * reduction)
        lengths = lengths[(lengths < SHORTEST * reduction) | (lengths > LONGEST * reduction)]
    return found


def _misfit(seen: Sighting, outline: CardOutline) -> float:
    """How badly an outline suits a sighting: infinite if it cannot be that card's."""
    indices = abs(outline.own_frame(middle(seen.poses)))
    off_centre = float(np.linalg.norm(outline.own_frame(seen.centre)))
    if indices.max() > INDEX_WITHIN or off_centre > CENTRE_WITHIN:
        return np.inf
    off_corner = float(np.linalg.norm(indices - 0.8, axis=1).mean())
    return off_centre + off_corner + (1 - outline.chance) / 2


def matched(sightings: list[Sighting], outlines: list[CardOutline]) -> Survey:
    """Give each sighting the outline that suits it best. Those that count as read choose first."""
    outlines = without_repeats(outlines)
    pairs = [(_misfit(seen, outline), seen, outline) for seen in sightings for outline in outlines]
    owned: dict[Sighting, CardOutline] = {}
    for misfit, seen, outline in sorted(pairs, key=lambda pair: (not _is_read(pair[1]), pair[0])):
        if np.isfinite(misfit) and seen not in owned and outline not in owned.values():
            owned[seen] = outline
    named = [outline for seen, outline in owned.items() if _is_read(seen)]
    unread = [outline for outline in outlines if outline.chance >= SURE and outline not in named]
    return Survey(sightings, owned, unread)


def survey_picture(network: Network, pyramid: Sequence[Array], sightings: list[Sighting]) -> Survey:
    """Outline the cards in a whole picture, in which these were sighted."""
    if read := [seen for seen in sightings if _is_read(seen)]:
        survey = matched(sightings, _at_the_size_of(network, pyramid, read))
        if survey.outlines:  # else what was read may be no card, and tells nothing of their size
            return survey
    return matched(sightings, _at_every_size(network, pyramid))


def _is_cut(outline: CardOutline, box: Box, picture: Array) -> bool:
    """Whether part of the card is in the picture but outside the box, where its index was not looked for."""
    corners = outline.corners.clip(0, picture.shape[1::-1])
    overhang = max((box[:2] - corners.min(0)).max(), (corners.max(0) - box[2:]).max())
    return bool(overhang > CUT_SLACK * outline.length)


def survey_box(network: Network, pyramid: Sequence[Array], sightings: list[Sighting], box: Box, view: View) -> Survey:
    """Outline the cards in a box, at the size and tilt that `view` gives."""
    lengths = [card_length(seen) for seen in sightings if _is_read(seen)]
    length = float(np.median(lengths)) if lengths else USUAL_LENGTH
    survey = matched(sightings, _search(network, pyramid, box, view.shape * length / EASIEST_LENGTH))
    whole = [outline for outline in survey.unread if not _is_cut(outline, box, pyramid[0])]
    return Survey(sightings, survey.outlines, whole)
