"""Doubts that other evidence settles, and some that it must leave open."""

import cmath
import math

import pytest
from landed import changed, laid, lying, watch
from tables import LEGAL

from datasets.landings import stage
from datasets.staged import follow
from vision.tracker.model import hands
from vision.tracker.result import Layout
from vision.tracker.seats import naming

SHORT = LEGAL[:4]  # Dan discards 6♥ on the last of these, at 22 s


def last_trick(watched):
    return " ".join(map(str, watched.deal.tricks[-1].cards))


def gathered(name, at=23.6):
    return lying(name, 0, at, at + 0.3, 1.6)


@pytest.mark.parametrize(("again", "card"), [((), "6D"), ([gathered("6H")], "6H")])
def test_a_card_that_shows_again_as_its_trick_goes_settles_what_it_was(again, card):
    cards = changed(laid(SHORT), "6H", chances={"6D": 0.55, "6H": 0.44})
    assert last_trick(watch([*cards, *again])) == f"KD JD 8D {card}"


@pytest.mark.parametrize(("again", "asked"), [((), True), ([gathered("6H")], False)])
def test_a_second_sighting_spares_the_question_about_a_faint_card(again, asked):
    watched = watch([*changed(laid(SHORT), "6H", chances={"6H": 0.98, "6D": 0.01}), *again])
    assert any("6♥" in question.text for question in watched.asked) == asked


def test_any_number_of_sightings_leaves_a_close_reading_in_doubt():
    cards = changed(laid(SHORT), "6H", chances={"6H": 0.55, "6D": 0.44})
    watched = watch([*cards, *(gathered("6H", 23.6 + n) for n in range(4))])
    assert any("6♥" in question.text for question in watched.asked)


def test_a_faint_card_that_shows_again_clearly_may_prove_a_revoke():
    cards = changed(laid([*LEGAL[:3], "KD 4H 8D 6H", "6D 9D 2D KS"]), "9D", chances={"9D": 0.7})
    assert (watch(cards).accused, watch([*cards, gathered("9D", 29.6)]).accused) == (set(), {"Ben"})


def test_arms_that_are_bunched_are_told_apart_by_their_order():
    def layout(*degrees):
        ways = tuple(4j * cmath.exp(1j * math.radians(each)) for each in degrees)
        return Layout(plays=4 * len(ways), approaches=ways, sides=(0j,) * len(ways))

    # Seen from far to the right of seven even seats, the last is the nearest to the bottom of the picture.
    assert naming.first_seat(layout(47, 63, 96, 118, 151, 164, 21)) == (0, False)


@pytest.mark.parametrize(
    ("seed", "number"),
    [
        pytest.param(800139, 1, id="one hand is laid down, and the count follows"),
        pytest.param(800359, 1, id="one hand is laid down, and a long pause follows"),
        pytest.param(800120, 1, id="the last trick is rushed, and its lead is seen second"),
        pytest.param(800344, 1, id="a trick is rushed, and its lead is seen last"),
        pytest.param(800492, 1, id="a misread card gives way to its twin"),
    ],
)
def test_a_staged_deal_is_right_and_sure(seed, number):
    outcome = next(each for each in follow(stage(seed, held_out=True)) if each.number == number)
    assert (outcome.right, outcome.why) == (True, ())


def test_a_slow_look_back_late_in_a_deal_begins_no_other():
    assert [each.right for each in follow(stage(800028, held_out=True))] == [True] * 3


def test_at_a_table_of_two_one_stray_card_may_be_a_whole_trick():
    assert not any(each.falsely_accused for each in follow(stage(811112, held_out=True)))


def test_a_revoke_that_counting_shows_is_still_weighed_once_an_unknown_card_has_come():
    """The referee goes on counting it, so the tracker must know that it is there to doubt it."""
    pack, seats = hands.Pack(2, (("D", 5), ("S", 3))), (0, 1, 2, 3)
    only_diamonds_left = ((seats, "DSSS"),)
    assert hands.revokes(only_diamonds_left, pack) == {(1, "D"), (2, "D"), (3, "D")}
    assert hands.revokes((*only_diamonds_left, (seats, "D???")), pack) == {(1, "D"), (2, "D"), (3, "D")}


def test_a_clear_card_accuses_nobody_in_the_end_if_its_twin_would_follow_suit_and_may_be_undealt():
    """Two play, so half the pack is not dealt. In the third deal Ben's 2♠ is read as the 2♣, at 0.99."""
    *_, third = follow(stage(4000269, "hearts", held_out=True))
    assert (third.right, third.falsely_accused) == (True, False)
    assert any("2♣" in question for question in third.why)
