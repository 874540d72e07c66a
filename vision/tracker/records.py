"""The evidence that is kept of a table: the cards that came and went, and the stretches that were not seen.

Times are seconds. Places are complex numbers on the table, in card diagonals, with the first picture's axes
(real to the right, imaginary downward) and its middle at 0. A knock or a turn of the camera does not change them.
These are stored, so their names, fields and defaults are part of the stored format.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from scorekeeper import codec
from scorekeeper.cards import ALL_CARDS, JOKERS, Card
from vision.index import Array

Cause = Literal["no picture", "paused", "stopped", "hidden", "moved"]
# The bounds are checked as a record is read, since a problem report may come from anywhere.
Id = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
Bounded = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Chance = Annotated[float, msgspec.Meta(ge=1e-9, le=1)]
Candidates = Annotated[tuple[tuple[Card, Chance], ...], msgspec.Meta(min_length=1)]


@dataclass(frozen=True, slots=True)
class Landing:
    """A card that came to rest. A later record with the same id replaces it."""

    id: Id  # from 1, and rising through a game
    time: Bounded  # when it came to rest
    at: complex  # its centre; a guess, where only one index shows
    cards: Candidates  # likeliest first; what is short of 1 is the chance that it is no card
    left: Bounded | None = None  # when it was last seen there; None while it still is
    approach: tuple[complex, ...] = ()  # an even sample of the places where something moved just before
    mark: complex = 0j  # where its clearest index lies, exactly: a pattern in the cloth comes back to one mark
    rested: bool = True  # False for a card that was only glimpsed on its way
    second_look: tuple[tuple[Card, Chance], ...] = ()  # `cards` after a careful reading of the same pictures, if any

    def at_its_best(self) -> "Landing":
        """The same, with the second look as its reading. That includes the first, so the two are never multiplied."""
        return replace(self, cards=self.second_look) if self.second_look else self

    @property
    def card(self) -> Card:
        return self.cards[0][0]

    @property
    def confidence(self) -> float:
        """The chance that it is its likeliest card; or if that is a joker, that it is either one."""
        if self.card.is_joker:
            return sum(chance for card, chance in self.cards if card.is_joker)
        return self.cards[0][1]

    @property
    def chances(self) -> Array:
        """Of each card in ALL_CARDS."""
        chances = np.zeros(len(ALL_CARDS))
        for card, chance in self.cards:
            chances[_PLACES[card]] = chance
        return chances


@dataclass(frozen=True, slots=True)
class UnreadCard:
    """The outline of a card that came to rest and was not named. If it is read later, a landing takes its id."""

    id: Id
    time: Bounded  # when it came to rest
    at: complex  # its centre
    left: Bounded | None = None  # when it was last seen there; None while it still is
    approach: tuple[complex, ...] = ()  # as a landing's
    face_up: bool = True


@dataclass(frozen=True, slots=True)
class Gather:
    """Two or more cards that lay near each other left together: a trick, or as well the cut or a hand laid down."""

    id: Id
    time: Bounded  # when they began to go
    at: complex  # the middle of where they lay
    left: Bounded | None = None  # when they had gone
    approach: tuple[complex, ...] = ()  # where something moved just before: the arm that reached for them
    way: complex = 0j  # in which they went, of length 1; or 0 where that was not seen


@dataclass(frozen=True, slots=True)
class Gap:
    """A stretch in which cards may have been played unseen. Ids are shared with landings, and work alike.

    In a pause the camera goes on watching, so landings may fall within it.
    """

    id: Id
    time: Bounded
    end: Bounded | None = None  # None while it lasts
    cause: Cause = "no picture"
    shifted: bool = False  # places before and after cannot be compared: the table was not found again


Record = Landing | UnreadCard | Gather | Gap
_PLACES = {card: place for place, card in enumerate(ALL_CARDS)}
_KINDS: dict[str, type[Record]] = {kind.__name__: kind for kind in (Landing, UnreadCard, Gather, Gap)}


def with_either_joker(cards: Iterable[tuple[Card, float]]) -> tuple[tuple[Card, float], ...]:
    """A landing's cards from these readings. The reader cannot tell the jokers apart, so each has half the chance."""
    chances: dict[Card, float] = {}
    for card, chance in cards:
        names = JOKERS if card.is_joker else (card,)
        for name in names:
            chances[name] = chances.get(name, 0.0) + chance / len(names)
    return tuple(chances.items())


class _Place(NamedTuple):
    real: Bounded
    imaginary: Bounded


def _place(_: type, value: Any) -> complex:
    """msgspec calls this for the one type here that it does not know."""
    return complex(*msgspec.convert(value, _Place))


def from_plain(plain: Any) -> Record:
    """The record that JSON values stand for. Raises ValueError for anything that `encode` could not have written."""
    try:
        ((name, given),) = plain.items()
        kind = _KINDS[name]
        if unknown := given.keys() - {field.name for field in fields(kind)}:
            raise KeyError(*unknown)
        for reading in given.keys() & {"cards", "second_look"}:
            given = given | {reading: [(Card.parse(card), chance) for card, chance in given[reading]]}
        record: Record = msgspec.convert(given, kind, dec_hook=_place)
    except (LookupError, TypeError, AttributeError, msgspec.ValidationError) as error:
        raise ValueError(f"not a landing or a gap: {error}") from None
    return record


def encode(record: Record) -> str:
    return codec.to_json(codec.plain_event(record))


def decode(text: str) -> Record:
    try:
        return from_plain(json.loads(text))
    except RecursionError:
        raise ValueError("not a landing or a gap: it is nested too deeply") from None
