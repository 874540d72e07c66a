"""Problem reports: a zip of one game's landings and edits, from which its trouble can be had again."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from scorekeeper import InputError, StorageError, codec, history
from scorekeeper.games import KINDS
from scorekeeper.tricks.game import TrickGame
from vision.tracker import records
from vision.tracker.records import Record

FORMAT, CONTENTS = 1, "report.json"
LARGEST = 50_000_000  # bytes, unpacked; a long evening is under a tenth of it
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, ArithmeticError, RuntimeError, EOFError)


def save(path: Path, game: TrickGame, evidence: Iterable[Record], pictures: Mapping[int, bytes]) -> None:
    players, rules = history.opening(game)
    contents = {
        "format": FORMAT,
        "game": game.kind,
        "players": players,
        "rules": rules.options(),
        "records": [json.loads(records.encode(record)) for record in evidence],
        "steps": [json.loads(codec.encode(step)) for step in history.steps(game)],
    }
    try:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
            packed.writestr(CONTENTS, json.dumps(contents))
            for play, jpeg in pictures.items():
                packed.writestr(f"pictures/{play}.jpg", jpeg, zipfile.ZIP_STORED)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from None


def load(path: Path) -> tuple[TrickGame, list[Record]]:
    """The game as it stood, and all that the camera saw of it."""
    try:
        with zipfile.ZipFile(path) as packed:
            if packed.getinfo(CONTENTS).file_size > LARGEST:
                raise InputError(f"{path} unpacks to more than the limit of {LARGEST // 10**6} MB")
            text = packed.read(CONTENTS)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        raise InputError(f"{path} is not a problem report, or is damaged") from None
    try:
        contents = json.loads(text)
        kind = KINDS[contents["game"]]
        game = kind.start(contents["players"], kind.rules().with_options(contents["rules"]))
        if contents["format"] != FORMAT or not isinstance(game, TrickGame):
            raise ValueError(contents["format"])
        kinds = history.event_kinds(game)
        history.replay(game, (codec.decode(json.dumps(step), kinds, kind.rules) for step in contents["steps"]))
        return game, [records.decode(json.dumps(record)) for record in contents["records"]]
    except _DAMAGE:
        raise InputError(f"{path} is damaged, or a newer Trickwatch wrote it") from None
