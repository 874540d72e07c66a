"""Records what a release's docs promise, so that later ones can be held to it.

With a release first on the path, `python tests/support/surface.py FOLDER` writes its pins.
They are never edited afterwards.
"""

import argparse
import dataclasses
import inspect
import io
import json
import os
import re
import sqlite3
import sys
import tempfile
from collections.abc import Mapping
from contextlib import closing, redirect_stdout
from enum import Enum
from functools import cache
from pathlib import Path

from evenings import EVENINGS

import scorekeeper
from scorekeeper import Card, PhaseCard, Store, check_phase
from scorekeeper.ledger import Ledger
from scorekeeper.options import HouseRules
from trickwatch.cli import main
from trickwatch.cli.arguments import parser

SAMPLE = Path(__file__).parents[1] / "samples" / "hearts.txt"
MANUAL = Path(__file__).parents[2] / "docs" / "library.md"
PICTURE = b"\xff\xd8 a picture \xff\xd9"


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


@cache
def documented():
    """Every name in the code that docs/library.md shows, up to where it turns to the stored format."""
    promises, _ = MANUAL.read_text("utf-8").split("## Stored games")
    code = re.findall(r"```.*?```|`.*?`", promises, re.DOTALL)
    return set(re.findall(r"\w+", " ".join(code)))


def _members(kind):
    """The documented names that the project gave a class, and not those that it has from Python."""
    names = set()
    for base in kind.__mro__:
        if base.__module__.startswith("scorekeeper"):
            names.update(vars(base))
    if dataclasses.is_dataclass(kind):
        names.update(field.name for field in dataclasses.fields(kind))
    return sorted(names & documented())


def signatures():
    """The parameters of each documented function and method, and of the classes that a program makes itself."""
    found = {"Play": parameters(scorekeeper.Play)[:2]}
    for name in scorekeeper.__all__:
        thing = getattr(scorekeeper, name)
        if not inspect.isclass(thing):
            found[name] = parameters(thing)
            continue
        if issubclass(thing, Ledger | Store):
            found[name] = parameters(thing)
        for member in _members(thing):
            method = getattr(thing, member, None)
            if inspect.isroutine(method) and callable(method):
                found[f"{name}.{member}"] = parameters(method)
    return found


def plain(value):
    """All that the docs let a program read from a value, as JSON. An object's members stand under dotted keys."""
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
    if isinstance(value, HouseRules):
        return {}  # they are read through `options`, which the JSON reports pin
    members = {name: getattr(value, name) for name in _members(type(value))}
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


def seen_reports(photographs, demo):
    """The commands that read pictures. Only their keys and cards are pinned: a better reader may move a box.

    `demo` is what `demo --json` printed.
    """
    (entry,) = json.loads(printed("read", photographs / "photo 1.jpg", "--json"))
    return {
        "demo": json.loads(demo),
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
        photographs = save_all(photographed("seats", revoke=True)[1], Path(home) / "photographs")
        pins = {
            "signatures": signatures(),
            "values": values(),
            "flags": flags(),
            "score": json.loads(printed("score", SAMPLE, "--json")),
            "stored": stored_reports(len(EVENINGS)),
            "notation": {name: scorekeeper.export(play()) for name, play in EVENINGS.items()},
            "seen": seen_reports(photographs, printed("demo", "--json")),
        }
    for name, pinned in pins.items():
        lines = (f"{json.dumps(key)}:{json.dumps(each, separators=',:')}" for key, each in pinned.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    write_pins(Path(sys.argv[1]))
