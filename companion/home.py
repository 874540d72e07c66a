"""Where the user's games, presets and settings are kept, and where the demo's clip is."""

import os
import stat
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import platformdirs

from scorekeeper import Store

DEMO_CLIP = Path(__file__).with_name("demo.mp4")
DEMO_PLAYERS = ("Ann", "Ben", "Cat", "Dan")
_OUR_FILES = ("games.sqlite*", "games-set-aside-*", "settings.ini", "trickwatch.log*", "*-presets.toml")
_OUR_FOLDERS = ("games-backups", "decks", "phones", "reviews")


def version() -> str:
    try:
        return metadata.version("trickwatch")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def folder() -> Path:
    return Path(os.environ.get("TRICKWATCH_HOME") or platformdirs.user_data_dir("trickwatch", appauthor=False))


def presets(kind: str = "hearts") -> Path:
    return folder() / f"{kind}-presets.toml"


def games() -> Path:
    return folder() / "games.sqlite"


def settings() -> Path:
    return folder() / "settings.ini"


def _shut_out_others(path: Path) -> None:
    with suppress(OSError):  # it is not there, or its disk has no permissions
        mode = stat.S_IMODE(path.stat().st_mode)
        shared_by_all = mode & stat.S_ISVTX  # as /tmp is
        if mode & 0o077 and not shared_by_all:
            path.chmod(mode & ~0o077)


def keep_private() -> None:
    """Leave the folder, and what Trickwatch keeps in it, to their owner alone. It creates nothing."""
    home = folder()
    _shut_out_others(home)
    with suppress(OSError):
        for pattern in (*_OUR_FILES, *_OUR_FOLDERS, *(f"{name}/*" for name in _OUR_FOLDERS)):
            for path in home.glob(pattern):
                _shut_out_others(path)


def prepare(file: Path | None = None) -> None:
    """Make the folder, and this file in it, private from the first. Whoever writes there reports any failure."""
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        if file:
            file.touch(mode=0o600, exist_ok=False)
    keep_private()


def open_store() -> Store:
    prepare()
    return Store(games())
