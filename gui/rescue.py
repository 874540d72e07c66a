"""Writes the games that the store has not taken to files, when the program must end and nobody can be asked."""

import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

from companion import home
from companion.commands.laptop import Export
from companion.companion import Companion
from companion.state import Unsaved
from scorekeeper.players import listed


def rescue(companion: Companion) -> list[str]:
    """Write each unsaved game in the notation, and return a sentence for each that says where it is."""
    companion.finish()
    return [_rescue(companion, game) for game in companion.state.laptop.unsaved]


def _rescue(companion: Companion, game: Unsaved) -> str:
    start = f"The game of {listed(game.players)} could not be stored."
    # What failed the store, such as a full disk, may well fail a file beside it.
    for place in (home.folder(), None):
        if path := _write(companion, game, place):
            return f"{start} It is written in {path}, which “Open a spreadsheet or a game” brings back."
    notation = companion.export("notation", game.table).result()
    return f"{start} No file could be written either, so here it is:\n{notation}"


def _write(companion: Companion, game: Unsaved, place: Path | None) -> Path | None:
    """Write a game in a new, private folder. That is made in `place`, or with None among the temporary files."""
    try:
        folder = Path(tempfile.mkdtemp(prefix=f"rescued-{date.today()}-", dir=place))
    except OSError:
        return None
    path = folder / "game.txt"
    if companion.send(Export(path, "notation", table=game.table)).result().refusal:
        with suppress(OSError):
            folder.rmdir()
        return None
    return path
