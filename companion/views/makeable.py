"""The board's table of what each side can make in a deal of Bridge."""

from dataclasses import replace
from functools import partial

from companion.board import DealBoard, MakeableRow, MakeableTable
from companion.reviewing.solving import Solving
from scorekeeper import Deal
from scorekeeper.analysis.makeable import HEADINGS, TITLE, makeable_rows, whole_hands
from scorekeeper.analysis.solver import makeable_tricks

SOLVING = "Working out what each side can make…"


def with_makeable(board: DealBoard, deal: Deal, solving: Solving) -> DealBoard:
    """Add the table once the solver has it. Where there is a play, the notes on its graph speak for the solver."""
    hands = whole_hands(deal)
    if hands is None:
        return board
    tricks = solving.answer(("makeable", tuple(hands.items())), partial(makeable_tricks, hands))
    if isinstance(tricks, dict):
        rows = tuple(MakeableRow(declarer, row) for declarer, row in makeable_rows(tricks).items())
        return replace(board, makeable=MakeableTable(TITLE, HEADINGS, rows))
    if deal.tricks:
        return board
    note = SOLVING if tricks is None else f"What each side can make is not shown: {tricks}."
    return replace(board, notes=(*board.notes, note))
