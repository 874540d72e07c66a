"""Following a 1080p deal with this checkout, against an earlier commit. Each runs its whole command, in turn.

python -m benchmarks.releases ../shared 9607c24
"""

import argparse
import json
import shutil
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.clip import deal_on_video
from benchmarks.processes import TRICKWATCH, run
from trickwatch.cli.bench import processor

ROUNDS = 3


def unpacked(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "archive", "--output", archive := folder / "commit.zip", commit], check=True)
    shutil.unpack_archive(archive, checkout := folder / "checkout")
    return checkout


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the following of a table against an earlier commit.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("commit")
    options = parser.parse_args()
    video, truth = deal_on_video(options.shared)
    arguments = "watch", video.resolve(), "--players", ",".join(truth.dealt.players), "--json"
    with TemporaryDirectory() as folder:
        checkouts = {"This checkout": Path.cwd(), options.commit: unpacked(options.commit, Path(folder))}
        rounds = [[run(TRICKWATCH, *arguments, times=1, within=x) for x in checkouts.values()] for _ in range(ROUNDS)]
    print(processor())
    for name, runs in zip(checkouts, zip(*rounds, strict=True), strict=True):
        points = "the right" if json.loads(runs[0].output)["deals"][0]["points"] == truth.points() else "WRONG"
        times = ", ".join(f"{each.seconds:.1f}" for each in runs)
        print(f"{name}: {times} s and {max(each.megabytes for each in runs):.0f} MB, with {points} points")
    print(f"This checkout takes {median(now.seconds / then.seconds for now, then in rounds):.2f} times as long")


if __name__ == "__main__":
    main()
