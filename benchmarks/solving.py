"""Analysing a deal, against the solver alone going once through its play, as endplay's own `analyse_play` does.

python -m benchmarks.solving ../shared/logs/bridge_play.jsonl
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import endplay

from datasets.solved import SEATS, as_whist, played_out
from scorekeeper import Card, Deal
from scorekeeper.analysis.costs import solve
from scorekeeper.analysis.line import recorded_line
from scorekeeper.analysis.solver import STRAINS
from scorekeeper.analysis.verdict import verdict
from trickwatch.cli.bench import processor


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
    start = time.process_time()
    job()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the analysis of the deals of a log that were played out.")
    parser.add_argument("log", type=Path)
    entries = [entry for entry in played_out(parser.parse_args().log) if not entry["revokes"]]  # endplay takes none
    deals = [as_whist(entry) for entry in entries]
    # In two passes, since DDS remembers the deal that it solved last.
    alone = [_seconds(_solver_alone(deal)) for deal in deals]
    ours = [_seconds(_whole_analysis(deal)) for deal in deals]
    print(processor())
    for name, seconds in (("The solver alone", alone), ("Hands, verdict, graph and costs", ours)):
        print(f"{name}: median {median(seconds):.3f} s, slowest {max(seconds):.3f} s of {len(deals)} deals")
    print(f"In all, {sum(ours) / sum(alone):.1f} times the solver alone")


if __name__ == "__main__":
    main()
