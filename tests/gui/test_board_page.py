"""The board after the hand, in the window."""

from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import Qt
from scenes import photographed, save_all
from tables import FOUR, LEGAL, clicked

from companion.commands.board import TryLine
from companion.commands.deals import LookThrough
from datasets.board_scenes import BoardScenes
from datasets.games.dealing import deal
from datasets.screenshots.checks import faults
from datasets.screenshots.survey import LONG_NAMES
from scorekeeper import WhistRules
from scorekeeper.analysis import solver
from scorekeeper.games import KINDS


def looking_at(person, game):
    person.sit(game)
    person.window.link.send(LookThrough(game.deals[0].id))
    person.settle()
    return person.window.review.board


def press(person, *keys):
    for key in keys:
        person.qtbot.keyClick(person.window.focusWidget(), key)
        person.settle()


def test_from_photographs_to_the_verdict_a_correction_a_restart_and_the_kept_review(person, tmp_path):
    dealt, pictures = photographed("seats", revoke=True)
    seat, trick = dealt.revoke
    person.sit(clicked(*LEGAL))
    person.drop(save_all(pictures, tmp_path / "hand"))
    page = person.window.review
    (asked,) = (seat for cards in dealt.tricks for seat, card in cards if f" {card.symbol}?" in page.asked.text())
    person.click(FOUR[asked], page.question)
    assert page.board.verdict.sentence.text() == f"{FOUR[seat]} revoked in trick {trick}"
    hand, led = page.board.table.hands[seat], dealt.tricks[trick - 1][0][1].suit
    assert hand.picked and set(hand.picked) == {held.card for held in hand.held if held.card.suit == led}
    assert not page.board.picture.image.isNull() and faults(person.window) == []

    person.click(page.board.table.cards[seat])
    person.click("Not known")
    corrected = page.board.verdict.sentence.text()
    assert corrected.startswith("Cannot tell")
    person.command("Quit")
    assert not person.window.isVisible()  # the review is kept, so nothing is asked

    person.restart()
    person.click("Review photographs")
    page = person.window.review
    person.click("Open", page.kept)
    assert page.board.isVisible() and page.board.verdict.sentence.text() == corrected
    assert not page.board.picture.image.isNull()
    saved = person.will_choose(tmp_path / "review.html")
    person.click("Save as a web page")
    assert saved.read_text(encoding="utf-8").count("data:image/jpeg") == 13

    person.command("History")
    person.click("Delete", person.window.history.kept)
    person.click("Delete it")
    assert not person.window.history.kept.isVisible()


def test_a_dispute_shows_its_verdict_with_both_pictures(person, tmp_path):
    dealt, pictures = photographed("seats", revoke=True)
    folder = save_all(pictures, tmp_path / "hand")
    person.sit(clicked(*LEGAL))
    page = person.window.review
    screens = BoardScenes(person.window.link.companion, person.click).dispute(
        dealt, [folder / f"photo {number}.jpg" for number in range(1, 14)]
    )
    next(screens)
    person.settle()
    assert not page.shown_card.image.isNull() and not page.dispute.verdict.isVisible()
    next(screens)
    person.settle()
    assert page.dispute.verdict.sentence.text() == f"{FOUR[dealt.revoke[0]]} revoked in the earlier trick"
    pictures = [trick.picture for trick in page.dispute.tricks if trick.picture.isVisible()]
    assert [picture.image.isNull() for picture in pictures] == [False, False]
    assert faults(person.window) == []
    person.click(page.dispute.tricks[1].cards[0])
    assert person.dialog.windowTitle().startswith("Which card was read as")
    person.click("Cancel")
    person.click("Take back")
    assert page.question.isVisible() and not page.dispute.verdict.isVisible()


def test_the_keyboard_steps_through_the_deal_and_plays_it(person):
    board = looking_at(person, clicked(*LEGAL))
    press(person, Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Left)
    assert board.words.text().startswith("Trick 2: Cat leads")
    assert [len(hand.held) for hand in board.table.hands] == [12, 12, 11, 12]
    assert [card.look.played for card in board.table.cards] == [False, False, True, False]
    press(person, Qt.Key.Key_End, Qt.Key.Key_Up)
    assert board.step == 48
    board._player.setInterval(1)
    press(person, Qt.Key.Key_Space)
    person.wait(lambda: board.play.words == "Play")
    assert board.step == 52
    person.qtbot.mouseClick(board.timeline, Qt.MouseButton.LeftButton, pos=board.timeline.point_of(20).toPoint())
    assert board.step == 20


def test_no_hand_is_drawn_while_the_deal_is_in_play(person):
    board = looking_at(person, clicked(*LEGAL[:5]))
    assert [hand.hand.cards for hand in board.table.hands] == [()] * 4 and not board.try_another.isVisible()


def test_a_what_if_is_played_out_by_the_keyboard_and_leaves_the_game_alone(person):
    game = clicked(*LEGAL)
    board, before = looking_at(person, game), game.deals
    board.go_to(46)
    person.click("What if")
    while board.what_if.keys:
        press(person, Qt.Key.Key_Space)
    assert "The points would have been" in board.what_if.text.text()
    person.click("As it was played")
    assert (board.what_if.isVisible(), board.step, game.deals) == (False, 46, before)


def test_a_what_if_from_a_phone_is_offered_and_not_forced(person):
    game = clicked(*LEGAL)
    board = looking_at(person, game)
    person.window.link.send(TryLine(game.deals[0].id, 5, table=person.window.link.state.table.id))
    person.settle()
    assert not board.what_if.isVisible()
    person.click("See the what-if")
    assert board.table.position.imagined and board.table.position.step == 5


def test_a_call_that_the_points_wait_for_comes_to_the_front(person):
    dealt = deal(Random(1), FOUR, WhistRules())
    game = KINDS["spades"].start(FOUR, KINDS["spades"].rules())
    game.set_plays(dealt.plays()[:3])
    looking_at(person, game)
    side = person.window.review.side
    assert side.tabs["answers"].words.startswith("To answer") and side.answers.calls.keys.isVisible()


@pytest.mark.parametrize("seats", [3, 7, 10])
def test_no_hand_or_card_lies_on_another_at_any_size_of_table(person, seats):
    person.window.resize(1280, 720)
    board = looking_at(person, deal(Random(2), LONG_NAMES[:seats], KINDS["oh-hell"].rules()).game())
    person.click(board.later_trick)
    boxes = [part.geometry() for part in (*board.table.hands, *board.table.cards)]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert faults(person.window) == []


@pytest.mark.skipif(not solver.is_installed(), reason="endplay has no wheel for this Python")
def test_a_card_that_cost_a_trick_is_marked_with_the_better_ones(person):
    board = looking_at(person, deal(Random(1), LONG_NAMES[:4], WhistRules()).game())
    person.wait(lambda: board.board.graph)
    person.settle()
    cost = next(moment for moment in board.board.moments if moment.kind == "cost")
    person.click(person.field(cost.text))
    assert board.words.text().startswith(cost.text) and "sees all four hands" in board.notes.text()
    assert [hand.picked for hand in board.table.hands if hand.picked] == [cost.better]
    assert board.timeline.point_of(cost.step).y() != board.timeline.point_of(cost.step - 1).y()
    assert faults(person.window) == []
