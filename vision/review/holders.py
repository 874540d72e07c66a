"""Says which hand holds each card of the pack, and which of that is sure.

The 52 cards are matched to the 52 places in the hands. A place that no sighting fills suits every card alike, so the
last card, or the last hand, is filled in. A card is sure if every match that gives it to another hand is far less
likely.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import Array
from vision.review.assignment import best_match
from vision.review.hand_groups import EACH, ShownHands
from vision.sighting import Sighting

SURE = np.log(100)  # how much less likely the other match must be. Set lower, a misread could pass as sure.
CLEAR = 0.9  # the confidence from which a sighting that is overruled leaves a doubt
MISREAD = 1e-4  # the least chance that a sighting is of any one card
LOOSE = 3.0  # how many times likelier than any other card the one is that lies between two hands
BARRED = 1e6


@dataclass(frozen=True)
class Holders:
    """Hands are known by their places among those that were shown."""

    hand_of: dict[Card, int]  # the best guess
    sightings: dict[Card, Sighting]  # none for a card that was filled in
    doubted: tuple[Card, ...]  # the one that is most worth asking about comes first
    read_twice: tuple[Card, ...]  # clearly, in two hands
    overfull: tuple[int, ...]  # hands that clearly show a card too many
    crowded: bool  # the hands cannot be told apart by where their cards lie

    def cards_of(self, hand: int) -> list[Card]:
        return [card for card in DECK if self.hand_of[card] == hand]


def _costs(seen: Sighting | None, is_loose: bool) -> Array:
    """The cost of each card's being in one place."""
    if seen is None:
        return np.zeros(len(DECK))
    chances = seen.chances + max(1 - seen.chances.sum(), 0) / len(DECK) + MISREAD
    if is_loose:
        chances = np.maximum(chances, chances.max() / LOOSE)
    return -np.log(chances)


def _margins(costs: Array, hands: Array, hand_of: Mapping[Card, int]) -> dict[Card, float]:
    """For each card, how much worse the best match is that gives it to another hand."""
    least, _ = best_match(costs)
    margins = {}
    for column, card in enumerate(DECK):
        elsewhere = costs.copy()
        elsewhere[hands == hand_of[card], column] = BARRED
        margins[card] = best_match(elsewhere)[0] - least
    return margins


def _loose(found: ShownHands, said: Mapping[Card, int]) -> set[Sighting]:
    """The sightings that may be of another hand. If one has proved to be, the line between the hands is not known."""
    loose = {seen for hand in found.hands for seen in hand.loose}
    has_strayed = any(
        said.get(seen.card, place) != place for place, hand in enumerate(found.hands) for seen in hand.loose
    )
    if found.crowded or has_strayed:
        return {seen for hand in found.hands for seen in hand.cards}
    return loose


def holders(found: ShownHands, said: Mapping[Card, int]) -> Holders:
    """`said` gives the hand of each card that a person has placed."""
    shown, loose = found.hands, _loose(found, said)
    places = [seen for hand in shown for seen in [*hand.cards, *[None] * (EACH - len(hand.cards))]]
    hands = np.arange(len(places)) // EACH
    costs = np.stack([_costs(seen, seen in loose) for seen in places])
    for card, hand in said.items():
        costs[hands != hand, DECK.index(card)] = BARRED
    matched = [DECK[column] for column in best_match(costs)[1]]
    hand_of = dict(zip(matched, hands.tolist(), strict=True))
    sightings = {card: seen for card, seen in zip(matched, places, strict=True) if seen}

    # However well the rest fits, a clear card that is given to another hand is for a person to settle.
    overruled, read_twice, overfull = [], [], []
    for card, seen in sightings.items():
        other = seen.card
        if seen.confidence >= CLEAR and hand_of[other] != hand_of[card] and not said.keys() & {card, other}:
            overruled += [other, card]
            if other in sightings and sightings[other].card == other:
                read_twice.append(other)
    for place, hand_shown in enumerate(shown):
        for seen in hand_shown.extra:
            is_read_there = seen.card in sightings and sightings[seen.card].card == seen.card
            if seen.confidence >= CLEAR and hand_of[seen.card] != place and not (is_read_there or seen.card in said):
                overruled += [seen.card, *(card for card in DECK if hand_of[card] == place)]
                overfull.append(place)

    margins = _margins(costs, hands, hand_of)
    close = [card for card in DECK if margins[card] < SURE]
    between_hands = [card for card, seen in sightings.items() if seen in loose]
    if said.keys() & between_hands:  # an answer about one of these does not vouch for the others
        close += between_hands
    close.sort(key=lambda card: (card not in between_hands, margins[card]))
    doubted = tuple(card for card in dict.fromkeys([*overruled, *close]) if card not in said)
    crowded = bool(doubted) and loose.issuperset(sightings.values())
    return Holders(
        hand_of, sightings, doubted, tuple(dict.fromkeys(read_twice)), tuple(dict.fromkeys(overfull)), crowded
    )
