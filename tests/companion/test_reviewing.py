"""What people say of photographs, and that none of it is lost or counted twice."""

from dataclasses import replace
from functools import cache

import pytest
from scenes import photographed, save_all
from tables import FOUR, LEGAL

from companion import decks
from companion.commands.laptop import AddPhotos, Leave, Resume, Start
from companion.commands.review import BeginReview, CloseReview, MovePhoto, SetReview
from companion.commands.table import Undo
from companion.feed import SourceSettings
from scorekeeper import Hearts
from vision.review import shots


@pytest.fixture(scope="module")
def album(reader, tmp_path_factory):
    """Gives a deal and its files. Each file is read only once."""
    known, shot_of = {}, shots.shot_of

    def read_once(reader, path, *rest, **named):
        if path not in known:
            known[path] = shot_of(reader, path, *rest, **named)
        return replace(known[path])

    @cache
    def album(layout, revoke=False):
        dealt, pictures = photographed(layout, revoke=revoke)
        folder = save_all(pictures, tmp_path_factory.mktemp(layout))
        return dealt, [folder / f"photo {n + 1}.jpg" for n in range(len(pictures))]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decks, "Reader", lambda deck=None: reader)
        patch.setattr(shots, "shot_of", read_once)
        yield album


def review(client):
    return client.companion.state.review


def send_photos(client, paths):
    client.do(AddPhotos(paths, ordered=True))


def name_the_card(client, dealt, turn=0):
    """With `turn`, the photographs were taken from the seat so many places to the left."""
    asked = review(client).question
    (seat,) = (seat for trick in dealt.tricks for seat, card in trick if f" {card.symbol}?" in asked.text)
    client.press(FOUR[(seat + turn) % 4], asked)


def reviewed(client, album, revoke=False, leave_out=()):
    dealt, paths = album("seats", revoke)
    send_photos(client, [path for n, path in enumerate(paths) if n not in leave_out])
    name_the_card(client, dealt)
    return dealt, paths


def points(dealt):
    return list(dealt.game().totals.values())


def slot(client, trick, seat):
    return next(each for each in review(client).board.tricks[trick].cards if each.player == FOUR[seat])


def test_one_answer_settles_every_seat_and_draws_the_names(client, album):
    dealt, paths = album("seats", revoke=True)
    send_photos(client.start(), paths)
    before = review(client)
    assert client.companion.picture(before.question.picture).result()
    assert not before.board.sure and before.replay.alert is None
    name_the_card(client, dealt, turn=1)
    after = review(client)
    assert after.question is None
    assert after.replay.alert.headline == f"Did {FOUR[(dealt.revoke[0] + 1) % 4]} revoke?"
    pictures = [client.companion.picture(each.photos.photos[0].picture).result() for each in (before, after)]
    assert all(pictures) and pictures[0] != pictures[1]
    assert after.board.tricks[0].picture == after.photos.photos[0].picture
    client.press("seats", after.photos)
    name_the_card(client, dealt)
    assert review(client).replay.alert.headline == f"Did {FOUR[dealt.revoke[0]]} revoke?"


def test_a_deal_added_before_the_seats_are_said_is_unsure_and_accuses_nobody(client, album):
    send_photos(client.start(), album("seats", revoke=True)[1])
    client.press("add", review(client))
    assert not client.rows[0].sure and client.table.alert is None
    assert any("who sits where" in each.text for each in client.questions)


def test_the_seats_are_asked_again_for_another_deal_and_not_for_more_of_the_same(client, album):
    _, paths = reviewed(client.start(), album, leave_out=range(3, 13))
    client.do(MovePhoto(review(client).photos.photos[0].id, None))
    send_photos(client, paths[:1] + paths[3:])
    assert "Who played" not in (review(client).question.text if review(client).question else "")
    client.do(SetReview(players=FOUR[::-1]))
    assert review(client).question.text.startswith("Who played")


def test_photographs_sent_newest_first_are_listed_in_order_of_play(client, album):
    dealt, paths = album("seats")
    send_photos(client.start(), paths[::-1])
    name_the_card(client, dealt)
    assert [photo.name for photo in review(client).photos.photos] == [path.name for path in paths]
    assert review(client).replay.alert is None


def test_a_photograph_moved_against_the_cards_stays_there_and_accuses_nobody(client, album):
    reviewed(client.start(), album)
    last = review(client).photos.photos[-1]
    client.do(MovePhoto(last.id, 1))
    shown = review(client)
    assert shown.photos.photos[1].id == last.id
    assert not shown.board.sure and shown.replay.alert is None
    client.press("order", shown.question)
    assert review(client).question is None and review(client).photos.photos[1].id == last.id


def test_a_missing_trick_is_said_first(client, album, tmp_path):
    dealt, _ = reviewed(client.start(), album, leave_out=[8])
    (tmp_path / "notes.jpg").write_text("eggs")
    send_photos(client, [tmp_path / "notes.jpg"])
    shown = review(client)
    assert shown.message.startswith("The photograph of trick 9 is missing.")
    if shown.board.sure:
        assert [int(score.points) for score in shown.board.scores] == points(dealt)
    else:
        assert shown.board.how_sure.startswith("Not sure")


