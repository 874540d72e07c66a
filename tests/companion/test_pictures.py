"""The camera and photographs, through the companion."""

import threading
import time
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from clients import Client
from scenes import photographed, picture, save_all, trick_picture
from tables import FOUR

from companion import decks
from companion.commands.laptop import AddPhotos, CountPhoto, Start, UseCamera
from companion.commands.review import BeginReview, SetReview
from companion.companion import Companion
from companion.feed import SourceSettings
from datasets import learning
from datasets.drawing.art import Art
from datasets.drawing.jokers import make_joker
from scorekeeper import Hearts, Suit
from scorekeeper.cards import DECK
from scorekeeper.games import sheet
from vision.reader import Reader
from vision.sources import Frame, VideoFile
from vision.sources.recorder import Recorder


@pytest.fixture(autouse=True)
def _one_reader(reader, monkeypatch):
    monkeypatch.setattr(decks, "Reader", lambda deck=None: Reader(threads=1, deck=deck) if deck else reader)
    yield
    reader.learn(())


class Still:
    """A camera over a table on which nothing moves."""

    name, live, problem = "still", True, None

    def __init__(self, picture):
        self.picture = picture

    def frames(self):
        while True:
            yield Frame(self.picture, time.monotonic())
            time.sleep(0.05)

    def close(self):
        pass


def still(client, picture):
    client.companion.sources["still"] = lambda: Still(picture)
    return SourceSettings("still")


def test_the_camera_is_checked_and_then_counts_a_hand(client):
    camera = still(client, trick_picture())
    client.do(UseCamera(camera))
    client.until(lambda state: state.camera.ready.startswith("✓ The camera reads 4 cards"))
    client.start("pad", FOUR[:2], "rummy", camera)
    client.until(lambda state: state.table.counter.read.startswith("4 cards"))
    client.press("23 points for Ann", client.table.counter)
    client.type(out="Ben")
    assert client.totals == [0, 23]


def test_a_stray_trick_is_followed_once_its_leader_is_named_and_a_correction_teaches_the_deck(
    client, shared, monkeypatch
):
    taught = []
    monkeypatch.setattr(decks.Decks, "teach", lambda _, examples: taught.extend(examples))
    client.start(camera=SourceSettings(str(shared / "cases/real/one-trick.mp4"), speed=None))
    client.until(lambda state: state.camera.blank == "The video has ended", 200)
    assert "A♠, 3♣, 9♠ and 6♦" in client.table.notes[0]
    client.press("Ben", client.press("who-led"))
    assert client.table.tricks.grid[0][1].played and client.table.undo.label == "Undo first lead"
    client.fill(client.do(client.table.tricks.grid[0][1].command), card="KH")
    assert not taught
    client.type(1, 2, 3, 20)
    assert [str(each.card) for each in taught] == ["KH"]


def test_one_recording_runs_through_a_change_of_camera(client, tmp_path):
    seen = threading.Semaphore(0)
    client.companion.subscribe_preview(lambda _: seen.release())
    camera = replace(still(client, np.full((90, 160, 3), 40, np.uint8)), recorder=Recorder(tmp_path / "evening.mkv"))
    client.start("pad", camera=camera)
    assert all(seen.acquire(timeout=60) for _ in range(4))
    client.do(UseCamera(replace(still(client, np.full((90, 160, 3), 200, np.uint8)), recorder=camera.recorder)))
    assert all(seen.acquire(timeout=60) for _ in range(5))
    client.companion.close()
    shades = [frame.picture.mean() for frame in VideoFile(tmp_path / "evening.mkv").frames()]
    assert shades[0] < 60 < 180 < shades[-1]


def test_a_camera_that_is_not_there_says_why_and_play_goes_on_by_hand(client, tmp_path):
    client.do(Start(Hearts(FOUR), SourceSettings(str(tmp_path / "gone.mp4"))))
    client.until(lambda state: "gone.mp4" in state.camera.warning)
    assert client.table.status == "The camera gives no picture" and not client.table.tricks.by_hand
    client.press("pause")
    assert client.table.paused and client.table.status == "Paused"
    client.press("pause")
    client.do(UseCamera(None))
    client.play("Ann: 2C")
    assert (client.companion.state.camera, client.table.status) == (None, "Ben to play")


