"""Chooses the sizes at which to search for outlines, and tells which outline belongs to which sighting."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from vision.index import Array, axes, middle, spans, to_index
from vision.outline import CardOutline, Survey
from vision.reader.outlining import EASIEST_LENGTH, find_outlines, looked_at_again, without_repeats
from vision.reader.runtime import Network
from vision.reader.votes import LONGEST, SHORTEST
from vision.sighting import READ, Sighting
from vision.view import Box, View

USUAL_LENGTH = 9.0  # spans; that of a card with ordinary indices
BEYOND_INDEX = np.array([0.6, 1.3])  # spans from the middle of an index to its card's side, and to its end
SIZE_ERROR = 1.3  # times, by which an index may misjudge its card's size
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
BLIND_SEARCH = 250_000  # pixels in the largest picture that is searched where the size of a card is not known
SMALLEST_SEARCH = 44  # pixels along the longer side; a card that fills such a picture is still in range
SIZE_SLACK = 1.7  # times, by which the cards of one table may differ in length
AREA_SLACK = 1.8  # times, by which an unread card may be smaller or larger than all that were named
WORTH_A_LOOK = 0.15  # the chance from which an outline with no name is looked at again
SURE = 0.5  # the chance from which an outline counts as a card
# An outline belongs to a sighting if it holds the sighting's clearest index, and has about the same centre.
INDEX_WITHIN, CENTRE_WITHIN = 1.3, 1.3  # in the outline's own frame
USUAL_INDEX = 0.8  # about where an index lies in that frame, along both axes
PLAIN_BACK = 0.25  # the chance of being face up, under which an outline is plainly that of a back
# Sightings of one name are one card if their indices lie at different corners of an outline that nothing covers.
UNCOVERED = 0.8  # the share of it that shows
CORNER = (0.45, 1.05)  # in its own frame, between which an index lies along both axes
CUT_SLACK = 0.1  # the share of its length by which a card may overhang a box, and still count as in it


def _half_sides(seen: Sighting) -> Array:
    """Half the width and half the length of a sighting's card, in spans."""
    return abs(to_index(seen.poses[0], seen.centre)) + BEYOND_INDEX


def card_length(seen: Sighting) -> float:
    """In spans."""
    return 2 * float(_half_sides(seen).max())


def _by_its_indices(seen: Sighting, others: Sequence[CardOutline]) -> CardOutline:
    """The outline that a sighting implies, for a card of which too little shows for the network to outline it."""
    corners = seen.centre + (SQUARE * _half_sides(seen)) @ axes(seen.poses[0]).T
    implied = CardOutline(corners, face_up=1.0, chance=seen.clarity, visible=1.0)
    if not others:
        return implied
    # One index tells its card's size only roughly, and the cards of a deck are all alike.
    nearest = min(others, key=lambda other: float(np.linalg.norm(other.centre - seen.centre)))
    scale = np.clip(np.sqrt(nearest.area / implied.area), 1 / SIZE_ERROR, SIZE_ERROR)
    index = middle(seen.poses).mean(0)
    implied = replace(implied, corners=index + (corners - index) * scale)
    covered = max(map(implied.shared_area, others))
    return replace(implied, visible=max(1 - covered / implied.area, 0.0))


def _is_read(seen: Sighting) -> bool:
    return seen.clarity >= READ


def _at_every_size(network: Network, picture: Array) -> list[CardOutline]:
    height, width = picture.shape[:2]
    reduction = max(np.sqrt(height * width / BLIND_SEARCH), 1)
    found = []
    while max(height, width) / reduction >= SMALLEST_SEARCH:
        found += find_outlines(network, picture, np.eye(2) * reduction)
        reduction *= 2
    return _of_one_size(found)


def _of_one_size(outlines: list[CardOutline]) -> list[CardOutline]:
    """Those of about the size of the likeliest. A pip is far smaller than the cards, and a mat far larger."""
    if not outlines:
        return []
    usual = max(outlines, key=lambda outline: outline.chance).length
    return [outline for outline in outlines if usual / SIZE_SLACK < outline.length < usual * SIZE_SLACK]


