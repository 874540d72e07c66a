"""Stages a game with an open hand, as Bridge's dummy is: at home, or as at a club. Lengths are millimetres."""

from collections.abc import Collection, Sequence
from random import Random

from datasets.games.dealing import Dealt
from datasets.games.film import Piece, Place
from datasets.games.gestures import EDGE
from datasets.games.staging import Stage, Truth
from scorekeeper.cards import Card, Suit

# How often each comes, in a deal that has it: for a trick, or once.
OPEN_HAND_FAULTS = {"re-squared": 0.3, "card-touched": 0.25, "hand-over-it": 0.25, "pushed-along": 1.0}
_NOT_AT_A_CLUB = {"heap", "covered", "early-lead", "shown-again", "won-at-side", "counted"}
TURNED_DOWN = 385  # from the middle, the row of a player's own cards at a club


class OpenHandStage(Stage):
    """At a `club` each card is put before its player and turned down there. Otherwise tricks are gathered."""

    def __init__(self, seats: int, rng: Random, faults: Collection[str], pace: float, club: bool) -> None:
        super().__init__(seats, rng, set(faults) - _NOT_AT_A_CLUB if club else faults, pace)
        self._club = club
        self._ring = rng.uniform(210, 300) if club else rng.uniform(65, 95)
        self._open_seat = 0
        self._unlaid: list[Card] = []  # the open hand, until it is laid out
        self._open: dict[Card, Piece] = {}
        self._slots: dict[Card, Place] = {}  # where each card of it belongs
        self._columns: list[list[Card]] = []
        self._step = 0.0  # between the cards of a column
        self._played_by = 0  # the seat whose arm plays from the open hand
        self._led = False
        self._turned_down: list[Piece] = []
        self._seat_of: dict[str, int] = {}

    def _has(self, fault: str) -> bool:
        if fault in OPEN_HAND_FAULTS:
            return fault in self._faults and self._rng.random() < OPEN_HAND_FAULTS[fault]
        return super()._has(fault)

    @property
    def _partner(self) -> int:
        return (self._open_seat + 2) % self._seats

    def _touch(self, seat: int, at: complex, start: float, end: float) -> None:
        home = self.table.before(seat, EDGE).at
        self.table.reach(seat, [(start - 0.4, home), (start, at), (end, at), (end + 0.4, home)])

    # The open hand

    def _lay_out(self) -> None:
        """A suit at a time, or card by card: each column runs from its player toward the middle."""
        rng, table, seat = self._rng, self.table, self._open_seat
        suits = ([card for card in reversed(self._unlaid) if card.suit == suit] for suit in rng.sample(list(Suit), 4))
        self._columns = [column for column in suits if column]
        head = rng.uniform(250, 275) if self._club else rng.uniform(320, 350)
        pitch, shift, one_by_one = rng.uniform(70, 92), rng.gauss(0, 20), rng.random() < 0.25
        self._step = rng.uniform(27, 34)
        for across, column in enumerate(self._columns):
            aside, step = shift + pitch * (across - (len(self._columns) - 1) / 2), min(self._step, 175 / len(column))
            for down, card in enumerate(column):
                place = table.before(seat, head - down * step, aside)
                self._slots[card] = Place(place.at + table.scatter(1.5), place.angle + rng.gauss(0, 0.03))
            if one_by_one:
                for card in column:
                    self._now += rng.uniform(0.45, 0.8)
                    self._open[card] = table.play(seat, str(card), self._now, self._slots[card], False)
            else:
                self._lay_column(column)
        self._unlaid = []
        self._now += rng.uniform(2, 6)  # the declarer plans the play

    def _lay_column(self, column: Sequence[Card]) -> None:
        start, home = self._now, self.table.before(self._open_seat, EDGE)
        head, foot = self._slots[column[0]], self._slots[column[-1]]
        for down, card in enumerate(column):
            self._open[card] = piece = self.table.add(str(card), start, home, start + down / 100)
            piece.move(start, start + 0.5, head)
            piece.move(start + 0.5, start + 0.9, self._slots[card])
        stops = [(start, home.at), (start + 0.5, head.at), (start + 0.9, foot.at), (start + 1.3, home.at)]
        self.table.reach(self._open_seat, stops)
        self._now += self._rng.uniform(1.3, 2.2)

    def _slide(self, card: Card, to: Place) -> None:
        self._slots[card] = to
        self._open[card].move(self._now + 0.5, self._now + 0.9, to)

    def _fidget(self) -> None:
        """What is done to the open hand between tricks."""
        rng, toward = self._rng, self.table.toward[self._open_seat]
        column = rng.choice([column for column in self._columns if not self._open.keys().isdisjoint(column)])
        held = [card for card in column if card in self._open]
        head = self._slots[held[0]]
        if self._has("re-squared"):
            for down, card in enumerate(held):
                self._slide(card, Place(self._slots[column[0]].at - toward * down * self._step, head.angle))
        elif self._has("card-touched"):
            foot = self._slots[held[-1]]
            self._slide(held[-1], Place(foot.at - toward * rng.uniform(3, 30), foot.angle + rng.gauss(0, 0.15)))
        elif self._has("hand-over-it"):
            seat = rng.choice([self._open_seat, self._partner])
            self._touch(seat, head.at - toward * 60, self._now + 0.5, self._now + rng.uniform(1.5, 7))
            return
        else:
            return
        self._touch(self._open_seat, head.at, self._now + 0.5, self._now + 0.9)
        self._now += 1

    def _push_along(self) -> None:
        by = self.table.toward[self._open_seat] * complex(self._rng.uniform(-15, 10), self._rng.uniform(-60, 60))
        self._slots = {card: Place(slot.at + by, slot.angle) for card, slot in self._slots.items()}
        for card in self._open:
            self._slide(card, self._slots[card])
        self._touch(self._open_seat, self._slots[next(iter(self._open))].at, self._now + 0.5, self._now + 0.9)
        self._now += 1

    def _carry(self, piece: Piece, to: Place, lands: float, layer: float) -> Piece:
        """Whoever plays the open hand picks a card up, and puts it down again."""
        start, seat = lands - self._rng.uniform(0.35, 0.55), self._played_by
        piece.stay(start)
        carried = self.table.add(piece.prop, start, piece.last, layer)
        carried.move(start, lands, to)
        home, grip = self.table.before(seat, EDGE).at, self.table.toward[seat] * self._rng.uniform(5, 28)
        stops = [(start - 0.45, home), (start, piece.last.at), (lands, to.at), (lands + 0.15, to.at)]
        self.table.reach(seat, [(time, at + grip) for time, at in [*stops, (lands + 0.55, home)]])
        return carried

    # What differs from other games

    def _play(self, seat: int, card: Card, to: Place | None = None) -> Piece:
        if self._led and self._unlaid:
            self._lay_out()
        self._led = bool(self._unlaid)
        self._seat_of[str(card)] = seat
        if card not in self._open:
            return super()._play(seat, card, to)
        if self._club:
            place = self.table.before(seat, self._rng.uniform(355, 375), self._rng.uniform(-60, 20))
            to = Place(place.at, place.angle + self._rng.gauss(0, 0.15))
        elif to is None or abs(to.at - self.table.middle) > self._ring * 1.2:
            to = self._spot(seat)
        self._now += 0.3
        return self._carry(self._open.pop(card), to, self._now, self._now)

    def _take_back(self, seat: int, card: Card, piece: Piece, time: float) -> float:
        if seat != self._open_seat:
            return super()._take_back(seat, card, piece, time)
        column = next(column for column in self._columns if card in column)
        above = [self._open[other].layer for other in column[column.index(card) :] if other in self._open]
        self._open[card] = self._carry(piece, self._slots[card], time + 0.5, min(above, default=time) - 0.001)
        return time + 1

    def _opening(self, dealt: Dealt) -> None:
        self._led, self._unlaid = False, []
        super()._opening(dealt)
        self._open_seat = dealt.tricks[0][1][0]
        self._unlaid = sorted(card for trick in dealt.tricks for seat, card in trick if seat == self._open_seat)
        by_partner = self._rng.random() < (0.15 if self._club else 0.7)
        self._played_by = self._partner if by_partner else self._open_seat

    def _fan(self, seat: int, hand: Sequence[str]) -> None:
        if seat != self._open_seat:
            super()._fan(seat, hand)

    def _asides(self, dealt: Dealt, number: int) -> None:
        if self._open and not self._waiting:
            if number == len(dealt.tricks) // 3 and self._has("pushed-along"):
                self._push_along()
            else:
                self._fidget()
        super()._asides(dealt, number)

    def _side(self, taker: int) -> Place:
        seat = self._partner if taker == self._open_seat else taker
        return self.table.before(seat, self._ring + 190, 130)

    def _gather(self, wait: float) -> float:
        assert self._waiting
        taker, pieces = self._waiting
        if not self._club:
            self._waiting = self._partner if taker == self._open_seat else taker, pieces
            return super()._gather(wait)
        self._waiting = None
        return max(self._turn_down(piece, self._now + wait + self._rng.uniform(0, 0.9)) for piece in pieces)

    def _turn_down(self, piece: Piece, time: float) -> float:
        seat = self._seat_of[piece.prop]
        piece.stay(time)
        row = self.table.before(seat, TURNED_DOWN, 110 + 12 * (len(self._turned_down) // self._seats))
        self._turned_down.append(back := self.table.add("back", time, piece.last))
        back.move(time + 0.1, time + 0.5, row)
        home = self.table.before(seat, EDGE).at
        self.table.reach(seat, [(time - 0.35, home), (time, piece.last.at), (time + 0.5, row.at), (time + 0.8, home)])
        return time + 0.5

    def _tricks_played(self, count: int) -> int:
        return count - self._rng.randint(2, 8)

    def _claim(self, truth: Truth, claimer: int) -> None:
        """The claimer's hand is shown, or all are, or none. Then the open hand is swept up."""
        rng, dealt = self._rng, truth.dealt
        claimer = self._partner if claimer == self._open_seat else claimer
        truth.claimer = dealt.players[claimer]
        side = dealt.terms.side_of(truth.claimer)
        truth.claimed_tricks = sum(dealt.players[taker] in side for taker in dealt.takers[truth.tricks :])
        rest, way = dealt.tricks[truth.tricks :], rng.random()
        if way < 0.5:
            held = sorted(card for trick in rest for seat, card in trick if seat == claimer)
            self._now = self.table.spread(claimer, list(map(str, held)), self._now + 1, rng.uniform(1.5, 4), 160)
        elif way < 0.8:
            self._throw_in([[play for play in trick if play[0] != self._open_seat] for trick in rest], claimer)
        self._now = self.table.take(self._open_seat, list(self._open.values()), self._now + rng.uniform(0.8, 2))
        self._open = {}

    def _closing(self, dealt: Dealt) -> None:
        for back in self._turned_down:
            back.stay(self._now + 1.5)
        self._turned_down = []
        super()._closing(dealt)
