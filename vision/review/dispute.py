"""Reads the two photographs of a dispute. With no other tricks to repair a misread, a faint card is asked about."""

from collections.abc import Iterable

from scorekeeper.analysis.dispute import Dispute, ShownCard
from scorekeeper.cards import ALL_CARDS, Card
from scorekeeper.tricks.terms import Terms
from vision.review.shots import Shot, of_one_deck
from vision.sighting import Sighting

CLEAR = 0.9  # the chance from which a card's suit is believed. Set lower, a misread could accuse someone.


def _cards_in(shot: Shot, seats: int) -> list[Sighting]:
    """One sighting of each card, from left to right. Faint ones count only while the trick is short of cards."""
    found: dict[Card, Sighting] = {}
    for seen in shot.sightings:
        if seen in shot.read or len(found) < seats:
            found.setdefault(seen.card, seen)
    return sorted(found.values(), key=lambda seen: float(seen.centre[0]))


def _is_clear(seen: Sighting, terms: Terms) -> bool:
    """Whether it is clear which suit the card follows, whatever trumps were. Its rank settles nothing."""
    if seen.card not in terms.cards:
        return False
    supposed = terms.candidates()
    cards = ALL_CARDS[: len(seen.chances)]
    alike = [all(each.suit_of(card) == each.suit_of(seen.card) for each in supposed) for card in cards]
    return bool(seen.chances[alike].sum() >= CLEAR)


def read_dispute(shots: Iterable[Shot], terms: Terms) -> tuple[Dispute, dict[int, Sighting]]:
    """Return the dispute of two photographs, and the sighting behind each of its cards, by id."""
    sightings: dict[int, Sighting] = {}
    tricks = []
    for shot in of_one_deck(list(shots), terms.has_jokers):
        cards = _cards_in(shot, len(terms.playing))
        numbered = dict(enumerate(cards, len(sightings) + 1))
        tricks.append(tuple(ShownCard(id, seen.card, _is_clear(seen, terms)) for id, seen in numbered.items()))
        sightings |= numbered
    first, second = tricks
    return Dispute(terms, (first, second)), sightings
