"""Fits the tracker's costs to staged evenings, and writes vision/tracker/model/costs.toml.

    python -m datasets.fit

The tracker's own model is walked along what really happened in each evening, and each cost that it looks up is counted.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from pathlib import Path

import numpy as np
from msgspec import structs

from datasets.landings import stage
from datasets.true_path import walk
from scorekeeper.games import KINDS
from vision.index import Array
from vision.tracker.model import costs, rows
from vision.tracker.model.costs import PARTS, Costs, Table, name_of, rows_of, unrefined
from vision.tracker.model.rows import Column, Row

FILE = Path(costs.__file__).with_suffix(".toml")
EVENINGS = 900  # their seeds count from 0
BORROWED = 3  # counts that each row takes from its kin
# Real tables will do what no staged one does, so no measurement may rule a role out on its own.
UNFORESEEN = 0.03  # the share of a row that is spread evenly over its columns
UNFORESEEN_IN: dict[type[Row], float] = {
    rows.Misread: 0.0003,
    rows.Next: 0.004,
    rows.DealEnds: 0.002,
    rows.DuePlayerOpens: 0.0004,
    rows.TakerLeads: 0.0004,
    rows.MiddleMoves: 0.002,
    rows.Order: 0.004,
    rows.WhichCard: 0.01,
    rows.Unread: 0.004,
    rows.SameWay: 0.12,
    rows.LaidDown: 0.1,
    rows.DueCardOpens: 0.01,
    rows.TurnedIsTrumps: 0.004,
    rows.Approach: 0.02,
    rows.GatherWay: 0.1,
}


def _kin(row: Row) -> object:
    """Equal for the rows of one part that have the same first field."""
    return type(row), structs.astuple(row)[:1]


class Counter(Costs):
    """Counts each cost that is looked up. Where several columns could have given what was seen, they share it."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.counts: dict[Row, list[float]] = {}

    def _counts_of(self, row: Row) -> list[float]:
        if row not in self.counts:
            self.counts[row] = [0.0] * len(row.columns)
        return self.counts[row]

    def of(self, row: Row, column: Column) -> float:
        self._counts_of(row)[row.columns.index(column)] += 1
        return 0.0

    def mixed(self, row: Row, weights: Sequence[float]) -> float:
        shares = [chance * weight for chance, weight in zip(self.chances(row), weights, strict=True)]
        counts, total = self._counts_of(row), sum(shares) or 1
        for column, share in enumerate(shares):
            counts[column] += share / total
        return 0.0


def table_of(counts: dict[Row, list[float]]) -> Table:
    """A row that was seldom met leans toward its kin. One that refines another and was never met is left out."""
    of_kin: dict[object, Array | float] = defaultdict(lambda: 1.0)
    for row, own in counts.items():
        of_kin[_kin(row)] = of_kin[_kin(row)] + np.array(own)
    table: dict[str, dict[str, list[float]]] = {}
    for name, part in PARTS.items():
        table[name], even = {}, UNFORESEEN_IN.get(part, UNFORESEEN)
        for row in rows_of(part):
            if row in counts or unrefined(row) is None:
                kin = of_kin[_kin(row)] * np.ones(len(part.columns))
                total = np.array(counts.get(row, 0.0)) + BORROWED * kin / kin.sum()
                chances = (1 - even) * total / total.sum() + even / len(total)
                table[name][name_of(row)] = [abs(round(-math.log(chance), 2)) for chance in chances]
    return table


def kind_of(seed: int) -> str:
    """Every other evening is of Hearts."""
    others = [name for name, kind in KINDS.items() if kind.tricks and name not in ("hearts", "bridge")]
    return others[seed // 2 % len(others)] if seed % 2 else "hearts"


def count(table: Table, evenings: int) -> dict[Row, list[float]]:
    """Half of the evenings have only landings, as the games that older releases stored do."""
    counter = Counter(table)
    for seed in range(evenings):
        walk(stage(seed, kind_of(seed), frozen=seed // 2 % 2 == 0), counter)
    return counter.counts


def fit(evenings: int = EVENINGS) -> Table:
    """Mixed rows need a guess to start from, so smaller rounds come first."""
    table = table_of({row: [1000.0, 0.0, 0.0] for row in rows_of(rows.Misread)})
    for some in (evenings // 24, evenings // 12, evenings):
        table = table_of(count(table, some))
    return table


def _heading(column: Column) -> str:
    if isinstance(column, bool):
        return "yes" if column else "no"
    if isinstance(column, Enum) and isinstance(column, int):
        return column.name.lower().replace("_", " ")
    return str(column)


def as_toml(table: Table) -> str:
    lines = ["# Written by `python -m datasets.fit`. Each figure is a cost: minus the natural log of a chance."]
    for name, part in PARTS.items():
        lines += ["", f"# {part.__doc__}", f"# {' | '.join(map(_heading, part.columns))}", f"[{name}]"]
        lines += [f'"{row}" = {list(costs)}' for row, costs in table[name].items()]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the tracker's costs to staged evenings.")
    parser.add_argument("--evenings", type=int, default=EVENINGS)
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    options.output.write_text(as_toml(fit(options.evenings)), "utf-8")


if __name__ == "__main__":
    main()
