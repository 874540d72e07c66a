"""Renders still pictures: a deal photographed for review, a trick under a webcam, a spread hand."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from datasets.drawing import sprites
from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.dealing import Dealt
from datasets.games.film import Place, snapshot
from datasets.games.gestures import Table
from scorekeeper import Card
from vision.index import Array

Lying = list[tuple[str, Place]]


def at_seats(trick: Sequence[tuple[int, Card]], rng: Random) -> Lying:
    table = Table(len(trick), rng, 0.08)
    table.middle = table.scatter(10)
    lying = []
    for seat, card in trick:
        place = table.before(seat, max(22 * len(trick), 75) * rng.uniform(0.8, 1.2))
        lying.append((str(card), Place(place.at + table.scatter(6), place.angle + rng.gauss(0, 0.18))))
    return lying


def in_rows(rows: Sequence[Sequence[Card]], pitch: float, rng: Random) -> Lying:
    """Left to right, each card on top of the one before."""
    lying, lean = [], rng.gauss(0, 0.04)
    for down, cards in enumerate(rows):
        for across, card in enumerate(cards):
            x, y = (across - (len(cards) - 1) / 2) * pitch, (down - (len(rows) - 1) / 2) * 102
            at = complex(x + rng.gauss(0, pitch / 14), y + rng.gauss(0, 3)) * cmath.exp(1j * lean)
            lying.append((str(card), Place(at, lean + rng.gauss(0, min(pitch / 900, 0.06)))))
    return lying


def spread(cards: Sequence[Card], rng: Random) -> Lying:
    """A hand shown to the camera: fanned, overlapping in a row, or laid out apart."""
    kind, turn = rng.choice(["fan", "row", "apart"]), rng.gauss(0, 0.3)
    if kind == "fan":
        step = rng.uniform(0.15, 0.22)
        angles = [(n - len(cards) / 2) * step + rng.gauss(0, 0.012) for n in range(len(cards))]
        lying = [(str(c), Place(75j - 90j * cmath.exp(1j * a), a)) for c, a in zip(cards, angles, strict=True)]
    elif kind == "row":
        lying = in_rows([cards], rng.uniform(17, 36), rng)
    else:
        lying = in_rows([cards[n : n + 5] for n in range(0, len(cards), 5)], rng.uniform(68, 82), rng)
    return [(name, Place(place.at * cmath.exp(1j * turn), place.angle + turn)) for name, place in lying]


@dataclass(frozen=True)
class _Phone(Camera):
    """A camera that may be held anywhere round the table."""

    around: float = 0.0  # radians clockwise from the first seat

    def plane(self, height: float = 0.0) -> Array:
        return super().plane(height) @ sprites.turn(-self.around, 0, 0)


@dataclass(frozen=True)
class Photographer:
    deck: Path | None
    cloth: Array
    rng: Random
    size: tuple[int, int] = (2016, 1512)

    def shoot(self, lying: Lying, camera: Camera | None = None, around: float = 0.0) -> Array:
        """Without a camera, a phone is held a little aslant, as near as takes in all the cards.

        It is held `around` radians clockwise from the first seat.
        """
        if camera is None:
            reach = max([110, *(max(abs(p.at.real) * 0.75, abs(p.at.imag)) + 60 for _, p in lying)])
            distance, tilt = reach * self.rng.uniform(2.4, 3.2), self.rng.uniform(0, 0.5)
            camera = _Phone(distance * math.cos(tilt), distance * math.sin(tilt), self.size, around=around)
        return snapshot(lying, props.deck(self.deck), self.cloth, camera, self.rng)

    def arrange(self, dealt: Dealt, layout: str) -> list[Lying]:
        rng = self.rng
        if layout == "seats":
            return [at_seats(trick, rng) for trick in dealt.tricks]
        tricks = [[card for _, card in trick] for trick in dealt.tricks]
        if layout == "row":
            each, pitch = rng.choice([1, 1, 3, 5]), rng.uniform(28, 78)
            return [in_rows(tricks[n : n + each], pitch, rng) for n in range(0, len(tricks), each)]
        pack, piles = dealt.terms, []
        kitty = sorted(pack.cards.difference(*tricks)) if pack.kitty else []
        only_scoring, pitch = rng.random() < 0.5 and bool(pack.values), rng.uniform(20, 45)
        for seat in range(len(dealt.players)):
            won = [card for trick, taker in zip(tricks, dealt.takers, strict=True) if taker == seat for card in trick]
            if seat == dealt.takers[0]:
                won += kitty
            if only_scoring:
                won = [card for card in won if card in pack.values]
            piles.append(in_rows([won[n : n + 11] for n in range(0, len(won), 11)], pitch, rng))
        return piles
