"""Huge photographs: which are refused by their header, and that the rest are decoded rightly."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile

from scorekeeper import InputError
from vision.sources import photos


@pytest.fixture
def small_limits(monkeypatch):
    """A picture of 400×300 stands for one of 200 megapixels."""
    monkeypatch.setattr(photos, "WHOLE_PIXELS", 30_000)
    monkeypatch.setattr(photos, "BAND_PIXELS", 1_000)


@pytest.fixture
def no_decoding(monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load_prepare", lambda _: pytest.fail("it was decoded"))


def png_that_claims(path, width, height):
    Image.new("RGBA", (1, 1)).save(path)
    content = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    path.write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])
    return path


@pytest.mark.parametrize(("size", "said"), [((14000, 14000), "52 megapixels"), ((1, 50_000_000), "pixels a side")])
def test_a_small_file_of_a_huge_picture_is_refused_by_its_header(tmp_path, no_decoding, size, said):
    path = png_that_claims(tmp_path / "huge.png", *size)
    with pytest.raises(InputError, match=said):
        photos.load(path)
    assert photos.taken(path) == ""


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.png", "I;16", {}),
        ("a.tif", "RGB", {}),
        ("a.bmp", "RGB", {}),
        ("a.gif", "L", {}),
        ("a.webp", "RGB", {}),
        ("a.avif", "RGB", {}),
        ("a.heic", "RGBA", {}),
        ("a.jpg", "RGB", {"progressive": True, "subsampling": "4:4:4"}),
    ],
)
def test_what_cannot_be_decoded_small_is_refused(tmp_path, small_limits, no_decoding, name, mode, options):
    Image.new(mode, (400, 300)).save(tmp_path / name, **options)
    with pytest.raises(InputError, match="save it as an ordinary JPEG"):
        photos.load(tmp_path / name)


def test_a_small_tiff_with_a_huge_tile_is_refused(tmp_path, no_decoding):
    # Width, height, bits, Deflate, grey; then the tile's width, height, place and bytes.
    tags = {256: 16, 257: 16, 258: 8, 259: 8, 262: 1, 322: 32_000, 323: 32_000, 324: 8, 325: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    (tmp_path / "a.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4))
    with pytest.raises(InputError, match="too large"):
        photos.load(tmp_path / "a.tif")


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.jpg", {}), ("a.jpg", {"subsampling": "4:4:4"}), ("a.jpg", {"progressive": True}), ("a.heic", {})],
)
def test_the_largest_that_phones_take_is_decoded_small_and_upright(tmp_path, small_limits, name, options):
    upright = np.zeros((400, 300, 3), np.uint8)
    upright[:192, :160] = (0, 0, 255)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright[..., ::-1])).save(tmp_path / name, exif=exif.tobytes(), **options)
    picture, step = photos.load_reduced(tmp_path / name)
    assert (picture.shape, step) == ((100, 75, 3), 4)
    assert abs(picture.astype(int) - upright[::4, ::4]).mean() < 8


def test_what_is_transparent_is_white_in_every_band(tmp_path, small_limits):
    image = Image.new("P", (100, 95), 1)
    image.putpalette([255, 0, 0, 0, 0, 0])
    image.paste(0, (0, 0, 50, 95))
    image.save(tmp_path / "a.png", transparency=1)
    picture = photos.load(tmp_path / "a.png")
    assert (picture[:, :50] == (0, 0, 255)).all() and (picture[:, 50:] == 255).all()
