"""The labels that are drawn on a picture."""

import numpy as np
import pytest

from scorekeeper import Suit
from vision.reader.marking import mark
from vision.reader.suit_signs import RED, WHITE

POSES = np.array([[[60.0, 60.0], [60.0, 75.0], [70.0, 67.0]]])


def labelled(label, shift=0, side=200):
    picture = np.full((side, side, 3), 100, np.uint8)
    mark(picture, POSES + shift, label)
    return picture


def has(picture, colour):
    return bool((picture == colour).all(axis=2).any())


def test_each_suit_has_a_sign_of_its_own_in_its_colour():
    pictures = [labelled(f"5{suit}") for suit in Suit]
    assert len({picture.tobytes() for picture in pictures}) == 4
    assert [has(picture, RED) for picture in pictures] == [False, True, True, False]
    assert all(has(picture, WHITE) for picture in pictures)


@pytest.mark.parametrize("label", ["joker", "Q", "S", "5R"])
def test_what_is_no_ordinary_card_has_no_sign(label):
    assert not has(labelled(label), WHITE)


@pytest.mark.parametrize(("shift", "side"), [(-100, 200), (135, 200), (-60, 12)])
def test_a_sign_is_drawn_at_the_edge_and_in_a_tiny_picture(shift, side):
    assert has(labelled("10H", shift, side), RED)
