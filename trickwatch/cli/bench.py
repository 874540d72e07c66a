"""`trickwatch bench`: how fast this machine reads and follows the demo's clip."""

import os
import platform
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import cv2

from companion import home
from companion.following import Follower
from companion.tracking import TrackedGame
from scorekeeper import Hearts
from vision.reader import Reader
from vision.sources import Frame, VideoFile

TIMED_FRAME = 70  # of the demo's clip
TIMED_READS = 21


def processor() -> str:
    name = platform.processor() or platform.machine()
    with suppress(OSError):  # only Linux has this file
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if "model name" in line:
                name = line.rpartition(":")[2].strip()
                break
    return f"{name}, {os.cpu_count()} cores"


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """How long the work takes, as the median of some runs."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken)


def play(clip: Path, see: Callable[[Frame], object], step: float = 0.0) -> float:
    """Pass each frame to `see`, and return the clip's length in seconds."""
    length = 0.0
    with closing(VideoFile(clip, step=step)) as video:
        for frame in filter(None, video.frames()):
            see(frame)
            length = frame.time
    return length


def bench(options: Namespace) -> None:
    print(f"Processor: {processor()}")
    print(f"Loading the networks: {seconds(Reader) * 1000:.0f} ms")
    reader, exact_reader = Reader(), Reader(exact=True)
    _time_reading(reader, exact_reader)
    _time_following(reader, exact_reader)


def _time_reading(reader: Reader, exact_reader: Reader) -> None:
    with closing(VideoFile(home.DEMO_CLIP)) as video:
        picture = next(filter(None, islice(video.frames(), TIMED_FRAME, None))).picture
    for width, height in ((1280, 720), (1920, 1080)):
        frame = cv2.resize(picture, (width, height))
        usual = seconds(partial(reader.read, frame), TIMED_READS) * 1000
        exact = seconds(partial(exact_reader.read, frame), TIMED_READS) * 1000
        print(f"Reading a {height}p frame: {usual:.1f} ms in {reader.precision}, {exact:.1f} ms all in f32")


def _time_following(reader: Reader, exact_reader: Reader) -> None:
    start = time.perf_counter()
    length = play(home.DEMO_CLIP, lambda frame: None)
    decoding = time.perf_counter() - start
    for how, each in ((f"in {reader.precision}", reader), ("all in f32", exact_reader)):
        follower = Follower(each, TrackedGame(Hearts(home.DEMO_PLAYERS)).update)
        following = seconds(partial(play, home.DEMO_CLIP, follower.see))
        print(
            f"Following a 720p deal {how}: {length / following:.1f} times real time, "
            f"{following / decoding:.1f} times as long as decoding it"
        )
