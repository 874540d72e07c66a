"""Users' own presets, kept in TOML files."""

import json
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from scorekeeper.errors import InputError, quoted
from scorekeeper.options import HouseRules
from scorekeeper.players import listed, match
from scorekeeper.text import read_text, write_text

R = TypeVar("R", bound=HouseRules)
LARGEST_FILE = 1_000_000  # bytes
_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


def _load(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_FILE)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        try:  # a word processor curls the quotes
            return tomllib.loads(text.translate(_TYPOGRAPHY))
        except (tomllib.TOMLDecodeError, RecursionError):
            raise InputError(f"{path} is not valid TOML: {error}") from None


def _text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key}:{_text(item)}" for key, item in value.items())
    return " ".join(map(_text, value)) if isinstance(value, list) else str(value)


def _build(kind: type[R], table: dict[str, Any], path: Path) -> R:
    options = {name.lower(): _text(value) for name, value in table.items()}
    try:
        return kind.preset(options.pop("base", "standard")).with_options(options)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _tables(kind: type[R], content: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {name: table for name, table in content.items() if isinstance(table, dict) and name not in kind.described()}


def own_presets(kind: type[R], path: Path) -> dict[str, R]:
    """The presets in a file that need not exist."""
    tables = _tables(kind, _load(path)) if path.exists() else {}
    return {name: _build(kind, table, path) for name, table in tables.items()}


@dataclass(frozen=True)
class Preset:
    """A named set of house rules, as it is offered."""

    name: str  # as `--rules` and `named_rules` take it
    title: str
    rules: HouseRules
    own: bool  # kept by the table, not built in


def offered_presets(kind: type[HouseRules], own: Path | None = None) -> list[Preset]:
    """The table's own presets from the file `own`, the last kept first, and then those that are built in."""
    kept = own_presets(kind, own) if own else {}
    theirs = [Preset(name, name, rules, own=True) for name, rules in kept.items() if not match(name, kind.PRESETS)]
    built_in = [Preset(name, kind.preset_title(name), kind.preset(name), own=False) for name in kind.PRESETS]
    return [*reversed(theirs), *built_in]


def named_rules(kind: type[R], name: str, own: Path | None = None) -> R:
    """A built-in preset, or one of those in the file `own`."""
    if own is not None and not match(name, kind.PRESETS):
        presets = own_presets(kind, own)
        if found := match(name, presets):
            return presets[found]
    return kind.preset(name)


def find_rules(kind: type[R], wanted: str, own: Path | None = None) -> R:
    """Rules from `PRESET`, `FILE` or `FILE:PRESET`."""
    file, _, name = wanted.rpartition(":")
    if not file.lower().endswith(".toml"):
        file, name = wanted, ""
    path = Path(file)
    if match(wanted, kind.PRESETS) or not (path.suffix or len(path.parts) > 1 or _exists(path)):
        return named_rules(kind, wanted, own)
    content = _load(path)
    if not content:
        raise InputError(f"{path} is empty; give it a line like: target = 50")
    tables = _tables(kind, content)
    if not tables and not name:
        return _build(kind, content, path)
    if loose := content.keys() - tables.keys():
        raise InputError(f"{path}: {quoted(min(loose))} stands outside any [preset]")
    found = match(name, tables) if name or len(tables) > 1 else next(iter(tables))
    if found is None:
        raise InputError(f"{path} holds {listed(tables) or 'no presets'}; name one as {path}:NAME")
    return _build(kind, tables[found], path)


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def save_preset(rules: HouseRules, name: str, path: Path) -> None:
    """Add a preset to the end of a file, leaving what a person wrote there as it is."""
    name = " ".join(name.split())
    taken = [*rules.PRESETS, *rules.described(), *own_presets(type(rules), path)]
    if not name or not name.isprintable() or match(name, taken):
        raise InputError(f"the name {quoted(name)} is taken or cannot be used; choose another")
    base, options = rules.nearest_preset()
    lines = [read_text(path, LARGEST_FILE)] if path.exists() else []
    lines.append(f"[{json.dumps(name, ensure_ascii=False)}]")
    lines += [f"{key} = {json.dumps(value)}" for key, value in ({"base": base} | options).items()]
    with suppress(OSError):  # writing will say what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, "\n".join(lines) + "\n")
