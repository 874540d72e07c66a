"""What may be no deal has no points, until the table says that it was one."""

import pytest
from tables import FOUR, LEGAL, clicked

from companion.commands.deals import RemoveDeal
from companion.open_game import OpenGame
from companion.tracking import TrackedGame
from companion.views.questions import questions
from scorekeeper import Card, Hearts, Play, Rules, report
from scorekeeper.games import KINDS, export, read_notation
from scorekeeper.history import Step, replay
from scorekeeper.tricks.records import Keep, Watch

REVOKE = [LEGAL[0], "5S 4H 10S 6S", "QS JC 2S 8S"]
NOTHING = dict.fromkeys(FOUR, 0)


def seen(lines, source="camera", **details):
    """A game to 20, in which the camera saw these tricks and then says this of the deal."""
    game = Hearts(FOUR, Rules(target=20))
    turns = [turn for trick in clicked(*lines).deal.tricks for turn in trick.turns]
    with game.step("following"):
        game.set_plays([Play(turn.card, turn.player, source=source) for turn in turns])
        game.mark(game.deal.id, **details)
    return game


def thrown_in(lines=LEGAL[:1], **details):
    return seen(lines, claimed=True, claimer="Dan", guessed=True, **details)


def assert_waits(game):
    said = report(game)
    (deal,) = said["deals"]
    assert (deal["points"], deal["moon"], deal["infractions"]) == (None, None, [])
    assert (deal["sure"], deal["counted"]) == (False, False)
    assert (said["totals"], said["winners"], game.passing) == (NOTHING, [], "left")
    assert [(each["kind"], each["question"][:16]) for each in said["questions"]] == [("points", "Was this a deal?")]


WAITING = {
    "one trick thrown in": thrown_in,
    "with a revoke": lambda: thrown_in(REVOKE),
    "broken off": lambda: seen(LEGAL[:6], raised=()),
    "photographs": lambda: seen(LEGAL[:2], "photo", raised=()),
    "improbable": lambda: seen(LEGAL, watch=Watch(improbable=True)),
    "improbable, and going on": lambda: seen(REVOKE, watch=Watch(improbable=True)),
}


@pytest.mark.parametrize("case", WAITING)
def test_what_may_be_no_deal_has_no_points_and_stays_so_in_the_notation(case):
    assert_waits(game := WAITING[case]())
    assert_waits(read_notation(export(game)))


@pytest.mark.parametrize(
    "confirm",
    [
        lambda game: game.vouch(game.deal.id),
        lambda game: game.claim("Dan", game.deal.id),
        lambda game: game.enter_points({"Dan": 26}, game.deal.id),
    ],
)
def test_the_tables_word_scores_it(confirm):
    for game in (thrown_in(), read_notation(export(thrown_in()))):
        confirm(game)
        assert (game.totals, game.winners) == ({"Ann": 26, "Ben": 26, "Cat": 26, "Dan": 0}, ("Dan",))
        game.undo()
        assert_waits(game)


def test_a_deal_stays_confirmed_when_a_card_is_corrected():
    game = seen(LEGAL, watch=Watch(improbable=True))
    game.vouch(game.deal.id)
    game.correct(game.deal.plays[1].id, None)
    assert game.totals == clicked(*LEGAL).totals


def test_a_revoke_in_it_is_suspected_once_it_is_confirmed_and_neither_late_nor_upheld():
    (game := thrown_in(REVOKE)).end_deal()
    for each in (read_notation(export(game)), game):
        each.vouch(each.deal.id)
        assert [found.status for found in each.deal.infractions if found.kind == "revoke"] == ["suspected"]


def test_cards_that_were_laid_down_count_as_seen():
    rest = tuple(play.card for play in clicked(*LEGAL).deal.plays[4:])
    assert thrown_in(watch=Watch(laid=rest[:22])).deal.scored
    assert_waits(thrown_in(watch=Watch(laid=rest[:21])))


def test_a_deal_thrown_in_once_every_scoring_card_was_seen_taken_is_scored():
    lines = ["Ann: 2C 3C 4C AC", "2H 3H 4H 5H", "6H 7H 8H 9H", "10H JH QH KH", "AH QS 2D 3D"]
    game = seen(lines, claimed=True)
    assert (game.deal.scored, sum(game.totals.values())) == (True, 26)


def test_a_deal_that_was_clicked_or_is_only_begun_needs_no_confirmation():
    assert seen(LEGAL[:1], "click", claimed=True, claimer="Dan", guessed=True).deal.scored
    assert report(seen(REVOKE))["deals"][0]["infractions"]


def test_neither_the_dealer_nor_the_size_of_the_hand_moves_on():
    game = KINDS["oh-hell"].start(FOUR, KINDS["oh-hell"].rules())
    game.set_opening(dealer="Ann")
    each = game.terms.each
    game.set_plays([Play(Card.parse("2C"), "Ben", source="camera")])
    game.end_deal()
    assert (game.dealer, game.terms.each) == ("Ann", each)


def test_a_deal_that_was_stored_with_its_points_keeps_them():
    game = thrown_in()
    replay(game, [Step("following", (Keep(game.deal.id, (26, 26, 26, 0)),))])
    assert game.totals == read_notation(export(game)).totals == {"Ann": 26, "Ben": 26, "Cat": 26, "Dan": 0}


def test_a_stored_deal_keeps_its_points_when_it_is_worked_out_again():
    game = thrown_in()
    replay(game, [Step("following", (Keep(game.deal.id, (26, 26, 26, 0)),))])
    tracked = TrackedGame(game)
    game.correct(game.deal.plays[1].id, "6C")
    tracked.reconsider()
    assert game.totals == {"Ann": 26, "Ben": 26, "Cat": 26, "Dan": 0}


def test_the_question_offers_the_score_and_no_removes_the_deal():
    game = thrown_in()
    (asked,) = questions(OpenGame(game), game.deals)
    no, yes, *others = asked.actions
    assert (yes.label, yes.command.deal) == ("Yes, score it: Ann 26, Ben 26, Cat 26, Dan 0", game.deal.id)
    assert (no.label, type(no.command)) == ("No, it was no deal", RemoveDeal)
    assert "Type the points…" in [action.label for action in others]
