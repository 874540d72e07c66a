"""Writes the companion's state as TypeScript types: `python -m datasets.page_types FILE.d.ts`.

`tsc` checks the phones' pages against them, so a page that draws a field which the state has lost fails the check.
"""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from companion.actions import Reply
from companion.commands import Command
from companion.history_state import StandingsForm
from companion.state import Laptop, State
from scorekeeper import Card

# As companion/plain.py writes them.
SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Card: "string",
    Laptop: "null",
    Command: "Command",
}


class Declarations:
    """An interface for each dataclass that has been met."""

    def __init__(self) -> None:
        self.by_name = {"Command": "interface Command { do: string; [field: string]: any }"}

    def type_of(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in SIMPLE:
            return SIMPLE[hint]
        if origin is Literal:
            return " | ".join(f'"{value}"' for value in arguments)
        if origin in (Union, UnionType):
            return " | ".join(self.type_of(each) for each in arguments)
        if origin in (tuple, list, frozenset, Sequence):
            return f"Array<{self.type_of(arguments[0])}>"
        if origin in (dict, Mapping):
            return f"Record<string, {self.type_of(arguments[1])}>"
        if issubclass(hint, Command):
            return "Command"
        if is_dataclass(hint):
            return self._declare(hint)
        raise TypeError(f"{hint} has no form in JSON")

    def _declare(self, kind: Any) -> str:
        name: str = kind.__name__
        if name not in self.by_name:
            self.by_name[name] = ""  # it may hold itself
            hints = get_type_hints(kind)
            members = "; ".join(f"{field.name}: {self.type_of(hints[field.name])}" for field in fields(kind))
            self.by_name[name] = f"interface {name} {{ {members} }}"
        return name


def main() -> None:
    declarations = Declarations()
    for kind in (State, Reply, StandingsForm):
        declarations.type_of(kind)
    file = Path(sys.argv[1])
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(["declare namespace companion {", *declarations.by_name.values(), "}\n"]))


if __name__ == "__main__":
    main()
