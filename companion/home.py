"""Where the user's games, presets and settings are kept, and where the demo's clip is."""

import os
from importlib import metadata
from pathlib import Path

import platformdirs

from scorekeeper import Store

DEMO_CLIP = Path(__file__).with_name("demo.mp4")
DEMO_PLAYERS = ("Ann", "Ben", "Cat", "Dan")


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


def open_store() -> Store:
    return Store(games())
