"""What hands do with cards through a deal: each time that a card comes to rest is one piece."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from datasets.landings.habits import Habits
from datasets.playing import Hand
from scorekeeper import Card
from scorekeeper.cards import DECK
from scorekeeper.tricks.terms import TurnUp
from vision.tracker.model.roles import (
    AGAIN,
    ASIDE,
    COUNTED,
    CUT,
    DROPPED,
    FOLLOW,
    HELD,
    LAID,
    PASSING,
    PILED,
    SHOWN,
    SHUFFLED,
    TAKEN_BACK,
    TURNED,
)


@dataclass(eq=False)
class Piece:
    card: Card
    role: str  # FOLLOW for any play
    time: float
    at: complex
    hand: int | None  # the seat that brought it
    deal: int
    number: int = 0  # of its trick
    leader: int = 0
    left: float = math.inf
    gathered: float = math.inf  # when it really went, though it was covered before
    covered_until: float = 0.0  # by the hand that played it


@dataclass(eq=False)
class Taking:
    """Some cards are taken off the table together."""

    pieces: Sequence[Piece]
    time: float
    seat: int | None  # to whom they go; None where each player takes their own
    partners: Sequence[int] = ()  # of that seat, if the cards are a trick
    number: int = 0  # of that trick


class Table:
    def __init__(self, rng: Random, habits: Habits, seats: int) -> None:
        self.rng, self.habits, self.seats = rng, habits, seats
        self.pieces: list[Piece] = []
        self.now, self.deal = rng.uniform(1, 5), 0
        self.middle = self._near(0j, habits.off_centre)
        self.moved: set[int] = set()  # the deals before which the middle moved
        self._middles = [(-math.inf, self.middle)]  # each with the time from which it holds
        self.takings: list[Taking] = []
        self.toward = self._seats()
        self._lying: list[Piece] = []  # a trick that nobody has gathered yet
        self._kept: list[Piece] = []  # what lies about until the deal ends
        self._taker = 0
        self._sides: dict[int, list[int]] = {}  # each seat's partners in this deal

    def middle_at(self, time: float) -> complex:
        return next(middle for since, middle in reversed(self._middles) if since <= time)

    def _seats(self) -> list[complex]:
        """The first player is the nearest to the bottom of the picture."""
        rng, seats = self.rng, self.seats
        if "long table" in self.habits.odd and seats > 2:  # the camera is at one end, beside the first player
            right = rng.randint(max(seats // 2 - 1, 1), seats // 2)
            lengths = [(-1, seats - 1 - right), (1, right)]
            sides = [
                complex(side * 1.5, side * 1.5 * (n - (count - 1) / 2)) for side, count in lengths for n in range(count)
            ]
            return [1j, *(way / abs(way) for way in sides)]
        steps = [seat + rng.uniform(-1, 1) * self.habits.uneven for seat in range(seats)]
        return [1j * cmath.exp(2j * math.pi * step / seats) for step in steps]

    def _has(self, chance: float) -> bool:
        return self.rng.random() < chance

    def _near(self, place: complex, spread: float) -> complex:
        return place + complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))

    def _before(self, seat: int, distance: float, aside: float = 0.0) -> complex:
        return self.middle + self.toward[seat] * complex(distance, aside)

    def _spot(self, seat: int) -> complex:
        ring = self.habits.ring * max(self.seats / 4, 1) ** 0.7 * self.rng.uniform(0.8, 1.15)
        across = "cards pushed across" in self.habits.odd and self._has(0.4)
        return self._near(self._before(seat, -0.5 * ring if across else ring), self.habits.scatter)

    def _outside(self, seat: int, aside: float = 0.0) -> complex:
        return self._before(seat, self.habits.ring + self.rng.uniform(1.3, 3), aside)

    def _put(self, card: Card, role: str, time: float, at: complex, hand: int | None, stay: float = math.inf) -> Piece:
        self.pieces.append(piece := Piece(card, role, time, at, hand, self.deal, left=time + stay))
        return piece

    def _wait(self) -> float:
        habits = self.habits
        thought = self.rng.uniform(4, 25) * self._has(habits.thinks)
        return max(habits.pace * self.rng.lognormvariate(0, habits.unsteadiness), 0.3) + thought

    def _take(self, pieces: Sequence[Piece], time: float) -> None:
        for piece in pieces:
            piece.gathered = max(time + self.rng.uniform(-0.25, 0.25), piece.time + 0.12)
            # An arm may hide a card until it goes, and a covered one may show again as it is gathered.
            if piece.left > time or self._has(0.25):
                piece.left = piece.gathered

    def _take_together(self, pieces: Sequence[Piece], seat: int | None) -> Taking:
        self._take(pieces, self.now)
        self.takings.append(taking := Taking(pieces, self.now, seat))
        return taking

    def _row(self, cards: Sequence[Card], role: str, seat: int, centre: complex, step: float, stay: float) -> None:
        """One player shows some cards side by side, and takes them away."""
        along, pieces = self.toward[seat] * 1j * self.rng.uniform(0.1, 0.5) * min(1, 6 / len(cards)), []
        piled = step > 0.2 and self._has(0.4)
        for n, card in zip(self._places(len(cards), step), cards, strict=True):
            self.now += step * self.rng.uniform(0.3, 1.7)
            at = self._near(centre, 0.12) if piled else centre + along * (n - len(cards) / 2)
            pieces.append(self._put(card, role, self.now, at, seat))
            if piled:
                self._cover(pieces)
        self.now += stay
        self._take_together(pieces, seat)
        self.now += 0.5

    def _places(self, count: int, step: float) -> Sequence[int]:
        """Along a row. Cards that are spread with one movement come to rest in any order."""
        return Random(self.now).sample(range(count), count) if step < 0.08 else range(count)

    def _step(self) -> float:
        """Seconds between cards that are shown together, or else one by one."""
        return self.rng.uniform(0, 0.12) if self._has(0.6) else self.rng.uniform(0.25, 1.1)

    # Before and after the play

    def preamble(self, hand: Hand, dealer: int) -> None:
        rng, habits, pack = self.rng, self.habits, sorted(hand.terms.cards)
        if self.deal and self._has(habits.moves):
            self.middle = cmath.rect(rng.uniform(1.5, 3.5), rng.uniform(0, math.tau))
            self.moved.add(self.deal)
            self._middles.append((self.now, self.middle))
        players = hand.terms.players
        for seat, player in enumerate(players):
            self._sides[seat] = [players.index(other) for other in hand.terms.side_of(player) if other != player]
        if self._has(habits.cut * (0.3 if self.deal else 1)):
            first, shown = rng.randrange(self.seats), []
            order = rng.sample(range(self.seats), self.seats) if self._has(0.4) else range(self.seats)
            for n, card in zip(order, rng.sample(pack, self.seats), strict=True):
                self.now += rng.uniform(0.3, 2.5)
                seat = (first + n) % self.seats
                shown.append(self._put(card, CUT, self.now, self._spot(seat), seat))
            self.now += rng.uniform(1, 5)
            self._take_together(shown, dealer)
        elif self._has(0.08):  # cards are turned up on a pile until one comes that names the dealer
            at, step, pile = self._before(dealer, rng.uniform(0, 1.5)), rng.uniform(0.5, 1.5), list[Piece]()
            arm = dealer if self._has(0.5) else None
            for card in rng.sample(pack, rng.randint(3, 24)):
                self.now += step * rng.lognormvariate(0, 0.35)
                pile.append(self._put(card, PILED, self.now, self._near(at, rng.uniform(0.05, 0.2)), arm))
                self._cover(pile)
            self.now += rng.uniform(1, 4)
            self._take_together(pile, dealer)
        if self._has(0.2):  # the faces show in shuffling
            at, step = self._before(dealer, rng.uniform(0, 3)), rng.uniform(0.1, 1.2)
            for card in rng.sample(pack, rng.randint(1, 24)):
                self.now += rng.expovariate(1 / step)
                role, stay = rng.choice([PASSING, SHUFFLED, SHUFFLED]), 0.1 + rng.expovariate(1 / step)
                self._put(card, role, self.now, self._near(at, 0.3), None, stay)
        dealing = rng.uniform(3, 8) + hand.terms.each * self.seats * rng.uniform(0, 0.7) ** 2
        if self._has(habits.exposed):
            at = self._before(rng.randrange(self.seats), rng.uniform(0.3, 2.8))
            self._put(rng.choice(pack), CUT, self.now + rng.uniform(1, dealing - 1), at, dealer, rng.uniform(0.5, 2.5))
        self.now += dealing
        for card in rng.sample(sorted(set(DECK) - hand.terms.cards), 4) if len(pack) < 36 and self._has(0.6) else ():
            at = self._before(rng.randrange(self.seats), rng.uniform(1.2, 3), rng.uniform(-1.5, 1.5))
            self._kept.append(self._put(card, ASIDE, self.now + rng.uniform(-8, 15), at, None))
        if hand.turned and not self._has(0.05):
            at = self._before(dealer, rng.uniform(0, 2.2), rng.uniform(-0.8, 0.8))
            turned = self._put(hand.turned, TURNED, self.now, at, dealer)
            self.now += rng.uniform(2, 20)
            if hand.terms.turn_up is TurnUp.ASIDE:
                self._kept.append(turned)
            else:
                turned.left = self.now + rng.uniform(-1, 8) * (hand.terms.turn_up is TurnUp.KEPT)
        self.now += rng.uniform(0.5, 5) if self._has(0.6) else rng.uniform(5, 40)

    def closing(self, hand: Hand, tricks: int) -> None:
        rng = self.rng
        self.now += rng.uniform(0.5, 3)
        self._take(self._kept, self.now)
        self._kept, self.deal = [], self.deal + 1
        takers = sorted(set(hand.takers[:tricks]))
        for seat in rng.sample(takers, rng.randint(1, len(takers))) if self._has(self.habits.counts) else ():
            won = [
                card
                for taker, trick in zip(hand.takers[:tricks], hand.tricks, strict=False)
                if taker == seat
                for _, card in trick
            ]
            won = [card for card in won if card in hand.terms.values] if self._has(0.4) else won[: rng.randint(4, 16)]
            if won and hand.terms.values:
                self.now += rng.uniform(0.3, 3)
                centre = self._before(seat, rng.uniform(0.3, 2.5))
                self._row(won, COUNTED, seat, centre, self._step(), rng.uniform(0.8, 4))
        self.now += rng.uniform(1, 15)

    def lay_down(self, hand: Hand, tricks: int, claimer: int) -> None:
        """The rest of the cards are thrown in at once, or each hand is laid down card by card."""
        rng, step, pieces = self.rng, self._step(), []
        self.now += rng.uniform(0.8, 5)
        start = end = self.now
        players = hand.terms.players
        for place in range(self.seats if self._has(0.8) else 1):
            seat = players.index(hand.terms.after(players[claimer], place))
            cards = [card for trick in hand.tricks[tricks:] for who, card in trick if who == seat]
            time = end + rng.uniform(0.2, 1.5) if step > 0.2 else start + rng.uniform(0.3, 2) * bool(place)
            centre, along = self._spot(seat), self.toward[seat] * 1j * rng.uniform(0, 0.5)
            for n, card in zip(self._places(len(cards), step), cards, strict=True):
                pieces.append(
                    self._put(card, LAID, time, self._near(centre + along * (n - len(cards) / 2), 0.12), seat)
                )
                self._cover(pieces)
                end, time = max(end, time), time + step * rng.uniform(0.5, 1.5)
        self.now = end + 0.7 * 9 ** rng.random()  # swept up at once, or looked over first
        self._take_together(pieces, claimer)

    # The play

    def _cover(self, pieces: Sequence[Piece]) -> None:
        """The last of these may hide those that it lands on."""
        new = pieces[-1]
        for old in pieces[:-1]:
            if old.left > new.time > old.time and self._has(1.0 - abs(old.at - new.at) / 0.55):
                old.left = max(new.time - self.rng.uniform(0, 0.35), old.time + 0.1)

    def _gather(self, after: float, face_up: bool) -> None:
        rng, habits, pieces, taker = self.rng, self.habits, self._lying, self._taker
        self.now += after
        taking = self._take_together(pieces, taker)
        taking.partners, taking.number = self._sides[taker], pieces[0].number
        self._lying, cards = [], list(dict.fromkeys(piece.card for piece in pieces if piece.role == FOLLOW))
        if "tricks squared up" in habits.odd:
            stay, at = rng.uniform(0.4, 1.5), self._before(taker, rng.uniform(0, 1.2))
            for card in rng.sample(cards, rng.randint(1, 2)):
                self._put(card, AGAIN, self.now + rng.uniform(0.3, 0.5), self._near(at, 0.1), taker, stay)
            self.now += stay
        for card in (card for card in cards if self._has(habits.glimpses)):
            at, role = self._before(taker, rng.uniform(0, 2.5)), rng.choice([AGAIN, PASSING])
            self._put(
                card,
                role,
                self.now + rng.uniform(-0.1, 0.6),
                at,
                taker if self._has(0.6) else None,
                rng.uniform(0.1, 0.4),
            )
        if face_up:
            at = self._before(taker, habits.ring + rng.uniform(1.2, 2), 1.2)
            for card in rng.sample(cards, rng.randint(1, len(cards))):
                self._kept.append(self._put(card, ASIDE, self.now + rng.uniform(0.5, 0.9), self._near(at, 0.15), taker))
                self._cover(self._kept)
        self.now += rng.uniform(0.1, 0.6)

    def _asides(self, hand: Hand, number: int) -> None:
        rng, habits = self.rng, self.habits
        seat = rng.choice(hand.tricks[0])[0]
        held = [card for trick in hand.tricks[number:] for who, card in trick if who == seat]
        if held and self._has(habits.fan):
            start, stay, at = self.now + rng.uniform(0, 3), rng.uniform(0.5, 6), self._outside(seat)
            first = len(self.pieces)
            for card in rng.sample(held, rng.randint(1, len(held))):
                begun = rng.uniform(0, 0.3) if self._has(0.7) else rng.uniform(0, stay - 0.2)
                self._put(
                    card, HELD, start + begun, self._near(at, 0.25), seat if self._has(0.6) else None, stay - begun
                )
            self.takings.append(Taking(self.pieces[first:], start + stay, seat))
        if held and number > 1 and not self._lying and self._has(habits.dropped):
            self.now += rng.uniform(0.3, 2)
            cards = rng.sample(held, rng.randint(min(2, len(held)), min(4, len(held))))
            self._row(cards, DROPPED, seat, self._spot(seat), rng.uniform(0, 0.12), 0.6 * 9 ** rng.random())
        for piece in self._kept[-4:]:
            if piece.left > self.now and self._has(habits.fidget * 2):
                piece.left = self.now
                self._kept.append(self._put(piece.card, ASIDE, self.now + 0.4, self._near(piece.at, 0.5), None))

    def _look_back(self, hand: Hand, number: int) -> None:
        rng = self.rng
        back = number - 1 if self._has(0.5) else rng.randrange(number)
        slow, seat = "slow look-back" in self.habits.odd, hand.takers[back]
        self.now += rng.uniform(0.5, 12 if slow or self._has(0.4) else 2)
        cards, step = [card for _, card in hand.tricks[back]], rng.uniform(0.8, 1.8) if slow else self._step() * 0.8
        self._row(cards, SHOWN, seat, self._before(seat, rng.uniform(0, 1.8)), step, rng.uniform(0.8, 5))
        self.now += rng.uniform(0, 5)

    def trick(self, hand: Hand, number: int, last: bool, face_up: bool) -> list[Card]:
        """Returns the cards that were taken back."""
        rng, habits, order = self.rng, self.habits, list(hand.tricks[number - 1])
        leader, count, pieces, taken_back = order[0][0], len(order), list[Piece](), []
        self._asides(hand, number)
        if count > 2 and self._has(habits.out_of_turn):
            n = rng.randrange(1, count - 1)
            order[n : n + 2] = order[n + 1], order[n]
        together = set(range(1, count)) if self._has(habits.rush * (4 if last else 1)) else set()
        together |= {rng.randrange(1, count)} if self._has(habits.at_once) else set()
        changed = rng.randrange(count) if self._has(habits.take_back) and not together else None
        for place, (seat, card) in enumerate(order):
            spot, wait = self._spot(seat), self._wait()
            if place == 0 and self._lying:
                spot, wait = self._near(self._before(seat, habits.ring + 0.5), 0.4), min(wait, 3)
            elif self._lying:
                self._gather(rng.uniform(0.3, 1.5), face_up)
            elif place in together:
                wait = rng.uniform(-0.1, 0.3)
            elif place and self._has(habits.covered):
                spot, wait = self._near(pieces[-1].at, 0.04), rng.uniform(0.25, 0.6)
            self.now += wait
            others = [other for trick in hand.tricks[number:] for who, other in trick if who == seat]
            if place == changed and others and not self._lying:
                wrong = self._put(
                    rng.choice(others), TAKEN_BACK, self.now, self._spot(seat), seat, rng.uniform(0.6, 3.5)
                )
                wrong.number, wrong.leader, self.now = number, leader, wrong.left + rng.uniform(0.6, 3)
                taken_back.append(wrong.card)
            if pieces and (nudged := pieces[-1]).left > self.now and self._has(habits.nudge * 0.3 + habits.fidget):
                nudged.left = max(self.now - rng.uniform(0, wait), nudged.time + 0.15)
                pieces.append(
                    self._put(
                        nudged.card, AGAIN, nudged.left + rng.uniform(0.15, 0.6), self._near(nudged.at, 0.5), None
                    )
                )
            pieces.append(self._put(card, FOLLOW, self.now, spot, seat))
            pieces[-1].number, pieces[-1].leader = number, leader
            self._cover(pieces)
        self._lying, self._taker = pieces, hand.takers[number - 1]
        self.now = max(piece.time for piece in pieces)
        if last or not self._has(habits.early_lead):
            linger = habits.linger * rng.lognormvariate(0, 0.35)
            self._gather(rng.uniform(0.25, 0.45) if self._has(habits.swept) else linger, face_up)
            if self._has(habits.look_back):
                self._look_back(hand, number)
            self.now += rng.uniform(10, 120) * (not last and self._has(habits.interval))
        return taken_back
