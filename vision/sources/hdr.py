"""A phone's 10-bit HDR video, at nearly the cost of any other.

The FFmpeg in OpenCV 4.13 and later tone-maps it exactly, at ten times the cost of decoding it, and has no switch
against that. So it is shown the file with the colour tags of ordinary video, and the tones are mapped roughly here.
"""

import io
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.index import Array

PQ, HLG = 16, 18  # transfer curves, as H.273 numbers them
_TEN_BITS = int.from_bytes(b"Y3\x0b\n", "little")  # FFmpeg's tag for yuv420p10le
_BT2020, _BT709 = f"{9:08b}", f"{1:08b}"
# In an H.264 or H.265 parameter set: a flag, then the primaries, the curve and the matrix, at any bit.
_TAGS = re.compile(f"(?<=1){_BT2020}({PQ:08b}|{HLG:08b})(?={_BT2020})")
_SETS_WITHIN = 256  # bytes of the codec's header
_CONTEXT = 12  # bytes before the tags, by which they are known in the file
_LONGEST_SWAP = 16
# The containers say it again: the primaries and the curve in MP4, QuickTime and Matroska.
_BOXES = (b"colrnclx\0%c\0%c", b"colrnclc\0%c\0%c")
_ELEMENTS = b"\x55\xba\x81%c\x55\xb1\x81\x09\x55\xbb\x81%c"
_PREFERRED_CURVE = b"\x4e\x01\x93\x01%c\x80"  # a message that x265 adds to the stream
_FFMPEG_MAPS_TONES = tuple(map(int, cv2.__version__.split(".")[:2])) >= (4, 13)
# BT.2020 to BT.709, for BGR. It is meant for linear light, and is near enough on coded values.
_GAMUT = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]], np.float32)


@cache
def _tones(curve: int) -> Array:
    """A table from coded values to ordinary ones, by BT.2100, with paper white a little under full white."""
    coded = np.arange(256) / 255
    if curve == PQ:
        root = coded ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578)
    else:
        scene = np.where(coded <= 0.5, coded**2 / 3, (np.exp((coded - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        nits = 1000 * scene**1.2
    light = nits / 203
    return np.rint(255 * (light / (1 + light**3) ** (1 / 3)) ** (1 / 2.4)).astype(np.uint8)


class _Retagged(io.BufferedIOBase):
    """A file in which some bytes read as others of the same length, wherever they are repeated."""

    def __init__(self, path: Path, swaps: dict[bytes, bytes]) -> None:
        self._path, self._swaps, self._place = path, swaps, 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = offset + (0, self._place, self._size())[whence]
        return self._place

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0

    def read(self, size: int | None = -1) -> bytes:
        """OpenCV calls this from C, where an exception would end the program."""
        size, before = size or 0, min(self._place, _LONGEST_SWAP)
        try:
            with self._path.open("rb") as file:
                file.seek(self._place - before)
                part = file.read(before + size + _LONGEST_SWAP)
        except OSError:
            return b""
        for old, new in self._swaps.items():
            part = part.replace(old, new)
        part = part[before : before + size]
        self._place += len(part)
        return part


@dataclass(frozen=True)
class Hdr:
    curve: int
    _file: _Retagged  # kept for as long as the capture that reads it

    @staticmethod
    def of(path: Path, capture: cv2.VideoCapture) -> "Hdr | None":
        if int(capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT)) != _TEN_BITS:
            return None
        packets = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        packets.grab()
        found, extra = packets.retrieve(flag=int(packets.get(cv2.CAP_PROP_CODEC_EXTRADATA_INDEX)))
        header = extra.tobytes()[:_SETS_WITHIN] if found and extra is not None else b""
        bits = "".join(f"{byte:08b}" for byte in header)
        if not (tags := _TAGS.search(bits)):
            return None
        plain = int(bits[: tags.start()] + _BT709 * 2 + bits[tags.end() :], 2).to_bytes(len(header))
        around = slice(max(tags.start() // 8 - _CONTEXT, 0), tags.end() // 8 + 1)
        curve = int(tags[1], 2)
        swaps = {box % (9, curve): box % (1, 1) for box in _BOXES} | {_ELEMENTS % (curve, 9): _ELEMENTS % (1, 1)}
        swaps |= {header[around]: plain[around], _PREFERRED_CURVE % curve: _PREFERRED_CURVE % 1}
        return Hdr(curve, _Retagged(path, swaps))

    def reopened(self, capture: cv2.VideoCapture) -> cv2.VideoCapture:
        if not _FFMPEG_MAPS_TONES:
            return capture
        capture.release()
        return cv2.VideoCapture(self._file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]

    def ordinary(self, picture: Array) -> Array:
        return cv2.transform(cv2.LUT(picture, _tones(self.curve), picture), _GAMUT)
