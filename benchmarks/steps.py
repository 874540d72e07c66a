"""The longest step of the tracker, from staged records to the game: in an hour of patience, and in a long evening.

python -m benchmarks.steps [--minutes 60]
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median

from companion.following.follower import QUIET, TICK, Seen
from companion.tracking import TrackedGame
from datasets.landings import stage
from datasets.landings.evening import NAMES
from datasets.landings.pastimes import stage_pastime
from scorekeeper import Hearts, Rules
from vision.tracker.observing.watcher import LOOK_EVERY
from vision.tracker.records import Gap, Record

RULES = Rules.preset("family").with_options({"target": "none"})  # any card may be led, so anything may be a deal
MINUTES_A_DEAL = 3


def _news(records: Sequence[Record]) -> Iterator[tuple[float, Record]]:
    """Each record is told as it begins, and again as it ends."""
    for record in records:
        end = record.end if isinstance(record, Gap) else record.left
        if end is not None and end > record.time:
            yield record.time, replace(record, end=None) if isinstance(record, Gap) else replace(record, left=None)
        yield record.time if end is None else end, record


def _reports(news: Sequence[tuple[float, Record]]) -> Iterator[Seen]:
    """What a follower would tell of this news."""
    latest = 0.0
    for look, told in groupby(news, key=lambda each: int(each[0] / LOOK_EVERY) + 1):
        now = look * LOOK_EVERY
        for tick in range(1, int(min(now - latest, QUIET) / TICK)):
            yield Seen(latest + tick * TICK, more_soon=True)
        yield Seen(now, [record for _, record in told], more_soon=True)
        latest = now


def step_times(records: Sequence[Record], seconds: float) -> list[float]:
    """Return the processor time of each step: when the camera has something to tell, and at the ticks that follow."""
    tracked = TrackedGame(Hearts(NAMES[:4], RULES))
    tracked.update(Seen(0.0, first=True))
    news = sorted((each for each in _news(records) if each[0] < seconds), key=lambda each: each[0])
    times = []
    for seen in _reports(news):
        began = time.process_time()
        tracked.update(seen)
        times.append(time.process_time() - began)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the tracker's steps.")
    parser.add_argument("--minutes", type=float, default=60, help="of each")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    seconds, deals = 60 * given.minutes, 1 + int(given.minutes / MINUTES_A_DEAL)
    evening = stage(given.seed, lambda: Hearts(NAMES[:4], RULES), deals, held_out=True, frozen=False)
    tables: dict[str, Sequence[Record]] = {
        "Patience": stage_pastime("patience", given.seed, seconds),
        "An evening of Hearts": evening.records,
    }
    for name, records in tables.items():
        times = step_times(records, seconds)
        print(f"{name}: {len(times)} steps, median {median(times) * 1000:.0f} ms, longest {max(times) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
