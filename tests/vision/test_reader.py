import io
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image
from scenes import names, picture, trick_picture
from tables import ROOT

from datasets.evaluate import Tally, measure
from datasets.games.camera import Camera
from datasets.positions import POSITIONS, photographers
from datasets.positions import measure as by_position
from datasets.reviews import count_one
from scorekeeper import InputError
from vision.reader import health
from vision.sources import photos
from vision.view import View

TRICK = ["10H", "2C", "AD", "QS"]


def test_the_check_photographs(reader, shared):
    sources = dict(measure(reader, shared / "photos" / "check"))
    total = sum(sources.values(), Tally())
    assert total.cards == 2041
    assert total.found / total.cards >= 0.995, total.mistakes
    assert total.right / total.reports >= 0.995, total.mistakes
    assert all(tally.found / tally.cards >= 0.97 for tally in sources.values() if tally.cards >= 50)


def test_photographs_with_no_card_give_none(reader, shared):
    ((_, tally),) = measure(reader, shared / "photos" / "negatives")
    assert tally.mistakes == []


def test_a_low_camera(reader, shared):
    tally = by_position(reader, shared, POSITIONS["1080p on a laptop's lid, 24 cm up and 55 back"], 0, 15)
    assert min(tally.found / tally.cards, tally.right / tally.reports) >= 0.95


@pytest.mark.parametrize("deck", ["bidly", "telmooo", "vedant"])
@pytest.mark.parametrize("rank", ["A", "4"])
def test_aces_and_fours_of_a_deck_left_out_of_training_at_twenty_pixels(reader, shared, deck, rank):
    lying = [(rank + suit, 90 * n - 135, 0, n) for n, suit in enumerate("CDHS")]
    warm = picture(*lying, camera=Camera(950, 0, (1280, 720)), deck=shared / "photos" / "decks" / deck) * [0.7, 0.9, 1]
    assert names(reader.read(warm.astype(np.uint8))) == [rank + suit for suit in "CDHS"]


def test_six_and_nine_at_every_fifteen_degrees(reader):
    for degrees in range(0, 360, 15):
        found = reader.read(picture(("6H", -70, 0, np.radians(degrees)), ("9H", 70, 0, np.radians(degrees))))
        assert [str(seen.card) for seen in sorted(found, key=lambda seen: seen.centre[0])] == ["6H", "9H"], degrees


def test_a_card_counts_once_with_two_indices_showing_and_with_four(reader, shared):
    for deck, corners in (("bidly", 2), ("telmooo", 4)):
        (seen,) = reader.read(picture(("7D", 0, 0, 0.4), deck=shared / "photos" / "decks" / deck))
        assert len(seen.poses) == corners
        assert np.allclose(seen.centre, (640, 360), atol=8)


@pytest.mark.parametrize("pitch", [20, 28, 36, 70])
def test_the_same_card_twice_is_two_cards(reader, pitch):
    assert names(reader.read(picture(("8S", 0, 0), ("8S", pitch, 2)))) == ["8S", "8S"]


@pytest.mark.parametrize("pitch", [20, 28, 36, 70])
def test_overlapped_copies_of_a_four_corner_card_are_not_its_two_sides(reader, shared, pitch):
    taken = picture(("8S", 0, 0), ("8S", pitch, 2), deck=shared / "photos" / "decks" / "telmooo")
    assert names(reader.read(taken)) == ["8S", "8S"]


def test_spread_hands_with_repeats_are_counted(reader, shared):
    assert sum(count_one(reader, each)["exact totals"] for each in photographers(shared, 0, 30)) >= 28


@pytest.mark.parametrize("seed", [21, 62, 110])
def test_a_faint_blot_in_the_cloth_is_not_counted(reader, shared, seed):
    assert count_one(reader, next(photographers(shared, seed, 1)))["exact totals"]


def test_overlapped_cards_with_one_corner_each(reader):
    assert names(reader.read(picture(*((name, 17 * n, 0) for n, name in enumerate(TRICK)), ("back", 68, 0)))) == TRICK


def test_a_half_covered_index_gives_no_confident_wrong_card(reader):
    for name in ("10C", "8D", "QH", "KS", "4S"):
        for shown in (4, 5, 6, 7, 8):
            found = reader.read(picture((name, 0, 0), ("back", shown, 0)))
            assert all(str(seen.card) == name or seen.confidence < 0.95 for seen in found), (name, shown)


def test_jokers_and_backs_are_not_cards(reader, shared):
    others = [*(shared / "art" / "decks").glob("*/joker*.webp"), *(shared / "art" / "decks").glob("*/back*.webp")]
    assert len(others) > 40
    assert [path for path in others if reader.read(photos.load(path))] == []


