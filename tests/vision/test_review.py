import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from photo_deals import assert_right, reviewed, shots_of
from PIL import ExifTags, Image
from tables import FOUR, LEGAL, clicked

from companion.review import NO_ORDER, review_shots
from datasets.games import props
from datasets.games.stills import Photographer, in_rows
from datasets.playing import random_play
from datasets.positions import photographers
from datasets.reviews import review_one
from datasets.trumps import call_all
from scorekeeper import Euchre, InputError, OhHell, Rules, Whist
from scorekeeper.cards import DECK
from vision.review.piles import count_piles
from vision.review.shots import gather, read_shots, shot_of
from vision.sighting import Sighting
from vision.sources import albums, photos


def hiding(shots, *cards):
    return [replace(shot, sightings=[seen for seen in shot.sightings if seen.card not in cards]) for shot in shots]


@pytest.mark.parametrize("layout", ["seats", "row", "piles"])
@pytest.mark.parametrize("seats", [2, 4, 7])
def test_each_layout_gives_the_points(layout, seats):
    dealt, shots = shots_of(layout, seats=seats)
    assert_right(dealt, review := reviewed(dealt, shots, layout))
    assert (NO_ORDER in review.notes) == (layout == "piles")


@pytest.mark.parametrize("layout", ["seats", "row", "piles"])
def test_decks_that_the_model_never_trained_on(reader, shared, layout):
    for photographer in photographers(shared, 0, 3):
        outcome = review_one(reader, photographer, layout)
        assert (outcome["exactly the right points"], outcome["false revokes"]) == (True, 0)
        assert outcome["revokes found"] == outcome["revokes put in"]


@pytest.mark.parametrize("layout", ["seats", "row"])
def test_a_revoke_is_found_with_both_pictures(layout):
    dealt, shots = shots_of(layout, revoke=True)
    review = reviewed(dealt, shots, layout)
    (revoke,) = [found for found in review.game.deal.infractions if found.kind == "revoke"]
    assert (revoke.player, revoke.trick, revoke.status) == (
        dealt.players[dealt.revoke[0]],
        dealt.revoke[1],
        "suspected",
    )
    assert {revoke.plays[0], revoke.proof.play} <= review.pictures.keys()


@pytest.mark.parametrize(
    ("taken", "asked"), [(a, b) for a in ("seats", "row", "piles") for b in ("seats", "row", "piles") if a != b]
)
def test_photographs_that_do_not_fit_name_the_layout_that_they_seem_to_be(taken, asked):
    with pytest.raises(InputError, match=f"look like {taken}"):
        reviewed(*shots_of(taken, seats=4), asked)


def test_the_same_trick_shot_twice_counts_once():
    dealt, shots = shots_of("seats", seats=4)
    assert_right(dealt, reviewed(dealt, [*shots[:5], replace(shots[4]), *shots[5:]], "seats"))


@pytest.mark.parametrize("layout", ["seats", "row"])
def test_one_hidden_card_is_worked_out_or_asked_about(layout):
    dealt, shots = shots_of(layout, seats=4)
    unasked = 0
    for _, card in dealt.tricks[5]:
        report = reviewed(dealt, hiding(shots, card), layout).report()
        assert report["deals"][0]["infractions"] == []
        assert report["totals"] == dealt.game().totals or report["questions"]
        unasked += not report["questions"]
    assert unasked >= 2


def test_a_trick_with_no_photograph_is_worked_out_or_asked_about():
    dealt, shots = shots_of("seats", seats=4)
    unasked = 0
    for missing in range(13):
        report = reviewed(dealt, shots[:missing] + shots[missing + 1 :], "seats").report()
        assert report["totals"] == dealt.game().totals or report["questions"], missing
        assert report["deals"][0]["infractions"] == [], missing
        unasked += not report["questions"]
    assert unasked >= 3


def test_several_missing_tricks_leave_the_deal_unfinished_and_accuse_nobody():
    dealt, shots = shots_of("seats", seats=4)
    report = reviewed(dealt, shots[::2], "seats").report()
    assert (report["deals"][0]["complete"], report["deals"][0]["infractions"], bool(report["questions"])) == (
        False,
        [],
        True,
    )


