"""A table at which one hand is laid out after the first lead, as Bridge's dummy is. Lengths are card diagonals."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from datasets.landings.habits import Habits
from datasets.landings.table import Piece, Table
from datasets.playing import Hand
from scorekeeper import Card, Suit
from vision.tracker.model.roles import FOLLOW, LAID, TAKEN_BACK
from vision.tracker.observing.landings import NUDGE

IN_THE_HAND = "in the open hand"  # the role of its pieces
CLUBS = 0.5  # the share of tables that play as at a club


def _at_a_club(rng: Random, habits: Habits) -> Habits:
    """No trick is gathered, so none is kept, squared up or looked back at, and no card lands on another."""
    odd = habits.odd - {"tricks squared up", "cards pushed across"}
    return replace(habits, odd=odd, ring=rng.uniform(1.9, 2.8), covered=0, early_lead=0, look_back=0, glimpses=0)


class OpenHandTable(Table):
    def __init__(self, rng: Random, habits: Habits, seats: int) -> None:
        self.club = rng.random() < CLUBS if habits.club is None else habits.club
        habits = replace(habits, odd=habits.odd - {"long table"}, ring=min(habits.ring, 1.0))
        super().__init__(rng, _at_a_club(rng, habits) if self.club else habits, seats)
        self._by_partner = self._has(0.15 if self.club else 0.7)
        self._seat = 0  # whose hand is open
        self._unlaid: list[Card] = []
        self._open: dict[Card, Piece] = {}
        self._slots: dict[Card, complex] = {}  # where each of its cards belongs
        self._hardly_moved: list[tuple[Piece, Piece]] = []  # plays that the camera takes for nudges, each as it lay

    def preamble(self, hand: Hand, dealer: int) -> None:
        super().preamble(hand, dealer)
        self._seat = hand.tricks[0][1][0]
        self._unlaid = sorted(card for trick in hand.tricks for seat, card in trick if seat == self._seat)

    def _lay_out(self) -> None:
        """A suit at a time, or card by card: each column runs from its player toward the middle."""
        rng = self.rng
        suits = ([card for card in reversed(self._unlaid) if card.suit == suit] for suit in rng.sample(list(Suit), 4))
        columns, self._unlaid = [column for column in suits if column], []
        head = rng.uniform(2.3, 2.55) if self.club else rng.uniform(2.9, 3.3)
        pitch, shift, step = rng.uniform(0.65, 0.9), rng.gauss(0, 0.2), rng.uniform(0.2, 0.32)
        one_by_one = self._has(0.25)
        for across, column in enumerate(columns):
            self.now += rng.uniform(0.8, 2.5)
            aside = shift + pitch * (across - (len(columns) - 1) / 2)
            for down, card in enumerate(column):
                self.now += rng.uniform(0.4, 0.9) if one_by_one else rng.uniform(0, 0.1)
                at = self._before(self._seat, head - down * min(step, 1.6 / len(column)), aside)
                self._slots[card] = self._near(at, 0.04)
                self._rest(card, self.now)
        self.now += rng.uniform(1, 6) if self._has(0.6) else rng.uniform(6, 60)  # the declarer plans the play

    def _rest(self, card: Card, time: float) -> None:
        self._open[card] = super()._put(card, IN_THE_HAND, time, self._slots[card], self._seat)

    def _land_again(self, cards: Sequence[Card], hidden: float, by: complex) -> None:
        for card in cards:
            self._open[card].left = max(self.now, self._open[card].time + 0.2)
            self._slots[card] = self._near(self._slots[card] + by, 0.04)
            self._rest(card, self.now + hidden + self.rng.uniform(0, 0.2))
        self.now += hidden + 0.5

    def _asides(self, hand: Hand, number: int) -> None:
        """Between tricks a column is squared up, a card is touched, or all of them are hidden and pushed along."""
        rng, habits, cards = self.rng, self.habits, list(self._open)
        if cards and not self._lying:
            one, toward = rng.choice(cards), self.toward[self._seat]
            if self._has(habits.nudge * 3):
                column = [card for card in cards if card.suit == one.suit]
                self._land_again(column, rng.uniform(0.5, 3), toward * rng.uniform(0, 0.25))
            elif self._has(habits.fidget * 6):
                self._land_again([one], rng.uniform(0.5, 3), self._near(0j, 0.15))
            elif self._has(habits.fidget * 2):
                self._land_again(cards, rng.uniform(0.5, 7), toward * 1j * rng.uniform(-0.7, 0.7))
        others = [[play for play in trick if play[0] != self._seat] for trick in hand.tricks]
        super()._asides(replace(hand, tricks=others), number)

    def _spot(self, seat: int) -> complex:
        if self.club and seat == self._seat and self._open:
            return self._near(self._before(seat, 3.35), 0.15)
        return super()._spot(seat)

    def _put(self, card: Card, role: str, time: float, at: complex, hand: int | None, stay: float = math.inf) -> Piece:
        if role not in (FOLLOW, TAKEN_BACK) or card not in self._open:
            piece = super()._put(card, role, time, at, hand, stay)
            if role == FOLLOW and self._unlaid and hand == (self._seat - 1) % self.seats:
                self._lay_out()
            return piece
        lay = self._open.pop(card)
        lay.left = max(time - self.rng.uniform(0.2, 0.7), lay.time + 0.15)
        arm = (self._seat + 2) % self.seats if self._by_partner else self._seat
        piece = super()._put(card, role, time, at, arm, stay)
        if role == TAKEN_BACK:
            self._rest(card, piece.left + 0.4)
        elif abs(at - lay.at) < NUDGE and self._has(0.7):
            self._hardly_moved.append((piece, lay))
        return piece

    def trick(self, hand: Hand, number: int, last: bool, face_up: bool) -> list[Card]:
        return super().trick(hand, number, last, face_up and not self.club)

    def _gather(self, after: float, face_up: bool) -> None:
        pieces = self._lying
        if self._taker == self._seat:
            self._taker = (self._seat + 2) % self.seats
        super()._gather(after, face_up)
        if self.club:  # each turns their own card down, in their own time
            self.takings[-1].seat = None
            for piece in pieces:
                if piece.left == piece.gathered:
                    piece.left = piece.gathered = piece.gathered + self.rng.uniform(0, 0.9)
            self.now += 0.7

    def lay_down(self, hand: Hand, tricks: int, claimer: int) -> None:
        """The claimer's hand is shown, or all the hidden ones are, or none."""
        if self._has(0.2):
            return
        shown, began = len(self.pieces), self.now
        super().lay_down(hand, tricks, (claimer + 2) % self.seats if claimer == self._seat else claimer)
        self.pieces[shown:] = [each for each in self.pieces[shown:] if each.role != LAID or each.card not in self._open]
        self.now = max(self.now - self.rng.uniform(0, 1.5), began)

    def closing(self, hand: Hand, tricks: int) -> None:
        self.now += self.rng.uniform(0.5, 3)
        self._take_together(list(self._open.values()), self._seat)
        for piece, lay in self._hardly_moved:
            lay.left = piece.left
            self.pieces.remove(piece)
        self._open, self._hardly_moved = {}, []
        super().closing(hand, tricks)
