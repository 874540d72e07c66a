"""Finds the photographs in a folder or a zip, and puts them in the order that they were taken."""

import atexit
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from scorekeeper.errors import InputError
from vision.sources.photos import SUFFIXES, taken

MOST_PHOTOS = 120
LARGEST_ZIP = 1_500_000_000  # bytes, unpacked
_COPY = re.compile(r"\s*\((\d+)\)$")  # what a chat or a browser adds to a name that is taken
_CLOCK = re.compile(r"(\d\d?)(\.\d\d\.\d\d)\s*([ap])\.?\s?m\b\.?")


def _name(path: Path) -> tuple[str, int]:
    """Its name without the ending, on a 24-hour clock, and which copy of that name it is."""
    stem = _CLOCK.sub(lambda at: f"{int(at[1]) % 12 + 12 * (at[3] == 'p')}{at[2]}", path.stem.casefold())
    copy = _COPY.search(stem)
    return str(path.parent / _COPY.sub("", stem)).casefold(), int(copy[1]) if copy else 0


def _natural(path: Path) -> tuple[list[str | int], int, str]:
    name, copy = _name(path)
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name)], copy, path.name


def _is_photo(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def _unpacked(archive: Path) -> list[Path]:
    """Into a folder that lasts as long as the program."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [each for each in opened.infolist() if _is_photo(PurePosixPath(each.filename))]
            if len(members) > MOST_PHOTOS or sum(each.file_size for each in members) > LARGEST_ZIP:
                raise InputError(f"{archive} is past the limit of {MOST_PHOTOS} photographs and 1.5 GB")
            if any(each.flag_bits & 1 for each in members):
                raise InputError(f"{archive} has a password; unpack it first")
            atexit.register(shutil.rmtree, folder := tempfile.mkdtemp(prefix="trickwatch-"), ignore_errors=True)
            return [Path(opened.extract(each, folder)) for each in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"cannot read {archive}: it is damaged, or is not a zip that can be unpacked here") from None


def photos_in(path: Path) -> list[Path]:
    """Of a folder or a zip, by name. Any other file stands for itself."""
    try:
        if path.is_dir():
            found = [each for each in path.iterdir() if _is_photo(each) and each.is_file()]
        else:
            found = _unpacked(path) if path.suffix.lower() == ".zip" else [path]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if not found:
        raise InputError(f"there are no photographs in {path}")
    return sorted(found, key=_natural)


def in_order(paths: Sequence[Path]) -> list[Path]:
    """By time taken if all of them say; otherwise by name, with 2 before 10 and `x` before `x (1)`."""
    named = sorted(paths, key=_natural)
    times = {path: taken(path) for path in named}
    return named if None in times.values() else sorted(named, key=lambda path: times[path] or "~")


def batches(paths: Sequence[Path]) -> list[int | None]:
    """For each photograph, a number that it shares with those whose order beside it is a guess."""
    times, names = [taken(path) for path in paths], [_name(path) for path in paths]
    readable = [name for (name, _), time in zip(names, times, strict=True) if time != ""]
    numbered = len({re.sub(r"\d+", "0", name) for name in readable}) == 1
    keys = [
        # Copies of a name are in the order of saving, unless a person numbered them all.
        (None if None in times else time, numbered and (name, copy * ((name, 0) not in names)))
        for time, (name, copy) in zip(times, names, strict=True)
    ]
    return [keys.index(key) if keys.count(key) > 1 else None for key in keys]
