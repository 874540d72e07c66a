"""A phone's 10-bit HDR video, at nearly the cost of any other.

The FFmpeg in OpenCV 4.13 and later tone-maps it exactly, at ten times the cost of decoding it, and has no switch
against that. So it is shown the file with the colour tags of ordinary video, and the tones are mapped roughly here.

PyAV would need no such trick, but it brings a second FFmpeg, which is 137 MB on Linux and clashes with OpenCV's
on macOS.
"""

import io
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.index import Array

# A video's colour tags are its primaries, its transfer curve and its matrix, each a number from H.273.
PQ, HLG = 16, 18  # the curves of HDR
BT2020 = 9  # the primaries and matrix of HDR
BT709 = 1  # the primaries and curve of ordinary video
PAPER_WHITE = 203  # nits, by BT.2408

_TEN_BITS = int.from_bytes(b"Y3\x0b\n", "little")  # FFmpeg's tag for yuv420p10le
# An H.264 or H.265 parameter set is not aligned to bytes, so it is searched as a text of 0s and 1s. It holds a flag,
# and then the three tags.
_TAGS = re.compile(f"(?<=1){BT2020:08b}(?P<curve>{PQ:08b}|{HLG:08b})(?={BT2020:08b})")
_SETS_WITHIN = 256  # bytes of the codec's header
_CONTEXT = 12  # bytes before the tags, by which they are known in the file
_LONGEST_SWAP = 16  # bytes
# The containers repeat the tags.
_MP4_BOX, _QUICKTIME_BOX = b"colrnclx\0%c\0%c", b"colrnclc\0%c\0%c"  # the primaries, then the curve
_MATROSKA_ELEMENTS = b"\x55\xba\x81%c\x55\xb1\x81\x09\x55\xbb\x81%c"  # the curve, then the primaries
_PREFERRED_CURVE = b"\x4e\x01\x93\x01%c\x80"  # a message that x265 adds to the stream
_FFMPEG_MAPS_TONES = tuple(map(int, cv2.__version__.split(".")[:2])) >= (4, 13)
# BT.2020 to BT.709, for BGR. It is meant for linear light, and is near enough on coded values.
_GAMUT = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]], np.float32)


@cache
def _tones(curve: int) -> Array:
    """A table from coded values to ordinary ones, with paper white a little under full white."""
    coded = np.arange(256) / 255
    # The curves and their constants are those of BT.2100.
    if curve == PQ:
        root = coded ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578)
    else:
        scene = np.where(coded <= 0.5, coded**2 / 3, (np.exp((coded - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        nits = 1000 * scene**1.2
    light = nits / PAPER_WHITE
    softened = light / (1 + light**3) ** (1 / 3)  # highlights approach full white, and are not cut off
    return np.rint(255 * softened ** (1 / 2.4)).astype(np.uint8)  # the gamma of BT.1886


def _codec_header(path: Path) -> bytes:
    packets = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])  # not decoded
    packets.grab()
    found, header = packets.retrieve(flag=int(packets.get(cv2.CAP_PROP_CODEC_EXTRADATA_INDEX)))
    if not found or header is None:
        return b""
    return header.tobytes()[:_SETS_WITHIN]


def _swaps(header: bytes, tags: re.Match[str], curve: int) -> dict[bytes, bytes]:
    """Each run of bytes that says HDR, with what ordinary video has there. `tags` was found in the header's bits."""
    bits = tags.string
    ordinary_bits = bits[: tags.start()] + f"{BT709:08b}{BT709:08b}" + bits[tags.end() :]
    ordinary_header = int(ordinary_bits, 2).to_bytes(len(header))
    around = slice(max(tags.start() // 8 - _CONTEXT, 0), tags.end() // 8 + 1)
    return {
        _MP4_BOX % (BT2020, curve): _MP4_BOX % (BT709, BT709),
        _QUICKTIME_BOX % (BT2020, curve): _QUICKTIME_BOX % (BT709, BT709),
        _MATROSKA_ELEMENTS % (curve, BT2020): _MATROSKA_ELEMENTS % (BT709, BT709),
        header[around]: ordinary_header[around],
        _PREFERRED_CURVE % curve: _PREFERRED_CURVE % BT709,
    }


class _Retagged(io.BufferedIOBase):
    """A file in which some bytes read as others of the same length, wherever they are repeated."""

    def __init__(self, path: Path, swaps: dict[bytes, bytes]) -> None:
        self._path, self._swaps, self._place = path, swaps, 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._place, io.SEEK_END: self._size()}
        self._place = origins[whence] + offset
        return self._place

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0

    def read(self, size: int | None = -1) -> bytes:
        """This never raises: OpenCV calls it from C, where an exception would end the program."""
        size = size or 0
        before = min(self._place, _LONGEST_SWAP)  # a swap may lie across either end of what is asked for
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
    """How to play one HDR file: open it with `reopened`, and pass each frame through `ordinary`."""

    curve: int
    _file: _Retagged  # kept for as long as the capture that reads it

    @staticmethod
    def of(path: Path, capture: cv2.VideoCapture) -> "Hdr | None":
        """None for a video that is not HDR."""
        if int(capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT)) != _TEN_BITS:
            return None
        header = _codec_header(path)
        tags = _TAGS.search("".join(f"{byte:08b}" for byte in header))
        if not tags:
            return None
        curve = int(tags["curve"], 2)
        return Hdr(curve, _Retagged(path, _swaps(header, tags, curve)))

    def reopened(self, capture: cv2.VideoCapture) -> cv2.VideoCapture:
        if not _FFMPEG_MAPS_TONES:
            return capture
        capture.release()
        return cv2.VideoCapture(self._file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]

    def ordinary(self, picture: Array) -> Array:
        return cv2.transform(cv2.LUT(picture, _tones(self.curve), picture), _GAMUT)
