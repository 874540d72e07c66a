"""Which steps of a game stand, and which undo and redo would take.

A camera's steps are *derived*: they follow from its evidence and from what people have done. Where they can be worked
out again, undo takes back a person's last step together with all that were derived since, and redo brings those back
in place of any that were derived meanwhile. So each leaves the game exactly as it once was.
"""

from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

DERIVED = "following"  # the label of a derived step. It is stored.

Entry = TypeVar("Entry")


class Change(NamedTuple, Generic[Entry]):
    """One entry put in, replaced or taken out."""

    at: int
    old: Entry | None
    new: Entry | None


@dataclass(frozen=True)
class _MadeStep(Generic[Entry]):
    label: str
    number: int  # its place in the history
    depth: int  # how many steps stood before it
    changes: list[Change[Entry]]


class UndoStack(Generic[Entry]):
    def __init__(self) -> None:
        self._done: list[_MadeStep[Entry]] = []
        self._undone: list[_MadeStep[Entry]] = []  # the next to be redone is last
        self.derivable_from: int | None = None  # the number from which derived steps can be worked out again

    def copy(self) -> Self:
        twin = type(self)()
        twin._done, twin._undone = list(self._done), list(self._undone)  # noqa: SLF001
        twin.derivable_from = self.derivable_from
        return twin

    def push(self, label: str, number: int, changes: list[Change[Entry]]) -> None:
        self._done.append(_MadeStep(label, number, len(self._done), changes))
        if label != DERIVED:
            self._undone.clear()

    @property
    def position(self) -> int | None:
        """Names the game as it now stands. It is the same again when undo or redo comes back here."""
        return self._done[-1].number if self._done else None

    def _is_derivable(self, step: _MadeStep[Entry]) -> bool:
        return step.label == DERIVED and self.derivable_from is not None and step.number >= self.derivable_from

    def to_undo(self) -> list[str]:
        """The labels of the steps that one undo takes back, the oldest first."""
        for step in reversed(self._done):
            if not self._is_derivable(step):
                return [each.label for each in self._done[step.depth :]]
        return []

    def to_redo(self) -> list[str]:
        """The labels of the steps that one redo brings back, the oldest first."""
        if not self._undone or self._is_derivable(first := self._undone[-1]):
            return []
        if not all(map(self._is_derivable, self._done[first.depth :])):
            return []  # it would lose steps for good
        labels = [first.label]
        for step in reversed(self._undone[:-1]):
            if not self._is_derivable(step):
                break
            labels.append(step.label)
        return labels

    def undo_one(self) -> list[Change[Entry]]:
        """Take back the last step. Returns the changes to make, in order."""
        step = self._done.pop()
        self._undone.append(step)
        return reverse(step.changes)

    def redo_one(self) -> list[Change[Entry]]:
        """Bring back one step, in place of those that were derived without it. Returns the changes to make."""
        step = self._undone.pop()
        derived_meanwhile = [change for each in self._done[step.depth :] for change in each.changes]
        self._done[step.depth :] = [step]
        return [*reverse(derived_meanwhile), *step.changes]


def reverse(changes: list[Change[Entry]]) -> list[Change[Entry]]:
    """The changes that take these back."""
    return [Change(at, old=new, new=old) for at, old, new in reversed(changes)]
