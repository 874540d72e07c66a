"""What hands do with cards at a table: lay, toss, take back, gather, fan and spread."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from datasets.games.film import Piece, Place, Scene
from datasets.games.props import ARM_LENGTH

EDGE = 560  # millimetres from the middle of the table to where hands come from
ABOVE = 10_000  # the layer of arms


class Table:
    def __init__(self, seats: int, rng: Random, unevenness: float = 0.0) -> None:
        self.scene, self.rng = Scene(), rng
        angles = (math.pi / 2 + math.tau * (n + rng.uniform(-1, 1) * unevenness) / seats for n in range(seats))
        self.toward = [cmath.exp(1j * angle) for angle in angles]
        self.middle = self.scatter(200 * unevenness)
        self.gathers: list[tuple[float, complex]] = []  # when several cards were taken, and which way they went

    def scatter(self, spread: float) -> complex:
        return complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))

    def before(self, seat: int, distance: float, aside: float = 0.0, height: float = 0.0) -> Place:
        """A place on a player's side, pointing at them."""
        toward = self.toward[seat]
        at = self.middle + toward * complex(distance, aside)
        return Place(at, cmath.phase(toward) - math.pi / 2, height)

    def add(self, prop: str, time: float, place: Place, layer: float | None = None) -> Piece:
        self.scene.pieces.append(piece := Piece(prop, time if layer is None else layer, [(time, place)]))
        return piece

    def reach(self, seat: int, stops: Sequence[tuple[float, complex]]) -> None:
        """An arm whose fingertips are at these points at these times."""
        home = self.before(seat, EDGE)
        places = [(time, Place(at + self.toward[seat] * ARM_LENGTH / 2, home.angle, 18)) for time, at in stops]
        self.scene.pieces.append(Piece(f"arm{seat}", ABOVE + stops[0][0], places))

    def play(self, seat: int, card: str, lands: float, to: Place, tossed: bool, rests: float = 0.0) -> Piece:
        """A hand that lays its card `rests` on it for so many seconds more than it needs to."""
        u, toward = self.rng.uniform, self.toward[seat]
        start, home = lands - u(0.4, 0.6), self.before(seat, EDGE, u(-90, 90), 15)
        piece = self.add(card, start, home, lands)
        piece.move(start, lands, to)
        grip = toward * u(5, 28)
        if tossed:
            release = home.at + (to.at - home.at) * 0.55
            self.reach(
                seat, [(start, home.at + grip), ((start + lands) / 2 + 0.04, release + grip), (lands + 0.3, home.at)]
            )
        else:
            leaves = lands + rests + u(0.05, 0.3)
            stops = [(start, home.at), (lands, to.at), (leaves, to.at), (leaves + u(0.3, 0.5), home.at)]
            self.reach(seat, [(time, at + grip) for time, at in stops])
        return piece

    def take(self, seat: int, pieces: Sequence[Piece], touches: float, to: Place | None = None) -> float:
        """Draw the pieces together and away. Returns when they have left the middle."""
        u, home = self.rng.uniform, self.before(seat, EDGE)
        heap = sum(piece.last.at for piece in pieces) / len(pieces)
        closed = touches + (u(0.15, 0.35) if len(pieces) > 1 else 0.1)
        gone, goal = closed + u(0.35, 0.55), to or home
        if len(pieces) > 1:
            self.gathers.append((touches, (goal.at - heap) / abs(goal.at - heap)))
        for piece in pieces:
            angle = piece.last.angle + u(-0.3, 0.3)
            piece.move(touches, closed, Place(heap + self.scatter(9), angle))
            piece.move(closed, gone, Place(goal.at + self.scatter(9), angle))
        stops = [(touches - 0.35, home.at), (touches, heap), (closed, heap), (gone, goal.at), (gone + 0.3, home.at)]
        self.reach(seat, stops)
        return gone

    def fan(self, seat: int, cards: Sequence[str], start: float, end: float, distance: float) -> None:
        """A hand held so that its faces show, never quite still."""
        wobble = [(start + 0.4 + n * 0.6, self.scatter(3)) for n in range(int((end - start) / 0.6))]
        for n, card in enumerate(cards):
            lean = (n - len(cards) / 2) * 0.15
            held = self.before(seat, distance, 0, 60)
            at = held.at - self.toward[seat] * 70 * (cmath.exp(1j * lean) - 1)
            away = Place(at + self.toward[seat] * 300, held.angle + lean, 60)
            piece = self.add(card, start, away, ABOVE / 2 + start + n / 100)
            piece.keys += [(time, Place(at + shake, held.angle + lean, 60)) for time, shake in wobble]
            piece.move(end, end + 0.4, away)

    def spread(self, seat: int, cards: Sequence[str], start: float, stays: float, distance: float) -> float:
        """Bring cards out together, spread them in a row, and take them away. Returns when they are gone."""
        home, pieces = self.before(seat, EDGE), []
        pile = self.before(seat, distance)
        for n, card in enumerate(cards):
            pieces.append(piece := self.add(card, start, home, start + n / 100))
            piece.move(start, start + 0.5, pile)
            piece.move(start + 0.5, start + 0.9, self.before(seat, distance, (len(cards) / 2 - n) * 24))
        end = pieces[-1].last.at
        self.reach(seat, [(start, home.at), (start + 0.5, pile.at), (start + 0.9, end), (start + 1.3, home.at)])
        return self.take(seat, pieces, start + 1.3 + stays)
