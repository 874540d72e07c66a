"""How long the window's thread is held while a 1080p deal is watched in real time.

xvfb-run python -m benchmarks.window ../shared
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.clip import deal_on_video
from companion.feed import SourceSettings
from datasets.games.dealing import NAMES
from gui.app import prepare
from gui.window import Window
from scorekeeper import Hearts
from trickwatch.cli.bench import processor

TICK = 2  # milliseconds
IDLE_FOR = 10  # seconds
SLOW = 50  # milliseconds; a longer wait is noticed


@dataclass(frozen=True)
class Gaps:
    """Milliseconds between the ticks of a quick timer, which cannot fire while the thread is held."""

    held: list[float]  # by the clock
    working: list[float]  # of the thread's own processor time, which other programs do not add to


def gaps(until: Callable[[], object]) -> Gaps:
    loop = QEventLoop()
    timer = QTimer(interval=TICK, timerType=Qt.TimerType.PreciseTimer)
    by_the_clock: list[float] = []
    of_the_thread: list[float] = []

    def tick() -> None:
        by_the_clock.append(time.perf_counter() * 1000)
        of_the_thread.append(time.thread_time() * 1000)
        if until():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return Gaps(list(np.diff(by_the_clock)), list(np.diff(of_the_thread)))


def report(name: str, measured: Gaps, idle: Gaps) -> None:
    held = measured.held
    slow = len([gap for gap in held if gap > SLOW])
    print(
        f"{name}: held {max(held):.0f} ms at most ({max(held) / max(idle.held):.1f} times idle), "
        f"{np.percentile(held, 99):.0f} ms at the 99th percentile, over {SLOW} ms {slow} times; "
        f"working {max(measured.working):.0f} ms at most, {sum(measured.working) / sum(held):.1%} of the time"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the window's thread during a live deal.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--video", type=Path, help="a deal of Hearts for four, in place of the one that is rendered")
    options = parser.parse_args()
    video = options.video or deal_on_video(options.shared)[0]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRICKWATCH_HOME"] = folder
        app = prepare()
        window = Window()
        window.resize(1280, 720)
        window.show()
        shown = time.monotonic()
        gaps(lambda: time.monotonic() > shown + 1)
        idle = gaps(lambda: time.monotonic() > shown + 1 + IDLE_FOR)
        window.start(Hearts(NAMES[:4]), SourceSettings(str(video)))
        opening = gaps(lambda: window.link.preview.picture is not None)
        live = gaps(lambda: window.link.preview.ended)
        gaps(lambda: not window.link.busy)
        table = window.link.state.table
        window.close()
    assert table
    print(f"{processor()}; Qt on {app.platformName()}")
    print(f"Deals scored: {table.scored}. {table.headline}")
    report("An idle window", idle, idle)
    report("Opening the table", opening, idle)
    report("During the deal", live, idle)


if __name__ == "__main__":
    main()
