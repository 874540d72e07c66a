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
from companion.scribe import Scribe
from scorekeeper import Hearts
from vision.reader import Reader
from vision.sources import Frame, VideoFile


def processor() -> str:
    name = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        name = next(line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line)
    return f"{name.rpartition(':')[2].strip()}, {os.cpu_count()} cores"


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """The median of some runs."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken)


def play(clip: Path, see: Callable[[Frame], object], step: float = 0.0) -> float:
    """Returns the clip's length in seconds."""
    length = 0.0
    with closing(VideoFile(clip, step=step)) as video:
        for frame in filter(None, video.frames()):
            see(frame)
            length = frame.time
    return length


def bench(options: Namespace) -> None:
    print(f"Processor: {processor()}")
    print(f"Loading the networks: {seconds(Reader) * 1000:.0f} ms")
    reader, full = Reader(), Reader(exact=True)
    with closing(VideoFile(home.DEMO_CLIP)) as video:
        picture = next(filter(None, islice(video.frames(), 70, None))).picture
    for size in ((1280, 720), (1920, 1080)):
        frame = cv2.resize(picture, size)
        tuned, plain = (seconds(partial(each.read, frame), 21) * 1000 for each in (reader, full))
        print(f"Reading a {size[1]}p frame: {tuned:.1f} ms in {reader.precision}, {plain:.1f} ms with bf16 off")
    lengths: list[float] = []
    decoding = seconds(lambda: lengths.append(play(home.DEMO_CLIP, lambda frame: None)))
    for how, each in {f"in {reader.precision}": reader, "with bf16 off": full}.items():
        follower = Follower(each, Scribe(Hearts(home.DEMO_PLAYERS)).update)
        following = seconds(partial(play, home.DEMO_CLIP, follower.see))
        print(
            f"Following a 720p deal {how}: {lengths[0] / following:.1f} times real time, "
            f"{following / decoding:.1f} times as long as decoding it"
        )