@pytest.mark.parametrize("deck", ["ancient_french", "berlin_german", "kennard_4colour", "spatz_jumbo"])
def test_other_letters_colours_and_sizes_need_no_setting(reader, shared, deck):
    lying = [(name, 75 * n - 110, 0, 0.1) for n, name in enumerate(["AD", "JC", "KH", "QS"])]
    assert names(reader.read(picture(*lying, deck=shared / "art" / "decks" / deck))) == ["AD", "JC", "KH", "QS"]


def test_a_large_photograph_with_small_cards_is_searched_at_the_size_it_needs(reader):
    small = trick_picture(camera=Camera(700, 0, (1280, 720)))
    assert names(reader.read(cv2.copyMakeBorder(small, 1500, 780, 2000, 720, cv2.BORDER_REPLICATE))) == TRICK


def test_a_thorough_look_finds_a_far_table_beside_a_near_card(reader):
    near, far = (
        picture(("7D", 0, 0), camera=Camera(200, 0, (1280, 720))),
        trick_picture(camera=Camera(950, 0, (1280, 720))),
    )
    found = reader.look(np.hstack([near[:, 320:960], far[:, 320:960]]), thorough=True)
    assert names(seen for seen in found if seen.confidence > 0.5) == sorted([*TRICK, "7D"])


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (5000, 3), (57, 113)])
def test_pictures_of_odd_shapes_give_nothing(reader, shape):
    assert reader.read(np.zeros((*shape, 3), np.uint8)) == []


def test_the_tilt_is_told_from_the_cards(reader):
    found = reader.read(trick_picture(camera=Camera(300, 400)))
    assert View.of(np.concatenate([seen.poses for seen in found])).tilt == pytest.approx(53, abs=7)


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (trick_picture, None),
        (lambda: trick_picture(camera=Camera(170, 480)), "Raise the camera"),
        (lambda: trick_picture(camera=Camera(720, 0, (640, 480))), "closer"),
        (lambda: trick_picture() // 4, "more light"),
        (lambda: trick_picture() // 5 + 200, "glare"),
        (lambda: cv2.GaussianBlur(trick_picture(), (0, 0), 3.2), "out of focus"),
        (lambda: picture(("2C", -90, 0), ("7D", 0, 0), ("JS", 90, 0), ("5H", 180, 0))[:, ::-1].copy(), "mirrored"),
    ],
)
def test_the_camera_check_says_what_to_change(reader, make, advice):
    taken = make()
    said = health.check(reader, taken, reader.read(taken))
    assert advice in " ".join(said) if advice else said == []


@pytest.mark.parametrize(
    ("name", "form"), [("a.JPG", "JPEG"), ("b.Png", "PNG"), ("c.HEIC", "HEIF"), ("d.webp", "WEBP")]
)
def test_photographs_are_turned_upright_in_every_format(tmp_path, name, form):
    upright = np.zeros((64, 96, 3), np.uint8)
    upright[:32, :48] = (0, 0, 255)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright[..., ::-1])).save(tmp_path / name, form, exif=exif.tobytes())
    assert abs(photos.load(tmp_path / name).astype(int) - upright).mean() < 8


@pytest.mark.parametrize("mode", ["L", "P", "RGBA", "CMYK", "I;16"])
def test_every_kind_of_pixel_is_read(reader, tmp_path, mode):
    taken = Image.fromarray(trick_picture()[..., ::-1])
    taken = (
        Image.fromarray(np.asarray(taken.convert("L")).astype(np.uint16) * 257)
        if mode == "I;16"
        else taken.convert(mode, dither=0)
    )
    taken.save(tmp_path / "a.tif")
    assert names(reader.read(photos.load(tmp_path / "a.tif"))) == TRICK


@pytest.mark.parametrize("side", [15000, 60000])
def test_a_photograph_past_200_megapixels_is_refused_before_decoding(tmp_path, side):
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + file.getvalue()[24:29]
    (tmp_path / "huge.png").write_bytes(
        file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]
    )
    with pytest.raises(InputError, match="200 megapixels"):
        photos.load(tmp_path / "huge.png")


def test_reading_loads_no_telemetry_and_no_torch_and_opens_no_socket():
    script = """import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
import numpy, vision.reader
vision.reader.Reader().read(numpy.zeros((99, 99, 3), "uint8"))
print([name for name, module in sys.modules.items() if module and ("telemetry" in name or name == "torch")])"""
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
        == "[]\n"
    )
