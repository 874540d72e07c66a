"""Two habits that make a card show after the next player's, though it was played in its turn."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from datasets.landings.table import Piece, Table
from vision.tracker.model.roles import AGAIN, FOLLOW

LONGEST_REST = 4.0  # seconds for which a hand will wait on its card
UNSEEN_BEFORE_PUSH = 0.3  # of pushed cards, which lay out of view or under the hand until then
LEAST_SHOWN = 0.3  # seconds for which a card must still lie there afterwards


def _rest_on(rng: Random, piece: Piece, following: Piece) -> None:
    """The hand lifts just after the next card has landed."""
    lifts = following.time + rng.uniform(0.05, 0.6)
    if piece.time < lifts < min(piece.time + LONGEST_REST, piece.left - LEAST_SHOWN):
        piece.covered_until = lifts


def _push_in(rng: Random, table: Table, piece: Piece) -> None:
    """The card first rests nearer to its player. The next player need not wait for the push."""
    assert piece.hand is not None
    pushed = piece.time + rng.uniform(0.4, 1.6)
    arrives = pushed + rng.uniform(0.2, 0.5)
    if arrives > piece.left - LEAST_SHOWN:
        return
    if rng.random() < UNSEEN_BEFORE_PUSH:
        piece.time = arrives
        return
    table.pieces.append(replace(piece, role=AGAIN, time=arrives, number=0))
    piece.at += table.toward[piece.hand] * rng.uniform(1.0, 2.0)
    piece.left = pushed


def slow_down(rng: Random, table: Table) -> None:
    """Give some of the table's plays these habits. Each player has them to a degree of their own."""
    habits = table.habits
    degrees = [rng.uniform(0, 2) for _ in range(table.seats)]
    plays = [piece for piece in table.pieces if piece.role == FOLLOW]
    for piece, following in pairwise(plays):
        if piece.hand is None:
            continue
        same_trick = (piece.deal, piece.number) == (following.deal, following.number)
        if same_trick and rng.random() < habits.rests * degrees[piece.hand]:
            _rest_on(rng, piece, following)
        elif rng.random() < habits.pushes * degrees[piece.hand]:
            _push_in(rng, table, piece)
