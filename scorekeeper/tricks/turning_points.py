"""The moments at which a deal turned, as its game tells them. None needs a solver."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from scorekeeper.cards import Card
from scorekeeper.players import counted, listed

if TYPE_CHECKING:
    from scorekeeper.tricks.variant import Played


@dataclass(frozen=True)
class TurningPoint:
    trick: int
    text: str  # a sentence without its full stop: "Ben took the queen in trick 7"
    card: Card | None = None  # that it came with; None where it came with the taking of the trick


def _running_counts(played: "Played", players: Collection[str]) -> Iterator[tuple[int, int, int]]:
    """Each trick's number, with the tricks that these players had then and the most that they could end with."""
    taken = 0
    for trick in takewhile(lambda each: each.settled, played.tricks):
        if trick.winner in players:
            taken += 1
        yield trick.number, taken, taken + played.terms.each - trick.number


def needing(played: "Played", players: Collection[str], tricks: int) -> Iterator[TurningPoint]:
    """The trick in which some players reached the tricks that they needed, or no longer could."""
    if not players or tricks < 1:
        return
    for number, taken, most in _running_counts(played, players):
        if taken >= tricks:
            yield TurningPoint(
                number, f"{listed(players)} reached the {counted(tricks, 'trick')} needed in trick {number}"
            )
            return
        if most < tricks:
            yield TurningPoint(number, f"{listed(players)} could no longer take {tricks} after trick {number}")
            return


def needing_exactly(played: "Played", player: str, tricks: int, bid: str) -> Iterator[TurningPoint]:
    """The trick in which a player made or lost an exact bid. `bid` names it, like "a bid of 2"."""
    for number, taken, most in _running_counts(played, [player]):
        if taken > tricks or most < tricks:
            yield TurningPoint(number, f"{player} lost {bid} in trick {number}")
            return
        if number == played.terms.each:
            yield TurningPoint(number, f"{player} made {bid}")
