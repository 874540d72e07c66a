"""A deal of Bridge from photographs of its hands."""

import math
from random import Random

import pytest
from laid_out import EAST, HANDS, NORTH, SOUTH, WEST, one_each, shot, whole_table
from tables import FOUR

from companion.review import review_shots
from datasets.games.stills import in_rows
from scorekeeper import Hearts, InputError
from scorekeeper.bridge.game import Bridge
from vision.review.dealt_hands import SaidOfHands

AS_LAID = SaidOfHands(as_laid=True)
TRUE = {player: set(map(str, hand)) for player, hand in zip(FOUR, HANDS, strict=True)}


def reviewed(shots, said=AS_LAID):
    return review_shots(shots, FOUR, Bridge(FOUR).rules, "hands", of_hands=said)


def outcome(shots, said=AS_LAID):
    """Whether the deal is sure, its hands, and all its notes."""
    report = reviewed(shots, said).report()
    (deal,) = report["deals"]
    assert not (deal["sure"] and report["questions"])
    return (
        deal["sure"],
        {player: set(hand) for player, hand in (deal["hands"] or {}).items()},
        " ".join(report["notes"]),
    )


@pytest.mark.parametrize("seed", range(8))
def test_four_hands_in_one_photograph_are_a_deal_with_north_at_the_top(seed):
    assert outcome([whole_table(seed)]) == (True, TRUE, "")


def test_four_photographs_are_the_hands_in_order_and_one_taken_again_counts_once():
    shots = [*one_each(hidden=NORTH[:3]), one_each()[0]]
    sure, hands, notes = outcome(shots)
    assert (sure, hands) == (True, TRUE)
    assert "shows no new hand" in notes


def test_the_last_card_is_filled_in():
    assert outcome([whole_table(hidden=[EAST[5]])]) == (
        True,
        TRUE,
        f"Not read, and filled in for Ben: {EAST[5].symbol}.",
    )


@pytest.mark.parametrize("hand", HANDS)
def test_the_last_hand_is_filled_in_at_its_seat(hand):
    assert outcome([whole_table(hidden=hand)])[:2] == (True, TRUE)


def test_cards_that_are_missing_from_two_hands_are_named_and_one_answer_settles_both():
    shots = [whole_table(hidden=[EAST[5], WEST[2]])]
    sure, hands, notes = outcome(shots)
    assert not sure
    assert hands == {player: hand - {str(EAST[5]), str(WEST[2])} for player, hand in TRUE.items()}
    assert "Missing" in notes and EAST[5].symbol in notes and WEST[2].symbol in notes
    assert outcome(shots, SaidOfHands(cards={EAST[5]: 1}, as_laid=True))[:2] == (True, TRUE)


@pytest.mark.parametrize("photographed", [lambda **how: [whole_table(**how)], one_each])
def test_a_card_that_is_read_in_two_hands_is_named(photographed):
    sure, hands, notes = outcome(photographed(misread={SOUTH[4]: NORTH[4]}))
    assert not sure
    assert f"Read twice: {NORTH[4].symbol}." in notes
    assert all(hands[player] <= TRUE[player] for player in FOUR)


def test_a_card_that_is_read_twice_in_one_hand_leaves_no_doubt():
    assert outcome([whole_table(misread={NORTH[3]: NORTH[4]})])[:2] == (True, TRUE)


def test_a_misdeal_is_not_evened_out():
    misdealt = [[*NORTH, SOUTH[0]], EAST, SOUTH[1:], WEST]
    assert not outcome([whole_table(hands=misdealt)])[0]
    sure, _, notes = outcome(one_each(misdealt))
    assert not sure
    assert "Ann's hand seems to have too many cards." in notes


@pytest.mark.parametrize("seed", range(20))
def test_no_card_is_sure_and_wrong_whatever_is_hidden(seed):
    rng = Random(seed)
    hidden = rng.sample([*NORTH, *EAST, *SOUTH, *WEST], rng.randint(1, 8))
    _, hands, _ = outcome([whole_table(seed, gap=rng.uniform(0, 30), hidden=hidden)])
    assert all(hands[player] <= TRUE[player] for player in FOUR)


def test_with_no_hand_at_the_top_one_answer_seats_them_all():
    shots = [whole_table(turn=math.pi / 4)]
    assert not outcome(shots)[0]
    north = reviewed(shots).hands.held.hand_of[NORTH[0]]
    assert outcome(shots, SaidOfHands(seats=(north,)))[:2] == (True, TRUE)


def test_hands_in_rows_one_under_another_are_at_no_seats():
    shots = [shot(in_rows([NORTH, [], EAST, [], SOUTH, [], WEST], 25, Random(1)))]
    assert not outcome(shots)[0]
    assert not outcome(shots, SaidOfHands(seats=(0,)))[0]


def test_hands_that_run_into_each_other_are_to_be_photographed_again():
    crowded = whole_table(42, gap=-20)
    sure, hands, notes = outcome([crowded])
    assert not (sure or any(hands.values()))
    assert "Move them apart" in notes
    assert outcome([crowded, whole_table()])[:2] == (True, TRUE)


def test_the_halves_of_two_hands_are_not_taken_for_one_hand():
    sure, hands, _ = outcome([whole_table(hidden=[*NORTH[7:], *EAST[6:]])], SaidOfHands(seats=(0, 1, 2)))
    assert not sure
    assert not any(hand & TRUE["Ann"] and hand & TRUE["Ben"] for hand in hands.values())


def test_two_hands_are_no_deal_yet():
    sure, _, notes = outcome(one_each()[:2])
    assert not sure
    assert "Only 2 of the 4 hands" in notes


def test_hands_that_are_not_sure_are_not_added_to_a_game():
    with pytest.raises(InputError, match="only once they are sure"):
        reviewed([whole_table(hidden=[EAST[5], WEST[2]])]).add_to(Bridge(FOUR))


def test_hands_are_only_for_bridge():
    with pytest.raises(InputError, match="for Bridge"):
        review_shots([whole_table()], FOUR, Hearts(FOUR).rules, "hands")