def test_a_deal_is_scored_from_a_photograph_of_each_players_won_cards(client, tmp_path):
    dealt, pictures = photographed("piles")
    client.start().press("won-cards")
    for player, path in zip(FOUR, sorted(save_all(pictures, tmp_path / "piles").iterdir()), strict=True):
        client.do(CountPhoto(path))
        counter = client.table.counter
        assert counter.urgent and counter.title.startswith(player)
        assert counter.read.startswith(f"{dealt.game().totals[player]} point")
        client.do(counter.actions[0].command)
    assert (client.totals, client.table.counter) == (list(dealt.game().totals.values()), None)


def test_counting_ends_when_someone_types_the_deal(client):
    client.start().press("won-cards")
    client.type(1, 2, 3, 20)
    assert client.table.counter is None


def test_photographs_uploaded_in_order_are_reviewed_and_added_to_the_game(client, tmp_path):
    dealt, pictures = photographed("seats")
    client.start().do(BeginReview())
    for each in pictures[:4]:
        cv2.imwrite(str(upload := tmp_path / "upload.jpg"), each)
        client.do(AddPhotos([upload], ordered=True))
    review = client.companion.state.review
    assert len(review.photos.photos) == len(review.board.tricks) == 4
    assert client.companion.picture(review.photos.photos[0].picture).result()
    client.press("Add to the game", review)
    assert (client.companion.state.review, client.rows[0].current) == (None, True)
    assert sheet(client.companion._workspace.table.game).rows[0].remark == "unfinished"
    assert client.send(review.actions[0].command).refusal
    client.press("Look through", client.cell(0))
    tricks = client.companion.state.review.board.tricks
    assert [[played.card for played in each.cards] for each in tricks] == [
        [card for _, card in trick] for trick in dealt.tricks[:4]
    ]
    assert all(each.picture for each in tricks)


def test_a_review_says_what_is_wrong_and_can_end_in_a_misdeal(client, tmp_path):
    folder = save_all([picture()], tmp_path / "photos")
    client.start().do(AddPhotos([folder]))
    assert client.companion.state.review.message == "No cards can be read in these photographs."
    assert client.send(SetReview(layout="heap")).refusal == "The photographs' layout is seats, row, piles or hands."
    client.press("Take out", client.companion.state.review.photos.photos[0])
    (tmp_path / "notes.jpg").write_text("eggs")
    client.do(AddPhotos([tmp_path / "notes.jpg"]))
    assert client.companion.state.review.message.startswith("“notes.jpg” is not")
    client.do(AddPhotos([save_all(photographed("seats")[1][:1], tmp_path / "one")]))
    client.fill(client.do(SetReview()))
    client.press("misdeal", client.companion.state.review)
    client.press("add", client.companion.state.review)
    assert (client.totals, client.rows[0].remark) == ([0] * 4, "misdeal")


def test_a_deck_that_reads_badly_is_learned_remembered_and_forgotten(client):
    deck, rng = learning.odd_deck(0), Random(0)
    rows = [learning.laid(deck, [card for card in DECK if card.suit == suit], rng) for suit in Suit]
    source = Still(rows[0])
    client.companion.sources["still"] = lambda: source
    client.do(UseCamera(SourceSettings("still")))
    client.until(lambda state: state.camera.actions)
    form = client.press("learn", client.press("decks", client.companion.state.camera))
    shown = threading.Semaphore(0)
    client.companion.subscribe_preview(lambda _: shown.release())
    for source.picture in rows:
        while shown.acquire(blocking=False):
            pass
        assert all(shown.acquire(timeout=60) for _ in range(2))
        found = client.press("They are ready", form)
        assert client.companion.picture(found.picture).result()
        form = client.press("Yes", found)
    assert client.send(client.filled(form, name="Gran's")).said == "“Gran's” is learned, and in use."
    client.companion.close()

    with Companion() as later:
        client = Client(later)
        client.start("pad", FOUR[:2], "rummy", still(client, learning.laid(deck, DECK[19:26], rng)))
        client.until(lambda state: state.table.counter.read == "7 cards: 8 9 10 J Q K A")
        client.press("Forget it", client.press("Forget “Gran's”", client.press("decks")))
        assert [each.label for each in client.press("decks").groups[0].actions] == ["An ordinary deck"]


def test_a_joker_in_a_photograph_counts_as_a_skip(client, tmp_path):
    face = make_joker(Art(), Random(9)).picture
    cv2.imwrite(
        str(tmp_path / "left.png"), cv2.copyMakeBorder(face, *[60] * 4, cv2.BORDER_CONSTANT, value=(60, 110, 50))
    )
    client.start("phase10", preset="ordinary").do(CountPhoto(tmp_path / "left.png"))
    assert client.table.counter.actions[0].label == "15 points for Ann"
