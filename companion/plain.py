"""The state, replies and commands as JSON values, for a client that is not in this process."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import companion.companion  # noqa: F401  (importing a command lists it)
from companion.commands import FOR_PHONES, Command
from companion.state import Laptop
from scorekeeper import Card, InputError

LONGEST_TEXT = 500
MOST_ITEMS = 64
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """A dataclass is an object with all its fields, a card is "QS", and a command has its name under "do"."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Laptop) or (isinstance(value, Command) and value.laptop_only):
        return None
    if is_dataclass(value):
        named = {"do": type(value).__name__} if isinstance(value, Command) else {}
        return named | {part.name: to_plain(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    return [to_plain(item) for item in value]


def _fits(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if origin is tuple:
        return isinstance(value, list) and len(value) <= MOST_ITEMS and all(_fits(item, parts[0]) for item in value)
    if origin is Mapping:
        return isinstance(value, dict) and all(
            _fits(side, tuple[part, ...])  # type: ignore[valid-type]
            for side, part in zip((list(value), list(value.values())), parts, strict=True)
        )
    if isinstance(value, str) and (len(value) > LONGEST_TEXT or any("\ud800" <= c <= "\udfff" for c in value)):
        return False
    return type(value) is kind and (kind is not int or abs(value) < 2**53)


def command_from(plain: object) -> Command:
    """Refuses, with InputError, all that is malformed or for the laptop alone."""
    if not isinstance(plain, dict) or not isinstance(name := plain.get("do"), str) or name not in FOR_PHONES:
        raise InputError("that is not a command that a phone can send")
    kind, given = FOR_PHONES[name], {key: value for key, value in plain.items() if key != "do"}
    known = {part.name: _hints(kind)[part.name] for part in fields(kind)}
    if not all(key in known and _fits(value, known[key]) for key, value in given.items()):
        raise InputError(f"part of that {name} command is unknown, of the wrong type or too long")
    try:
        return kind(**{key: tuple(value) if isinstance(value, list) else value for key, value in given.items()})
    except TypeError:
        raise InputError(f"part of that {name} command is missing") from None
