"""Stages deals as tables really play them, faults and all, and keeps the truth."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from datasets.drawing.sprites import turn
from datasets.games.dealing import Dealt
from datasets.games.film import Piece, Place
from datasets.games.gestures import ABOVE, EDGE, Table
from scorekeeper.cards import DECK, Card
from scorekeeper.tricks.terms import TurnUp

# How often each fault comes, in a deal that has it: for a card, for a trick, or once.
FAULTS = {
    "nudge": 0.1,
    "covered": 0.05,
    "two-at-once": 0.08,
    "swept-at-once": 0.15,
    "early-lead": 0.15,
    "out-of-turn": 0.06,
    "take-back": 0.07,
    "shown-again": 0.08,
    "fan": 0.15,
    "shadow": 0.15,
    "dropped-frames": 0.25,
    **dict.fromkeys(["heap", "cut", "exposed", "won-at-side", "counted", "throw-in"], 1.0),
    **dict.fromkeys(["glass", "bump", "dimmed", "break"], 1.0),
}
# The camera loses a minute while play goes on. No tracker can score that, so it is staged apart.
BLACKOUT = "blackout"


@dataclass
class Truth:
    dealt: Dealt
    tricks: int  # how many were played out
    claimer: str | None = None
    claimed_tricks: int | None = None  # of the rest, in a game where that may be only some
    rests: dict[Card, float] = field(default_factory=dict)  # when each play came to rest
    taken_back: set[tuple[int, Card]] = field(default_factory=set)  # each with its trick
    gathers: list[tuple[float, complex]] = field(default_factory=list)  # as the table's
    unreadable: dict[Card, bool] = field(default_factory=dict)  # plays that showed no index, with whether face up

    def points(self) -> dict[str, int]:
        game = self.dealt.game(self.tricks)
        if self.tricks < len(self.dealt.tricks):
            game.claim(self.claimer, tricks=self.claimed_tricks)
        return game.totals


class Stage:
    def __init__(self, seats: int, rng: Random, faults: Collection[str] = (), pace: float = 1.0) -> None:
        self.table = Table(seats, rng, 0.12 if faults else 0.0)
        self._rng, self._faults, self._pace, self._seats = rng, faults, pace, seats
        self._now = 1.0
        self._ring: float = 105 if seats <= 4 else 26 * seats
        self._waiting: tuple[int, list[Piece]] | None = None  # a trick that nobody has gathered yet
        self._at_side: list[Piece] = []

    def _has(self, fault: str) -> bool:
        return fault in self._faults and self._rng.random() < FAULTS.get(fault, 1.0)

    def _spot(self, seat: int) -> Place:
        rng, heap = self._rng, "heap" in self._faults
        place = self.table.before(seat, rng.uniform(5, 55) if heap else self._ring * rng.uniform(0.8, 1.1))
        at = place.at + self.table.scatter(20 if heap else 10)
        return Place(at, place.angle + rng.gauss(0, 0.9 if heap else 0.2))

    def _play(self, seat: int, card: Card, to: Place | None = None) -> Piece:
        tossed = self._rng.random() < (0.7 if "heap" in self._faults else 0.15 * bool(self._faults))
        return self.table.play(seat, str(card), self._now, to or self._spot(seat), tossed)

    def _opening(self, dealt: Dealt) -> None:
        rng, table = self._rng, self.table
        cards = [card for trick in dealt.tricks for _, card in trick]
        if self._has("cut"):
            shown = []
            for seat, card in enumerate(rng.sample(cards, min(self._seats, len(cards)))):
                self._now += rng.uniform(0.5, 1.2)
                shown.append(self._play(seat, card))
            self._now = table.take(0, shown, self._now + 1.5) + 2
        if self._faults:
            for n in range(3 * self._seats):  # a token few rounds of dealing
                back = table.add("back", self._now + n * 0.25, table.before(0, 330))
                back.move(self._now + n * 0.25, self._now + n * 0.25 + 0.3, table.before(n % self._seats, 400))
                back.stay(self._now + 0.75 * self._seats + 1.5)
            if self._has("exposed"):
                self._now += 1
                seat = rng.randrange(self._seats)
                flipped = self._play(0, rng.choice(cards), table.before(seat, rng.uniform(40, 260)))
                table.take(seat, [flipped], self._now + rng.uniform(0.8, 2))
            self._now += 0.75 * self._seats + 6
        if dealt.details.turned and dealt.terms.dealer:
            self._turn_up(dealt, dealt.players.index(dealt.terms.dealer))
        if len(dealt.terms.cards) < len(DECK) / 2:  # the cards outside a short pack keep the score
            for seat, pair in enumerate((("6H", "4H"), ("6S", "4S"))):
                for n, name in enumerate(pair):
                    place = table.before(seat, self._ring + 120, 130 + 25 * n)
                    self._at_side.append(table.play(seat, name, self._now + n, place, False))
            self._now += 3

    def _turn_up(self, dealt: Dealt, dealer: int) -> None:
        rng, aside = self._rng, dealt.terms.turn_up is TurnUp.ASIDE
        place = self.table.before(dealer, self._ring + rng.uniform(40, 110), rng.uniform(90, 150))
        if not aside and rng.random() < 0.6:
            place = self.table.before(dealer, rng.uniform(0, self._ring))
        card = self.table.play(dealer, str(dealt.details.turned), self._now + 1, place, False)
        self._now += rng.uniform(3, 7)
        if aside:
            self._at_side.append(card)
        else:
            self._now = self.table.take(dealer, [card], self._now) + rng.uniform(1, 3)

    def _side(self, taker: int) -> Place:
        """Where won tricks are kept face up."""
        return self.table.before(taker, self._ring + 190, 130)

    def _take_back(self, seat: int, card: Card, piece: Piece, time: float) -> float:
        return self.table.take(seat, [piece], time)

    def _fan(self, seat: int, hand: Sequence[str]) -> None:
        rng, now = self._rng, self._now
        self.table.fan(seat, hand, now, now + rng.uniform(1.5, 4), self._ring + rng.uniform(190, 280))

    def _gather(self, wait: float) -> float:
        assert self._waiting
        (taker, pieces), self._waiting = self._waiting, None
        side = self._side(taker) if "won-at-side" in self._faults else None
        self._at_side += pieces if side else []
        return self.table.take(taker, pieces, self._now + wait, side)

    def _trick(self, trick: Sequence[tuple[int, Card]], later: Sequence[tuple[int, Card]], truth: Truth) -> list[Piece]:
        rng, order, pieces = self._rng, list(trick), list[Piece]()
        if len(trick) > 2 and self._has("out-of-turn"):
            n = rng.randrange(1, len(trick) - 1)
            order[n : n + 2] = order[n + 1], order[n]
        together = rng.randrange(1, len(trick)) if self._has("two-at-once") else None
        changed = rng.randrange(1, len(trick)) if self._has("take-back") else None
        for place, (seat, card) in enumerate(order):
            spot, wait = None, rng.uniform(0.55, 1.6) * self._pace
            if place == 0 and self._waiting:
                spot = self.table.before(seat, self._ring + 60, rng.uniform(-60, 60))
            elif place and self._waiting:
                self._now = self._gather(0.45)
            elif place == together:
                wait = rng.uniform(0, 0.2)
            elif place and self._has("covered"):
                wait, spot = 1 / 3, Place(pieces[-1].last.at + self.table.scatter(4), pieces[-1].last.angle + 0.1)
            self._now += wait
            if place == changed and (wrong := [other for who, other in later if who == seat]):
                mistake = self._play(seat, instead := rng.choice(wrong))
                truth.taken_back.add((len(truth.rests) // len(trick) + 1, instead))
                self._now = self._take_back(seat, instead, mistake, self._now + rng.uniform(0.8, 1.8)) + 0.9
            if pieces and self._has("nudge"):
                lying = pieces[-1].last
                nudged = Place(lying.at + self.table.scatter(9), lying.angle + rng.gauss(0, 0.15))
                pieces[-1].move(self._now - 0.03, self._now + 0.1, nudged)
            pieces.append(self._play(seat, card, spot))
            truth.rests[card] = self._now
        return pieces

    def _asides(self, dealt: Dealt, number: int) -> None:
        """Things that go on beside the trick about to be played."""
        rng, table, now = self._rng, self.table, self._now
        if self._has("fan"):
            seat = rng.randrange(self._seats)
            hand = [str(card) for trick in dealt.tricks[number + 1 :] for who, card in trick if who == seat]
            self._fan(seat, hand)
        if self._has("shadow"):
            seat = rng.randrange(self._seats)
            shade = table.add("shadow", now, table.before(seat, 700), 2 * ABOVE)
            shade.move(now, now + 1, table.before(seat, 120))
            shade.move(now + 2.5, now + 3.5, table.before(seat, 700))
        if self._has("dropped-frames"):
            start = now + rng.uniform(0, 4)
            table.scene.lost.append((start, start + rng.uniform(0.1, 0.4)))

    def _mishaps(self, count: int) -> dict[str, int]:
        once = ("glass", "bump", "dimmed", "break", BLACKOUT)
        return {fault: self._rng.randrange(1, max(count - 2, 2)) for fault in once if fault in self._faults}

    def _mishap(self, fault: str) -> None:
        rng, scene = self._rng, self.table.scene
        soon = self._now + rng.uniform(0, 3)
        if fault == "glass":
            at = self.table.before(rng.randrange(self._seats), self._ring + 70, 110, 50)
            self._at_side.append(self.table.add("glass", soon, at, ABOVE / 2))
        elif fault == "bump":
            scene.bump = soon, turn(rng.gauss(0, 0.025), rng.gauss(0, 35), rng.gauss(0, 25))
        elif fault == "dimmed":
            scene.dimming = soon, rng.uniform(0.35, 0.6)
        else:
            scene.lost.append((self._now + 0.1, self._now + 60.1))
            self._now += 61 * (fault == "break")

    def _throw_in(self, tricks: Sequence[Sequence[tuple[int, Card]]], claimer: int) -> None:
        pieces, start = [], self._now + 1
        for place in range(self._seats):
            seat = (claimer + place) % self._seats
            self._now = start + (self._rng.uniform(0.3, 1.2) if place else 0)
            pieces += [self._play(seat, card) for trick in tricks for who, card in trick if who == seat]
        self._now = self.table.take(claimer, pieces, start + 2.6)

    def _tricks_played(self, count: int) -> int:
        """Before the rest are claimed."""
        return count - self._rng.randint(2, 3) * (count > 5)

    def _claim(self, truth: Truth, claimer: int) -> None:
        self._throw_in(truth.dealt.tricks[truth.tricks :], claimer)

    def deal(self, dealt: Dealt) -> Truth:
        rng, count = self._rng, len(dealt.tricks)
        truth = Truth(dealt, count)
        takers = [dealt.players[seat] for seat in dealt.takers]
        settled = next((n for n in range(count) if dealt.terms.may_throw_in(takers[:n], ())), None)
        if self._has("throw-in") and not dealt.revoke:
            truth.tricks = settled or self._tricks_played(count)
        mishaps = self._mishaps(truth.tricks)
        self.table.gathers = truth.gathers
        self._opening(dealt)
        for number, trick in enumerate(dealt.tricks[: truth.tricks]):
            for fault in (fault for fault, when in mishaps.items() if when == number):
                self._mishap(fault)
            self._asides(dealt, number)
            later = [play for rest in dealt.tricks[number + 1 :] for play in rest]
            self._waiting = dealt.takers[number], self._trick(trick, later, truth)
            if number + 1 < truth.tricks and self._has("early-lead"):
                continue
            self._now = self._gather(0.3 if self._has("swept-at-once") else rng.uniform(0.7, 1.4) * self._pace)
            if self._has("shown-again"):
                cards = [str(card) for _, card in trick]
                self._now = self.table.spread(dealt.takers[number], cards, self._now + 0.6, 1, rng.uniform(0, 150))
        if truth.tricks < count:
            claimer = dealt.takers[truth.tricks - 1] if rng.random() < 0.7 else rng.randrange(self._seats)
            claimer = claimer if dealt.players[claimer] != dealt.terms.out else dealt.takers[0]
            truth.claimer = None if settled else dealt.players[claimer]
            self._claim(truth, claimer)
        self._closing(dealt)
        return truth

    def _closing(self, dealt: Dealt) -> None:
        self._now += 1
        for piece in self._at_side:
            piece.move(self._now, self._now + 0.4, Place(piece.last.at * EDGE * 1.3 / abs(piece.last.at)))
        self._at_side = []
        if self._has("counted"):
            for seat in self._rng.sample(sorted(set(dealt.takers)), min(2, len(set(dealt.takers)))):
                won = [
                    c
                    for taker, trick in zip(dealt.takers, dealt.tricks, strict=True)
                    if taker == seat
                    for _, c in trick
                ]
                self._now = self.table.spread(seat, list(map(str, won[:12])), self._now + 0.6, 1.2, self._ring)
        self._now += 4
        self.table.scene.length = math.ceil(self._now)
