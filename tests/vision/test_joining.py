"""Each physical card is one sighting, on indices that are made up."""

import cv2
import numpy as np
import pytest
from lettered import printed

from vision.index import UNIT_POSE, transformed
from vision.reader.joining import join
from vision.reader.naming import Indices

REACH = np.array([3.0, 4.5])  # spans from an index to its card's middle
TWO_CORNERS, FOUR_CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (1, -1), (-1, 1)]
OVERHEAD = np.array([[20.0, 0, 300], [0, 20, 300], [0, 0, 1]])


def indices(face, corners, camera=OVERHEAD, chance=0.999, shift=(0, 0)):
    """Those of a card in the middle of the table. A corner is (-1, -1) at the top left."""
    poses = [transformed(REACH * (x, y) - UNIT_POSE * y + shift, camera) for x, y in corners]
    offsets = [REACH * (x * y, 1) for x, y in corners]
    ones = np.ones(len(corners))
    return Indices(
        np.array(poses), np.stack([printed(face, chance) + 1e-12] * len(corners)), np.array(offsets), ones, ones
    )


def read(found):
    return sorted((str(seen.card), len(seen.poses)) for seen in join(found) if seen.clarity > 0.5)


def test_a_faint_mark_beside_an_index_does_not_take_its_place():
    others = indices("2C", TWO_CORNERS, shift=(10, 0)) + indices("3C", TWO_CORNERS, shift=(20, 0))
    clear = indices("JC", [(-1, -1)], shift=(-0.5, 0)) + indices("JC", [(1, 1)])
    assert read(others + clear + indices("JC", [(-1, -1)], chance=0.07)) == [("2C", 2), ("3C", 2), ("JC", 2)]


@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_a_close_up_in_steep_perspective_is_one_card(degrees):
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), [0, 0, 1]])
    camera = np.array([[50, 0, 0], [0, 30, 0], [0, -0.06, 1]]) @ turn
    assert read(indices("7D", FOUR_CORNERS, camera)) == [("7D", 4)]


@pytest.mark.parametrize(("shift", "cards"), [(0, [("7C", 3)]), (3, [("7C", 1), ("7C", 2)])])
def test_a_third_corner_that_is_found_askew_is_of_the_same_card_if_it_lies_square(shift, cards):
    third = indices("7C", [(1, -1)], shift=(shift, 0))
    middle = third.poses[0, :2].mean(0)
    third.poses[0] = middle + (third.poses[0] - middle) @ [[0.4, 0.2], [-0.2, 0.4]]
    assert read(indices("7C", TWO_CORNERS) + third) == cards


def test_corners_with_two_letters_for_one_rank_are_one_clear_card():
    (seen,) = join(indices("JH", [(-1, -1)]) + indices("BH", [(1, 1)]))
    assert (str(seen.card), seen.confidence > 0.98) == ("JH", True)


def test_a_dutch_queen_and_jack_of_one_suit_are_no_copies():
    found = indices("VH", [(-1, -1)], chance=0.9) + indices("BH", [(-1, -1)], shift=(2, 0))
    found += indices("HH", [(-1, -1)], shift=(4, 0))
    assert read(found) == [("JH", 1), ("KH", 1), ("QH", 1)]


@pytest.mark.parametrize(("face", "coloured"), [("JOKERH", 1), ("JOKERS", 0)])
def test_a_joker_keeps_its_colour(face, coloured):
    (seen,) = join(indices(face, TWO_CORNERS))
    assert (seen.is_joker, seen.coloured) == (True, pytest.approx(coloured, abs=0.01))
