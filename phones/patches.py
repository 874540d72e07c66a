"""What the camera's page sends: a line of JSON that lists some frames, then the JPEG of what changed in each.

    {"run": "k3x", "frames": [{"n": 0, "time": 1.25, "size": [1920, 1080], "at": [0, 0], "bytes": 181022}]}

A run is an unbroken stretch of frames, numbered from 0, and its first patch is the whole picture. A frame in which
nothing changed has no bytes.
"""

import io
import json
import warnings
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from PIL import Image

from phones import limits
from phones.limits import Refusal
from vision.index import Array

SMALLEST = 48  # pixels a side
LONGEST_RUN = 1e7  # seconds


@dataclass(frozen=True)
class Patch:
    run: str
    number: int
    time: float  # of capture, in seconds on the phone's clock
    size: tuple[int, int]  # of the whole picture
    at: tuple[int, int]
    jpeg: bytes

    @property
    def is_whole_picture(self) -> bool:
        return self.number == 0

    def laid_on(self, picture: Array | None) -> Array | None:
        """The next picture, or None if it cannot be made. The last is left as it was."""
        if not self.jpeg:
            return picture
        part = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
        if part is None or self.is_whole_picture:
            return part
        (x, y), (height, width) = self.at, part.shape[:2]
        if picture is None or y + height > picture.shape[0] or x + width > picture.shape[1]:
            return None
        picture = picture.copy()
        picture[y : y + height, x : x + width] = part
        return picture


def _patch(run: str, frame: dict[str, Any], jpeg: bytes) -> Patch:
    number, time, (width, height), (x, y) = frame["n"], frame["time"], frame["size"], frame["at"]
    if not all(type(each) is int and each >= 0 for each in (number, width, height, x, y)):
        raise ValueError
    if not 0 <= time < LONGEST_RUN or min(width, height) < SMALLEST or len(jpeg) != frame["bytes"]:
        raise ValueError
    if width * height > limits.FRAME_PIXELS or len(jpeg) > limits.FRAME_BYTES:
        raise Refusal(413, "a frame is larger than the limit of 2560×1440 pixels or 2 MB")
    if jpeg or number == 0:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as part:
            if x + part.width > width or y + part.height > height or (number == 0 and part.size != (width, height)):
                raise ValueError
    return Patch(run, number, float(time), (width, height), (x, y), jpeg)


def unpacked(batch: bytes) -> list[Patch]:
    """Only each JPEG's header is read, so a false one is refused before it costs anything."""
    stream = io.BytesIO(batch)
    try:
        heading = json.loads(stream.readline(limits.BATCH_FRAMES * 200))
        run, frames = heading["run"], heading["frames"]
        if not isinstance(run, str) or len(run) > 40 or len(frames) > limits.BATCH_FRAMES:
            raise ValueError
        return [_patch(run, frame, stream.read(frame["bytes"])) for frame in frames]
    except (ValueError, TypeError, KeyError, OSError, OverflowError, RecursionError, Image.DecompressionBombError):
        raise Refusal(400, "these are not frames from the camera's page") from None
