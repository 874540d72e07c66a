"""Turns events into the JSON that is stored, and back.

The names of event classes and of their fields are part of the stored format, and so are their
defaults, which are left out. Changing one needs an upgrade in `storage/migrations.py`.

msgspec cannot do this: it writes every dataclass with all its fields, and has no way to write a `Card` as "QS".
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from scorekeeper import history
from scorekeeper.cards import Card
from scorekeeper.games import KINDS
from scorekeeper.history import Step
from scorekeeper.ledger import Game
from scorekeeper.options import HouseRules

PlainStep = dict[str, Any]  # {"step": its label, "events": [{a class's name: its fields}, ...]}
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)  # what data of the wrong shape may raise
_hints = cache(get_type_hints)


@dataclass
class PlainGame:
    """A game as JSON values: how it began, and each step since."""

    kind: str
    players: list[str]
    rules: dict[str, str]
    steps: list[PlainStep]


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, HouseRules):
        return value.options()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        given = {}
        for field in fields(value):
            item = getattr(value, field.name)
            if item != field.default:
                given[field.name] = _plain(item)
        return given
    return value


def plain_event(event: object) -> dict[str, Any]:
    """A dataclass as JSON values: under its class's name, those of its fields that differ from their defaults."""
    return {type(event).__name__: _plain(event)}


def plain_step(step: Step) -> PlainStep:
    return {"step": step.label, "events": [plain_event(event) for event in step.events]}


def to_json(plain: dict[str, Any]) -> str:
    return json.dumps(plain, separators=(",", ":"))


def encode(step: Step) -> str:
    return to_json(plain_step(step))


def _typed(value: Any, kind: Any, rules: type[HouseRules]) -> Any:
    """The value of this type that a JSON value stands for. `rules` is the class of the game's house rules."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):  # always one type, or None
        if value is None:
            return None
        present = next(each for each in arguments if each is not NoneType)
        return _typed(value, present, rules)
    if origin is tuple and arguments[-1] is Ellipsis:
        return tuple(_typed(item, arguments[0], rules) for item in value)
    if origin is tuple:
        return tuple(_typed(item, each, rules) for item, each in zip(value, arguments, strict=True))
    if not isinstance(kind, type):  # such as a Literal
        return value
    if kind is Card:
        return Card.parse(value)
    if issubclass(kind, Enum):
        return kind(value)
    if issubclass(kind, HouseRules):
        return rules().with_options(value)
    if is_dataclass(kind):
        hints = _hints(kind)
        return kind(**{name: _typed(item, hints[name], rules) for name, item in value.items()})
    return value


def _typed_step(step: PlainStep, event_classes: Mapping[str, type], rules: type[HouseRules]) -> Step:
    events = []
    for event in step["events"]:
        for name, given in event.items():
            events.append(_typed(given, event_classes[name], rules))
    return Step(step["step"], tuple(events))


def begun(plain: PlainGame) -> Game:
    """The game before its first step."""
    kind = KINDS[plain.kind]
    return kind.start(plain.players, kind.rules().with_options(plain.rules))


def replayed(plain: PlainGame) -> Game:
    """The game that these steps lead to. Raises one of `UNREADABLE` if they make no sense."""
    game, rules = begun(plain), KINDS[plain.kind].rules
    event_classes = {kind.__name__: kind for kind in history.event_kinds(game)}
    history.replay(game, (_typed_step(step, event_classes, rules) for step in plain.steps))
    return game
