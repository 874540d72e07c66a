"""Lays out the four hands of a deal of Bridge for a photograph."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from datasets.games.film import Place
from datasets.games.stills import Lying, in_rows
from scorekeeper.analysis.hands import SUITS, in_order
from scorekeeper.cards import Card

STYLES = ("fan", "row", "suits")
CARD_REACH = 76  # millimetres between the centres of two cards that just touch, lying as they may
STEP = 5  # millimetres by which the hands are moved apart


def _moved(lying: Lying, by: complex = 0, turn: float = 0.0) -> Lying:
    return [(name, Place(place.at * cmath.exp(1j * turn) + by, place.angle + turn)) for name, place in lying]


def _fan(cards: Sequence[Card], rng: Random) -> Lying:
    step = rng.uniform(0.11, 0.17)
    angles = [(n - len(cards) / 2) * step + rng.gauss(0, 0.01) for n in range(len(cards))]
    return [(str(card), Place(-70j * cmath.exp(1j * a), a)) for card, a in zip(cards, angles, strict=True)]


def _by_suit(cards: Sequence[Card], rng: Random) -> Lying:
    """As a dummy lies: a column for each suit."""
    across, down, lying = rng.uniform(68, 85), rng.uniform(27, 34), []
    for column, suit in enumerate(SUITS):
        for row, card in enumerate(card for card in in_order(cards) if card.suit == suit):
            at = complex(column * across + rng.gauss(0, 2), row * down + rng.gauss(0, 1))
            lying.append((str(card), Place(at, rng.gauss(0, 0.03))))
    return lying


def one_hand(cards: Sequence[Card], style: str, rng: Random) -> Lying:
    """A hand about the middle of the table."""
    if style == "fan":
        lying = _fan(cards, rng)
    elif style == "row":
        lying = in_rows([cards], rng.uniform(16, 26), rng)
    else:
        lying = _by_suit(cards, rng)
    middle = sum(place.at for _, place in lying) / len(lying)
    return _moved(_moved(lying, -middle), turn=rng.gauss(0, 0.1))


def _nearest(hands: Sequence[Lying]) -> float:
    pairs = ((one, other) for n, one in enumerate(hands) for other in hands[:n])
    return min(abs(a.at - b.at) for one, other in pairs for _, a in one for _, b in other)


def four_hands(hands: Sequence[Sequence[Card]], gap: float, rng: Random) -> Lying:
    """North at the top, with `gap` millimetres between the nearest two hands. All are upright, or face their seats."""
    style, facing = rng.choice(STYLES), rng.random() < 0.5
    laid, directions = [], []
    for seat, cards in enumerate(hands):
        own_style = style if rng.random() < 0.75 else rng.choice(STYLES)
        turn = (seat + 2) * math.pi / 2 if facing else 0.0
        laid.append(_moved(one_hand(cards, own_style, rng), turn=turn))
        directions.append(cmath.rect(rng.uniform(0.85, 1.15), (seat - 1) * math.pi / 2 + rng.gauss(0, 0.1)))
    reach = CARD_REACH
    while True:
        apart = [_moved(hand, reach * direction) for hand, direction in zip(laid, directions, strict=True)]
        if _nearest(apart) >= CARD_REACH + gap:
            return [card for hand in apart for card in hand]
        reach += STEP
