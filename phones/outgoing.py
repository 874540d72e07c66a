"""Writes the JSON that goes to a phone. Wherever a message names a file of this computer, its folders are left out."""

import json
import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from companion import home
from companion.state import State

# One folder's name and the separator after it. The name may hold spaces, but none at its end.
_FOLDER = r'[^/\\:;"“”\n]*[^/\\:;"“”\s][/\\]+'


@cache
def _roots() -> list[str]:
    """Patterns for how an absolute path begins: a drive, a share, or a folder at the top of this computer's disk."""
    top_folders = [re.escape(f"/{folder.name}/") for folder in Path("/").iterdir()]
    return [r"[a-z]:[/\\]+", r"\\\\+(?=\w)", *top_folders]


@lru_cache(maxsize=4)
def _folders_pattern(known: frozenset[str]) -> re.Pattern[str]:
    """It matches a path up to its file's name, if it is absolute or begins with one of the `known` folders."""
    beginnings = [re.escape(folder + os.sep) for folder in sorted(known, key=len, reverse=True)] + _roots()
    return re.compile(rf"(?<!\w)(?:{'|'.join(beginnings)})(?:{_FOLDER})*", re.IGNORECASE)


def _known_folders(state: State) -> frozenset[str]:
    """The folders that are in use. They may be relative or oddly named, so their look does not give them away."""
    folders = [home.folder()]
    if camera := state.laptop.camera:
        sources = [camera.source] if isinstance(camera.source, str) else camera.source
        folders += [Path(source).parent for source in sources]
    return frozenset(str(folder) for folder in folders if folder.name)


def _typed_by_users(state: State) -> list[str]:
    typed = list(state.laptop.players)
    if state.table:
        typed += [state.table.title, *state.table.players]
        for row in state.table.grid.rows:
            typed += [row.label.in_words, row.remark, *row.notes]
    if state.review and state.review.photos:
        typed += state.review.photos.players
    return typed


def encoded(plain: object, state: State) -> str:
    """Return JSON values as text, with no path in it. What users typed stays, however much it looks like one."""
    folders, typed = _folders_pattern(_known_folders(state)), _typed_by_users(state)

    def kept_if_typed(found: re.Match[str]) -> str:
        return found[0] if any(found[0] in text for text in typed) else ""

    def cleaned(value: object) -> object:
        if isinstance(value, str) and ("/" in value or "\\" in value):
            return folders.sub(kept_if_typed, value)
        if isinstance(value, list):
            return [cleaned(item) for item in value]
        # A command, which has its name under "do", must come back as it went.
        if isinstance(value, Mapping) and not isinstance(value.get("do"), str):
            return {key: cleaned(item) for key, item in value.items()}
        return value

    return json.dumps(cleaned(plain), separators=(",", ":"))