def test_piles_are_sure_only_once_their_owners_are_named(client, album):
    dealt, paths = album("piles")
    client.start().do(BeginReview("piles"))
    send_photos(client, paths[::-1])
    assert [photo.whose for photo in review(client).photos.photos] == [f"{player}'s pile?" for player in FOUR]
    for player in FOUR[:0:-1]:
        assert not review(client).board.sure
        client.press(player, review(client).question)
    assert [photo.whose for photo in review(client).photos.photos] == [f"{player}'s pile" for player in FOUR[::-1]]
    client.press("add", review(client))
    assert (client.totals, client.rows[0].sure) == (points(dealt), True)


def test_piles_that_nobody_confirmed_stay_unsure_in_the_game_and_are_added_once(client, album):
    def add_piles():
        client.do(BeginReview("piles"))
        send_photos(client, album("piles")[1])
        return client.send(review(client).actions[0].command)

    client.start()
    add_piles()
    assert not client.rows[0].sure
    assert add_piles().refusal == "These photographs are of deal 1, which is in the game already."
    client.press("discard", client.do(CloseReview()))
    client.do(Leave())
    client.do(Resume(1))
    assert add_piles().form.title == "Is this another deal?"
    assert len(client.rows) == 1


def test_the_same_tricks_are_not_added_twice_even_to_a_resumed_game(client, album):
    _, paths = reviewed(client.start(), album)
    send_photos(client, paths[:1])
    assert len(review(client).photos.photos) == 13
    add = review(client).actions[0].command
    client.do(add)
    assert client.send(add).refusal
    client.do(Leave())
    client.do(Resume(1))
    reviewed(client, album, leave_out=[3])
    assert "deal 1" in client.send(review(client).actions[0].command).refusal
    assert len(client.rows) == 1


def test_a_ruling_outlasts_more_files_and_comes_back_with_its_photograph(client, album, tmp_path):
    dealt, paths = reviewed(client.start(), album, revoke=True)
    caption = review(client).replay.alert.exhibits[0].caption
    client.press("uphold", review(client).replay.alert)
    upheld = review(client).board.scores
    (tmp_path / "notes.jpg").write_text("eggs")
    send_photos(client, [tmp_path / "notes.jpg"])
    assert (review(client).board.scores, review(client).replay.alert) == (upheld, None)
    trick = int(caption.split(":")[0].split()[1]) - 1
    client.do(MovePhoto(review(client).photos.photos[trick].id, None))
    send_photos(client, [paths[trick]])
    if review(client).question:
        client.press("order", review(client).question)
    assert review(client).replay.undo.label == "Undo ruling"
    client.press("add", review(client))
    assert client.totals[dealt.revoke[0]] == 26


def test_a_ruling_does_not_pass_to_another_player_when_the_seats_change(client, album):
    dealt, _ = reviewed(client.start(), album, revoke=True)
    client.press("uphold", review(client).replay.alert)
    client.press("seats", review(client).photos)
    name_the_card(client, dealt, turn=2)
    assert review(client).replay.alert and "set aside: 1" in review(client).message


def test_a_correction_follows_its_card_and_one_that_was_undone_stays_undone(client, album):
    dealt, paths = reviewed(client.start(), album, leave_out=range(4, 13))
    unplayed = [card for _, card in dealt.tricks[12]]
    read = slot(client, 2, 0).card
    client.fill(client.do(slot(client, 3, 1).command), card=str(unplayed[0]))
    client.fill(client.do(slot(client, 2, 0).command), card=str(unplayed[1]))
    client.do(review(client).replay.undo.command)
    client.do(MovePhoto(review(client).photos.photos[1].id, None))
    send_photos(client, [paths[4], paths[1]])
    cards = {(each.player, each.card) for trick in review(client).board.tricks for each in trick.cards}
    assert {("Ben", unplayed[0]), ("Ann", read)} <= cards


def test_answers_do_not_pass_to_the_photographs_of_another_deal(client, album):
    reviewed(client.start(), album, leave_out=range(1, 13))
    client.press("misdeal", review(client))
    client.press("remove", review(client).photos.photos[0])
    send_photos(client, album("seats", revoke=True)[1][-1:])
    assert review(client).question.text.startswith("Who played")
    assert review(client).board.verdict.sentence != "No verdict: it was a misdeal"


def test_the_plays_of_the_photographs_cannot_be_undone(client, album):
    dealt, _ = reviewed(client.start(), album)
    replay = review(client).replay
    assert replay.undo.command is None
    assert client.send(Undo(table=replay.id)).refusal == "Nothing to undo."
    client.press("add", review(client))
    assert client.totals == points(dealt)


def test_nothing_drops_the_photographs_unasked(client, album):
    client.start(target=15).play(*LEGAL)
    reviewed(client, album, leave_out=range(2, 13))
    before = review(client).photos
    assert not any("Was this a deal" in each.text for each in review(client).replay.questions)
    assert client.do(CloseReview()).title == client.do(BeginReview()).title == "Throw this review away?"
    client.press("Look through", client.cell(0))
    assert len(client.companion.state.played.board.tricks) == 13
    client.press("rematch")
    client.do(Leave())
    client.start()
    assert review(client).photos == before
    client.press("discard", client.do(BeginReview()))
    assert review(client).photos.photos == ()


def test_a_rematch_does_not_play_the_recording_again(client, tmp_path):
    (tmp_path / "evening.mp4").write_text("")
    client.do(Start(Hearts(FOUR), SourceSettings(str(tmp_path / "evening.mp4"))))
    client.type(1, 2, 3, 20)
    client.press("end")
    client.press("rematch")
    assert client.companion.state.laptop.camera is None
