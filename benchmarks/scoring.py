"""One more play in a long game against a short one, the list of stored games, and `score` on a very long log.

python -m benchmarks.scoring ../shared/logs/monash_marathon.jsonl
"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.processes import TRICKWATCH, run
from datasets.games.dealing import NAMES, deal
from datasets.logs import logged_games
from scorekeeper import Hearts, Phase10, Play, Rules, Store
from scorekeeper.history import snapshot
from trickwatch.cli.bench import processor, seconds

LENGTHS = (10, 100)  # deals
HANDS, STORED = (100, 10_000), (100, 1000)


def _played(game: Hearts, play: Play) -> object:
    """As the companion does it: stored, then the totals and findings read from a copy."""
    game.play(play.card, play.player)
    copy = snapshot(game)
    return copy.totals, copy.deals[-1].infractions


def _ratios(what: str, sizes: Sequence[int], times: Sequence[Sequence[float]]) -> None:
    for size, taken in zip(sizes, times, strict=True):
        print(f"{what.format(size)}: {median(taken) * 1000:.2f} ms, {median(taken) / median(times[0]):.2f} times")


def one_more_play(folder: Path) -> None:
    with Store(folder / "games.sqlite") as store:
        games = [Hearts(NAMES[:4], Rules(target=None)) for _ in LENGTHS]
        for game, length in zip(games, LENGTHS, strict=True):
            for seed in range(length):
                game.set_plays(deal(Random(seed)).plays())
            store.add(game)
        plays = (play for seed in range(3) for play in deal(Random(-seed)).plays())
        times = [[seconds(partial(_played, game, play)) for game in games] for play in plays]
    _ratios("One more play after {} deals", LENGTHS, list(zip(*times, strict=True)))


def one_more_hand() -> None:
    games, points = [Phase10(NAMES[:2]) for _ in HANDS], dict.fromkeys(NAMES[:2], 5)
    for game, length in zip(games, HANDS, strict=True):
        for _ in range(length):
            game.score_hand(points)
    times = [[seconds(partial(game.score_hand, points)) for game in games] for _ in range(50)]
    _ratios("One more hand of Phase 10 after {}", HANDS, list(zip(*times, strict=True)))


def history(folder: Path) -> None:
    """Listing, against opening each game as a listing without summaries must. The same evening is stored each time."""
    evening, seeds = Hearts(NAMES[:4]), count()
    while not evening.winners:
        evening.set_plays(deal(Random(next(seeds))).plays())
    with Store(path := folder / "history.sqlite") as store:
        for size in STORED:
            for _ in range(size - len(store.games())):
                store.add(evening)
            with Store(path) as fresh:
                listing, one = seconds(fresh.games), median(seconds(partial(fresh.open, id)) for id in range(1, 11))
            print(f"Listing {size} games: {listing * 1000:.1f} ms, {one * size / listing:.0f} times faster than replay")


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
        one_more_hand()
        history(Path(folder))
        long_log(log, Path(folder))


if __name__ == "__main__":
    main()
