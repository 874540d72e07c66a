"""The evidence that is kept of a table: the cards that landed, and the stretches that were not seen.

Times are seconds. Places are complex numbers on the table, in card diagonals, with the first picture's axes
(real to the right, imaginary downward) and its middle at 0. A knock to the camera does not change them.
These are stored, so their names, fields and defaults are part of the stored format.
"""

import json
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import Array

Cause = Literal["no picture", "paused", "stopped", "hidden", "moved"]


@dataclass(frozen=True, slots=True)
class Landing:
    """A card that came to rest. A later record with the same id replaces it."""

    id: int  # from 1, and rising through a game
    time: float  # when it came to rest
    at: complex  # its centre; a guess, where only one index shows
    cards: tuple[tuple[Card, float], ...]  # likeliest first; what is short of 1 is the chance that it is no card
    left: float | None = None  # when it was last seen there; None while it still is
    approach: tuple[complex, ...] = ()  # an even sample of the places where something moved just before
    mark: complex = 0j  # where its clearest index lies, exactly: a pattern in the cloth comes back to one mark
    rested: bool = True  # False for a card that was only glimpsed on its way

    @property
    def card(self) -> Card:
        return self.cards[0][0]

    @property
    def chances(self) -> Array:
        """Of each card in DECK."""
        chances = np.zeros(len(DECK))
        for card, chance in self.cards:
            chances[_PLACES[card]] = chance
        return chances


@dataclass(frozen=True, slots=True)
class Gap:
    """A stretch in which cards may have been played unseen. Ids are shared with landings, and work alike.

    In a pause the camera goes on watching, so landings may fall within it.
    """

    id: int
    time: float
    end: float | None = None  # None while it lasts
    cause: Cause = "no picture"
    shifted: bool = False  # places before and after cannot be compared: the table was not found again


Record = Landing | Gap
_PLACES = {card: place for place, card in enumerate(DECK)}
_KINDS: dict[str, type[Record]] = {"Landing": Landing, "Gap": Gap}
_FURTHEST = 1e9


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, complex):
        return [value.real, value.imag]
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _number(value: Any, least: float = -_FURTHEST, most: float = _FURTHEST) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise ValueError(f"{value!r} is no number that belongs there")
    return float(value)


def _place(value: Any) -> complex:
    real, imaginary = value
    return complex(_number(real), _number(imaginary))


def _cards(value: Any) -> tuple[tuple[Card, float], ...]:
    cards = tuple((Card.parse(name), _number(chance, 1e-9, 1)) for name, chance in value)
    if not cards:
        raise ValueError("a landing names no card")
    return cards


def _cause(value: Any) -> Any:
    return get_args(Cause)[get_args(Cause).index(value)]


_READERS: dict[str, Any] = {
    "id": lambda value: int(_number(value, 1)),
    "cards": _cards,
    "approach": lambda value: tuple(map(_place, value)),
    "cause": _cause,
    **dict.fromkeys(("time", "left", "end"), _number),
    **dict.fromkeys(("at", "mark"), _place),
    **dict.fromkeys(("rested", "shifted"), bool),
}


def encode(record: Record) -> str:
    given = ((part, getattr(record, part.name)) for part in fields(record))
    body = {part.name: _plain(value) for part, value in given if value != part.default}
    return json.dumps({type(record).__name__: body}, separators=(",", ":"))


def decode(text: str) -> Record:
    """Raises ValueError for anything that `encode` could not have written."""
    try:
        ((kind, body),) = json.loads(text).items()
        return _KINDS[kind](**{name: _READERS[name](value) for name, value in body.items()})
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"not a landing or a gap: {error}") from None
