"""The base of all commands. It stands below everything that offers or carries one, so it is plain data."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar, dataclass_transform

C = TypeVar("C", bound="Command")
FOR_PHONES: dict[str, type["Command"]] = {}  # the commands that a phone may send, by name


@dataclass(frozen=True)
class Command:
    """One change that a client can ask for: its data, and the method that carries it out."""

    laptop_only: ClassVar[bool] = False  # it names a path or a camera, or reaches beyond the game on the table
    only_reads: ClassVar[bool] = False  # it changes nothing, so a phone that can only watch may send it

    # However often a command with this id arrives, it is carried out once. A form comes with one; a phone adds one.
    id: str = field(default="", kw_only=True, compare=False)

    def carry_out(self, workspace: Any) -> Any:
        """Make the change, on the companion's thread.

        It takes a `Workspace` and returns a `CommandResult`. Both stand above this module: subclasses name them.
        """
        raise NotImplementedError


@dataclass_transform(frozen_default=True)
def command(kind: type[C]) -> type[C]:
    """Make a command's class a frozen dataclass, and let phones send it unless it is for the laptop alone."""
    if not kind.laptop_only:
        FOR_PHONES[kind.__name__] = kind
    return dataclass(frozen=True)(kind)
