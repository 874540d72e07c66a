"""Memory over hours of rendered play, in one stored game, with evidence and replays kept as for a window.

python -m benchmarks.evening --hours 4
"""

import argparse
import tempfile
from itertools import count
from pathlib import Path

from benchmarks.processes import resident
from companion.following import Follower
from companion.tracking import TrackedGame
from datasets.games import Shoot
from datasets.games.camera import Camera
from datasets.games.dealing import NAMES
from scorekeeper import Hearts, Rules, Store
from vision.reader import Reader
from vision.sources import Frame

CAMERA, RATE, PACE = Camera(560, 200, (1280, 720)), 10, 3.0  # a card every three seconds, as people play
REPORT_EVERY = 1800  # seconds of play


def main() -> None:
    parser = argparse.ArgumentParser(description="Watch memory over a long evening.")
    parser.add_argument("--hours", type=float, default=4)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    game = Hearts(NAMES[:4], Rules().with_options({"target": "none"}))
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "games.sqlite") as store:
        tracked = TrackedGame(game, store, store.add(game))
        companion = Follower(Reader(threads=options.threads), tracked.update, pictures=True, replays=True)
        now, peaks = 0.0, [0.0]
        for seed in count():
            began = now + 1 / RATE
            for frame in Shoot(seed, CAMERA, rate=RATE, pace=PACE).roll()[1]:
                companion.see(Frame(frame.picture, now := began + frame.time))
                peaks[-1] = max(peaks[-1], resident())
                if now >= len(peaks) * REPORT_EVERY:
                    print(
                        f"{now / 3600:.1f} h, {len(game.deals)} deals: at most {peaks[-1]:.0f} MB with the renderer, "
                        f"{peaks[-1] / peaks[0]:.2f} times the first half hour",
                        flush=True,
                    )
                    peaks.append(0.0)
                if now >= options.hours * 3600:
                    return


if __name__ == "__main__":
    main()
