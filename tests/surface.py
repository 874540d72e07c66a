"""Records what a release offers, so that later ones can be held to it.

With a release first on the path, `python tests/surface.py FOLDER` writes its pins. They are never edited afterwards.
"""

import argparse
import dataclasses
import inspect
import io
import json
import os
import sqlite3
import sys
import tempfile
from collections.abc import Mapping
from contextlib import closing, redirect_stdout
from enum import Enum
from pathlib import Path

from evenings import EVENINGS

import scorekeeper
from scorekeeper import Card, PhaseCard, Store, check_phase
from trickwatch.cli import main
from trickwatch.cli.arguments import parser

SAMPLE = Path(__file__).parent / "samples" / "hearts.txt"
PICTURE = b"\xff\xd8 a picture \xff\xd9"


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _own(kind):
    """The public names that the project gave a class, and not those that it has from Python."""
    ours = (base for base in kind.__mro__ if base.__module__.startswith("scorekeeper"))
    names = {name for base in ours for name in vars(base)}
    names |= {field.name for field in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else set()
    return sorted(name for name in names if not name.startswith("_"))


def signatures():
    found = {}
    for name in scorekeeper.__all__:
        thing = getattr(scorekeeper, name)
        if not (inspect.isclass(thing) and issubclass(thing, Exception | Enum)):
            found[name] = parameters(thing)
        for member in _own(thing) if inspect.isclass(thing) else ():
            if inspect.isroutine(method := getattr(thing, member, None)) and callable(method):
                found[f"{name}.{member}"] = parameters(method)
    return found


def plain(value):
    """All that a program can read from a value, as JSON. An object's members stand under dotted keys."""
    if isinstance(value, Card | PhaseCard | Enum):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value))
    if type(value) in (list, tuple):
        return [plain(each) for each in value]
    members = {name: getattr(value, name) for name in _own(type(value))}
    return {f".{name}": plain(each) for name, each in members.items() if not callable(each)}


def values():
    games = {name: play() for name, play in EVENINGS.items()}
    laid = check_phase(2, ["7R", "7B", "wild", "2G", "3Y", "4R", "5R"])
    return plain(games | {"laid": laid, "not laid": check_phase(1, ["7R"])})


def flags(command=None):
    found = {}
    for action in (command or parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            found |= {name: flags(each) for name, each in action.choices.items()}
        for flag in action.option_strings:
            found[flag] = dict.fromkeys(action.choices or (), True)
    return found


def printed(*arguments):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as out:
        assert not main([str(each) for each in arguments])
    return out.buffer.getvalue().decode()


def stored_reports(count):
    """What the command line says of the games in TRICKWATCH_HOME."""
    exports = {str(id): json.loads(printed("games", "export", id, "--json")) for id in range(1, count + 1)}
    return {"games": json.loads(printed("games", "--json")), "export": exports}


def seen_reports(photographs):
    """The commands that read pictures. Only their keys and cards are pinned: a better reader may move a box."""
    (entry,) = json.loads(printed("read", photographs / "photo 1.jpg", "--json"))
    return {
        "demo": json.loads(printed("demo", "--json")),
        "review": json.loads(printed("review", photographs, "--players", "Ann,Ben,Cat,Dan", "--json")),
        "read": {"keys": dict.fromkeys([*entry, *entry["cards"][0]], True)}
        | {"cards": sorted(card["card"] for card in entry["cards"])},
    }


def _write_store(path):
    with Store(path) as store:
        for play in EVENINGS.values():
            store.add(play())
        store.add_picture(1, 2, PICTURE)
    with closing(sqlite3.connect(path)) as database:
        marks = ("application_id", "user_version")
        pragmas = [f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};" for name in marks]
        return "\n".join([*pragmas, *database.iterdump(), ""])


def write_pins(folder):
    from scenes import photographed, save_all

    with tempfile.TemporaryDirectory() as home:
        os.environ["TRICKWATCH_HOME"] = home
        (folder / "store.sql").write_text(_write_store(Path(home) / "games.sqlite"), "utf-8")
        pins = {
            "signatures": signatures(),
            "values": values(),
            "flags": flags(),
            "score": json.loads(printed("score", SAMPLE, "--json")),
            "stored": stored_reports(len(EVENINGS)),
            "notation": {name: scorekeeper.export(play()) for name, play in EVENINGS.items()},
            "seen": seen_reports(save_all(photographed("seats", revoke=True)[1], Path(home) / "photographs")),
        }
    for name, pinned in pins.items():
        lines = (f"{json.dumps(key)}:{json.dumps(each, separators=',:')}" for key, each in pinned.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    write_pins(Path(sys.argv[1]))
