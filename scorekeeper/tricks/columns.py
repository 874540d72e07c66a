"""How a game declares the columns that its sheet has beside the points."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from scorekeeper.sheet import Figure, SheetMark

if TYPE_CHECKING:
    from scorekeeper.tricks.deal import Deal


@dataclass(frozen=True)
class SheetColumn:
    """One figure for each deal, or one for each of its sides or players."""

    label: str
    per: Literal["deal", "side", "player"]
    text: Callable[["Deal", tuple[str, ...]], str]  # given the deal and whose figure it is; empty for a blank cell
    applies: Callable[["Deal"], bool] = lambda deal: True  # for a column that only some house rules have
    mark: Callable[["Deal", tuple[str, ...]], SheetMark | None] = lambda deal, players: None
    folds: bool = False  # a narrow screen may leave it out
    corrects: str = ""  # what a tap on a cell puts right: the name of a call, or TRICKS_TAKEN
    replaces_points: bool = False  # with it, the sheet needs no column for the points
    beneath: bool = False  # a narrow screen may put it small under the column before

    def _figure(self, deal: "Deal", players: tuple[str, ...]) -> Figure:
        text, mark = self.text(deal, players), self.mark(deal, players)
        return Figure(self.label, players, text, mark, self.folds, self.corrects, self.replaces_points, self.beneath)

    def figures(self, deal: "Deal") -> list[Figure]:
        if not self.applies(deal):
            return []
        owners: list[tuple[str, ...]] = [()]
        if self.per == "side":
            owners = list(dict.fromkeys(deal.terms.side_of(player) for player in deal.players))
        elif self.per == "player":
            owners = [(player,) for player in deal.players]
        return [self._figure(deal, players) for players in owners]
