"""Tables at which a likely explanation is the wrong one."""

from dataclasses import replace

import pytest
from landed import assert_clean, laid, lying, sample, shifted, watch
from tables import FOUR, LEGAL

from datasets.staged import as_of
from scorekeeper import Card, Hearts, Rules
from vision.tracker import Tracker
from vision.tracker.constraints import Constraints
from vision.tracker.doubts import UnclearCard
from vision.tracker.model.costs import fitted
from vision.tracker.model.deal import opening_chances
from vision.tracker.model.observations import Observer
from vision.tracker.model.readings import NUMBERS, UNKNOWN
from vision.tracker.model.takers import taker_chances
from vision.tracker.records import Gap
from vision.tracker.result import Reason
from vision.tracker.seats import belief

REVOKED = [*LEGAL[:3], "KD 4H 8D 6H", "6D 9D 2D KS"]  # by Ben, in trick 4


def read(records, game):
    return Tracker().read(records, (), game.terms, max(each.time for each in records) + 10, final=True)


def test_cards_that_lay_on_the_table_through_a_knock_are_not_played_again():
    won = [
        lying(name, 0, 6.3 + 6 * number + n / 50, 26.3, 3 + n / 9 + number / 3)
        for number, line in enumerate(LEGAL[:4])
        for n, name in enumerate(line.split()[-4:])
    ]
    before, after = laid()[:18], shifted(laid()[18:], 2j)
    lay = [*won, *(replace(each, left=26.3) for each in before[16:])]
    found = [replace(x, id=x.id + 1_000_000, time=26.6, left=80 if x in won else 29.5, approach=()) for x in lay]
    watched = watch([*before[:16], *lay, Gap(1, 26.3, 26.6, "moved", shifted=True), *shifted(found, 2j), *after])
    assert_clean(watched)
    assert {watched.result.reasons[each.id] for each in found} == {Reason.SEEN_AGAIN}


def test_a_cut_that_passed_for_a_trick_is_found_out_when_its_cards_come_again():
    result = read(sample("cut-of-seven"), Hearts([*FOUR, "Eve", "Fay", "Gus"], Rules.preset("family")))
    assert ([str(play.card) for _, play in result.plays[:3]], result.doubts) == (["3S", "7S", "JS"], ())


def test_a_trick_with_a_covered_card_and_a_phantom_is_no_part_of_the_lay_down_that_follows():
    result = read(sample("trick-then-lay-down"), Hearts(FOUR))
    assert ([str(play.card) for _, play in result.plays[-4:]], result.thrown_in) == (["5H", "4H", "AH", "10C"], True)


def test_hands_that_are_thrown_in_and_swept_up_at_once_are_no_trick():
    result = read(sample("swept-lay-down"), Hearts(FOUR[:3]))
    assert (len(result.plays), result.thrown_in, result.doubts) == (45, True, ())


def test_four_hands_that_are_thrown_in_within_a_second_are_no_trick_though_they_begin_like_one():
    result = read(sample("all-throw-in"), Hearts(FOUR))
    standing = [play for _, play in result.plays if not play.withdrawn]
    assert (len(standing), result.thrown_in, result.doubts) == (44, True, ())


def test_a_card_that_one_player_seems_to_take_back_and_another_to_play_is_asked_about():
    """Ann's king of hearts covers Dan's three, seems to come by his arm, and is pushed off it as she gathers."""
    result = read(sample("covered-and-shown-again"), Hearts(FOUR))
    assert (result.sure, result.question) == (False, UnclearCard(10, "Ann"))


def test_counting_alone_accuses_nobody_while_a_trick_may_have_gone_by_unseen():
    """A trick of clubs was cut out of the video, so Ann, who had run out of them, seems to hold one."""
    game = Hearts([*FOUR, "Eve"], Rules.preset("family"))
    game.set_plays([play for _, play in read(sample("trick-cut-out"), game).plays])
    assert (len(game.deal.tricks), [each for each in game.deal.infractions if each.player]) == (9, [])


def test_of_two_revokes_in_one_deal_neither_is_believed_unasked():
    assert watch(laid(REVOKED)).accused == {"Ben"}
    watched = watch(laid([*REVOKED[:4], "6D 9D 2D 7D"]))
    assert (watched.accused, any(question.kind == "card" for question in watched.asked)) == (set(), True)


def test_a_trick_beside_which_another_card_seemed_to_be_played_proves_nothing():
    assert watch([*laid(REVOKED), lying("3H", 1, 20.4, 23.5, 0.7)]).accused == set()


def test_a_table_of_two_learns_where_its_middle_is():
    cards = Observer(Hearts(FOUR).terms.cards, fitted()).observe(shifted(laid()[0:3:2], 3), (), (), Constraints())
    assert belief.learnt(belief.blank(2), list(enumerate(cards))).middle == pytest.approx(3, abs=0.1)


def test_where_cards_are_left_undealt_the_opening_lead_may_be_the_next_lowest():
    chances = opening_chances(Hearts(FOUR[:2]).terms)
    assert list(chances) == [NUMBERS[Card.parse(name)] for name in ("2C", "4C", "6C")]
    assert (sum(chances.values()), next(iter(chances.values()))) == pytest.approx((1, 26 / 28))


def test_whatever_was_led_unseen_a_card_cannot_beat_a_higher_of_its_suit():
    seen = [((NUMBERS[Card.parse(name)], 0.0),) for name in ("6D", "10D", "3S")]
    assert [chance > 0 for chance in taker_chances((((UNKNOWN, 0.0),), *seen), Hearts(FOUR).terms)] == [
        True,
        False,
        True,
        True,
    ]


def test_a_trick_of_the_very_cards_that_seemed_to_be_cut_may_be_a_look_back_at_the_first():
    cut = [lying(name, n, 1 + n, 6) for n, name in enumerate(LEGAL[3].split())]
    assert "Trick 4 may be a look back" in watch([*cut, *laid(start=25)]).doubts[0]


def test_a_first_trick_that_may_be_the_cut_proves_nothing_until_the_deal_is_over():
    cards, terms = [*laid()[:4], *laid(start=9)[4:]], Hearts(FOUR, Rules.preset("family")).terms
    during, after = (Tracker().read(as_of(cards, now), (), terms, now).plays for now in (50, 100))
    assert [{play.doubted for _, play in plays[:4]} for plays in (during, after)] == [{True}, {False}]


def test_hands_that_are_too_short_for_the_tricks_left_show_that_some_were_lost():
    last = [name for line in LEGAL[11:] for name in line.split()]
    hands = [lying(name, n % 4, 52 + n % 4 / 2 + n // 4 / 20, 57, 0.7 + n // 4 / 4) for n, name in enumerate(last)]
    assert "laid down after only 8 tricks" in watch([*laid(LEGAL[:8]), *hands]).doubts[0]