def test_a_single_misread_is_repaired_by_the_rest_of_the_deal():
    dealt, shots = shots_of("seats", seats=4)
    seen, *rest = shots[3].sightings
    chances = np.zeros(len(DECK))
    chances[[DECK.index(dealt.tricks[8][0][1]), DECK.index(seen.card)]] = 0.9, 0.05
    shots = [*shots[:3], replace(shots[3], sightings=[Sighting(chances, seen.poses, seen.centre), *rest]), *shots[4:]]
    assert_right(dealt, reviewed(dealt, shots, "seats"))


def test_a_row_does_not_show_who_led_first_so_that_is_asked():
    dealt, shots = shots_of("row", seats=4)
    assert review_shots(shots, dealt.players, Rules(), "row").report()["questions"][0]["trick"] == 1


def test_piles_that_do_not_add_up_are_asked_about():
    dealt, shots = shots_of("piles", seats=4)
    scoring = [replace(shot, sightings=[seen for seen in shot.read if seen.card.suit == "H"]) for shot in shots]
    assert [question["question"] for question in reviewed(dealt, scoring, "piles").report()["questions"]] == [
        "Who took Q♠?"
    ]


def test_a_reviewed_deal_joins_a_running_game_with_its_ruling_and_pictures():
    dealt, shots = shots_of("seats", revoke=True)
    review, game = reviewed(dealt, shots, "seats"), clicked(*LEGAL)
    review.game.rule(next(found for found in review.game.deal.infractions if found.kind == "revoke"), "upheld")
    pictures = review.add_to(game)
    assert game.deals[1].points[FOUR[dealt.revoke[0]]] == 26
    assert pictures.keys() == {play.id for play in game.deals[1].plays}


def test_photographs_are_ordered_by_time_taken_or_else_by_natural_name(tmp_path):
    def shoot(name, second=None):
        exif = Image.Exif()
        if second:
            exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"2024:01:02 20:00:{second}"
        Image.new("RGB", (8, 8)).save(tmp_path / name, "JPEG", exif=exif)

    shoot("t2.JPG", 30)
    shoot("t10.jpeg", 10)
    for other in ("notes.txt", "._t2.JPG"):
        (tmp_path / other).write_text("x")
    assert [path.name for path in gather([tmp_path])] == ["t10.jpeg", "t2.JPG"]
    shoot("T3.jpg")
    assert [path.name for path in gather([tmp_path])] == ["t2.JPG", "T3.jpg", "t10.jpeg"]


@pytest.mark.parametrize(("name", "confidence"), [(None, 1.0), ("QH", 0.95)])
def test_a_stray_corner_does_not_cost_its_row(name, confidence):
    dealt, shots = shots_of("row")
    seen = next(seen for seen in shots[0].read if str(seen.card) != name)
    chances = np.array([confidence * (str(card) == (name or str(seen.card))) for card in DECK]) + 1e-9
    stray = Sighting(chances, seen.poses[:1], seen.centre + (9, 0))
    assert_right(dealt, reviewed(dealt, [replace(shots[0], sightings=[*shots[0].sightings, stray]), *shots[1:]], "row"))


@pytest.mark.parametrize("seed", [5014, 5041])
def test_an_overlapped_row_of_four_corner_cards_keeps_its_order(shared, reader, seed):
    done = review_one(reader, next(photographers(shared, seed, 1)), "row")
    assert (done["exactly the right points"], done["false revokes"]) == (1, 0)


def test_names_from_a_chat_are_put_in_the_order_of_saving(tmp_path):
    names = [f"Image at {time}.jpeg" for time in ("12.59.58 PM", "12.59.58 PM (1)", "12.59.58 PM (2)", "1.00.02 PM")]
    for name in names:
        Image.new("RGB", (8, 8)).save(tmp_path / name)
    assert [path.name for path in gather([tmp_path])] == names
    assert albums.batches(gather([tmp_path]), [None] * 4) == [0, 0, 0, None]


