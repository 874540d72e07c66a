"""What a score sheet holds, for any game. `paper.py` lays it out."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.edits import Adjustment
from scorekeeper.history import timeline
from scorekeeper.ledger import Game
from scorekeeper.players import listed

Pictures = Callable[[int], bytes | None]  # a play's id to its JPEG
Side = tuple[str, ...]  # partners, or one player who has none
TRICKS_TAKEN = "tricks taken"  # for `Figure.corrects`


def side_name(players: Iterable[str]) -> str:
    """Partners as one name: "Ann & Cat"."""
    return " & ".join(players)


@dataclass(frozen=True)
class SheetMark:
    """What a scorer would draw by a figure."""

    name: str
    sign: str  # it stands after the figure; empty for a ring round it
    words: str  # for a screen reader
    legend: str  # for the foot of the sheet


RINGED = SheetMark("ringed", "", "made", "A bid that was made is ringed.")
TICKED_OFF = SheetMark("ticked", "✓", "made", "✓ made.")


@dataclass(frozen=True)
class Note:
    text: str
    plays: tuple[int, ...] = ()  # whose pictures go with it


@dataclass(frozen=True)
class Figure:
    """A cell in one of a game's own columns."""

    label: str  # of the column
    players: tuple[str, ...]  # whose it is; empty where it is the whole row's
    text: str
    mark: SheetMark | None = None
    folds: bool = False  # a narrow screen may leave its column out
    corrects: str = ""  # what a tap on it puts right: the name of a call, or TRICKS_TAKEN
    replaces_points: bool = False  # a sheet with this column has none for the points
    beneath: bool = False  # a narrow screen may put it small under the column before

    def __str__(self) -> str:
        if self.players:
            return f"{self.label}, {listed(self.players)}: {self.text}"
        return f"{self.label}: {self.text}"


@dataclass(frozen=True)
class AcrossTheLine:
    """A deal's points by player, on a sheet that has a line across it: bonuses go above, and tricks below."""

    above: Mapping[str, int] = field(default_factory=dict)
    below: Mapping[str, int] = field(default_factory=dict)
    is_last: bool = False  # the next deal begins a new line


@dataclass(frozen=True)
class Row:
    label: str
    cells: Mapping[str, str]
    totals: Mapping[str, int]
    remark: str = ""
    notes: tuple[Note, ...] = ()
    details: tuple[Note, ...] = ()
    id: int = 0  # of its entry in the ledger
    sure: bool = True
    written: tuple[str, ...] = ()  # whose points were put in by hand, in place of those worked out
    played: bool = True  # False for a penalty or a remark
    figures: tuple[Figure, ...] = ()
    marks: Mapping[str, SheetMark] = field(default_factory=dict)  # on players' points
    in_columns: str | None = None  # what its figures show, in fewer words than a list of them all
    counts: bool = True  # it is in the totals
    current: bool = False  # it is being played, or is the next
    ruled: bool = False  # a heavy line goes under it
    across_the_line: AcrossTheLine | None = None

    @property
    def summary(self) -> str:
        """The game's own figures and the remark, as one text, for a form that has only the points in columns."""
        figures = self.in_columns
        if figures is None:
            figures = "; ".join(str(figure) for figure in self.figures if figure.text)
        return "; ".join(filter(None, [figures, self.remark]))


def adjustment_row(entry: Adjustment, totals: Mapping[str, int]) -> Row:
    cells = {player: str(points) for player, points in entry.points}
    return Row("Extra" if cells else "Remark", cells, totals, entry.remark, id=entry.id, played=False)


def adjustments(game: Game) -> list[dict[str, Any]]:
    found = (entry for entry, _ in timeline(game) if isinstance(entry, Adjustment))
    return [{"points": dict(entry.points), "remark": entry.remark} for entry in found]


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: tuple[Row, ...]
    totals: Mapping[str, int]
    winners: tuple[str, ...]
    footer: str = ""
    noun: str = "Round"  # what one row is
    sides: tuple[Side, ...] = ()  # of those who are seated, where any are partners
    next_row: Row | None = None  # what is known of the deal that is about to begin

    @property
    def who_won(self) -> str:
        """Such as "Ann wins", with no full stop; empty until someone has. Partners win, and those who tie share it."""
        if not self.winners:
            return ""
        if len(self.winners) == 1:
            return f"{self.winners[0]} wins"
        if any(set(side) == set(self.winners) for side in self.sides):
            return f"{listed(self.winners)} win"
        return f"{listed(self.winners)} share the win"

    @property
    def outcome(self) -> str:
        """Who has won, or else the footer; and which rows are not sure."""
        parts = []
        if self.winners:
            parts.append(f"{self.who_won}.")
        elif self.footer:
            parts.append(self.footer)
        if unsure := [row.label for row in self.rows if not row.sure]:
            parts.append(f"{listed(unsure)} {'is' if len(unsure) == 1 else 'are'} not sure.")
        return " ".join(parts)


def terminal_width(text: str) -> int:
    """How many columns of a terminal a text takes."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
