"""How long the window's thread is held while a 1080p deal is watched in real time.

xvfb-run python -m benchmarks.window ../shared
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.clip import deal_on_video
from companion.feed import SourceSettings
from gui.app import prepare
from gui.window import Window
from scorekeeper import Hearts
from trickwatch.cli.bench import processor

TICK = 2  # milliseconds
IDLE_FOR = 10  # seconds


def gaps(until: Callable[[], object]) -> list[float]:
    """Milliseconds between the ticks of a quick timer, which cannot fire while the thread is held."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=TICK, timerType=Qt.TimerType.PreciseTimer), list[float]()

    def tick() -> None:
        ticks.append(time.perf_counter() * 1000)
        if until():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return list(np.diff(ticks))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the window's thread during a live deal.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    video, truth = deal_on_video(parser.parse_args().shared)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRICKWATCH_HOME"] = folder
        app, window = prepare(), Window()
        window.resize(1280, 720)
        window.show()
        gaps(window.isVisible)
        deadline = time.monotonic() + IDLE_FOR
        idle = gaps(lambda: time.monotonic() > deadline)[100:]
        window.start(Hearts(truth.dealt.players), SourceSettings(str(video)))
        opening = gaps(lambda: window.link.preview.picture is not None)
        live = gaps(lambda: window.link.preview.ended)
        gaps(lambda: not window.link.busy)
        table = window.link.state.table
        assert table and table.tricks
        plays = sum(slot.played for trick in table.tricks.grid for slot in trick)
        alerts = int(table.alert is not None)
        window.close()
    print(f"{processor()}; Qt on {app.platformName()}")
    print(f"The deal: {plays} plays, {alerts} alert")
    for name, held in (("An idle window", idle), ("Opening the table", opening), ("During the deal", live)):
        print(
            f"{name}: held {max(held):.0f} ms at most ({max(held) / max(idle):.1f} times idle), "
            f"{np.percentile(held, 99):.0f} ms at the 99th percentile, over 50 ms {sum(x > 50 for x in held)} times"
        )


if __name__ == "__main__":
    main()
