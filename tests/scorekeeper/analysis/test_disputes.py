"""One dispute, from two tricks."""

from itertools import count

from tables import FOUR

from scorekeeper import Card, Euchre, Hearts, Suit
from scorekeeper.analysis.dispute import EARLIER, LATER, Dispute, ShownCard


def dispute(earlier, later, game=Hearts):
    """The cards' ids count from 1. A card with a question mark is faint."""
    ids = count(1)
    tricks = [
        tuple(ShownCard(next(ids), Card.parse(name.rstrip("?")), "?" not in name) for name in trick.split())
        for trick in (earlier, later)
    ]
    return Dispute(game(FOUR).terms, tuple(tricks))


def led(*tricks, **game):
    return dispute(*tricks, **game).with_earlier(EARLIER).with_lead(1)


def test_four_answers_prove_a_revoke():
    asked = dispute("2S 9C 4S 5S", "2C 4H KC 5C")
    assert (asked.asking.kind, asked.verdict) == ("order", None)
    asked = asked.with_earlier(LATER)
    assert asked.asking.kind == "lead"
    asked = asked.with_lead(5)
    assert asked.asking.text == "Who played 4♥?"
    asked = asked.with_player(6, "ben")
    assert asked.asking.text == "Which card did Ben play to the later trick?"
    assert asked.with_later_card("Ben", 2).verdict.sentence == "Ben revoked in the earlier trick"
    assert asked.with_later_card("Ben", 1).verdict.sentence == "No revoke shows in these two tricks"


def test_where_everyone_followed_nothing_more_is_asked():
    assert led("2C 4C KC 5C", "2S 9C 4S 5S").verdict.finding == "no revoke"


def test_a_card_that_was_not_read_clears_nobody_until_it_is_put_in():
    asked = led("2C KC 5C", "2S 9C 4S 5S")
    assert asked.verdict.finding == "cannot tell"
    assert asked.with_card(EARLIER, 99, Card.parse("4H")).asking.text == "Who played 4♥?"


def test_a_faint_card_is_asked_about_before_it_accuses():
    asked = led("2C 4H KC 5C", "2S 9C? 4S 5S").with_player(2, "Ben").with_later_card("Ben", 6)
    assert (asked.asking.text, asked.verdict) == ("Is this 9♣?", None)
    assert asked.with_card(LATER, 6, Card.parse("9S")).verdict.finding == "no revoke"


def test_the_same_trick_twice_settles_nothing():
    assert dispute("2C 4H KC 5C", "2C 4H KC 5C").verdict.sentence == "Cannot tell: 2♣ is there twice"


def test_the_left_bower_follows_trumps():
    asked = led("9H JD 10H KH", "AH 9S 10S QS", game=Euchre)
    assert asked.asking.kind == "trump"
    assert asked.with_trump(Suit.HEARTS).verdict.finding == "no revoke"
    assert asked.with_trump(Suit.SPADES).asking.text == "Who played J♦?"


def test_a_short_trick_is_whole_once_a_player_is_said_to_have_sat_out():
    asked = led("9H 10H KH", "AH 9S 10S", game=Euchre)
    assert asked.asking.kind == "sat out"
    assert asked.with_one_sitting_out().verdict.finding == "no revoke"
