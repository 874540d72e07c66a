"""The append-only list of events that every game is computed from, with undo and redo.

A game's own members are public for ever, so what only Trickwatch needs of one is a function here.
"""

# ruff: noqa: SLF001

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from scorekeeper.errors import InputError
from scorekeeper.options import HouseRules

UNDO, REDO = "undo", "redo"


class HasId(Protocol):
    @property
    def id(self) -> int: ...


Entry = TypeVar("Entry", bound=HasId)
Result = TypeVar("Result")
_Change = tuple[int, Entry | None, Entry | None]  # where, what stood there, what stands there now


@dataclass(frozen=True)
class Step:
    """What one undo takes back. Undo and redo are themselves steps, with no events."""

    label: str
    events: tuple[Any, ...] = ()


class History(ABC, Generic[Entry, Result]):
    """Events edit a list of entries, such as deals. Each entry's result follows from the one
    before and is cached, so an event costs only as much as what comes after it."""

    kind: ClassVar[str]
    _EVENTS: ClassVar[tuple[type, ...]]

    def __init__(self, players: tuple[str, ...], rules: HouseRules, start: Result) -> None:
        self._opening = players, rules
        self._start = start
        self._entries: list[Entry] = []
        self._ids: set[int] = set()
        self._results: list[Result] = []
        self._history: list[Step] = []
        self._done: list[tuple[str, list[_Change[Entry]]]] = []
        self._undone: list[tuple[str, list[_Change[Entry]]]] = []
        self._events: list[Any] = []
        self._changes: list[_Change[Entry]] = []
        self._depth = 0
        self._last_id = 0
        self._journal: Callable[[int, Step], None] | None = None

    @abstractmethod
    def _apply(self, event: Any) -> None:
        """Edit the entries through `_put`. Stored history comes this way, so refuse nothing."""

    @abstractmethod
    def _evaluate(self, entry: Entry, before: Result) -> Result: ...

    @property
    @abstractmethod
    def players(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def totals(self) -> dict[str, int]: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]: ...

    def _conclude(self, first: int, touched: set[int]) -> None:
        """Record whatever follows from a step that changed the entries with these ids, none before place `first`."""

    @property
    def next_undo(self) -> str | None:
        """What `undo` would take back, in a few words."""
        return self._done[-1][0] if self._done else None

    @property
    def next_redo(self) -> str | None:
        return self._undone[-1][0] if self._undone else None

    def undo(self) -> None:
        self._travel(UNDO)

    def redo(self) -> None:
        self._travel(REDO)

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Make the changes inside one step: stored together, undone together, all or none."""
        events, changes = len(self._events), len(self._changes)
        self._depth += 1
        try:
            yield
            if self._depth == 1 and self._events:
                self._conclude(min(at for at, _, _ in self._changes), {new.id for _, _, new in self._changes if new})
                self._after()  # a change that leaves a later entry impossible is refused here
                self._commit(Step("change" if label in (UNDO, REDO) else label, tuple(self._events)))
        except BaseException:
            self._revert(self._changes[changes:])
            del self._events[events:], self._changes[changes:]
            raise
        finally:
            self._depth -= 1

    def _snapshot(self) -> Self:
        """A copy for another thread to read while this game goes on."""
        self._after()
        twin = copy.copy(self)
        twin._entries, twin._results = list(self._entries), list(self._results)
        twin._done, twin._undone = self._done[-1:], self._undone[-1:]
        twin._history, twin._events, twin._changes, twin._journal = [], [], [], None
        return twin

    def _before_step(self) -> Self:
        """A copy of the game as it stood before the step that is under way."""
        twin = self._snapshot()
        twin._ids = set(self._ids)
        twin._revert(self._changes)
        return twin

    def _record(self, event: Any) -> None:
        self._events.append(event)
        self._apply(event)

    def _commit(self, step: Step) -> None:
        self._keep(step)
        self._done.append((step.label, self._changes))
        self._undone.clear()
        self._events, self._changes = [], []

    def _keep(self, step: Step) -> None:
        if self._journal:
            self._journal(len(self._history), step)
        self._history.append(step)

    def _replay(self, step: Step) -> None:
        if step.label in (UNDO, REDO):
            self._travel(step.label)
            return
        for event in step.events:
            self._apply(event)
        self._commit(step)

    def _travel(self, way: str) -> None:
        source, target = (self._done, self._undone) if way == UNDO else (self._undone, self._done)
        if self._depth or not source:
            raise InputError(f"cannot {way} inside a step" if source else f"nothing to {way}")
        self._keep(Step(way))
        label, changes = source.pop()
        self._revert(changes)
        target.append((label, [(at, new, old) for at, old, new in reversed(changes)]))

    def _revert(self, changes: Sequence[_Change[Entry]]) -> None:
        for at, old, new in reversed(changes):
            self._swap(at, new, old)

    def _swap(self, at: int, old: Entry | None, new: Entry | None) -> None:
        self._entries[at : at + (old is not None)] = [] if new is None else [new]
        self._ids -= {old.id} if old else set()
        self._ids |= {new.id} if new else set()
        del self._results[at:]

    def _put(self, at: int, old: Entry | None, new: Entry | None) -> None:
        """Insert, replace or remove the entry at a place."""
        self._changes.append((at, old, new))
        self._swap(at, old, new)
        if new is not None:
            self._last_id = max(self._last_id, new.id)

    def _new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _find(self, id: int) -> int:
        for at in reversed(range(len(self._entries))):
            if self._entries[at].id == id:
                return at
        raise InputError("that part of the game is no longer there")

    def _after(self, count: int | None = None) -> Result:
        """The result of the first `count` entries, or of all."""
        count = len(self._entries) if count is None else count
        while len(self._results) < count:
            before = self._results[-1] if self._results else self._start
            self._results.append(self._evaluate(self._entries[len(self._results)], before))
        return self._results[count - 1] if count else self._start

    def _timeline(self) -> list[tuple[Entry, Result]]:
        self._after()
        return list(zip(self._entries, self._results, strict=True))


AnyHistory = TypeVar("AnyHistory", bound=History[Any, Any])


def snapshot(game: AnyHistory) -> AnyHistory:
    """A copy for another thread to read while the game goes on."""
    return game._snapshot()


def steps(game: History[Any, Any]) -> Sequence[Step]:
    """All that was done, undo and redo included, so their number grows with every change."""
    return game._history


def opening(game: History[Any, Any]) -> tuple[tuple[str, ...], HouseRules]:
    """The players and rules that the game was made with, from which its steps replay."""
    return game._opening


def standing(game: History[Any, Result], count: int | None = None) -> Result:
    """The result of the first `count` entries, or of all."""
    return game._after(count)


def timeline(game: History[Entry, Result]) -> list[tuple[Entry, Result]]:
    """Each entry, with how things stood after it."""
    return game._timeline()


def event_kinds(game: History[Any, Any]) -> tuple[type, ...]:
    return game._EVENTS


def replay(game: History[Any, Any], stored: Iterable[Step]) -> None:
    for step in stored:
        game._replay(step)
    game._after()


def set_journal(game: History[Any, Any], journal: Callable[[int, Step], None] | None) -> None:
    """`journal` is called with each step's number before the step counts. If it raises, the step is void."""
    game._journal = journal
