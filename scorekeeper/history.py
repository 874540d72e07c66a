"""The append-only list of events that every game is computed from, with undo and redo.

What only Trickwatch needs of a game is a function at the end of this module, so that its own members stay few.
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
from scorekeeper.undo import Change, UndoStack, reverse

UNDO, REDO = "undo", "redo"


class HasId(Protocol):
    @property
    def id(self) -> int: ...


Entry = TypeVar("Entry", bound=HasId)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Step:
    """Events that are stored and undone together. Undo and redo are themselves steps, with no events."""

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
        self._ids: set[int] = set()  # of the entries
        self._results: list[Result] = []  # after each entry, as far as they have been worked out
        self._history: list[Step] = []
        self._stack: UndoStack[Entry] = UndoStack()
        # Of the step that is under way.
        self._events: list[Any] = []
        self._changes: list[Change[Entry]] = []
        self._depth = 0  # how many calls of `step` are open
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
        return next(iter(self._stack.to_undo()), None)

    @property
    def next_redo(self) -> str | None:
        return next(iter(self._stack.to_redo()), None)

    def undo(self) -> None:
        self._undo_or_redo(UNDO, len(self._stack.to_undo()))

    def redo(self) -> None:
        self._undo_or_redo(REDO, len(self._stack.to_redo()))

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Make the changes inside one step: stored together, undone together, all or none."""
        events_before, changes_before = len(self._events), len(self._changes)
        self._depth += 1
        try:
            yield
            if self._depth == 1 and self._events:
                self._finish_step(label)
        except BaseException:
            self._make(reverse(self._changes[changes_before:]))
            del self._events[events_before:]
            del self._changes[changes_before:]
            raise
        finally:
            self._depth -= 1

    def _finish_step(self, label: str) -> None:
        first = min(change.at for change in self._changes)
        touched = {change.new.id for change in self._changes if change.new}
        self._conclude(first, touched)
        self._after()  # a change that leaves a later entry impossible is refused here
        if label in (UNDO, REDO):
            label = "change"  # or it would be replayed as one of those
        self._commit(Step(label, tuple(self._events)))

    def _snapshot(self) -> Self:
        """A copy for another thread to read while this game goes on."""
        self._after()
        twin = copy.copy(self)
        twin._entries, twin._results = list(self._entries), list(self._results)
        twin._stack = self._stack.copy()
        twin._history, twin._events, twin._changes = [], [], []
        twin._journal = None
        return twin

    def _before_step(self) -> Self:
        """A copy of the game as it stood before the step that is under way."""
        twin = self._snapshot()
        twin._ids = set(self._ids)
        twin._make(reverse(self._changes))
        return twin

    def _record(self, event: Any) -> None:
        self._events.append(event)
        self._apply(event)

    def _commit(self, step: Step) -> None:
        self._append_to_history(step)
        self._stack.push(step.label, len(self._history) - 1, self._changes)
        self._events, self._changes = [], []

    def _append_to_history(self, step: Step) -> None:
        if self._journal:
            self._journal(len(self._history), step)
        self._history.append(step)

    def _replay(self, step: Step) -> None:
        if step.label in (UNDO, REDO):
            self._undo_or_redo(step.label, 1)
            return
        for event in step.events:
            self._apply(event)
        self._commit(step)

    def _undo_or_redo(self, way: str, count: int) -> None:
        if not count:
            raise InputError(f"nothing to {way}")
        if self._depth:
            raise InputError(f"cannot {way} inside a step")
        for _ in range(count):
            self._append_to_history(Step(way))
            self._make(self._stack.undo_one() if way == UNDO else self._stack.redo_one())

    def _make(self, changes: Sequence[Change[Entry]]) -> None:
        for at, old, new in changes:
            self._swap(at, old, new)

    def _swap(self, at: int, old: Entry | None, new: Entry | None) -> None:
        if old is not None:
            del self._entries[at]
            self._ids.discard(old.id)
        if new is not None:
            self._entries.insert(at, new)
            self._ids.add(new.id)
        del self._results[at:]

    def _put(self, at: int, old: Entry | None, new: Entry | None) -> None:
        """Insert, replace or remove the entry at a place."""
        self._changes.append(Change(at, old, new))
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
        if count is None:
            count = len(self._entries)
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


def position(game: History[Any, Any]) -> int | None:
    """Names the game as it now stands. It is the same again when undo or redo comes back here."""
    return game._stack.position


def set_derivable_from(game: History[Any, Any], number: int) -> None:
    """Promise to work out again the derived steps from this number on, whenever undo or redo takes them away."""
    game._stack.derivable_from = number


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
