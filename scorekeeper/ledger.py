"""What can be done to the sheet of any game: penalties, remarks, new names, and rows put in or taken out."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scorekeeper.errors import InputError, quoted
from scorekeeper.history import Entry, History, Result, standing, timeline
from scorekeeper.players import Player, check_name, find_player, map_names, match, tidy

LARGEST_SCORE = 10**9
LONGEST_REMARK = 200


@dataclass(frozen=True)
class Adjustment:
    """A row of the sheet that is no deal: a penalty, a remark, or totals brought over."""

    id: int
    points: tuple[tuple[Player, int], ...] = ()
    remark: str = ""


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
    id: int
    before: int


@dataclass(frozen=True)
class Drop:
    id: int


EDITS = (Adjustment, Renaming, Move, Drop)


def check_score(points: object) -> int:
    if not isinstance(points, int) or abs(points) > LARGEST_SCORE:
        raise InputError(f"{quoted(str(points))} is not a whole number of points, up to {LARGEST_SCORE:,}")
    return points


def check_remark(text: str) -> str:
    text = "".join(letter for letter in tidy(text) if letter.isprintable() or letter == "\u200d").strip()
    if len(text) > LONGEST_REMARK:
        raise InputError(f"a remark holds {LONGEST_REMARK} characters at most, not {len(text)}")
    return text


class Ledger(History[Entry, Result]):
    @abstractmethod
    def _advance(self, entry: Any, before: Result) -> Result:
        """The result after an entry of this game's own."""

    @abstractmethod
    def _adjusted(self, points: Mapping[str, int], before: Result) -> Result: ...

    @property
    def sure(self) -> bool:
        """Whether Trickwatch stands behind the totals."""
        return True

    def _evaluate(self, entry: Entry, before: Result) -> Result:
        if isinstance(entry, Renaming):
            return map_names(before, entry.rename)
        if isinstance(entry, Adjustment):
            return self._adjusted(dict(entry.points), before)
        return self._advance(entry, before)

    def _apply(self, event: Any) -> None:
        if isinstance(event, Renaming):
            for at, entry in enumerate(self._entries):
                self._put(at, entry, map_names(entry, event.rename))
            self._put(sum(isinstance(entry, Renaming) for entry in self._entries), None, event)  # type: ignore[arg-type]
        elif event.id not in self._ids and not isinstance(event, Move | Drop):
            self._put(len(self._entries), None, event)
        else:
            at = self._find(event.id)
            old = self._entries[at]
            self._put(at, old, None if isinstance(event, Move | Drop) else event)
            if isinstance(event, Move):
                self._put(self._find(event.before), None, old)

    def _place(self, entry: Any, before: int | None) -> int:
        """Record a new entry: last, or ahead of another."""
        self._record(entry)
        if before is not None:
            self._record(Move(entry.id, before))
        return int(entry.id)

    def _entry(self, id: int, kind: type[Any]) -> Any:
        entry = self._entries[self._find(id)]
        if not isinstance(entry, kind):
            raise InputError("that part of the game is no longer there")
        return entry

    def _sides(self, points: Mapping[str, int]) -> dict[str, int]:
        """Points that were given for some players, with those of whoever shares them."""
        return {find_player(name, list(self.totals)): check_score(value) for name, value in points.items()}

    def adjust(
        self, points: Mapping[str, int], remark: str = "", *, row: int | None = None, first: bool = False
    ) -> int:
        """Add a penalty or a remark as a row of its own, or change the one with the id `row`. Returns its id.

        With `first` it heads the sheet, as totals brought over from paper do.
        """
        given, remark = tuple(self._sides(points).items()), check_remark(remark)
        if not (given or remark):
            raise InputError("give some points, or a remark")
        top = next((entry.id for entry in self._entries if not isinstance(entry, Renaming)), None)
        if (place := row or (top if first else None)) is not None:
            known = getattr(self._after(self._find(place)), "totals")  # noqa: B009
            if late := [player for player, _ in given if player not in known]:
                raise InputError(f"{late[0]} had not joined by then")
        with self.step("starting totals" if first else "penalty" if given else "remark"):
            id = self._new_id() if row is None else self._entry(row, Adjustment).id
            return self._place(Adjustment(id, given, remark), top if first and row is None else None)

    def remove_adjustment(self, row: int) -> None:
        with self.step("removed row"):
            self._record(Drop(self._entry(row, Adjustment).id))

    def rename(self, player: str, name: str) -> None:
        """Change a name all through the game."""
        player, name = find_player(player, list(self.totals)), check_name(name)
        if match(name, self.totals) not in (None, player):
            raise InputError(f"two players are called {quoted(name)}")
        if name != player:
            with self.step(f"renaming of {player}"):
                self._record(Renaming(self._new_id(), player, name))


Game = Ledger[Any, Any]


def opened(game: Ledger[Any, Result]) -> Result:
    """How things stood as the game began, under the names that the players have now."""
    return standing(game, sum(isinstance(entry, Renaming) for entry, _ in timeline(game)))


def strangers(game: Game) -> set[str]:
    """Names in a game's entries that belong to none of its players."""
    names: dict[str, str] = {}
    for entry, _ in timeline(game):
        map_names(entry, lambda name: names.setdefault(name, name))
    return names.keys() - game.totals.keys()
