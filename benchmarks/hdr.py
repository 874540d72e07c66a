"""What a phone's 10-bit HDR video costs to play, against OpenCV left to itself and against ordinary video.

python -m benchmarks.hdr     needs an `ffmpeg` with x265 and zscale
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from companion.home import DEMO_CLIP
from vision.sources import VideoFile

SECONDS = 6
STEP = 0.06  # every second frame is converted, as when a game is followed
_SCALED = "scale=1920:1080,fps=30"
_HLG = "zscale=tin=bt709:min=bt709:pin=bt709:t=arib-std-b67:m=bt2020nc:p=bt2020:npl=203,format=yuv420p10le"


def _encode(path: Path, filters: str) -> Path:
    coding = f"-vf {filters} -c:v libx265 -preset ultrafast -x265-params log-level=0"
    subprocess.run(["ffmpeg", "-v", "error", "-t", str(SECONDS), "-i", DEMO_CLIP, *coding.split(), path], check=True)
    return path


def _ours(path: Path) -> None:
    for _ in VideoFile(path, step=STEP).frames():
        pass


def _plain(path: Path) -> None:
    capture = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
    while capture.read()[0]:
        capture.grab()


def _cost(play: Callable[[Path], None], path: Path) -> float:
    start = time.process_time()
    play(path)
    return time.process_time() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ordinary, hdr = _encode(Path(folder, "a.mov"), _SCALED), _encode(Path(folder, "b.mov"), f"{_SCALED},{_HLG}")
        base, ours, plain = _cost(_ours, ordinary), _cost(_ours, hdr), _cost(_plain, hdr)
    print(f"OpenCV {cv2.__version__}; CPU time for {SECONDS} s of 1080p HEVC, against {base:.1f} s for 8-bit video")
    print(f"HLG, as Trickwatch plays it: {ours / base:.1f} times\nHLG, as OpenCV plays it: {plain / base:.1f} times")


if __name__ == "__main__":
    main()