def _at_the_size_of(network: Network, picture: Array, read: Sequence[Sighting], tilt: Array) -> list[CardOutline]:
    """Search the whole picture at the size of the cards that were read, and again for any of a very different size."""
    lengths = np.array([card_length(seen) * spans(seen.poses).mean() for seen in read])
    found = []
    while len(lengths):
        reduction = np.sort(lengths)[len(lengths) // 2] / EASIEST_LENGTH
        found += find_outlines(network, picture, tilt * reduction)
        lengths = lengths[(lengths < SHORTEST * reduction) | (lengths > LONGEST * reduction)]
    return found


def _fits(sightings: Sequence[Sighting], outlines: Sequence[CardOutline]) -> list[tuple[float, Sighting, CardOutline]]:
    """Each sighting with each outline that could be its card's, after how badly the two suit each other."""
    if not sightings:
        return []
    centres_and_indices = np.array([(seen.centre, middle(seen.poses[0])) for seen in sightings])
    fits = []
    for outline in outlines:
        centres, indices = abs(outline.own_frame(centres_and_indices)).swapaxes(0, 1)
        off_centre, off_corner = np.hypot(*centres.T), np.hypot(*(indices - USUAL_INDEX).T)
        misfits = off_centre + off_corner + (1 - outline.chance) / 2
        possible = np.flatnonzero((indices.max(1) <= INDEX_WITHIN) & (off_centre <= CENTRE_WITHIN))
        for n in possible.tolist():
            # One index may peep from under a back. Two show that it is a face, however colourful.
            if outline.face_up > PLAIN_BACK or len(sightings[n].poses) > 1:
                fits.append((float(misfits[n]), sightings[n], outline))
    return fits


def matched(sightings: list[Sighting], outlines: list[CardOutline]) -> Survey:
    """Give each sighting the outline that suits it best. Those that count as read choose first."""
    outlines = without_repeats(outlines)
    owned: dict[Sighting, CardOutline] = {}
    for _, seen, outline in sorted(_fits(sightings, outlines), key=lambda fit: (not _is_read(fit[1]), fit[0])):
        if seen not in owned and outline not in owned.values():
            owned[seen] = outline
    named = [outline for seen, outline in owned.items() if _is_read(seen)]
    unread = [outline for outline in outlines if outline.chance >= WORTH_A_LOOK and outline not in named]
    if named:
        areas = [outline.area for outline in named]
        unread = [outline for outline in unread if min(areas) / AREA_SLACK < outline.area < max(areas) * AREA_SLACK]
    return Survey(sightings, owned, unread)


def _completed(network: Network, picture: Array, survey: Survey, tilt: Array) -> Survey:
    """The same, with only the unread cards that a second look bears out, and an outline for each named card."""
    again = {outline: looked_at_again(network, picture, outline, tilt) for outline in survey.unread}
    unread = [outline for outline in again.values() if outline.chance >= SURE]
    outlines = {seen: again.get(outline, outline) for seen, outline in survey.outlines.items()}
    sure = [outline for outline in outlines.values() if outline.chance >= SURE] + unread
    for seen in filter(_is_read, survey.sightings):
        if outlines.get(seen) not in sure:
            outlines[seen] = _by_its_indices(seen, sure)
    return Survey(survey.sightings, outlines, unread)


def survey_picture(network: Network, picture: Array, sightings: list[Sighting]) -> Survey:
    """Outline the cards in a whole picture, in which these were sighted."""
    if read := [seen for seen in sightings if _is_read(seen)]:
        tilt = View.of(np.concatenate([seen.poses for seen in read])).foreshortening
        survey = matched(sightings, _at_the_size_of(network, picture, read, tilt))
        if survey.outlines:  # else what was read may be no card, and tells nothing of their size
            return _completed(network, picture, survey, tilt)
    return _completed(network, picture, matched(sightings, _at_every_size(network, picture)), np.eye(2))


def _is_cut(outline: CardOutline, box: Box, picture: Array) -> bool:
    """Whether part of the card is in the picture but outside the box, where its index was not looked for."""
    corners = outline.corners.clip(0, picture.shape[1::-1])
    overhang = max((box[:2] - corners.min(0)).max(), (corners.max(0) - box[2:]).max())
    return bool(overhang > CUT_SLACK * outline.length)


def survey_box(network: Network, picture: Array, sightings: list[Sighting], box: Box, view: View) -> Survey:
    """Outline the cards in a box, at the size and tilt that `view` gives."""
    lengths = [card_length(seen) for seen in sightings if _is_read(seen)]
    length = float(np.median(lengths)) if lengths else USUAL_LENGTH
    x0, y0, x1, y1 = box
    found = find_outlines(network, picture[y0:y1, x0:x1], view.shape * length / EASIEST_LENGTH)
    survey = matched(sightings, [replace(outline, corners=outline.corners + (x0, y0)) for outline in found])
    whole = [outline for outline in survey.unread if not _is_cut(outline, box, picture)]
    return _completed(network, picture, replace(survey, unread=whole), view.foreshortening)


def _are_at_its_corners(poses: Array, outline: CardOutline) -> bool:
    places = outline.own_frame(middle(poses))
    at_corners = np.all((abs(places) > CORNER[0]) & (abs(places) < CORNER[1]))
    return bool(at_corners) and len(np.unique(np.sign(places), axis=0)) == len(places)


def may_be_one_card(sightings: Sequence[Sighting]) -> list[tuple[Sighting, Sighting]]:
    """The pairs that were read under one name, the surer of each first."""
    read = sorted(filter(_is_read, sightings), key=lambda seen: -seen.clarity)
    names = {seen: "joker" if seen.is_joker else seen.card for seen in read}
    pairs = [(one, other) for one, other in combinations(read, 2) if names[one] == names[other]]
    return [(one, other) for one, other in pairs if len(one.poses) + len(other.poses) <= 4]


def each_card_once(survey: Survey) -> list[Sighting]:
    """The sightings, with any two that the outline shows to be of one card made into one."""
    sightings = list(survey.sightings)
    for surer, other in may_be_one_card(sightings):
        if surer not in sightings or other not in sightings:
            continue
        poses = np.concatenate([surer.poses, other.poses])
        for outline in filter(None, map(survey.outline_of, (surer, other))):
            if outline.chance >= SURE and outline.visible > UNCOVERED and _are_at_its_corners(poses, outline):
                sightings[sightings.index(surer)] = replace(surer, poses=poses, centre=outline.centre)
                sightings.remove(other)
                break
    return sightings
