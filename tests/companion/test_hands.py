"""A deal of Bridge from photographs of its hands, as people put it right and use it."""

import pytest
from laid_out import EAST, HANDS, NORTH, SOUTH, WEST, one_each, whole_table, will_read
from tables import FOUR

from companion import decks
from companion.commands.hands import PlaceCard
from companion.commands.laptop import AddPhotos, Export
from companion.commands.review import AddToGame, BeginReview, CloseReview
from scorekeeper.analysis import solver
from scorekeeper.analysis.hands import in_order
from scorekeeper.analysis.report import hand_in_words
from scorekeeper.bridge.pbn import read_pbn


@pytest.fixture
def photograph(client, reader, monkeypatch, tmp_path):
    monkeypatch.setattr(decks, "Reader", lambda deck=None: reader)

    def photograph(*shots):
        client.do(BeginReview("hands"))
        client.do(AddPhotos(will_read(monkeypatch, tmp_path, shots), ordered=True))

    return photograph


def review(client):
    return client.companion.state.review


def hands(client):
    return [{held.card for held in hand.cards} for hand in review(client).board.hands]


def choose_hand(client, hand):
    client.press(hand_in_words(in_order(hand)), review(client).question)


def test_one_answer_seats_the_hands_and_they_become_those_of_the_next_deal(client, photograph, tmp_path):
    client.start("bridge")
    photograph(whole_table())
    assert review(client).question.text == "Which hand is Ann's, at North?"
    assert not review(client).board.sure
    assert "only once they are sure" in client.send(AddToGame(review(client).replay.id)).refusal
    choose_hand(client, SOUTH)
    turned = [set(hand) for hand in (SOUTH, WEST, NORTH, EAST)]
    assert (review(client).board.sure, hands(client)) == (True, turned)

    client.do(Export(tmp_path / "deal.pbn", table=review(client).replay.id))
    (record,) = read_pbn((tmp_path / "deal.pbn").read_text())
    assert (list(record.hands.values()), record.doubts) == (turned, ())

    client.press("Add to the game", review(client))
    client.press("Cat", client.press("No trumps", client.call("Contract", "1")))
    client.call("Result", "7 (=)")
    (record,) = read_pbn(client.companion.export("pbn").result())
    assert (list(record.hands.values()), record.score, record.doubts) == (turned, 90, ())


@pytest.mark.skipif(not solver.is_installed(), reason=solver.NOT_INSTALLED)
def test_a_missing_card_is_asked_for_and_then_the_solver_is(client, photograph):
    photograph(*one_each(hidden=[EAST[0], WEST[0]]))
    client.press("All are as shown", review(client).question)
    asked = review(client).question
    assert review(client).board.makeable is None
    client.press("Ben" if EAST[0].symbol in asked.text else "Dan", asked)
    assert (review(client).question, hands(client)) == (None, list(map(set, HANDS)))
    client.until(lambda state: state.review.board.makeable)
    north = solver.makeable_tricks(dict(zip(FOUR, HANDS, strict=True)))["Ann"]
    table = review(client).board.makeable
    assert (table.trumps[0], table.rows[0].tricks[0]) == ("NT", north[None])


def test_without_the_solver_the_deal_is_still_sure(client, photograph, monkeypatch):
    monkeypatch.setattr(solver, "_bindings", lambda: None)
    photograph(whole_table())
    choose_hand(client, NORTH)
    client.until(lambda state: "not installed" in " ".join(state.review.board.notes))
    assert review(client).board.sure


def test_two_cards_that_were_read_as_each_other_are_put_right(client, photograph):
    photograph(whole_table(misread={NORTH[0]: EAST[0], EAST[0]: NORTH[0]}))
    choose_hand(client, [EAST[0], *NORTH[1:]])
    who = client.fill(client.press("Put a card right…", review(client).photos), card=str(NORTH[0]))
    client.fill(client.press("Ann", who), instead=str(EAST[0]))
    assert (review(client).board.sure, hands(client)) == (True, list(map(set, HANDS)))


def test_an_answer_to_a_review_that_has_changed_is_refused(client, photograph):
    photograph(whole_table())
    earlier = review(client).replay.id
    choose_hand(client, NORTH)
    assert "has changed" in client.send(PlaceCard(earlier, "AS", "Ann")).refusal


def test_the_hands_are_kept(client, photograph):
    photograph(whole_table())
    choose_hand(client, NORTH)
    client.press("No, keep it", client.do(CloseReview()))
    (kept,) = client.companion.state.kept_reviews
    assert kept.verdict == "All 52 cards are in their hands"
    client.press("open", kept)
    assert hands(client) == list(map(set, HANDS))
