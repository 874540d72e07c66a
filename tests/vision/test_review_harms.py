"""Photographs that are turned, out of order, missing or repeated."""

import json
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest
from photo_deals import assert_right, reviewed, shots_of
from PIL import ExifTags, Image
from tables import FOUR, LEGAL, clicked

from companion.review import WHOSE_PILES, Review, review_shots
from datasets.games import props
from datasets.games.stills import Photographer, in_rows
from datasets.harms import turned
from scorekeeper import Hearts, InputError, Rules
from scorekeeper.cards import DECK
from vision.reader import Reader
from vision.review import labels
from vision.review.background import apart, turns_between
from vision.review.layouts import tricks_in
from vision.review.shots import Shot, gather, read_shots, shot_of
from vision.review.turns import PictureTurn, weigh_turns


def numbered(shots):
    return [replace(shot, path=Path(f"IMG_{number:04}.jpg")) for number, shot in enumerate(shots, 1)]


def unnamed(shots):
    return [replace(shot, path=Path("image.jpg")) for shot in shots]


def swapped(shots, one, other):
    shots = list(shots)
    shots[one], shots[other] = shots[other], shots[one]
    return shots


def with_turn(shots, at, quarters):
    return [*shots[:at], turned(shots[at], quarters), *shots[at + 1 :]]


@cache
def _chat(folder):
    return numbered(read_shots(Reader(), gather([folder]))), json.loads((folder / "truth.json").read_text())["points"]


@pytest.fixture
def chat(shared):
    """The photographs of a chat, in order of play, and the points."""
    return _chat(shared / "cases" / "whatsapp")


def deal_of(shots, **said):
    return review_shots(shots, FOUR, Rules(), "seats", **said).report()["deals"][0]


@pytest.mark.parametrize("at", [8, 12])
def test_a_photograph_that_is_turned_a_quarter_is_turned_back(chat, reader, at):
    shots, points = chat
    read_again = shot_of(reader, shots[at].path, np.ascontiguousarray(np.rot90(shots[at].picture)))
    deal = deal_of([*shots[:at], read_again, *shots[at + 1 :]])
    assert (deal["points"], deal["infractions"]) == (points, [])


@pytest.mark.parametrize("named", [list, numbered, unnamed])
@pytest.mark.parametrize("harm", [lambda shots: shots[::-1], lambda shots: swapped(shots, 8, 9)])
def test_photographs_that_are_reversed_or_swapped_are_put_right(chat, harm, named):
    shots, points = chat
    deal = deal_of(named(harm(shots)))
    assert (deal["points"], deal["infractions"]) == (points, [])


def test_a_missing_photograph_is_named_and_the_points_are_not_sure(chat):
    shots, _ = chat
    review = review_shots([*shots[:4], *shots[5:]], FOUR, Rules(), "seats")
    report = review.report()
    assert "Deal 1: The photograph of trick 5 is missing." in report["notes"]
    assert (review.missing, report["deals"][0]["sure"], report["deals"][0]["infractions"]) == (1, False, [])


def test_every_missing_trick_is_mentioned_even_if_it_has_no_points():
    dealt, shots = shots_of("seats", seats=4)
    assert any("is missing" in note for note in reviewed(dealt, shots[1:], "seats").report()["notes"])


@pytest.mark.parametrize(("layout", "seats"), [("seats", 2), ("seats", 4), ("seats", 7), ("row", 4)])
@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_any_turn_of_one_photograph_is_right_or_unsure_and_accuses_nobody(layout, seats, quarters):
    dealt, shots = shots_of(layout, seats=seats)
    (deal,) = reviewed(dealt, with_turn(shots, 1, quarters), layout).report()["deals"]
    assert deal["infractions"] == []
    assert deal["points"] == dealt.game().totals or not deal["sure"]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_rows_that_are_all_turned_are_read_from_the_right_end(quarters):
    dealt, shots = shots_of("row", seats=4)
    (deal,) = reviewed(dealt, [turned(shot, quarters) for shot in shots], "row").report()["deals"]
    assert (deal["points"], deal["infractions"]) == (dealt.game().totals, [])


def test_a_sideways_grid_is_read_along_its_rows(reader):
    rows = [DECK[start : start + 4] for start in range(0, 16, 4)]
    camera = Photographer(None, props.cloth(Random(0), None), Random(0), (1280, 960))
    shot = turned(shot_of(reader, Path("1.jpg"), camera.shoot(in_rows(rows, 70, Random(0)))), 1)
    assert [[seen.card for seen in trick.sightings] for trick in tricks_in([shot], "row", 4)] == list(map(list, rows))


