"""The real photographs that the figures rest on: where each is from, and a command that fetches them.

python -m datasets.photographs ../shared/photos check negatives --originals
"""

import argparse
import csv
import hashlib
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

MANIFEST = Path(__file__).with_suffix(".csv")
SOURCES = "https://raw.githubusercontent.com"
LARGEST = 50_000_000  # bytes


@dataclass(frozen=True)
class Photograph:
    file: str
    source: str  # a repository
    commit: str
    path: str
    sha256: str  # of the copy that was measured
    licence: str
    labels: str
    truth: str

    def is_measured_copy(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256


def listed(manifest: Path = MANIFEST) -> list[Photograph]:
    with manifest.open(encoding="utf-8", newline="") as file:
        return [Photograph(**row) for row in csv.DictReader(file)]


def _fetch(photo: Photograph, target: Path, sources: str, originals: bool) -> str | None:
    """Returns what went wrong."""
    if target.exists():
        return None if originals or photo.is_measured_copy(target.read_bytes()) else "it is there, and differs"
    try:
        with urlopen(f"{sources}/{photo.source}/{photo.commit}/{quote(photo.path)}", timeout=60) as reply:
            content = reply.read(LARGEST + 1)
    except (OSError, HTTPException) as error:
        return str(error)
    if len(content) > LARGEST:
        return "it is over 50 MB"
    if not photo.is_measured_copy(content) and (not originals or "_crop" in photo.file):
        return "its checksum is not that of the copy that was measured"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.with_suffix(".part").write_bytes(content)
    target.with_suffix(".part").replace(target)
    return None


def fetch(photos: Sequence[Photograph], folder: Path, sources: str = SOURCES, originals: bool = False) -> list[str]:
    """Fill the folder, with a truth.json for each source that has none. Returns a line for each failure."""
    failures, truths = [], dict[Path, dict[str, list[str]]]()
    for photo in photos:
        if problem := _fetch(photo, target := folder / photo.file, sources, originals):
            failures.append(f"{photo.file}: {problem}")
        else:
            truths.setdefault(target.with_name("truth.json"), {})[target.name] = photo.truth.split()
    for path, truth in truths.items():
        before = json.loads(path.read_text("utf-8")) if path.exists() else {}
        if truth.keys() - before.keys():
            path.write_text(json.dumps(truth | before, indent=1), "utf-8")
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description="Fetch the photographs that the manifest lists.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", help="such as check or hard/jokers; else all")
    parser.add_argument(
        "--originals", action="store_true", help="take a source's file where a resized copy was measured"
    )
    parser.add_argument("--sources", default=SOURCES, help="the server, or a mirror of it")
    options = parser.parse_args()
    wanted = [each for each in listed() if not options.sets or each.file.startswith(tuple(options.sets))]
    failures = fetch(wanted, options.folder, options.sources, options.originals)
    print(*failures, f"{len(wanted) - len(failures)} of {len(wanted)} are in {options.folder}.", sep="\n")
    sys.exit(bool(failures or not wanted))


if __name__ == "__main__":
    main()
