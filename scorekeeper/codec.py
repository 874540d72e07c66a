"""Turns events into the JSON that is stored, and back.

The names of event classes and of their fields are part of the stored format, and so are their
defaults, which are left out. Changing one needs an upgrade in `storage/migrations.py`.
"""

import json
from collections.abc import Sequence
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


def plain_step(step: Step) -> PlainStep:
    return {"step": step.label, "events": [{type(event).__name__: _plain(event)} for event in step.events]}


def to_json(step: PlainStep) -> str:
    return json.dumps(step, separators=(",", ":"))


def encode(step: Step) -> str:
    return to_json(plain_step(step))


def _typed_step(step: PlainStep, kinds: Sequence[type], rules: type[HouseRules]) -> Step:
    named = {kind.__name__: kind for kind in kinds}
    events = (_typed(body, named[name], rules) for event in step["events"] for name, body in event.items())
    return Step(step["step"], tuple(events))


def begun(plain: PlainGame) -> Game:
    """The game before its first step."""
    kind = KINDS[plain.kind]
    return kind.start(plain.players, kind.rules().with_options(plain.rules))


def replayed(plain: PlainGame) -> Game:
    """The game that these steps lead to. Raises one of `UNREADABLE` if they make no sense."""
    game, rules = begun(plain), KINDS[plain.kind].rules
    events = history.event_kinds(game)
    history.replay(game, (_typed_step(step, events, rules) for step in plain.steps))
    return game
