"""What a camera makes of the pieces: misreads, phantoms, cards missed, and stretches not seen."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from datasets.landings.table import Piece, Table
from scorekeeper import Card, Suit
from scorekeeper.cards import ALL_CARDS, DECK, JOKERS
from vision.tracker.model.readings import NUMBERS, TWINS
from vision.tracker.model.roles import (
    AGAIN,
    ASIDE,
    CUT,
    DROPPED,
    FOLLOW,
    HELD,
    LAID,
    NO_CARD,
    PASSING,
    SHOWN,
    SHUFFLED,
    TAKEN_BACK,
)
from vision.tracker.records import Gap, Landing, with_either_joker

# A reading errs as often as its own second choice says, and this much more: the reader's rate of clear misreads.
BLUNDERS = 0.0003
FAINT_BLUNDERS = 0.3  # and so many more as belief falls to nothing, roughly as on photographs
TWIN_SHARE = 0.6  # of misreads that are the same rank in the other suit of its colour
SMEARED = 0.15  # of glimpses, which are read as another card however clear they seem
UNREAD_JOKERS = 0.88  # of real designs, at the size of a card on a table. Such a joker is missed all evening.
_PICKED_UP = (CUT, DROPPED, LAID, SHOWN, TAKEN_BACK)
_HALF_SEEN = (AGAIN, ASIDE, HELD, PASSING, SHUFFLED)


def _lookalike(rng: Random, card: Card) -> Card:
    if rng.random() < TWIN_SHARE:
        return ALL_CARDS[TWINS[NUMBERS[card]]]
    return rng.choice(
        [other for other in DECK if other != card and (other.suit == card.suit or other.rank == card.rank)]
    )


def reading(rng: Random, card: Card, poor: float) -> tuple[tuple[Card, float], ...]:
    blurred = rng.random() < poor
    luck = rng.random()
    belief, second = 1 - rng.uniform(0, 0.008), 10 ** rng.uniform(-9, -1.8)
    if blurred:
        belief = 1 - math.exp(rng.uniform(math.log(0.01), math.log(0.6)))
        second = math.exp(rng.uniform(math.log(0.001), math.log(0.5))) if rng.random() < 0.5 else second
    if luck < BLUNDERS * (5 if blurred else 1) + FAINT_BLUNDERS * (1 - belief) ** 3:
        card = _lookalike(rng, card)
    first, other = card, _lookalike(rng, card)
    if rng.random() < second:
        first, other = other, first
    return ((first, belief * (1 - second)), (other, belief * second))[: 1 + (second > 0.001)]


def _arm(rng: Random, table: Table, piece: Piece, count: int, frozen: bool) -> list[complex]:
    assert piece.hand is not None
    # The frozen stage draws every arm about the evening's last middle, so those of earlier deals may be bunched.
    middle = table.middle if frozen else table.middle_at(piece.time)
    home = middle + table.toward[piece.hand] * 5 * cmath.exp(1j * rng.gauss(0, table.habits.arm_error))
    way = (home - piece.at) / abs(home - piece.at)
    return [piece.at + way * complex(rng.uniform(0.6, 3.5), rng.gauss(0, 0.3)) for _ in range(count)]


def approach(
    rng: Random, table: Table, piece: Piece, moving: Sequence[Piece], frozen: bool = False
) -> tuple[complex, ...]:
    """Any arm that has just moved shows, and so may a shadow or a hand that is gathering."""
    if rng.random() < table.habits.no_arm:
        return ()
    points: list[complex] = []
    for each in moving:
        if each.hand is not None:
            points += _arm(rng, table, each, rng.randint(4, 14), frozen)
    if piece.hand is not None:
        points += _arm(rng, table, piece, rng.randint(8, 16), frozen)
    if rng.random() < (0.12 if piece.hand is not None else 0.7):
        points += _arm(rng, table, replace(piece, hand=rng.randrange(table.seats)), rng.randint(3, 20), frozen)
    return tuple(rng.sample(points, min(len(points), 24)))


def _phantoms(rng: Random, table: Table) -> list[Piece]:
    """Half-covered corners, fingers, and patterns in the cloth, which all show when something moves."""
    phantoms, cloth = [], [(table.middle + complex(rng.gauss(0, 1.5), rng.gauss(0, 1.5)), rng.randint(2, 14))]
    for piece in (piece for piece in table.pieces if rng.random() < table.habits.phantoms):
        at, rank = rng.choice(cloth)
        card = Card(rng.choice(list(Suit)), rank)
        if of_a_card := rng.random() < 0.75:
            at = piece.at + complex(rng.gauss(0, 0.5), rng.gauss(0, 0.5))
            card = _lookalike(rng, piece.card) if rng.random() < 0.6 else rng.choice(DECK)
        time = rng.choice([piece.time, min(piece.left, piece.time + 5)]) + rng.uniform(-0.5, 0.8)
        left = time + rng.lognormvariate(-1, 1) + 0.1
        if rng.random() < 0.3:  # it stays for as long as the corner shows, or the cloth is bare
            left = max(left, piece.left) if of_a_card else time + rng.lognormvariate(2, 1.2)
        phantoms.append(Piece(card, NO_CARD, time, at, None, piece.deal, left=left))
    return phantoms


def _glimpses(rng: Random, table: Table) -> list[Piece]:
    """Any card may be seen once more as it is picked up. Those of a trick are the table's affair."""
    picked = (piece for piece in table.pieces if piece.role in _PICKED_UP and table.habits.glimpses)
    return [
        Piece(piece.card, PASSING, time, at, piece.hand, piece.deal, left=time + 0.2)
        for piece in picked
        if rng.random() < table.habits.glimpses / 2
        for time, at in [(piece.left + rng.uniform(0, 0.5), piece.at + complex(rng.gauss(0, 0.6), rng.gauss(0, 0.6)))]
    ]