@pytest.mark.parametrize(
    ("names", "guessed"), [("IMG_8 IMG_9 IMG_10", False), ("t(1) t(2) t(3)", False), ("a7f 0c2e ff1", True)]
)
def test_only_numbered_names_tell_the_order(tmp_path, names, guessed):
    for name in names.split():
        Image.new("RGB", (8, 8)).save(tmp_path / f"{name}.jpg")
    assert albums.batches(gather([tmp_path]), [None] * 3) == [0 if guessed else None] * 3


def test_photographs_from_a_chat_give_the_right_points_and_no_revoke(reader, shared, tmp_path):
    folder = shared / "cases" / "whatsapp"
    archive = Path(shutil.make_archive(tmp_path / "chat", "zip", folder))
    (deal,) = review_shots(read_shots(reader, gather([archive])), FOUR, Rules(), "seats").report()["deals"]
    truth = json.loads((folder / "truth.json").read_text())
    assert (deal["points"], deal["infractions"], deal["sure"]) == (truth["points"], [], True)


def test_a_zip_that_cannot_be_used_says_why(tmp_path):
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4 cut short")
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(121):
            archive.writestr(f"{number}.jpg", "")
    for name, cause in {"cut": "damaged", "many": "limit of 120", "none": "No such file"}.items():
        with pytest.raises(InputError, match=cause):
            gather([tmp_path / f"{name}.zip"])


@pytest.mark.parametrize("revoke", [False, True])
def test_where_the_order_is_a_guess_the_cards_choose_it_and_nobody_is_accused(revoke):
    dealt, shots = shots_of("seats", revoke=True) if revoke else shots_of("seats", seats=4)
    names = ["1", "1 (1)", "1 (2)", "1 (3)", *map(str, range(2, 11))]
    mixed = [shots[2], *shots[:2], *shots[3:]]
    mixed = [replace(shot, path=Path(f"{name}.jpg")) for shot, name in zip(mixed, names, strict=True)]
    (deal,) = reviewed(dealt, mixed, "seats").report()["deals"]
    assert (deal["infractions"], deal["sure"]) == ([], False)
    assert revoke or deal["points"] == dealt.game().totals


def test_a_picture_of_200_megapixels_is_decoded_small(tmp_path):
    Image.new("L", (16320, 12240), 200).save(tmp_path / "large.jpg")
    picture, step = photos.load_reduced(tmp_path / "large.jpg")
    assert (picture.shape, step) == ((3060, 4080, 3), 4)


@pytest.mark.parametrize(("kind", "seed"), [(Whist, 1), (Euchre, 1), (OhHell, 2)])
def test_a_game_with_trumps_is_reviewed_and_a_guessed_trump_is_never_sure(reader, kind, seed):
    rng = Random(seed)
    game = kind(FOUR)
    game.set_opening(dealer="Dan")
    unsaid = game.current_deal
    call_all(game, rng)
    if kind is Euchre:
        game.set_maker("Ben", alone=True)
    said, seats = game.current_deal, len(game.terms.playing)
    game.set_plays(plays := random_play(game.terms, rng)[0])
    photographer = Photographer(None, props.cloth(rng, None), rng, (1280, 960))
    rows = [[play.card for play in plays[n : n + seats]] for n in range(0, len(plays), seats)]
    pictures = [photographer.shoot(in_rows(rows[n : n + 3], 70, rng)) for n in range(0, len(rows), 3)]
    shots = [shot_of(reader, Path(f"{n}.jpg"), picture) for n, picture in enumerate(pictures)]
    (deal,) = review_shots(shots, FOUR, game.rules, "row", like=said).report()["deals"]
    assert (deal["points"], deal["sure"], deal["infractions"]) == (game.totals, True, [])
    (deal,) = review_shots(shots, FOUR, game.rules, "row", like=unsaid).report()["deals"]
    assert (deal["sure"], deal["infractions"]) == (False, [])
    won = [[card for trick in game.deal.tricks if trick.winner == name for card in trick.cards] for name in FOUR]
    seen = {each.card: each for shot in shots for each in shot.read}
    assert count_piles([[seen[card] for card in pile] for pile in won], said.terms).tricks == game.deal.taken
