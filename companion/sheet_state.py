"""The score sheet as a screen draws it: that game's paper sheet, with a command behind each cell.

     │        │     Ann & Cat      │     Ben & Dan      │   `groups`; the first has no label
Deal │ Trumps │ Bids  Score  Total │ Bids  Score  Total │   each group's `columns`
1    │   ♠    │ 3+4     71     71  │ 2+3     51     51  │   `rows`: one cell for each column of each group
2    │   ♥    │ 4+2      ·         │ 5+1      ·         │   the `current` row
Total                          71                   51      each group's `total`
"""

from dataclasses import dataclass
from typing import Literal

from companion.actions import Action
from companion.command import Command


@dataclass(frozen=True)
class GridColumn:
    label: str
    kind: Literal["figure", "points", "total"] = "figure"  # "total" is the running total, which is drawn bold
    folds: bool = False  # a narrow screen may leave it out. If still too narrow, stack each group's cells
    beneath: bool = False  # a narrow screen may put it small under the column before


@dataclass(frozen=True)
class GridGroup:
    """The columns of one side. The first group is the deal's own: it has no label, and may have no columns."""

    label: str  # "Ann & Cat"
    short: str  # a few letters that tell it from the others, for seven players on a phone
    columns: tuple[GridColumn, ...]
    side: int | None = None  # its place in `Table.sides`, for its colour; None for the deal's, or one who has left
    total: str = ""
    command: Command | None = None  # what a tap on its label sends
    players: tuple[str, ...] = ()


@dataclass(frozen=True)
class GridCell:
    text: str = ""
    mark: str = ""  # its name. For "ringed", draw a ring round the text; for any other, `sign`
    sign: str = ""  # "✓", "☾" or "♛", to stand small after the text
    written: bool = False  # a person put it in, in place of what was worked out
    in_words: str = ""  # its accessible name: "Deal 2, Ann, Bid: 3, made"
    command: Command | None = None  # a tap on it opens the form that puts it right


@dataclass(frozen=True)
class GridRow:
    label: GridCell  # "3"; or "Extra" for a penalty. A tap offers all that may be done to the row
    cells: tuple[tuple[GridCell, ...], ...]  # by group, and then by column
    remark: str = ""  # small, under the row; most rows have none
    notes: tuple[str, ...] = ()  # findings and doubts, in sentences, for a screen that has room
    sure: bool = True  # if not, it is amber and has a question mark
    current: bool = False  # the deal in progress or the next, which is in no total yet
    ruled: bool = False  # a heavy line goes under it, as after a game of a rubber
    spoken: str = ""  # its points, to be said aloud: "Deal 3: Ann 5, Ben 21." Empty until it has any


@dataclass(frozen=True)
class GridCaption:
    """Words across the sheet, such as "Below the line"."""

    text: str
    before: int  # the place of the row that follows; at the end, the number of rows
    under_line: bool = False  # the thickest line of the sheet is drawn over it


@dataclass(frozen=True)
class SheetGrid:
    title: str = ""
    noun: str = "Deal"  # the heading over the rows' labels
    groups: tuple[GridGroup, ...] = ()
    rows: tuple[GridRow, ...] = ()
    outcome: str = ""  # under the totals: who has won, and which rows are not sure
    legend: str = ""  # what the marks on it mean
    actions: tuple[Action, ...] = ()
    captions: tuple[GridCaption, ...] = ()
