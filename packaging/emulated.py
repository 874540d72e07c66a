"""What emulate.sh checks: that the emulated machine gives what this one does. It needs ../shared.

emulated.py arm|windows COMMAND...     where the command starts that machine's Python
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
# Two programs for the emulated Python. This one prints the cards in a video's first frames.
START_OF_VIDEO = """import itertools, json, pathlib, sys
from vision.reader import Reader
from vision.sources import VideoFile
frames, reader = itertools.islice(VideoFile(pathlib.Path(sys.argv[1]), step=0.5).frames(), 3), Reader()
print(json.dumps([sorted(str(seen.card) for seen in reader.read(frame.picture)) for frame in frames]))"""
# This one prints by how many megabytes the memory grows as the finder is given new sizes of picture.
GROWTH = """import numpy, resource
from vision.reader.runtime import Network
finder, most = Network("finder"), []
for wide in range(32, 512, 32):
    for high in range(32, 256, 32)[::-1]:
        finder(numpy.zeros((1, high, 512 - wide, 3), "uint8"))
    most.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000)
print(most[-1] - most[4])"""
MOST_GROWTH = 50  # megabytes
HERE = [sys.executable, "-P"]
Finding = tuple[str, bool, object]  # what was tried, whether it went well, and what came of it


def run(python: list[str], *arguments: object) -> str:
    """What that Python prints. It goes through a pipe, which on Windows is cp1252 unless the program sees to it."""
    environment = dict(os.environ)
    if python is HERE:
        environment["PYTHONPATH"] = str(ROOT)
    done = subprocess.run([*python, *map(str, arguments)], input=b"", capture_output=True, env=environment, check=False)
    if done.returncode:
        print(done.stderr.decode(errors="replace"), file=sys.stderr)
    return done.stdout.decode().replace("\r\n", "\n")


def trickwatch(python: list[str], *arguments: object) -> str:
    return run(python, "-m", "trickwatch", *arguments)


def cards(python: list[str], *images: object) -> list[list[str]]:
    entries = json.loads(trickwatch(python, "read", *images, "--json"))
    return [sorted(card["card"] for card in entry["cards"]) for entry in entries]


def photographs(there: list[str]) -> Iterator[Finding]:
    sets = sorted(folder for folder in (SHARED / "photos" / "check").iterdir() if folder.is_dir())[:10]
    names = [shutil.copy(min(folder.glob("*.jpg")), f"Zoë {folder.name}.jpg") for folder in sets]
    for name, ours, theirs in zip(names, cards(HERE, *names), cards(there, "*.jpg"), strict=True):
        detail = " ".join(theirs)
        if ours != theirs:
            detail += f" (here {ours})"
        yield f"read {name}", bool(ours) and ours == theirs, detail
    video = shutil.copy(SHARED / "videos" / "still.mp4", "стол.mp4")
    seen, there_seen = (json.loads(run(python, "-c", START_OF_VIDEO, video)) for python in (HERE, there))
    yield "the start of still.mp4", seen == there_seen and all(seen), there_seen


def doctor(there: list[str], needed: set[str]) -> Iterator[Finding]:
    for check in json.loads(trickwatch(there, "doctor", "--json"))["checks"]:
        yield f"doctor, {check['name']}", check["ok"] or check["name"] not in needed, check["detail"]


def arm(there: list[str]) -> Iterator[Finding]:
    yield from photographs(there)
    grown = int(run(there, "-c", GROWTH))
    yield "memory over 70 new sizes of picture", grown < MOST_GROWTH, f"{grown} MB more"


def windows(there: list[str]) -> Iterator[Finding]:
    yield from doctor(there, {"reader", "video", "storage", "window"})
    yield from photographs(there)
    game = Path("Zoë's game.txt")
    game.write_text((ROOT / "tests" / "samples" / "hearts.txt").read_text("utf-8").replace("Ben", "Zoë"), "utf-8")
    sheet = trickwatch(there, "score", game)
    keeps_letters = "Zoë" in sheet and any(sign in sheet for sign in "♠♥♦♣")
    yield "score", keeps_letters and sheet == trickwatch(HERE, "score", game), sheet
    trickwatch(there, "games", "import", game)
    trickwatch(there, "games", "export", 1, "--output", "Zoë ♠.txt")
    text = trickwatch(there, "games", "export", 1)
    alike = text == Path("Zoë ♠.txt").read_text("utf-8") == trickwatch(HERE, "games", "export", 1)
    yield "games export", alike and "Zoë" in text, f"{len(text.splitlines())} lines, to a pipe and to a file"
    demo, ours = (json.loads(trickwatch(python, "demo", "--json"))["totals"] for python in (there, HERE))
    yield "demo --json", demo == ours, demo


def main(machine: str, *there: str) -> int:
    failed = False
    with tempfile.TemporaryDirectory(prefix="Zoë Карты ") as folder:
        os.chdir(folder)
        os.environ["TRICKWATCH_HOME"] = "Spiele für 四人"
        checks = {"arm": arm, "windows": windows}[machine]
        for what, good, detail in checks(list(there)):
            print(f"{'ok' if good else 'FAILED':<7}{what}: {detail}", flush=True)
            if not good:
                failed = True
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
