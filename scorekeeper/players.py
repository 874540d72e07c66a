"""Players' names: what one may be, and how a typed one is matched."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from scorekeeper.errors import InputError, quoted

LONGEST_NAME = 60
# Unicode's Bidi_Control characters. Hebrew and Arabic letters have their own direction, and need none of them.
DIRECTION_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_WITHOUT_CONTROLS = str.maketrans("", "", DIRECTION_CONTROLS)
_CONTROLS_MARKED = str.maketrans(dict.fromkeys(DIRECTION_CONTROLS, "\ufffd"))
Player = Annotated[str, "a player's name"]
Value = TypeVar("Value")
_hints = cache(get_type_hints)


def tidy(name: str) -> str:
    """A name or remark with single spaces, and nothing in it that could turn the words after it round."""
    return " ".join(unicodedata.normalize("NFC", str(name).translate(_WITHOUT_CONTROLS)).split())


def tidy_apart(name: str, others: Iterable[str]) -> str:
    """A tidy name. Where only its direction controls tell it from another, or from nothing, a mark stands for each."""
    if tidy(name) and not match(name, others):
        return tidy(name)
    return tidy(str(name).translate(_CONTROLS_MARKED))


def has_controls(name: str) -> bool:
    return not set(DIRECTION_CONTROLS).isdisjoint(str(name))


def check_name(name: str) -> str:
    name = tidy(name)
    if not name:
        raise InputError("a player needs a name")
    if len(name) > LONGEST_NAME:
        raise InputError(f"the name {quoted(name)} is over {LONGEST_NAME} characters long")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError(f"the name {quoted(name)} holds a character that cannot be shown")
    return name


def seat_names(names: Iterable[str], most: int, fewest: int = 2) -> tuple[str, ...]:
    """The players' names, tidied. Refuses too few, too many, a blank name, or one that is given twice."""
    if isinstance(names, str):
        raise InputError("give the players as a list of names, not as one text")
    seated = tuple(tidy(name) for name in names)
    if not fewest <= len(seated) <= most:
        allowed = f"{fewest} to {most}" if fewest < most else str(most)
        raise InputError(f"this game takes {allowed} players, not {len(seated)}")
    for number, name in enumerate(seated):
        if not name:
            raise InputError(f"player {number + 1} has no name")
        if match(check_name(name), seated[:number]):
            raise InputError(f"two players are called {quoted(name)}")
    return seated


def map_names(value: Value, change: Callable[[str], str], hint: Any = None) -> Value:
    """A record with each name passed through `change`, wherever a field is typed `Player`."""
    parts, new = get_args(hint), cast(Any, value)
    if isinstance(value, str) and Player in (hint, *parts):
        new = change(value)
    elif isinstance(value, Mapping) and parts:
        new = {map_names(key, change, parts[0]): item for key, item in value.items()}
    elif isinstance(value, tuple) and get_origin(hint) is tuple:
        hints = parts[:1] * len(value) if parts[-1] is ... else parts
        new = tuple(map_names(item, change, each) for item, each in zip(value, hints, strict=True))
    elif is_dataclass(value) and not isinstance(value, type):
        typed = _hints(type(value), include_extras=True)
        new = replace(new, **{f.name: map_names(getattr(value, f.name), change, typed[f.name]) for f in fields(value)})
    return cast(Value, new)


def match(name: str, players: Iterable[str]) -> str | None:
    """The player whom a typed name means, whatever its case. None if it is nobody's."""
    wanted = tidy(name).casefold()
    return next((player for player in players if player.casefold() == wanted), None)


def find_player(name: str, players: Sequence[str]) -> str:
    found = name if name in players else match(name, players)
    if found is None:
        raise InputError(f"{quoted(str(name))} is not a player; the players are {listed(players)}")
    return found


def left_of(player: str, players: Sequence[str], seats: int = 1) -> str:
    """Who sits so many seats clockwise from a player."""
    return players[(players.index(player) + seats) % len(players)]


def next_in_turn(player: str, players: Sequence[str], clockwise: bool, turns: int = 1) -> str:
    """Who comes so many turns after a player, among players who are listed clockwise."""
    return left_of(player, players, turns if clockwise else -turns)


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Items as a sentence lists them: "Ann, Ben and Cat"."""
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 card", "2 cards"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
