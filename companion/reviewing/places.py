"""Finds a play again after the photographs have been thought through anew, which gives every play a new id."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper import Card, Deal


@dataclass(frozen=True)
class Place:
    """A play, known by the cards that were read in its trick. Those outlast a change of order or of seats."""

    card: Card | None
    player: str
    trick: frozenset[Card]


def places_in(deal: Deal) -> dict[int, Place]:
    """Return each play's place, by its id."""
    places = {}
    for trick in deal.tricks:
        cards = frozenset(card for card in trick.cards if card)
        for turn in trick.order:
            places[turn.id] = Place(turn.card, turn.player, cards)
    return places


def find(wanted: Place, places: Mapping[int, Place]) -> int | None:
    """Return the id of the same play among these, or None if it is not there."""
    same_trick = {id: place for id, place in places.items() if 2 * len(place.trick & wanted.trick) > len(wanted.trick)}
    if wanted.card is None:
        found = [id for id, place in same_trick.items() if place.player == wanted.player]
    else:
        found = [id for id, place in same_trick.items() if place.card == wanted.card]
    if not found:  # it may be read as another card now
        found = [id for id, place in same_trick.items() if place.card not in wanted.trick]
    return found[0] if len(found) == 1 else None
