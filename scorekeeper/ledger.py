"""What can be done to the sheet of any game: penalties, remarks, new names, and rows put in or taken out."""

import datetime
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from scorekeeper.dates import check_date
from scorekeeper.edits import Adjustment, Drop, Move, Origin, Renaming
from scorekeeper.entered import Points, check_fraction, check_remark, check_score, shared_by_sides
from scorekeeper.errors import InputError, quoted
from scorekeeper.history import Entry, History, Result, Step, standing, timeline
from scorekeeper.players import (
    check_name,
    find_player,
    has_controls,
    map_names,
    match,
    seat_names,
    tidy,
    tidy_apart,
)


class Ledger(History[Entry, Result]):
    """A game as a list of entries, with the edits that the sheet of every game allows."""

    takes_fractions: ClassVar[bool] = False
    _origin = Origin()

    @abstractmethod
    def _advance(self, entry: Any, before: Result) -> Result:
        """The result after an entry of this game's own."""

    @abstractmethod
    def _adjusted(self, points: Mapping[str, int], before: Result) -> Result: ...

    @property
    def sure(self) -> bool:
        """Whether Trickwatch stands behind the totals."""
        return True

    @property
    def date(self) -> datetime.date | None:
        """When the game was played, if that has been said."""
        return datetime.date.fromisoformat(self._origin.date) if self._origin.date else None

    def set_date(self, day: datetime.date) -> None:
        """Say when the game was played. Undo does not take it back."""
        if not isinstance(day, datetime.date):
            raise InputError("give the date as a datetime.date")
        self._set_origin(replace(self._origin, date=check_date(day).isoformat()[:10]))

    def _set_origin(self, origin: Origin) -> None:
        if self._depth:
            raise InputError("cannot set the date inside a step")
        before, self._origin = self._origin, origin  # first, since the store writes the game's summary with the step
        try:
            if origin != before:
                self._append_to_history(Step("origin", (origin,)))
        except BaseException:
            self._origin = before
            raise

    def _replay(self, step: Step) -> None:
        if step.events and isinstance(step.events[0], Origin):
            self._origin = step.events[0]
            self._append_to_history(step)
        else:
            super()._replay(step)

    def _first_seats(self, players: Iterable[str], most: int, fewest: int = 2) -> tuple[str, ...]:
        """The checked names of those who begin a game, whether it is a new or a stored one."""
        if isinstance(players, str):
            return seat_names(players, most, fewest)
        given = list(players)
        taken = [tidy(name) for name in given if not has_controls(name)]
        shown: dict[str, str] = {}
        for name in filter(has_controls, given):
            shown[name] = tidy_apart(name, [*taken, *shown.values()])
        return seat_names([shown.get(name, name) for name in given], most, fewest)

    def _evaluate(self, entry: Entry, before: Result) -> Result:
        if isinstance(entry, Renaming):
            return map_names(before, entry.rename)
        if isinstance(entry, Adjustment):
            return self._after_adjustment(entry, before)
        return self._advance(entry, before)

    def _after_adjustment(self, entry: Adjustment, before: Result) -> Result:
        return self._adjusted(dict(entry.points), before)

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

    def _side_of(self, player: str, standing: Result) -> tuple[str, ...]:
        """Who shares a player's points, as things then stood."""
        return (player,)

    def _is_brought_over(self, entry: Adjustment, before: Result) -> bool | None:
        """Whether a row holds totals that were brought over. None in a game where that makes no difference."""
        return None

    def _top(self) -> int | None:
        """The id of the entry that totals from paper go ahead of."""
        return next((entry.id for entry in self._entries if not isinstance(entry, Renaming)), None)

    def _checked_figure(self, figure: object) -> Points:
        return check_fraction(figure) if self.takes_fractions else check_score(figure)

    def _checked_points(self, points: Mapping[str, Points]) -> dict[str, Points]:
        return {find_player(name, list(self.totals)): self._checked_figure(value) for name, value in points.items()}

    def adjust(
        self, points: Mapping[str, Points], remark: str = "", *, row: int | None = None, first: bool | None = None
    ) -> int:
        """Add a penalty or a remark as a row of its own, or change the one with the id `row`. Returns its id.

        With `first=True` it heads the sheet, as totals brought over from paper do. Any other row that gives
        players their first points before the first deal is taken for such totals too, except that with
        `first=False` one that only takes points off is a penalty.
        """
        brought_over = None
        if first:
            brought_over = True
        elif first is False and all(self._checked_figure(value) <= 0 for value in points.values()):
            brought_over = False
        return self._adjust(points, remark, brought_over, row=row, first=bool(first))

    def _adjust(
        self,
        points: Mapping[str, int],
        remark: str,
        brought_over: bool | None,
        *,
        row: int | None = None,
        first: bool = False,
        shared: bool = True,
    ) -> int:
        given, remark = self._checked_points(points), check_remark(remark)
        if not (given or remark):
            raise InputError("give some points, or a remark")
        old = None if row is None else self._entry(row, Adjustment)
        ahead_of = self._top() if first and old is None else None
        place = row or ahead_of
        before = self._after(None if place is None else self._find(place))
        known = getattr(before, "totals")  # noqa: B009
        if late := [player for player in given if player not in known]:
            raise InputError(f"{late[0]} had not joined by then")
        if shared:
            old_points = dict(old.points) if old else {}
            given = shared_by_sides(given, lambda player: self._side_of(player, before), old_points)
        entry = Adjustment(0, tuple(given.items()), remark, brought_over)
        # A row that is changed stays the kind of row that it was.
        entry = replace(entry, brought_over=self._is_brought_over(old if old and old.points else entry, before))
        label = "penalty" if given else "remark"
        with self.step("starting totals" if first else label):
            return self._place(replace(entry, id=row or self._new_id()), ahead_of)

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


def append_row(game: Game, points: Mapping[str, Points], remark: str, brought_over: bool | None, shared: bool) -> None:
    """For a file: add a row of a stated kind. Unless it is `shared`, partners do not get each other's points."""
    game._adjust(points, remark, brought_over, shared=shared)  # noqa: SLF001


def source_of(game: Game) -> str:
    """The digest of what a game was imported from; empty for one that was played here."""
    return game._origin.source  # noqa: SLF001


def set_source(game: Game, digest: str) -> None:
    game._set_origin(replace(game._origin, source=digest))  # noqa: SLF001


def strangers(game: Game) -> set[str]:
    """Names in a game's entries that belong to none of its players."""
    names: dict[str, str] = {}
    for entry, _ in timeline(game):
        map_names(entry, lambda name: names.setdefault(name, name))
    return names.keys() - game.totals.keys()
