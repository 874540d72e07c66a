"""The state, replies and commands as JSON values, for a client that is not in this process."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import msgspec

import companion.companion  # noqa: F401  (importing a command lists it)
from companion.commands import FOR_PHONES, Command
from companion.state import Laptop
from scorekeeper import Card, InputError

LONGEST_TEXT = 500
MOST_ITEMS = 64
LARGEST_NUMBER = 2**53 - 1  # that JavaScript holds exactly
_SURROGATE = re.compile("[\ud800-\udfff]")  # half of a character, which JSON allows and UTF-8 does not


def to_plain(value: Any) -> Any:
    """A dataclass is an object with all its fields, a card is "QS", and a command has its name under "do"."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Laptop) or (isinstance(value, Command) and value.laptop_only):
        return None
    if is_dataclass(value):
        plain = {"do": type(value).__name__} if isinstance(value, Command) else {}
        for field in fields(value):
            plain[field.name] = to_plain(getattr(value, field.name))
        return plain
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    return [to_plain(item) for item in value]


def _within_limits(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_TEXT and not _SURROGATE.search(value)
    if isinstance(value, int):
        return abs(value) <= LARGEST_NUMBER
    if isinstance(value, list):
        return len(value) <= MOST_ITEMS and all(_within_limits(item) for item in value)
    if isinstance(value, dict):
        return _within_limits(list(value.keys())) and _within_limits(list(value.values()))
    return True


def command_from(plain: object) -> Command:
    """Refuses, with InputError, all that is malformed or for the laptop alone."""
    given = dict(plain) if isinstance(plain, dict) else {}
    name = given.pop("do", None)
    if not isinstance(name, str) or name not in FOR_PHONES:
        raise InputError("that is not a command that a phone can send")
    kind = FOR_PHONES[name]
    refusal = InputError(f"part of that {name} command is missing, unknown, of the wrong type or too long")
    if not given.keys() <= {field.name for field in fields(kind)}:
        raise refusal
    try:
        command = msgspec.convert(given, kind)
    except msgspec.ValidationError:
        raise refusal from None
    if not _within_limits(given):
        raise refusal
    return command