def test_a_set_from_another_seat_is_right_once_the_bottom_is_said():
    dealt, shots = shots_of("seats", seats=4)
    from_ben = [turned(shot, -1) for shot in shots]
    assert_right(dealt, review_shots(from_ben, dealt.players, dealt.rules, "seats", bottom="Ben"))


def test_a_shuffled_set_is_unsure_until_its_order_is_confirmed():
    dealt, shots = shots_of("seats", revoke=True)
    review = reviewed(dealt, numbered(Random(0).sample(shots, len(shots))), "seats")
    assert (review.order_doubted, review.game.deals[0].infractions) == (True, ())
    review = review_shots(unnamed(shots), dealt.players, dealt.rules, "seats", order_confirmed=True)
    assert [found.player for found in review.game.deals[0].infractions] == [dealt.players[dealt.revoke[0]]]


def test_no_two_photographs_that_change_places_accuse_anyone():
    dealt, shots = shots_of("seats", seats=4)
    for one, other in [(1, 4), (3, 11), (5, 6), (7, 12), (9, 11)]:
        assert reviewed(dealt, numbered(swapped(shots, one, other)), "seats").game.deals[0].infractions == ()


def test_times_put_an_upload_in_order_but_a_confirmed_order_stands():
    dealt, shots = shots_of("seats", seats=4)
    timed = [replace(shot, taken=f"2026:01:02 20:{minute:02}:00") for minute, shot in enumerate(unnamed(shots))]
    sent = Random(0).sample(timed, len(timed))
    assert_right(dealt, review := reviewed(dealt, sent, "seats"))
    assert review.shots_in_order == timed
    assert review_shots(sent, dealt.players, dealt.rules, "seats", order_confirmed=True).shots_in_order == sent


@pytest.mark.parametrize("quarters", [0, 1, 2, 3])
def test_the_background_tells_a_turn(quarters):
    grain = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 255, (660, 880, 3), np.uint8), (0, 0), 2)
    one, other = Shot(Path("1.jpg"), grain[:600, :800], []), Shot(Path("2.jpg"), grain[60:, 80:], [])
    turns = turns_between(one, turned(other, quarters))
    assert turns and apart(np.array(turns), 90 * quarters).max() < 5


def test_the_turn_that_a_phone_gave_its_picture_is_read_from_the_file(reader, tmp_path):
    _, shots = shots_of("seats", seats=4)
    for number, orientation in enumerate([1, 1, 3]):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        Image.fromarray(shots[number].picture[..., ::-1]).save(tmp_path / f"{number}.jpg", exif=exif)
    read = read_shots(reader, gather([tmp_path]))
    weights = weigh_turns(read, 4)[read[2]]
    assert min(weights, key=lambda turn: weights[turn].rarity) == PictureTurn(quarters=2)


def test_piles_that_only_an_upload_puts_in_order_are_asked_about():
    dealt, shots = shots_of("piles", seats=4)
    for sent in (shots[::-1], unnamed(shots)):
        report = reviewed(dealt, sent, "piles").report()
        assert (report["deals"][0]["sure"], f"Deal 1: {WHOSE_PILES}" in report["notes"]) == (False, True)
    review = review_shots(shots[::-1], dealt.players, dealt.rules, "piles", owners=dealt.players[::-1])
    assert_right(dealt, review)
    assert "4.jpg is Dan's" in review.notes[0]


@pytest.mark.parametrize("layout", ["seats", "row", "piles"])
def test_the_names_are_drawn_on_every_photograph(layout):
    dealt, shots = shots_of(layout, seats=4)
    one, other = (review_shots(shots, names, dealt.rules, layout) for names in (FOUR, ["Zoë", "Łucja", "Юля", "Åke"]))
    assert one.labelled.keys() == set(shots)
    assert all(one.labelled[shot] != other.labelled[shot] for shot in shots)
    assert Image.open(BytesIO(one.labelled[shots[0]])).format == "JPEG"


def test_a_name_too_long_for_its_picture_is_still_drawn():
    assert labels.with_owner(Shot(Path("1.jpg"), np.zeros((30, 40, 3), np.uint8), []), "W" * 40).any()


def test_a_review_with_no_deal_cannot_be_added():
    with pytest.raises(InputError, match="holds no deal"):
        Review(Hearts(FOUR)).add_to(clicked(*LEGAL))
