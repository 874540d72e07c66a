"""Following a 1080p deal, against a stock detector on each frame and against decoding alone.

python -m benchmarks.following ../shared
"""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.clip import deal_on_video
from benchmarks.stock import stock_detector
from companion.following import Follower
from companion.tracking import TrackedGame
from datasets.games import MOUNTS, props
from datasets.games.film import Sensor, lying_still
from datasets.games.stills import at_seats
from scorekeeper import Hearts
from scorekeeper.cards import DECK
from trickwatch.cli.bench import play, processor, seconds
from vision.reader import Reader
from vision.sources import Frame, VideoFile
from vision.tracker.observing.watcher import LOOK_EVERY

RATE = 30
STILL_FOR = 60  # seconds


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and seconds of all the processor's cores."""
    start = time.process_time()
    return seconds(work), time.process_time() - start


def moving(shared: Path) -> None:
    video, truth = deal_on_video(shared)
    game, lengths = Hearts(truth.dealt.players), list[float]()
    follower = Follower(Reader(), TrackedGame(game).update)
    following, following_cpu = timed(lambda: play(video, follower.see, LOOK_EVERY))
    follower.finish()
    if game.totals != truth.points():
        raise RuntimeError("the deal was followed wrongly, so its time means nothing")
    decoding = seconds(lambda: lengths.append(play(video, lambda frame: None)))
    needed, needed_cpu = timed(lambda: play(video, lambda frame: None, LOOK_EVERY))
    with closing(VideoFile(video, step=1)) as source:
        samples = [frame.picture for frame in islice(filter(None, source.frames()), 41)]
    predict = stock_detector(1280)
    stock = mean([seconds(partial(predict, picture)) for picture in samples][1:]) * lengths[0] * RATE
    print(f"A deal of {lengths[0]:.0f} s is followed in {following:.1f} s, decoding included:")
    print(f"  {lengths[0] / following:.1f} times real time")
    print(f"  {stock / following:.1f} times as fast as YOLO11n at imgsz 1280 on each frame, its decoding left out")
    print(f"  {following / decoding:.2f} times as long as decoding every frame to BGR ({decoding:.1f} s)")
    print(
        f"  {following / needed:.2f} times as long as decoding with only the frames looked at as BGR ({needed:.1f} s)"
    )
    print(f"  {following_cpu / needed_cpu:.2f} times the processor time of that ({needed_cpu:.1f} s, over all cores)")


def still(shared: Path) -> None:
    """A trick lies there, under a sensor's noise."""
    rng, camera = Random(0), MOUNTS["side"]
    sensor, trick = Sensor(camera.size, rng), at_seats(list(enumerate(rng.sample(DECK, 4))), rng)
    table = sensor.develop(lying_still(trick, props.deck(None), props.cloth(rng, shared / "art" / "textures"), camera))
    pictures = [sensor.grain(table) for _ in range(17)]
    follower = Follower(Reader(), TrackedGame(Hearts(["Ann", "Ben", "Cat", "Dan"])).update, replays=True)
    start = time.process_time()
    for number in range(STILL_FOR * RATE):
        follower.see(Frame(pictures[number % len(pictures)], number / RATE))
    share = (time.process_time() - start) / STILL_FOR
    print(f"A still table with {len(follower.sightings)} cards on it: {share:.1%} of one core, beyond decoding")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the following of a table.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    shared = parser.parse_args().shared
    print(processor())
    still(shared)
    moving(shared)


if __name__ == "__main__":
    main()
