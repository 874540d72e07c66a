"""Turns events into the JSON that is stored, and back.

The names of event classes and of their fields are part of the stored format, and so are their
defaults, which are left out. Changing one needs a migration in `storage`.
"""

import json
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from scorekeeper.cards import Card
from scorekeeper.history import Step
from scorekeeper.options import HouseRules

_hints = cache(get_type_hints)


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, HouseRules):
        return value.options()
    if is_dataclass(value):
        given = ((part, getattr(value, part.name)) for part in fields(value))
        return {part.name: _plain(item) for part, item in given if item != part.default}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _typed(value: Any, kind: Any, rules: type[HouseRules]) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None else _typed(value, next(a for a in arguments if a is not NoneType), rules)
    if origin is tuple:
        kinds = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        return tuple(_typed(item, each, rules) for item, each in zip(value, kinds, strict=True))
    if kind is Card:
        return Card.parse(value)
    if origin is None and issubclass(kind, Enum):
        return kind(value)
    if origin is None and issubclass(kind, HouseRules):
        return rules().with_options(value)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _typed(item, _hints(kind)[name], rules) for name, item in value.items()})
    return value


def encode(step: Step) -> str:
    events = [{type(event).__name__: _plain(event)} for event in step.events]
    return json.dumps({"step": step.label, "events": events}, separators=(",", ":"))


def decode(text: str, kinds: Sequence[type], rules: type[HouseRules]) -> Step:
    named, stored = {kind.__name__: kind for kind in kinds}, json.loads(text)
    events = (_typed(body, named[name], rules) for event in stored["events"] for name, body in event.items())
    return Step(stored["step"], tuple(events))
