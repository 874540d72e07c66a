"""The board after the hand, the dispute of two photographs, and the reviews that are kept."""

import json
import threading
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from clients import Client
from scenes import photographed, save_all
from tables import FOUR, LEGAL, SWEEP, clicked

from companion import decks
from companion.commands.board import OpenKeptReview, SaveReviewPage, TryLine
from companion.commands.deals import LookThrough
from companion.commands.dispute import SettleDispute
from companion.commands.laptop import AddPhotos, Start
from companion.commands.review import CloseReview, MovePhoto
from companion.commands.table import Undo
from companion.companion import Companion
from companion.plain import to_plain
from companion.reviewing import kept
from companion.views import board as board_view
from datasets.games.dealing import deal
from scorekeeper import Hearts, WhistRules
from scorekeeper.analysis import solver
from vision.review import shots


@pytest.fixture(scope="module")
def album(reader, tmp_path_factory):
    """A deal with a revoke, and its files. Each file is read only once."""
    known, shot_of = {}, shots.shot_of

    def read_once(reader, path, picture):
        if path not in known:
            known[path] = shot_of(reader, path, picture)
        return replace(known[path])

    dealt, pictures = photographed("seats", revoke=True)
    folder = save_all(pictures, tmp_path_factory.mktemp("seats"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decks, "Reader", lambda deck=None: reader)
        patch.setattr(shots, "shot_of", read_once)
        yield dealt, [folder / f"photo {n + 1}.jpg" for n in range(len(pictures))]


def review(client):
    return client.companion.state.review


def kept_rows(client):
    client.companion.picture("").result()  # waits for the first state
    return client.companion.state.kept_reviews


def reviewed(client, album, leave_out=()):
    dealt, paths = album
    client.do(AddPhotos([path for n, path in enumerate(paths) if n not in leave_out], ordered=True))
    asked = review(client).question
    (seat,) = (seat for trick in dealt.tricks for seat, card in trick if f" {card.symbol}?" in asked.text)
    client.press(FOUR[seat], asked)
    return review(client).board


def looking_at(client, game):
    client.do(Start(game))
    client.do(LookThrough(game.deals[0].id))
    return review(client).board


@cache
def whist():
    return deal(Random(1), FOUR, WhistRules())


def test_from_photographs_to_the_verdict_a_correction_a_restart_and_the_kept_review(client, album):
    dealt, _ = album
    seat, trick = dealt.revoke
    board = reviewed(client.start(), album)
    assert board.verdict.sentence == f"{FOUR[seat]} revoked in trick {trick}"
    (moment,) = (each for each in board.moments if each.kind == "revoke")
    held = {each.card for each in board.hands[seat].at(moment.step)}
    led = dealt.tricks[trick - 1][0][1].suit
    assert board.start == moment.step and set(moment.better) == {card for card in held if card.suit == led}

    revoking = next(each for each in board.tricks[trick - 1].cards if each.step == moment.step)
    client.press("Not known", client.do(revoking.command))
    corrected = review(client).board
    assert corrected.verdict.finding == "cannot tell"
    picture = client.companion.picture(corrected.tricks[0].picture).result()
    client.companion.close()

    with Companion() as companion:
        again = Client(companion).start()
        (row,) = kept_rows(again)
        assert row.verdict == corrected.verdict.sentence
        again.press("open", row)
        board = review(again).board
        assert (board.verdict, board.hands, board.scores) == (corrected.verdict, corrected.hands, corrected.scores)
        assert companion.picture(board.tricks[0].picture).result() == picture
        assert again.send(Undo(table=review(again).replay.id)).refusal == "Nothing to undo."

        unknown = next(each for each in board.tricks[trick - 1].cards if each.step == moment.step)
        again.fill(again.do(unknown.command), card=str(revoking.card))
        assert kept_rows(again)[0].verdict == f"{FOUR[seat]} revoked in trick {trick}"
        again.press("add", review(again))
        assert again.table.alert.headline == f"Did {FOUR[seat]} revoke?" and len(kept_rows(again)) == 1


def test_a_review_is_kept_until_it_is_thrown_away(client, album, home):
    reviewed(client.start(), album, leave_out=range(3, 13))
    client.press("keep", client.do(CloseReview()))
    reviewed(client, album, leave_out=range(3, 13))
    assert len(kept_rows(client)) == 2
    client.press("discard", client.do(CloseReview()))
    (row,) = kept_rows(client)
    client.press("delete", client.press("delete", row))
    assert not kept_rows(client) and not list((home / "reviews").iterdir())


def test_a_review_that_cannot_be_written_says_so_and_is_not_closed_as_kept(client, album, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(kept, "_write", full)
    reviewed(client.start(), album, leave_out=range(3, 13))
    assert "could not be kept" in review(client).message and not review(client).kept
    assert [each.name for each in client.do(CloseReview(review(client).id, keep=True)).groups[0].actions] == ["discard"]


def test_a_damaged_review_is_listed_and_refused(home):
    (home / "reviews").mkdir(parents=True)
    (home / "reviews" / "old.zip").write_text("spoilt")
    with Companion() as companion:
        client = Client(companion)
        (row,) = kept_rows(client)
        assert client.send(row.actions[0].command).refusal.startswith("That review is damaged")
        assert client.send(OpenKeptReview("another")).refusal == "That review is no longer there."


def test_a_missing_trick_is_the_verdict_and_is_noted_once(client, album):
    board = reviewed(client.start(), album, leave_out=[8])
    assert board.verdict.sentence in ("Cannot tell: trick 9 is missing", "Cannot tell: a trick is missing")
    assert review(client).message.count("missing") == 1


def test_a_review_takes_the_place_of_a_lost_deal_and_undo_brings_that_back(client, album):
    dealt, _ = album
    game = clicked(*LEGAL[:2])
    game.end_deal()
    game.enter_points({"Ann": 13, "Ben": 13})
    client.do(Start(game))
    reviewed(client, album)
    client.press("Deal 1", client.press("replace", review(client)))
    assert [len(each.tricks) for each in game.deals] == [13, 0]
    assert client.table.alert.headline == f"Did {FOUR[dealt.revoke[0]]} revoke?"
    assert client.companion.picture(client.table.alert.exhibits[0].picture).result()
    client.press("undo")
    assert [len(each.tricks) for each in game.deals] == [2, 0]


def test_a_review_is_shared_as_one_page_in_which_names_stay_text(client, album, tmp_path):
    board = reviewed(client.start(), album)
    page = client.companion.review_page(review(client).id).result()
    assert f"<h1>{board.verdict.sentence}</h1>" in page and page.count("data:image/jpeg") == 13
    client.press("keep", client.do(CloseReview()))
    looking_at(client, deal(Random(0), ("<b>Ann", *FOUR[1:])).game())
    client.do(SaveReviewPage(tmp_path / "deal.html", review(client)))
    assert "<b>" not in (tmp_path / "deal.html").read_text("utf-8")


def test_two_photographs_settle_a_dispute_which_is_kept(client, album):
    dealt, paths = album
    revoke = dealt.game().deals[0].infractions[0]
    earlier, later = dealt.tricks[revoke.trick - 1], dealt.tricks[revoke.proof.trick - 1]
    client.start().do(SettleDispute())
    client.do(AddPhotos([paths[revoke.proof.trick - 1]], ordered=True))
    assert review(client).message == "Now photograph the other trick."
    client.do(AddPhotos([paths[revoke.trick - 1]], ordered=True))
    first = review(client).question
    client.press("No", first)
    assert client.send(first.actions[0].command).refusal == "That has been answered already."
    client.press(earlier[0][1].symbol, review(client).question)
    while asked := review(client).question:
        assert client.companion.picture(asked.picture).result()
        answers = [FOUR[seat] for seat, card in earlier if asked.text == f"Who played {card.symbol}?"]
        answers += [card.symbol for seat, card in later if f" {FOUR[seat]} play " in asked.text]
        client.press(answers[0], asked)
    dispute = review(client).dispute
    assert dispute.verdict.sentence == f"{revoke.player} revoked in the earlier trick"
    assert client.companion.review_page(review(client).id).result().count("data:image/jpeg") == 2

    client.press("keep", client.do(CloseReview()))
    client.press("open", kept_rows(client)[0])
    reopened = review(client).dispute
    assert reopened.verdict == dispute.verdict
    assert all(client.companion.picture(trick.picture).result() for trick in reopened.tricks)


def test_a_kept_verdict_goes_when_its_answer_or_its_photograph_is_taken_back(client, album):
    dealt, paths = album
    followed = next(n for n, trick in enumerate(dealt.tricks) if len({card.suit for _, card in trick}) == 1)
    client.start().do(SettleDispute())
    client.do(AddPhotos([paths[followed], paths[-1]], ordered=True))
    client.press("Yes", review(client).question)
    lead = dealt.tricks[followed][0][1].symbol
    client.press(lead, review(client).question)
    assert kept_rows(client)[0].finding == "no revoke"
    client.press("back", review(client).dispute)
    assert not kept_rows(client)
    client.press(lead, review(client).question)
    assert kept_rows(client)
    client.do(MovePhoto(review(client).photos.photos[0].id, None))
    assert not kept_rows(client)


def test_no_hand_is_in_the_state_while_the_deal_is_in_play(client):
    game = clicked(*LEGAL[:5])
    board = looking_at(client, game)
    assert (board.hands, board.moments, board.verdict.finding) == ((), (), "cannot tell")
    assert not any(step.what_if for step in board.steps)
    assert client.send(TryLine(game.deals[0].id, 0, table=client.table.id)).refusal


def test_the_hands_empty_step_by_step(client):
    board = looking_at(client, clicked(*SWEEP))
    assert len(board.steps) == 53 and board.highlight == "Ann took the queen in trick 11"
    assert [len(hand.at(6)) for hand in board.hands] == [11, 11, 12, 12]
    assert json.dumps(to_plain(board))


def test_what_if_plays_on_to_other_points_and_leaves_the_game_alone(client):
    game = clicked(*LEGAL)
    board = looking_at(client, game)
    before = game.deals
    client.do(board.steps[10].what_if.command)
    assert review(client).board.what_if.turn == board.steps[10].player
    while choices := review(client).board.what_if.choices:
        client.do(choices[0].command)
    assert review(client).board.what_if.text.startswith("The points would have been: Ann ")
    client.press("back", review(client).board.what_if)
    assert review(client).board.what_if.step == 51
    client.press("record", review(client).board.what_if)
    assert review(client).board == board and game.deals == before


@pytest.mark.skipif(not solver.is_installed(), reason="endplay has no wheel for this Python")
def test_the_companion_answers_while_the_solver_works(client, monkeypatch):
    go_on, solve = threading.Event(), board_view.solve
    monkeypatch.setattr(board_view, "solve", lambda deal: go_on.wait(60) and solve(deal))
    board = looking_at(client, whist().game())
    assert board.solving and board.hands
    client.do(board.steps[0].what_if.command)
    go_on.set()
    client.until(lambda state: state.review.board.graph and state.review.board.what_if.choices[0].tricks is not None)
    board = review(client).board
    assert len(board.graph.tricks) == len(board.steps) and "sees all four hands" in board.notes[0]
    for moment in board.moments:
        assert moment.better and board.graph.tricks[moment.step] != board.graph.tricks[moment.step - 1]


def test_without_the_solver_the_rest_of_the_board_works(client, monkeypatch):
    monkeypatch.setattr(solver, "_bindings", lambda: None)
    looking_at(client, whist().game())
    client.until(lambda state: not state.review.board.solving)
    board = review(client).board
    assert board.graph is None and "not installed" in board.notes[0] and board.hands
    client.do(board.steps[0].what_if.command)
    assert len(review(client).board.what_if.choices) == 13


def test_adopted_piles_keep_their_caveats_and_their_confirmation():
    piles, game = Hearts(FOUR), Hearts(FOUR)
    piles.enter_points({"Ann": 13, "Ben": 13})
    piles.mark(piles.deals[0].id, caveats=("Whose pile is whose?",), checked=True)
    game.adopt(piles.deals[0])
    assert (game.deals[0].details.caveats, game.deals[0].details.checked) == (("Whose pile is whose?",), True)
