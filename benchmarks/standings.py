"""How long standings take over a long history, and what a workbook that is past its limit costs.

python -m benchmarks.standings
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import date, timedelta
from pathlib import Path

from scorekeeper import Pad, Store
from scorekeeper.spreadsheets.workbooks import SheetPage, write_xlsx

SIZES = (1_000, 10_000)
PLAYERS = [f"Player {number}" for number in range(1, 13)]
MEMORY_CAP = 1_000_000_000  # bytes of address space
RUNS = 4


def fill(path: Path, count: int) -> None:
    """Add finished games of four. Standings read only a game's summary, so its length makes no difference."""
    rng = random.Random(count)
    with Store(path) as store:
        store._db.execute("PRAGMA synchronous = OFF")  # noqa: SLF001
        for _ in range(count):
            game = Pad(rng.sample(PLAYERS, 4))
            game.score_hand({player: rng.randrange(100) for player in game.players})
            game.end()
            game.set_date(date(2016, 1, 1) + timedelta(rng.randrange(3650)))
            store.add(game)


def _cap_memory() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def run(home: Path, *arguments: str, capped: bool = False) -> tuple[float, float, str]:
    """The least seconds, and the least seconds of processor time, that a command takes; and its complaint."""
    # As in an installed copy, the modules are compiled only once.
    cached = {"PYTHONPYCACHEPREFIX": str(home / "compiled"), "PYTHONDONTWRITEBYTECODE": ""}
    elapsed, used = [], []
    for _ in range(RUNS):
        began, before = time.perf_counter(), os.times()
        done = subprocess.run(
            [sys.executable, "-m", "trickwatch", *arguments],
            env=os.environ | cached | {"TRICKWATCH_HOME": str(home)},
            capture_output=True,
            text=True,
            preexec_fn=_cap_memory if capped and sys.platform == "linux" else None,
        )
        after = os.times()
        elapsed.append(time.perf_counter() - began)
        used.append(after.children_user + after.children_system - before.children_user - before.children_system)
    return min(elapsed), min(used), done.stderr.strip()


def write_swollen_workbooks(folder: Path) -> list[Path]:
    """One with a gigabyte of XML, and one with a single cell in the far corner."""
    plain = folder / "plain.xlsx"
    plain.write_bytes(write_xlsx([SheetPage("Week", [], [["", "Ann", "Ben", ""], ["Total", 1, 2, ""]])]))
    long, far = folder / "long.xlsx", folder / "far.xlsx"
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(far, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b'r="C3"', b'r="XFD1048576"'))
    with (
        zipfile.ZipFile(long, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(1000):
            part.write(b" " * 1_000_000)
    return [long, far]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        home, stored, first = Path(name), 0, 0.0
        for size in SIZES:
            fill(home / "games.sqlite", size - stored)
            stored = size
            elapsed, used, _ = run(home, "games", "standings")
            first = first or used
            print(
                f"{size:,} games: {elapsed:.2f} s, {used:.2f} s of processor time, {used / first:.1f} times the first"
            )
        for path in write_swollen_workbooks(home):
            elapsed, used, complaint = run(home, "score", str(path), capped=True)
            print(f"{path.name}: {elapsed:.2f} s, {used:.2f} s of processor time: {complaint.rpartition(': ')[2]}")


if __name__ == "__main__":
    main()
