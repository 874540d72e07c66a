"""Finds the photographs in a folder or a zip, and puts them in the order that they were taken."""

import atexit
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path, PurePath, PurePosixPath

from scorekeeper.errors import InputError
from vision.sources.photos import SUFFIXES, taken

MOST_PHOTOS = 120
LARGEST_ZIP = 1_500_000_000  # bytes, unpacked
_COPY = re.compile(r"\s*\((\d+)\)$")  # what a chat or a browser adds to a name that is taken
_CLOCK = re.compile(r"(\d\d?)(\.\d\d\.\d\d)\s*([ap])\.?\s?m\b\.?")


def _on_24_hours(time: re.Match[str]) -> str:
    hour = int(time[1]) % 12
    if time[3] == "p":
        hour += 12
    return f"{hour}{time[2]}"


def _name(path: PurePath) -> tuple[str, int]:
    """Its name without the ending, on a 24-hour clock, and which copy of that name it is."""
    stem = _CLOCK.sub(_on_24_hours, path.stem.casefold())
    copy = _COPY.search(stem)
    return str(path.parent / _COPY.sub("", stem)).casefold(), int(copy[1]) if copy else 0


def by_name(path: PurePath) -> tuple[list[str | int], int, str]:
    """A key that sorts 2 before 10, and `x` before `x (1)`."""
    name, copy = _name(path)
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name)], copy, path.name


def number(path: PurePath) -> int:
    """The last number in a name, or 0."""
    numbers = re.findall(r"\d+", path.stem)
    return int(numbers[-1]) if numbers else 0


def numbered(paths: Sequence[PurePath]) -> bool:
    """Whether these names differ only in their numbers, and no two are the same."""
    names = [_name(path) for path in paths]
    return len(set(names)) == len(names) and len({re.sub(r"\d+", "0", name) for name, _ in names}) == 1


def numbered_by_hand(paths: Sequence[PurePath]) -> bool:
    """Whether the names are like `trick 7`. Cameras and chat apps use long numbers."""
    return all(re.fullmatch(r"\D*\d\d?[^\d)]*", path.stem) for path in paths)


def _is_photo(path: PurePath) -> bool:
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
            folder = tempfile.mkdtemp(prefix="trickwatch-")
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            return [Path(opened.extract(each, folder)) for each in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"cannot read {archive}: it is damaged, or is not a zip that can be unpacked here") from None


def photos_in(path: Path) -> list[Path]:
    """Of a folder or a zip, by name. Any other file stands for itself."""
    try:
        if path.is_dir():
            found = [each for each in path.iterdir() if _is_photo(each) and each.is_file()]
        elif path.suffix.lower() == ".zip":
            found = _unpacked(path)
        else:
            found = [path]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if not found:
        raise InputError(f"there are no photographs in {path}")
    return sorted(found, key=by_name)


def in_order(paths: Sequence[Path]) -> list[Path]:
    """By time taken if all of them say; otherwise by name, with 2 before 10 and `x` before `x (1)`."""
    named = sorted(paths, key=by_name)
    times = {path: taken(path) for path in named}
    return named if None in times.values() else sorted(named, key=lambda path: times[path] or "~")


def batches(paths: Sequence[PurePath], times: Sequence[str | None]) -> list[int | None]:
    """For each photograph, a number that it shares with those whose order beside it is a guess."""
    names = [_name(path) for path in paths]
    timed, named = None not in times, numbered(paths)
    keys = []
    for time, (name, copy) in zip(times, names, strict=True):
        # Copies of a name are only in the order of saving, unless a person numbered them all.
        told_by_name = (name, 0) if (name, 0) in names else (name, copy)
        keys.append((time if timed else None, told_by_name if named else None))
    return [keys.index(key) if keys.count(key) > 1 else None for key in keys]
