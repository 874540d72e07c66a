"""Opens photographs as phones and cameras save them."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from scorekeeper.errors import InputError
from vision.index import Array

pillow_heif.register_heif_opener(thumbnails=False)

MOST_PIXELS = 210_000_000  # the sensors that are sold as 200 megapixels give a little more
WHOLE_PIXELS = 52_000_000  # a larger picture is decoded at a half or a quarter of its size
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".avif", ".webp", ".bmp", ".tif", ".tiff")
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "BMP", "TIFF", "GIF")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    too_large = InputError(f"{path} is larger than the limit of 200 megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(f"{path} is not an image (JPEG, PNG, HEIC and WebP are read)") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "the image is damaged or cut short"
        raise InputError(f"cannot read {path}: {cause}") from None


def load(path: Path) -> Array:
    """The picture the right way up, as BGR."""
    return load_reduced(path)[0]


def load_reduced(path: Path) -> tuple[Array, int]:
    """Also gives how many of the file's pixels lie along one of the picture's."""
    with _opened(path) as image:
        step = next(n for n in (1, 2, 4) if image.width * image.height <= WHOLE_PIXELS * n or n == 4)
        if step > 1:  # a JPEG is then never held whole
            image.thumbnail((image.width // step, image.height // step), Image.Resampling.BOX, reducing_gap=1)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion clips to white
            return cv2.cvtColor((np.asarray(image) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR), step
        if image.has_transparency_data:
            paper = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(paper, image.convert("RGBA"))
        rgb = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), step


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
