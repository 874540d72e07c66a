"""Problem reports: a zip of one game's landings and edits, from which its trouble can be had again."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from scorekeeper import InputError, StorageError, codec, history
from scorekeeper.storage import migrations
from scorekeeper.tricks.game import TrickGame
from vision.tracker import records
from vision.tracker.records import Record

CONTENTS = "report.json"
LARGEST = 50_000_000  # bytes, unpacked; a long evening is under a tenth of it
_DAMAGE = (*codec.UNREADABLE, AssertionError, ArithmeticError, RuntimeError, EOFError)


def save(path: Path, game: TrickGame, evidence: Iterable[Record], pictures: Mapping[int, bytes]) -> None:
    """Write a report. `pictures` has a JPEG for each play's id."""
    players, rules = history.opening(game)
    contents = {
        "format": migrations.VERSION,
        "game": game.kind,
        "players": players,
        "rules": rules.options(),
        "records": [codec.plain_event(record) for record in evidence],
        "steps": [codec.plain_step(step) for step in history.steps(game)],
    }
    try:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
            packed.writestr(CONTENTS, json.dumps(contents))
            for play, jpeg in pictures.items():
                packed.writestr(f"pictures/{play}.jpg", jpeg, zipfile.ZIP_STORED)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from None


def _unpacked(path: Path) -> bytes:
    try:
        with zipfile.ZipFile(path) as packed:
            if packed.getinfo(CONTENTS).file_size > LARGEST:
                raise InputError(f"{path} unpacks to more than the limit of {LARGEST // 10**6} MB")
            return packed.read(CONTENTS)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        raise InputError(f"{path} is not a problem report, or is damaged") from None


def load(path: Path) -> tuple[TrickGame, list[Record]]:
    """The game as it stood, and all that the camera saw of it."""
    text = _unpacked(path)
    try:
        contents = json.loads(text)
        if not 1 <= contents["format"] <= migrations.VERSION:
            raise ValueError(contents["format"])
        plain = codec.PlainGame(contents["game"], contents["players"], contents["rules"], contents["steps"])
        migrations.upgrade_game(plain, contents["format"])
        game = codec.replayed(plain)
        if not isinstance(game, TrickGame):
            raise TypeError(game.kind)
        return game, [records.from_plain(record) for record in contents["records"]]
    except _DAMAGE:
        raise InputError(f"{path} is damaged, or a newer Trickwatch wrote it") from None
