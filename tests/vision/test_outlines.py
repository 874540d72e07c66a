from dataclasses import replace

import cv2
import numpy as np
import pytest
from scenes import OVERHEAD, names, picture, trick_picture

from datasets.outlines.measure import on_photographs, overlap
from vision.index import outline, transformed
from vision.outline import Survey
from vision.reader import votes
from vision.reader.surveying import each_card_once
from vision.view import View

SLANTED = np.array([[10.0, 5], [52, 20], [45, 70], [3, 55]])


def true_corners(x, y):
    """Of an upright card that lies so many millimetres from the middle."""
    return transformed(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (31.5, 44) + (x, y), OVERHEAD.plane())


def view_of(sightings):
    return View.of(np.concatenate([seen.poses for seen in sightings]))


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (1, 2, 3, 0), (2, 3, 0, 1), (3, 2, 1, 0), (0, 3, 2, 1)])
def test_a_vote_gives_the_corners_back_in_whatever_order_they_came(order):
    (vote,) = votes.from_corners(SLANTED[None, list(order)])
    assert np.allclose(vote, votes.from_corners(SLANTED[None])[0])
    assert np.allclose(sorted(votes.to_corners(vote).tolist()), sorted(SLANTED.tolist()))


def test_a_vote_is_the_same_from_any_cell():
    cast = votes.from_corners(np.array([SLANTED, SLANTED]))
    places = votes.cell_centres(np.array([0, 7]), np.array([3, 2]))
    assert np.allclose(votes.decode(votes.encode(cast, places), places), cast)


def test_each_named_card_has_its_outline_and_none_is_unread(reader):
    taken = trick_picture()
    survey = reader.survey(taken)
    assert names(survey.sightings) == names(reader.look(taken)) == ["10H", "2C", "AD", "QS"]
    assert survey.unread == []
    for seen in survey.sightings:
        assert np.allclose(survey.outline_of(seen).centre, seen.centre, atol=20)
        assert survey.outline_of(seen).face_up > 0.5


def test_a_card_that_is_face_down_is_unread(reader):
    (unread,) = reader.survey(picture(("QS", -80, 0), ("back", 60, 20))).unread
    assert overlap(unread.corners, true_corners(60, 20)) > 0.75
    assert unread.face_up < 0.5


def test_a_bare_table_has_no_outline(reader):
    survey = reader.survey(picture())
    assert (survey.sightings, survey.unread) == ([], [])


def test_a_box_gives_its_own_unread_cards_and_not_those_that_it_cuts(reader):
    taken = picture(("QS", -100, 0), ("back", 0, 0), ("7D", 100, 0))
    through_the_seven = int(true_corners(100, 0).mean(0)[0])
    survey = reader.survey_at(taken, (300, 200, through_the_seven, 520), view_of(reader.read(taken)))
    (unread,) = survey.unread
    assert overlap(unread.corners, true_corners(0, 0)) > 0.75


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (5000, 3), (57, 113)])
def test_pictures_of_odd_shapes_have_no_outline(reader, shape):
    assert reader.survey(np.zeros((*shape, 3), np.uint8)).unread == []


def halves(seen):
    """What joining gives when it fails to put a card's two indices together."""
    return [replace(seen, poses=seen.poses[[n]]) for n in (0, 1)]


def test_two_indices_at_the_corners_of_one_outline_are_one_card(reader):
    survey = reader.survey(picture(("7D", 0, 0, 0.4)))
    (seen,) = survey.sightings
    one, other = halves(seen)
    (joined,) = each_card_once(Survey([one, other], {one: survey.outline_of(seen)}, []))
    assert np.array_equal(joined.poses, seen.poses)


def test_a_copy_that_peeps_from_under_a_card_stays_a_card_of_its_own(reader):
    survey = reader.survey(picture(("8S", 0, 0), ("8S", 16, 2)))
    assert names(each_card_once(survey)) == ["8S", "8S"]


def test_a_card_that_shows_only_its_index_is_outlined_by_it(reader):
    survey = reader.survey(picture(("9C", 0, 0), ("back", 13, 0)))
    (seen,) = survey.sightings
    assert overlap(survey.outline_of(seen).corners, true_corners(0, 0)) > 0.7
    assert survey.outline_of(seen).visible < 0.5
    assert [each.face_up < 0.5 for each in survey.unread] == [True]


def test_a_face_with_no_index_is_one_unread_card(reader):
    taken = picture(("7D", 0, 0))
    for pose in reader.read(taken)[0].poses:
        paper = taken[360, 640 - 48].tolist()
        cv2.fillConvexPoly(taken, outline(pose).round().astype(np.int32), paper)
    survey = reader.survey(taken)
    (unread,) = survey.unread
    assert survey.sightings == []
    assert unread.face_up > 0.5
    assert overlap(unread.corners, true_corners(0, 0)) > 0.75


def test_the_photographs_of_a_deck_with_no_index_each_show_one_card(reader, shared):
    counts = on_photographs(reader, shared / "photos" / "no-index")
    assert counts["photographs"] == 12
    assert counts["with exactly one card"] >= 11
