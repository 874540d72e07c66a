"""Stages what people do with face-up cards that is no deal, as landings. No cost is fitted to these."""

from collections.abc import Callable
from random import Random

from datasets.landings.camera import film
from datasets.landings.habits import Habits
from datasets.landings.table import Piece, Table
from scorekeeper import Card
from scorekeeper.cards import DECK
from vision.tracker.model.roles import ASIDE, FOLLOW, HELD
from vision.tracker.records import Landing

SEATS = 4
HAND = 13
COLUMNS = 7  # of patience


def _put(table: Table, card: Card, at: complex, seat: int, role: str = FOLLOW) -> Piece:
    """The camera reads a card as well as it reads a play, unless it has another role."""
    aim = complex(table.rng.gauss(0, 0.06), table.rng.gauss(0, 0.06))
    piece = Piece(card, role, table.now, table.middle + at + aim, seat, table.deal)
    table.pieces.append(piece)
    return piece


def _wait(table: Table, share: float = 1.0) -> None:
    """So much of the time that this table takes over a card."""
    table.now += share * table.habits.pace * table.rng.lognormvariate(0, table.habits.unsteadiness)


def _clear(table: Table) -> None:
    for piece in table.pieces:
        piece.left = min(piece.left, table.now + table.rng.uniform(0, 0.4))


def _onto(table: Table, pile: list[Piece], card: Card, at: complex, seat: int) -> None:
    if pile:
        pile[-1].left = min(pile[-1].left, table.now)
    pile.append(_put(table, card, at, seat))


def open_hand(table: Table) -> None:
    """One hand is laid in a row, at once or card by card, and is picked up a while later."""
    rng = table.rng
    seat, share, distance = rng.randrange(SEATS), rng.choice([0, 0.05, 0.3, 1]), rng.uniform(1, 2.8)
    for place, card in enumerate(rng.sample(DECK, HAND)):
        _wait(table, share)
        _put(table, card, table.toward[seat] * complex(distance, 0.2 * (place - HAND // 2)), seat, ASIDE)
    table.now += rng.uniform(5, 40)
    _clear(table)


def fan(table: Table) -> None:
    """A hand is picked up and sorted in view, so that its cards show again and again."""
    rng = table.rng
    seat, hand = rng.randrange(SEATS), rng.sample(DECK, HAND)
    for _ in range(rng.randint(1, 4)):
        centre = table.toward[seat] * complex(rng.uniform(0.5, 2.5), rng.uniform(-1, 1))
        for place, card in enumerate(rng.sample(hand, rng.randint(7, HAND))):
            _wait(table, 0.06)
            _put(table, card, centre + table.toward[seat] * 0.1j * place, seat, HELD)
        _wait(table, 3)
        _clear(table)
        _wait(table)


def patience(table: Table) -> None:
    """A row is dealt, and the stock is turned onto a pile, from which some cards move to the row."""
    rng = table.rng
    seat, stock = rng.randrange(SEATS), rng.sample(DECK, len(DECK))
    places = [table.toward[seat] * complex(0, 0.7 * (column - COLUMNS // 2)) for column in range(COLUMNS)]
    for place in places:
        _wait(table, 0.7)
        _put(table, stock.pop(), place, seat)
    waste: list[Piece] = []
    for _ in range(3):
        for card in stock[rng.randrange(3) :: rng.choice([1, 3])]:
            _wait(table, 1.5)
            _onto(table, waste, card, table.toward[seat] * complex(-1.2, 1), seat)
            if rng.random() < 0.3:
                _wait(table)
                waste[-1].left = table.now - 0.3
                column = rng.randrange(COLUMNS)
                places[column] += table.toward[seat] * 0.2
                _put(table, card, places[column], seat)
                stock.remove(card)
    _wait(table, 4)
    _clear(table)


def four_piles(table: Table) -> None:
    """The pack is dealt face up, round and round. An arm reaches from the dealer, or each player turns their own."""
    rng = table.rng
    dealer, one_arm, ring = rng.randrange(SEATS), rng.random() < 0.5, rng.uniform(0.7, 1.6)
    piles: list[list[Piece]] = [[] for _ in range(SEATS)]
    for number, card in enumerate(rng.sample(DECK, len(DECK)), dealer + 1):
        seat = number % SEATS
        _wait(table, 0.6)
        _onto(table, piles[seat], card, table.toward[seat] * ring, dealer if one_arm else seat)
    _wait(table, 3)
    _clear(table)


PASTIMES: dict[str, Callable[[Table], None]] = {
    "open hand": open_hand,
    "fan": fan,
    "patience": patience,
    "four piles": four_piles,
}


def stage_pastime(name: str, seed: int, seconds: float = 0.0) -> list[Landing]:
    """One of PASTIMES, done once, or over and over for at least so long. The seed draws the pace and the camera."""
    rng = Random(seed)
    table = Table(rng, Habits.drawn(rng), SEATS)
    while not table.pieces or table.now < seconds:
        PASTIMES[name](table)
        table.now += rng.uniform(5, 30)
    return [landing for landing, _ in film(rng, table, [], frozen=True).landings]