def _blinded(pieces: Sequence[Piece], gap: Gap) -> list[Piece]:
    """What is still lying there when the picture comes back seems to land then."""
    assert gap.end is not None
    seen = []
    for piece in pieces:
        if gap.time < piece.time < gap.end:
            piece = replace(piece, time=gap.end + abs(piece.at.real) / 1000, hand=None)
        elif piece.time < gap.time < piece.left < gap.end:
            piece = replace(piece, left=gap.time)
        seen += [piece] * (piece.left > piece.time + 0.1)
    return seen


@dataclass
class Film:
    landings: list[tuple[Landing, Piece]]  # in order of time, with ids that follow those of the gaps
    missed: list[Piece]  # lay in view, and were never read


def film(rng: Random, table: Table, gaps: Sequence[Gap], frozen: bool) -> Film:
    habits = table.habits
    missed: list[Piece] = []
    pieces = [
        piece for piece in table.pieces + _phantoms(rng, table) + _glimpses(rng, table) if piece.left > piece.time
    ]
    if any(piece.card.is_joker for piece in pieces):
        unread = [joker for joker in JOKERS if rng.random() < UNREAD_JOKERS]
        missed = [piece for piece in pieces if piece.card in unread]
        pieces = [piece for piece in pieces if piece.card not in unread]
    for gap in gaps:
        pieces, missed = _blinded(pieces, gap), _blinded(missed, gap)
    pieces.sort(key=lambda piece: piece.time)
    filmed, latest = list[tuple[Landing, Piece]](), (0, 0)
    for n, piece in enumerate(pieces):
        played = piece.role == FOLLOW
        if rng.random() < (habits.hidden * (4 if piece.left - piece.time < 0.5 else 1) if played else 0.05):
            missed.append(piece)
            continue
        if piece.number and (piece.deal, piece.number) < latest:  # it shows only after the next trick has begun
            piece = replace(piece, role=AGAIN, number=0)
        latest = max(latest, (piece.deal, piece.number))
        rested = piece.role != PASSING and rng.random() > (0.25 if piece.left - piece.time < 0.25 else 0.003)
        card = _lookalike(rng, piece.card) if piece.role == PASSING and rng.random() < SMEARED else piece.card
        cards = reading(rng, card, min(3 * habits.poor + 0.15, 1) if piece.role in _HALF_SEEN else habits.poor)
        if piece.role == NO_CARD:
            cards = ((piece.card, rng.uniform(0.3, 0.9) if rng.random() < 0.85 else rng.uniform(0.9, 0.995)),)
            rested = rng.random() < 0.7
        moving = [
            other
            for other in pieces[max(n - 3, 0) : n + 3]
            if other is not piece and -0.2 < piece.time - other.time < 0.45
        ]
        came = approach(rng, table, piece, moving, frozen) if piece.hand is not None or rng.random() < 0.7 else ()
        left = piece.time if not rested else None if math.isinf(piece.left) else piece.left
        if any(card.is_joker for card, _ in cards):
            cards = tuple(sorted(with_either_joker(cards), key=lambda reading: -reading[1]))
        id = len(gaps) + len(filmed) + 1
        filmed.append((Landing(id, piece.time, piece.at, cards, left, came, piece.at + 0.4, rested), piece))
    return Film(filmed, missed)
