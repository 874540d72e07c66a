"""Trumps as a house rule, and the terms that games with trumps share."""

from typing import Any, TypeVar

from scorekeeper.cards import Suit, find_suit
from scorekeeper.errors import InputError, quoted
from scorekeeper.options import Option, one_of
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.variant import DealStart

T = TypeVar("T", bound=Terms)
PossibleTrumps = tuple[Suit | None, ...]
_ROTATION = (Suit.HEARTS, Suit.DIAMONDS, Suit.SPADES, Suit.CLUBS)
_ROTATIONS: dict[str, PossibleTrumps] = {"rotation": _ROTATION, "rotation-and-none": (*_ROTATION, None)}
_SENTENCES = {
    "turned": "A card is turned up for trumps",
    "rotation": "Trumps go round: hearts, diamonds, spades, clubs",
    "rotation-and-none": "Trumps go round: hearts, diamonds, spades, clubs, no trumps",
    **{suit.plural: f"{suit.plural.capitalize()} are always trumps" for suit in _ROTATION},
    "none": "There are no trumps",
}


def _rule(text: str) -> str:
    suit = find_suit(text)
    return one_of(suit.plural if suit else text, _SENTENCES)


TRUMP_RULE = Option("Trumps", _rule, choices=tuple(_SENTENCES), sentences=_SENTENCES)


def parse_trump(text: str | None) -> Suit | None:
    if text is None or " ".join(text.lower().replace("-", " ").split()) in ("none", "nt", "no trump", "no trumps"):
        return None
    if (suit := find_suit(text)) is None:
        raise InputError(f"{quoted(text)} is not a suit; write C, D, H, S or none")
    return suit


def by_rule(rule: str, start: DealStart, details: DealDetails) -> PossibleTrumps:
    """What trumps may be under a `TRUMP_RULE`, before anyone has said."""
    if rule == "turned":
        return (details.turned.suit,) if details.turned else tuple(Suit)
    order = _ROTATIONS.get(rule) or (parse_trump(rule),)
    return (order[start.index % len(order)],)


def trump_terms(kind: type[T], start: DealStart, details: DealDetails, trumps: PossibleTrumps, **rest: Any) -> T:
    """Terms in which the player after the dealer leads, and a trump that was called has the last word."""
    if details.trump or details.no_trump:
        trumps = (details.trump,)
    guess = details.turned.suit if details.turned and details.turned.suit in trumps else trumps[0]
    first = details.first or start.eldest
    return kind(
        players=start.players,
        clockwise=start.clockwise,
        dealer=start.dealer,
        first=first,
        trump=guess,
        trumps=trumps,
        **rest,
    )
