"""What all commands for one game share: naming the game, refusing a stale command, and announcing side effects.

A command that is offered carries the revision of what it edits. If that has changed by the time the command comes back,
its sender is shown the new value, and may still go on. So nobody overwrites another's edit without seeing it.
"""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from companion.actions import Action, Ask, Form, Group, Outcome, choose
from companion.command import Command
from companion.room import Room
from companion.side_effects import side_effects
from companion.sitting import Sitting
from scorekeeper import Deal, InputError

_table = ContextVar("table", default=0)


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
    """A command for one open game. It defines `apply`; or `carry_out`, if it reaches beyond that game."""

    reversed_by: ClassVar[Literal["undo", "redo"]] = "undo"  # what is offered beside the notice of its effects

    table: int = field(default_factory=_table.get)  # the id of a table or a replay; 0 is whatever is on the table
    answers: str = ""  # the id of a question, an alert or a round, which must still be open
    revision: str = ""  # of what it edits, as that stood when it was offered

    @property
    def edited_plays(self) -> tuple[int, ...]:
        """The plays that its sender means to change. A change to any other is announced."""
        return ()

    def describe_target(self, sitting: Sitting) -> str:
        """What this command edits, as it stands now, in a sentence. Empty if it can overwrite nobody's work."""
        return ""

    def grounds(self, deal: Deal) -> object:
        """What a person was looking at, if this command is a judgement. It holds only while that is the same."""
        return None

    def apply(self, sitting: Sitting) -> Outcome:
        """Change the game, or return a form that asks for more."""
        raise NotImplementedError

    def checked_sitting(self, room: Room) -> Sitting:
        """Return the game that this command is for, unless the command has gone stale since it was offered."""
        sitting = room.sitting(self.table)
        if self.answers and self.answers not in sitting.open:
            raise InputError("that has been answered already, or the game has moved on")
        if self.revision and self.revision != revision_of(self, sitting):
            go_on = Action("Go on with my change", self)
            raise Ask(choose("This has just been changed", [go_on], self.describe_target(sitting)))
        return sitting

    def carry_out(self, room: Room) -> Outcome:
        sitting = self.checked_sitting(room)
        review = room.reviews.review_of(sitting)
        changes_before, deals_before = sitting.changes, sitting.deals
        with offered_at(sitting.id):
            outcome = review.edit(self) if review else self.apply(sitting)
        if sitting.changes != changes_before:
            room.note_edit(sitting)
            room.notices += side_effects(deals_before, sitting.deals, self.edited_plays)
            if sitting is room.table:
                room.way_back = self.reversed_by
        room.camera.recount()
        if review and not isinstance(outcome, Form):
            return review.follow_calls() or outcome
        return outcome


def revision_of(command: GameCommand, sitting: Sitting) -> str:
    """A short text that changes whenever what the command edits does."""
    return f"{zlib.crc32(command.describe_target(sitting).encode()):08x}"


def stamped(form: Form, room: Room) -> Form:
    """The form with a revision on each of its commands, and one id for them all, since it is answered once."""
    form_id = secrets.token_hex(8)

    def stamp(command: Command | None) -> Command | None:
        if command is None:
            return None
        command = replace(command, id=form_id)
        if not isinstance(command, GameCommand):
            return command
        try:
            return replace(command, revision=revision_of(command, room.sitting(command.table)))
        except InputError:  # what it edits is gone, which the command will say itself
            return command

    groups = []
    for group in form.groups:
        actions = tuple(replace(action, command=stamp(action.command)) for action in group.actions)
        groups.append(Group(group.label, actions))
    return replace(form, command=stamp(form.command), groups=tuple(groups))
