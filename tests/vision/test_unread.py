"""Cards that are seen and cannot be named are said to be so."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest
from lettered import face_of, photograph

from companion.review import review_shots
from datasets.drawing.sprites import Sprite
from datasets.games import props
from datasets.games.camera import CARD, Camera
from datasets.games.dealing import NAMES, deal
from datasets.games.film import Place, snapshot
from scorekeeper import InputError, Rules
from trickwatch.cli import main
from vision.reader import health
from vision.review.shots import shot_of
from vision.sources import photos

FOUR = NAMES[:4]


def with_only_pips(names):
    """A picture of a trick. Its first card lies 80 mm below the middle."""
    faces, things, lying = props.drawn_faces(), {}, []
    for place, name in enumerate(names):
        face = faces[name]
        face[:95, :40] = face[-95:, -40:] = 250
        things[name] = Sprite(face), CARD[1] / len(face)
        lying.append((name, Place(80j * 1j**place, place * np.pi / 2)))
    return snapshot(lying, things, props.cloth(Random(0), None), Camera(330, 0, (800, 600)), Random(0))


@pytest.fixture(scope="module")
def no_indices():
    return with_only_pips(["5S", "6H", "3C", "7D"])


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (lambda picture: picture, health.UNREADABLE),
        (lambda picture: picture // 4, health.DARK),
        (lambda picture: cv2.resize(picture, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA), health.TOO_FAR),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), health.BLURRED),
    ],
)
def test_the_check_blames_the_deck_only_where_the_picture_is_good(reader, no_indices, harm, advice):
    picture = harm(no_indices)
    assert health.check(reader, picture, reader.read(picture)) == [advice]


def test_a_run_of_unnamed_cards_in_play_is_put_down_to_the_deck_until_cards_are_named_again():
    watch = health.DeckWatch()
    for id in range(1, 40):
        watch.note(id, named=id % 2 == 0)
        assert watch.advice == []
    for id in range(40, 50):
        watch.note(id, named=False)
    assert watch.advice == [health.UNREADABLE]
    for id in range(46, 50):
        watch.note(id, named=True)
    assert watch.advice == []


def test_read_gives_their_corners(tmp_path, capsys):
    cv2.imwrite(str(file := tmp_path / "a.png"), picture := with_only_pips(["5S"]))
    assert not main(["read", str(file), "--json"])
    (entry,) = json.loads(capsys.readouterr().out)
    (card,) = entry["unread"]
    assert (entry["cards"], card["face"]) == ([], True)
    assert np.allclose([np.min(card["corners"], 0), np.max(card["corners"], 0)], [(341, 367), (459, 532)], atol=15)
    assert not main(["read", str(file), "--annotate", str(tmp_path / "marked")])
    assert capsys.readouterr().out == f"{file}: 1 card not read\n"
    assert (abs(photos.load(tmp_path / "marked" / "a.jpg") - picture.astype(int)).max(2) > 100).sum() > 500


def test_a_review_of_such_a_deck_says_why_it_has_no_deal(reader, no_indices):
    with pytest.raises(InputError, match="cards can be seen in these photographs but not read"):
        review_shots([shot_of(reader, Path("1.jpg"), no_indices)], FOUR, Rules(), "seats")


def test_a_review_names_the_photograph_with_a_card_that_was_not_read():
    dealt = deal(Random(3), FOUR)
    faces = [[(seat, face_of(card, "english")) for seat, card in trick] for trick in dealt.tricks]
    shots = [photograph(*each) for each in enumerate(faces)]
    shots[5] = replace(shots[5], sightings=shots[5].sightings[1:], unread=1)
    assert "Seen but not read: 1 card, in 5.jpg." in review_shots(shots, FOUR, dealt.rules, "seats").report()["notes"]


def test_cards_of_another_kind_are_given_no_name(reader, shared):
    assert reader.read(photos.load(shared / "photos" / "hard" / "tarot" / "01.jpg")) == []


def test_no_card_without_an_index_is_misnamed(reader, shared):
    folder = shared / "photos" / "no-index"
    truth = json.loads((folder / "truth.json").read_text())
    assert len(truth) == 12
    for name, cards in truth.items():
        assert [str(seen.card) for seen in reader.read(photos.load(folder / name))] in ([], cards)
