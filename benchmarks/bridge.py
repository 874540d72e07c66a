"""How the time to read a file of Bridge records grows with its length, and how soon one past the limit is refused.

python -m benchmarks.bridge ../shared/logs/bridge/match-01.pbn
"""

import argparse
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from scorekeeper import InputError
from scorekeeper.bridge.files import game_of
from scorekeeper.bridge.lin import read_lin, write_lin
from scorekeeper.bridge.pbn import read_pbn, write_pbn
from scorekeeper.bridge.record import MOST_RECORDS, Record
from scorekeeper.exchange import LARGEST_FILE
from scorekeeper.header import Overrides
from scorekeeper.text import read_text
from trickwatch.cli.bench import processor

SIZES = (1000, 10_000)  # records
FORMATS = {"PBN": (read_pbn, write_pbn), "LIN": (read_lin, write_lin)}


def _processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _growth(what: str, works: list[Callable[[], object]]) -> float:
    """Print the time at each size, and return that of the largest."""
    few, many = map(_processor_seconds, works)
    print(f"{what}: {SIZES[0]:,} records in {few:.2f} s, {SIZES[1]:,} in {many:.2f} s, {many / few:.1f} times as long")
    return many


def _refused(read: Callable[[str], list[Record]], text: str) -> None:
    with suppress(InputError):
        read(text)
        raise RuntimeError("the file was not refused, so its time means nothing")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the reading of Bridge records.")
    parser.add_argument("file", type=Path, help="a PBN file, whose records are repeated")
    sample = read_pbn(read_text(parser.parse_args().file, LARGEST_FILE))
    print(processor())
    records = [list(islice(cycle(sample), size)) for size in SIZES]
    for name, (read, write) in FORMATS.items():
        reading = _growth(f"Reading {name}", [partial(read, write(some)) for some in records])
        too_many = (write([replace(sample[0], tricks=())]) + "\n") * (MOST_RECORDS + 1)
        refusing = _processor_seconds(partial(_refused, read, too_many))
        print(f"Refusing {MOST_RECORDS + 1:,}: {refusing:.2f} s, {refusing / reading:.2f} of the time to read 10,000")
    _growth("Scoring", [partial(game_of, some, Overrides()) for some in records])


if __name__ == "__main__":
    main()
