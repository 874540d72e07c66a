"""What a camera sees besides landings: unread cards, gathers and second looks, each with its faults."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from datasets.landings.camera import Film, approach, reading
from datasets.landings.table import Piece, Table, Taking
from scorekeeper.cards import DECK
from vision.tracker.model.roles import FOLLOW, NO_CARD, PASSING
from vision.tracker.records import Gap, Gather, Landing, UnreadCard

Seen = tuple[Landing | UnreadCard | Gather, Piece | Taking]  # a record, and the truth of it

BRIEF = 0.5  # seconds; a card that lay for less was under an arm for most of them, and gives no outline
OUTLINE_UNDER_A_HAND = 0.3  # of cards on which a hand rests
BACKS_AT_DEALING = 0.2  # of deals, in which some face-down cards come to rest in view
BACK_AFTER_A_GATHER = 0.02  # of tricks, whose pile is taken for a face-down card
CLEAR = 0.95  # the confidence from which no second look is taken
LOOKED_AT = 0.9  # of the others
MENDED = 0.25  # of second looks at a faint card, which owe nothing to the first reading; the rest repeat it
MENDED_IF_CLEAR = 0.05  # the same where the first was confident, since a clear misread is mostly read so again
CONFIDENT = 0.9
STILL_POOR = 0.3  # of those that are mended
PHANTOM_FADES = 0.2  # of second looks at what is no card
FOLLOWS_THE_ARM = 0.5  # of tricks that are pushed to another player, which seem to go back with the arm
WAY_ERROR = 0.25  # radians


def _near(rng: Random, at: complex, spread: float) -> complex:
    return at + complex(rng.gauss(0, spread), rng.gauss(0, spread))


def _unseen(time: float, gaps: Sequence[Gap]) -> bool:
    return any(gap.time < time < (gap.end or math.inf) for gap in gaps)


def _second_look(rng: Random, landing: Landing, piece: Piece) -> Landing:
    if not landing.rested or landing.confidence >= CLEAR or landing.card.is_joker or rng.random() > LOOKED_AT:
        return landing
    cards = landing.cards
    if piece.role == NO_CARD:
        if rng.random() < PHANTOM_FADES:
            cards = ((landing.card, rng.uniform(0.05, 0.4)),)
    elif not piece.card.is_joker and rng.random() < (MENDED_IF_CLEAR if landing.confidence > CONFIDENT else MENDED):
        cards = reading(rng, piece.card, STILL_POOR)
    return replace(landing, second_look=cards)


def _from_under_a_hand(rng: Random, table: Table, landing: Landing, piece: Piece) -> Landing:
    """Unless its outline showed, the card seems to land as the hand lifts, when other arms are moving too."""
    if piece.covered_until <= landing.time or not landing.rested or rng.random() < OUTLINE_UNDER_A_HAND:
        return landing
    if landing.left is not None and landing.left <= piece.covered_until:
        return landing
    lifted = replace(piece, time=piece.covered_until)
    moving = [other for other in table.pieces if other is not piece and 0 < lifted.time - other.time < 0.6]
    if rng.random() < 0.5:  # an arm that only draws back uncovers the table, and comes onto nothing
        lifted.hand = None
    return replace(landing, time=lifted.time, approach=approach(rng, table, lifted, moving))


def _unread(rng: Random, table: Table, piece: Piece, face_up: bool = True) -> Seen:
    moving = [other for other in table.pieces if other is not piece and 0 < piece.time - other.time < 0.45]
    left = None if math.isinf(piece.left) else piece.left
    return UnreadCard(1, piece.time, piece.at, left, approach(rng, table, piece, moving), face_up), piece


def _missed_cards(rng: Random, table: Table, missed: Sequence[Piece]) -> Iterator[Seen]:
    for piece in missed:
        lay = piece.role not in (NO_CARD, PASSING) and piece.left - piece.time >= BRIEF
        if lay and rng.random() >= table.habits.no_outline:
            yield _unread(rng, table, piece)


def _phantom(rng: Random, time: float, at: complex, hand: int | None, deal: int) -> Piece:
    return Piece(rng.choice(DECK), NO_CARD, time, at, hand, deal, left=time + BRIEF + rng.lognormvariate(0, 1))


def _false_outlines(rng: Random, table: Table) -> Iterator[Seen]:
    """A card that was read gives a second outline, or a hand or a heap gives one."""
    for piece in table.pieces:
        if piece.role != PASSING and rng.random() < table.habits.false_outlines:
            time = piece.time + rng.uniform(-0.3, 1.5)
            hand = piece.hand if rng.random() < 0.5 else None
            phantom = _phantom(rng, time, _near(rng, piece.at, 0.5), hand, piece.deal)
            yield _unread(rng, table, phantom, face_up=rng.random() < 0.8)


def _backs(rng: Random, table: Table) -> Iterator[Seen]:
    """Face-down cards that are no plays: hands as they are dealt, and piles of won tricks."""
    if not table.habits.false_outlines:
        return
    first_plays: dict[int, Piece] = {}
    for piece in table.pieces:
        if piece.role == FOLLOW:
            first_plays.setdefault(piece.deal, piece)
    for first in first_plays.values():
        if rng.random() >= BACKS_AT_DEALING:
            continue
        dealer = rng.randrange(table.seats)
        for _ in range(rng.randint(1, 4)):
            at = table.middle_at(first.time) + rng.choice(table.toward) * rng.uniform(1.5, 3.5)
            time = max(first.time - rng.uniform(2, 12), 0.1)
            yield _unread(rng, table, _phantom(rng, time, _near(rng, at, 0.2), dealer, first.deal), face_up=False)
    for taking in table.takings:
        if taking.number and taking.seat is not None and rng.random() < BACK_AFTER_A_GATHER:
            at = table.middle_at(taking.time) + table.toward[taking.seat] * complex(rng.uniform(2, 3.5), 1.2)
            pile = _phantom(rng, taking.time + rng.uniform(0.6, 2), at, taking.seat, taking.pieces[0].deal)
            yield _unread(rng, table, pile, face_up=False)


def _keeper(table: Table, taking: Taking) -> int | None:
    """The seat to which the cards go."""
    if taking.seat is not None and table.habits.partner_keeps:
        return min([taking.seat, *taking.partners])
    return taking.seat


def _way(rng: Random, table: Table, keeper: int | None) -> complex:
    habits = table.habits
    if rng.random() < habits.wrong_way:
        return cmath.rect(1, rng.uniform(0, math.tau))
    if keeper is None or rng.random() < habits.no_way:
        return 0j
    return table.toward[keeper] * cmath.rect(1, rng.gauss(0, WAY_ERROR))


def _gather(rng: Random, table: Table, taking: Taking, seen: Sequence[Piece]) -> Gather:
    at = complex(fmean(piece.at.real for piece in seen), fmean(piece.at.imag for piece in seen))
    keeper = hand = _keeper(table, taking)
    if hand is None or rng.random() < table.habits.obliging:
        hand = rng.randrange(table.seats)
        if keeper is not None and rng.random() < FOLLOWS_THE_ARM:
            keeper = hand
    time = taking.time + rng.gauss(0, 0.15)
    moving = [piece for piece in taking.pieces if time - piece.time < 0.6]
    arm = approach(rng, table, replace(seen[0], time=time, at=at, hand=hand), moving)
    return Gather(1, time, at, time + rng.uniform(0.3, 0.9), arm, _way(rng, table, keeper))


def _covered_heaps(rng: Random, table: Table) -> Iterator[Taking]:
    """The arm that plays a card onto a heap seems to take the cards that it covers."""
    for trick in (taking.pieces for taking in table.takings if taking.number):
        for place, piece in enumerate(trick):
            covered = [other for other in trick[:place] if other.left <= piece.time]
            if len(covered) > 1 and rng.random() < table.habits.false_gathers:
                yield Taking(covered, max(other.left for other in covered), piece.hand)


def _gathers(rng: Random, table: Table, filmed: Film) -> Iterator[Seen]:
    missed = set(filmed.missed)
    for taking in [*table.takings, *_covered_heaps(rng, table)]:
        seen = [piece for piece in taking.pieces if piece not in missed]
        if len(seen) > 1 and rng.random() >= table.habits.no_gather:
            yield _gather(rng, table, taking, seen), taking


def further_evidence(rng: Random, table: Table, gaps: Sequence[Gap], filmed: Film) -> list[Seen]:
    """The landings with all the rest, in order of time, and with ids that follow those of the gaps."""
    seen: list[Seen] = []
    for landing, piece in filmed.landings:
        seen.append((_second_look(rng, _from_under_a_hand(rng, table, landing, piece), piece), piece))
    seen += _missed_cards(rng, table, filmed.missed)
    others = [*_false_outlines(rng, table), *_backs(rng, table), *_gathers(rng, table, filmed)]
    seen += [(record, truth) for record, truth in others if not _unseen(record.time, gaps)]
    seen.sort(key=lambda each: each[0].time)
    return [(replace(record, id=id), truth) for id, (record, truth) in enumerate(seen, len(gaps) + 1)]
