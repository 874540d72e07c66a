"""What the games that are scored by the hand share: players who join and leave, and lines of numbers."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from scorekeeper.adjustment_lines import ADJUSTMENTS, read_adjustment, write_adjustment
from scorekeeper.edits import EDITS, Adjustment, Ending
from scorekeeper.entered import Points, read_points, write_points
from scorekeeper.errors import InputError
from scorekeeper.header import Header
from scorekeeper.history import Entry, Result
from scorekeeper.ledger import Ledger
from scorekeeper.lines import Line, items, quote, unquote
from scorekeeper.players import Player, find_player, match, seat_names


@dataclass(frozen=True)
class Joining:
    id: int
    player: Player
    total: Points = 0


@dataclass(frozen=True)
class Leaving:
    id: int
    player: Player


ROUND_EDITS = (Joining, Leaving, *EDITS)


def seated_after(entry: Joining | Leaving, players: Sequence[str]) -> tuple[str, ...]:
    """Who plays once somebody has joined, in the last seat, or left."""
    others = tuple(name for name in players if name != entry.player)
    return (*others, entry.player) if isinstance(entry, Joining) else others


def step_label(noun: str, corrected: int | None, before: int | None) -> str:
    """What Undo calls the scoring of a round."""
    if corrected:
        return "correction"
    return f"inserted {noun}" if before else noun


class RoundLedger(Ledger[Entry, Result]):
    most_players: ClassVar[int]

    @abstractmethod
    def end(self) -> None:
        """End the game as it stands."""

    def join(self, player: str, total: Points | None = None) -> None:
        """Seat one more player, from the next hand on. One who comes back keeps their total unless it is given."""
        name = seat_names([*self.players, player], self.most_players)[-1]
        name = match(name, self.totals) or name
        total = self.totals.get(name, 0) if total is None else self._checked_figure(total)
        with self.step(f"{name}'s joining"):
            self._record(Joining(self._new_id(), name, total))

    def leave(self, player: str) -> None:
        """A player goes. Their total stays on the sheet, and cannot win."""
        player = find_player(player, self.players)
        seat_names([name for name in self.players if name != player], self.most_players)
        with self.step(f"{player}'s leaving"):
            self._record(Leaving(self._new_id(), player))

    def restore(self, kind: type[Any], *fields: Any) -> None:
        """For a file: put back a hand that came after the game's end."""
        with self.step("hand"):
            self._record(kind(self._new_id(), *fields))

    def _before(self, id: int | None, kind: type[Any]) -> Result:
        """How things stood ahead of the hand with this id, or how they stand now."""
        if id is None and self.winners:
            raise InputError("the game is over")
        return self._after(None if id is None else self._find(self._entry(id, kind).id))


def read_edit(game: RoundLedger[Any, Any], header: Header, line: Line) -> bool:
    """Apply a line that is no hand, if it is one of those that all these games have."""
    match line.keyword or line.value.lower():
        case _ if line.keyword in ADJUSTMENTS:
            read_adjustment(game, header, line)
        case "join":
            name, *total = items(line.value, "=") or [""]
            game.join(unquote(name), read_points(total[0], game.takes_fractions) if total else None)
        case "leave":
            game.leave(header.seated(unquote(line.value)))
        case "end":
            game.end()
        case _:
            return False
    return True


def write_edit(entry: object) -> list[str]:
    match entry:
        case Adjustment():
            return [write_adjustment(entry)]
        case Joining():
            return [f"join: {quote(entry.player)} = {write_points(entry.total)}"]
        case Leaving():
            return [f"leave: {quote(entry.player)}"]
        case Ending():
            return ["end"]
    return []
