"""One more play in a long game against a short one, and `score` on a very long log.

python -m benchmarks.scoring ../shared/logs/monash_marathon.jsonl
"""

import argparse
import json
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.processes import TRICKWATCH, run
from companion.sitting import Sitting
from datasets.games.dealing import NAMES, deal
from datasets.logs import logged_games
from scorekeeper import Hearts, Play, Rules, Store
from trickwatch.cli.bench import processor, seconds

LENGTHS = (10, 100)  # deals


def _played(sitting: Sitting[Hearts], play: Play) -> object:
    """As the window does it: stored, then the totals and findings read from a copy."""
    with sitting.changing() as game:
        game.play(play.card, play.player)
    return sitting.snapshot.totals, sitting.snapshot.deals[-1].infractions


def one_more_play(folder: Path) -> None:
    with Store(folder / "games.sqlite") as store:
        sittings = [Sitting(Hearts(NAMES[:4], Rules().with_options({"target": "none"})), store) for _ in LENGTHS]
        for sitting, length in zip(sittings, LENGTHS, strict=True):
            with sitting.changing() as game:
                for seed in range(length):
                    game.set_plays(deal(Random(seed)).plays())
        times: list[list[float]] = [[] for _ in LENGTHS]
        for play in (play for seed in range(3) for play in deal(Random(-seed)).plays()):
            for sitting, taken in zip(sittings, times, strict=True):
                taken.append(seconds(partial(_played, sitting, play)))
    for length, taken in zip(LENGTHS, times, strict=True):
        print(f"One more play after {length} deals: {median(taken) * 1000:.2f} ms", end=", ")
        print(f"{median(taken) / median(times[0]):.2f} times")


def long_log(log: Path, folder: Path) -> None:
    text, scores = max(logged_games(log), key=lambda game: len(game[1]))
    (file := folder / "log.txt").write_text(text, "utf-8")
    scored, bare = run(TRICKWATCH, "score", file, "--set", "target=none", "--json"), run("import scorekeeper")
    if [list(each["points"].values()) for each in json.loads(scored.output)["deals"]] != scores:
        raise RuntimeError("the log was scored wrongly, so its time means nothing")
    print(f"`score` on {len(scores)} deals: {scored.seconds:.1f} s, {scored.seconds / bare.seconds:.0f} times start-up")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the scorekeeper.")
    parser.add_argument("log", type=Path)
    log = parser.parse_args().log
    print(processor())
    with tempfile.TemporaryDirectory() as folder:
        one_more_play(Path(folder))
        long_log(log, Path(folder))


if __name__ == "__main__":
    main()
