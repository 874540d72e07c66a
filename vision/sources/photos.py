"""Opens photographs as phones and cameras save them, within a bounded memory."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, TiffImagePlugin, UnidentifiedImageError

from scorekeeper.errors import InputError
from vision.index import Array

pillow_heif.register_heif_opener(thumbnails=False)

MOST_PIXELS = 210_000_000  # the sensors that are sold as 200 megapixels give a little more
WHOLE_PIXELS = 52_000_000  # a larger picture must be of a kind that can be decoded at a half or a quarter of its size
LONGEST_SIDE = 32_000  # pixels; the reader's work on a thin strip goes by its length
LARGEST_FILE = 300_000_000  # bytes; some decoders hold the whole file
BAND_PIXELS = 1_000_000  # are converted at a time, so that a conversion never copies the whole picture
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
Image.core.set_block_size(64 * 2**20)  # glibc keeps freed blocks of up to 32 MB, and gives larger ones back
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".avif", ".webp", ".bmp", ".tif", ".tiff")
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "BMP", "TIFF", "GIF")


def _is_in_one_scan(path: Path) -> bool:
    """Whether a JPEG's first scan holds all of it. If not, its decoder keeps every sample until the last scan."""
    with path.open("rb") as file:
        jpeg = JpegImagePlugin.JpegImageFile(file)  # which reads to the end of the first scan's header
        file.seek(-(8 + 2 * jpeg.layers), os.SEEK_CUR)  # that header's length, if it names every component
        return file.read(2) == b"\xff\xda" and not jpeg.info.get("progressive")


def _most_pixels(path: Path, image: Image.Image) -> int:
    """The largest picture of this kind that is decoded in no more memory than a phone's largest HEIC."""
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        samples = [across * down for _, across, down, _ in image.layer]
        as_phones_save = sum(samples) <= 1.5 * max(samples)  # with a quarter of the colour's detail
        return MOST_PIXELS if as_phones_save or _is_in_one_scan(path) else WHOLE_PIXELS
    if image.format == "HEIF":
        as_phones_save = (image.mode, image.info.get("bit_depth"), image.info.get("chroma")) == ("RGB", 8, 420)
        return MOST_PIXELS if as_phones_save else WHOLE_PIXELS
    if image.format in ("WEBP", "AVIF"):  # their decoders hold the picture four or five times over
        return WHOLE_PIXELS // 2
    return WHOLE_PIXELS


def _check_size(path: Path, image: Image.Image) -> None:
    """Refuse, by its header alone, a picture that would take too much memory."""
    pixels = image.width * image.height
    if pixels > MOST_PIXELS:
        raise Image.DecompressionBombError
    if max(image.size) > LONGEST_SIDE:
        raise InputError(f"{path} is longer than the limit of {LONGEST_SIDE:,} pixels a side")
    if isinstance(image, TiffImagePlugin.TiffImageFile):  # a tile is decoded whole, even if it overhangs the picture
        tile = [int(image.tag_v2.get(tag, 0)) for tag in (ExifTags.Base.TileWidth, ExifTags.Base.TileLength)]
        pixels = max(pixels, tile[0] * tile[1])
    if pixels > (most := _most_pixels(path, image)):
        raise InputError(
            f"{path} is too large: this kind of {image.format} is read up to {most // 10**6} megapixels; "
            "save it as an ordinary JPEG, which is read up to 200 megapixels"
        )


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path} is larger than the limit of {LARGEST_FILE // 10**6} MB for a photograph")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            _check_size(path, image)
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{path} is larger than the limit of 200 megapixels") from None
    except UnidentifiedImageError:
        raise InputError(f"{path} is not an image (JPEG, PNG, HEIC and WebP are read)") from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "the image is damaged or cut short"
        raise InputError(f"cannot read {path}: {cause}") from None


def load(path: Path) -> Array:
    """The picture the right way up, as BGR."""
    return load_reduced(path)[0]


def load_reduced(path: Path) -> tuple[Array, int]:
    """Also gives how many of the file's pixels lie along one of the picture's."""
    with _opened(path) as image:
        step = next(n for n in (1, 2, 4) if image.width * image.height <= WHOLE_PIXELS * n or n == 4)
        if step > 1 and image.format == "HEIF":
            return _reduced_heif(path, step), step
        if step > 1:  # a JPEG, which is then never held whole
            image.draft(None, (image.width // step, image.height // step))
        ImageOps.exif_transpose(image, in_place=True)
        picture = np.empty((image.height, image.width, 3), np.uint8)
        rows = BAND_PIXELS // image.width
        for top in range(0, image.height, rows):
            bottom = min(top + rows, image.height)
            picture[top:bottom] = _as_bgr(image.crop((0, top, image.width, bottom)))
    return picture, step


def _reduced_heif(path: Path, step: int) -> Array:
    """Shrink straight from the decoder's own memory, which Pillow would copy first. It is upright already."""
    heif = pillow_heif.open_heif(path, bgr_mode=True, remove_stride=False)
    padded = np.asarray(heif)
    width, height = heif.size
    whole = padded[: height - height % step, : width - width % step]
    return cv2.resize(whole, (width // step, height // step), interpolation=cv2.INTER_AREA)


def _as_bgr(image: Image.Image) -> Array:
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion clips to white
        return cv2.cvtColor((np.asarray(image) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)


def taken(path: Path) -> str | None:
    """When the photograph was taken, as text that sorts; empty for a file that cannot be read."""
    try:
        with _opened(path) as image:
            exif = image.getexif().get_ifd(ExifTags.IFD.Exif)
    except InputError:
        return ""
    when = str(exif.get(ExifTags.Base.DateTimeOriginal, ""))
    fraction = str(exif.get(ExifTags.Base.SubsecTimeOriginal, "")).strip("\0 ").ljust(6, "0")
    return f"{when}.{fraction}" if re.match(r"[12]\d{3}:", when) else None
