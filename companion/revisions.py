"""Keeps one person from overwriting another's edit without seeing it.

A command that is offered carries the revision of what it edits. If that has changed by the time the command comes back,
its sender is shown the new value, and may still go on.
"""

import secrets
import zlib
from collections.abc import Callable
from dataclasses import replace

from companion.actions import Action, Ask, Form, Group, choose
from companion.commands import Command, GameCommand
from companion.sitting import Sitting
from scorekeeper import InputError


def revision_of(command: GameCommand, sitting: Sitting) -> str:
    """A short text that changes whenever what the command edits does."""
    return f"{zlib.crc32(command.describe_target(sitting).encode()):08x}"


def check_revision(command: GameCommand, sitting: Sitting) -> None:
    """Asks the sender again if what the command edits has changed since it was offered."""
    if command.revision and command.revision != revision_of(command, sitting):
        go_on = Action("Go on with my change", command)
        raise Ask(choose("This has just been changed", [go_on], command.describe_target(sitting)))


def stamped(form: Form, find_sitting: Callable[[int], Sitting]) -> Form:
    """The form with a revision on each of its commands, and one id for them all, since it is answered once."""
    form_id = secrets.token_hex(8)

    def stamp(command: Command | None) -> Command | None:
        if command is None:
            return None
        command = replace(command, id=form_id)
        if not isinstance(command, GameCommand):
            return command
        try:
            return replace(command, revision=revision_of(command, find_sitting(command.table)))
        except InputError:  # what it edits is gone, which the command will say itself
            return command

    groups = []
    for group in form.groups:
        actions = tuple(replace(action, command=stamp(action.command)) for action in group.actions)
        groups.append(Group(group.label, actions))
    return replace(form, command=stamp(form.command), groups=tuple(groups))
