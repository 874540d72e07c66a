"""Every change that a client can ask for, as plain data.

Most reach a client ready-made, in an action. Only those in `laptop` and `review` are ever built by one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from companion.actions import Outcome
    from companion.sitting import Sitting

C = TypeVar("C", bound="Command")
FOR_PHONES: dict[str, type["Command"]] = {}
_table = ContextVar("table", default=0)


@dataclass(frozen=True)
class Command:
    laptop_only: ClassVar[bool] = False  # it names a path or a camera, or reaches beyond this sitting

    # However often a command with this id arrives, it is carried out once. A form comes with one; a phone adds one.
    id: str = field(default="", kw_only=True, compare=False)


@dataclass_transform(frozen_default=True)
def command(kind: type[C]) -> type[C]:
    if not kind.laptop_only:
        FOR_PHONES[kind.__name__] = kind
    return dataclass(frozen=True)(kind)


@contextmanager
def offered_at(table: int) -> Iterator[None]:
    """Every game command that is made meanwhile names this table, and is refused at any other."""
    token = _table.set(table)
    try:
        yield
    finally:
        _table.reset(token)


@dataclass(frozen=True, kw_only=True)
class GameCommand(Command):
    table: int = field(default_factory=_table.get)  # the id of a table or a replay; 0 is whatever is on the table
    answers: str = ""  # the id of a question, an alert or a round, which must still be open
    revision: str = ""  # of what it edits, as that stood when it was offered

    @property
    def edited_plays(self) -> tuple[int, ...]:
        """The plays that its sender means to change. A change to any other is announced."""
        return ()

    def describe_target(self, sitting: "Sitting") -> str:
        """What this command edits, as it stands now, in a sentence. Empty if it can overwrite nobody's work."""
        return ""

    def apply(self, sitting: "Sitting") -> "Outcome":
        """On the companion's thread. One that reaches beyond its sitting is carried out by the companion instead."""
        raise NotImplementedError
