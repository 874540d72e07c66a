"""Analysing a deal, against the solver alone going once through its play, as endplay's own `analyse_play` does.

python -m benchmarks.solving ../shared/logs/bridge_play.jsonl
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import endplay

from datasets.games import dealing
from datasets.solved import SEATS, as_whist, played_out
from scorekeeper import Card, Deal, WhistRules
from scorekeeper.analysis.costs import solve
from scorekeeper.analysis.line import recorded_line
from scorekeeper.analysis.solver import STRAINS, most_tricks
from scorekeeper.analysis.verdict import verdict
from trickwatch.cli.bench import processor


def _random_deal(seed: int) -> Deal:
    return dealing.deal(Random(seed), SEATS, WhistRules()).game().deals[0]


ANOTHER_DEAL = recorded_line(_random_deal(-1000)).after(16)


def _named(card: Card) -> str:
    return card.suit + str(card)[:-1].replace("10", "T")


def _solver_alone(deal: Deal) -> Callable[[], object]:
    line = recorded_line(deal)
    theirs = endplay.Deal(first=endplay.Player(SEATS.index(line.first)))
    theirs.trump = endplay.Denom(STRAINS.index(deal.terms.trump))
    for card, seat in line.holders.items():
        theirs[endplay.Player(SEATS.index(seat))].add(_named(card))
    return partial(endplay.analyse_play, theirs, [_named(card) for card in line.cards])


def _whole_analysis(deal: Deal) -> Callable[[], object]:
    return lambda: (verdict(deal), solve(deal))


def _seconds(job: Callable[[], object]) -> float:
    # DDS remembers the deal that it solved last, and a log holds the same deal from many tables.
    most_tricks(ANOTHER_DEAL)
    start = time.process_time()
    job()
    return time.process_time() - start


def _compare(title: str, deals: list[Deal]) -> None:
    alone = [_seconds(_solver_alone(deal)) for deal in deals]
    ours = [_seconds(_whole_analysis(deal)) for deal in deals]
    print(f"{len(deals)} {title}: in all, {sum(ours) / sum(alone):.1f} times the solver alone")
    for name, seconds in (("The solver alone", alone), ("Hands, verdict, graph and costs", ours)):
        print(f"  {name}: median {median(seconds):.3f} s, slowest {max(seconds):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the analysis of logged deals, and of random ones.")
    parser.add_argument("log", type=Path)
    parser.add_argument("--random", type=int, default=30, help="how many deals of random play, which are harder")
    options = parser.parse_args()
    print(processor())
    entries = [entry for entry in played_out(options.log) if not entry["revokes"]]  # endplay takes none
    _compare("deals that people played out", [as_whist(entry) for entry in entries])
    _compare("deals of random play", [_random_deal(seed) for seed in range(options.random)])


if __name__ == "__main__":
    main()
