"""The events that the ledger of every game has."""

from dataclasses import dataclass

from scorekeeper.entered import Points
from scorekeeper.players import (
    Player,
)


@dataclass(frozen=True)
class Adjustment:
    """A row of the sheet that is no deal: a penalty, a remark, or totals brought over."""

    id: int
    points: tuple[tuple[Player, Points], ...] = ()
    remark: str = ""
    # Totals from paper show what a side carries on, and a penalty does not. None leaves it to the row's place.
    brought_over: bool | None = None


@dataclass(frozen=True)
class Renaming:
    """Rewrites every entry, and itself stands before them all to rename those who sat down first."""

    id: int
    old: str
    new: str

    def rename(self, name: str) -> str:
        return self.new if name == self.old else name


@dataclass(frozen=True)
class Move:
    """Puts an entry ahead of another."""

    id: int
    before: int


@dataclass(frozen=True)
class Drop:
    """Takes an entry out."""

    id: int


@dataclass(frozen=True)
class Ending:
    """The table ends the game as it stands."""

    id: int


@dataclass(frozen=True)
class Origin:
    """When a game was played, and what it was imported from. It is no entry on the sheet, so undo passes it by."""

    date: str = ""  # like 2026-03-14
    source: str = ""  # a digest of what was imported


EDITS = (Adjustment, Renaming, Move, Drop, Origin)
