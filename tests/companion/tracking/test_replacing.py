"""A deal from photographs takes the place of one that the camera lost, and the camera goes on."""

import pytest
from tables import FOUR, LEGAL, SWEEP, clicked
from watching import Table, after, laid

from companion.review import _repeat_calls
from scorekeeper import Whist
from scorekeeper.tricks.game import TrickGame


@pytest.mark.parametrize("next_has_begun", [False, True])
def test_the_lost_cards_do_not_come_back_and_the_next_deal_is_followed(next_has_begun):
    second = 300
    table = Table([*laid(LEGAL[:5]), *laid(start=second, first_id=100)])
    table.until(after(5)).edit(lambda game: game.end_deal())
    lost = table.game.deals[0]
    if next_has_begun:
        table.until(after(3, second))
    reviewed = clicked(*SWEEP).deals[0]
    table.edit(lambda game: game.adopt(reviewed, instead_of=lost.id)).finish()
    assert [deal.points for deal in table.game.deals] == [reviewed.points, clicked(*LEGAL).deals[0].points]


def test_the_deal_that_is_being_followed_can_be_replaced_and_brought_back():
    table = Table(laid(LEGAL[:5])).until(after(5))
    lost, reviewed = table.game.deals[0], clicked(*LEGAL).deals[0]
    table.edit(lambda game: game.adopt(reviewed, instead_of=lost.id)).until(after(9))
    assert [deal.points for deal in table.game.deals] == [reviewed.points]
    table.edit(TrickGame.undo)
    assert [len(deal.tricks) for deal in table.game.deals] == [5]


def test_a_review_takes_no_hand_from_the_deal_in_play():
    playing, reviewing = Whist(FOUR), Whist(FOUR)
    playing.show_hand("Ann", ["AS", "KS"])
    _repeat_calls(reviewing, playing.current_deal)
    assert playing.current_deal.known_hands and not reviewing.current_deal.known_hands
