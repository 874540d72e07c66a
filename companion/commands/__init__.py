"""Every change that a client can ask for, as plain data.

Most reach a client ready-made, in an action. Only those in `laptop` and `review` are ever built by one.
"""

from dataclasses import dataclass
from typing import ClassVar, TypeVar, dataclass_transform

C = TypeVar("C", bound="Command")
FOR_PHONES: dict[str, type["Command"]] = {}


@dataclass(frozen=True)
class Command:
    laptop_only: ClassVar[bool] = False  # it names a path or a camera, or reaches beyond this sitting


@dataclass_transform(frozen_default=True)
def command(kind: type[C]) -> type[C]:
    if not kind.laptop_only:
        FOR_PHONES[kind.__name__] = kind
    return dataclass(frozen=True)(kind)


@dataclass(frozen=True, kw_only=True)
class GameCommand(Command):
    table: int = 0  # the id of the table or replay that it was offered at; 0 is whatever is on the table
    answers: str = ""  # the id of a question, an alert or a round, which must still be open
