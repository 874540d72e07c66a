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

from companion.actions import Action, Ask, CommandResult, Form, choose
from companion.command import Command
from companion.open_game import OpenGame
from companion.side_effects import side_effects
from companion.workspace import Workspace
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

    def describe_target(self, open_game: OpenGame) -> str:
        """What this command edits, as it stands now, in a sentence. Empty if it can overwrite nobody's work."""
        return ""

    def grounds(self, deal: Deal) -> object:
        """What a person was looking at, if this command is a judgement. It holds only while that is the same."""
        return None

    def apply(self, open_game: OpenGame) -> CommandResult:
        """Change the game, or return a form that asks for more."""
        raise NotImplementedError

    def checked_open_game(self, workspace: Workspace) -> OpenGame:
        """Return the game that this command is for, unless the command has gone stale since it was offered."""
        open_game = workspace.open_game(self.table)
        if self.answers and self.answers not in open_game.open:
            raise InputError("that has been answered already, or the game has moved on")
        if self.revision and self.revision != revision_of(self, open_game):
            go_on = Action("Go on with my change", self)
            raise Ask(choose("This has just been changed", [go_on], self.describe_target(open_game)))
        return open_game

    def carry_out(self, workspace: Workspace) -> CommandResult:
        open_game = self.checked_open_game(workspace)
        review = workspace.reviews.review_of(open_game)
        changes_before, deals_before = open_game.changes, open_game.deals
        with offered_at(open_game.id):
            outcome = review.edit(self) if review else self.apply(open_game)
        if open_game.changes != changes_before:
            workspace.note_edit(open_game)
            workspace.notices += side_effects(deals_before, open_game.deals, self.edited_plays)
            if open_game is workspace.table:
                workspace.way_back = self.reversed_by
        workspace.camera.recount()
        if review and not isinstance(outcome, Form):
            return review.follow_calls() or outcome
        return outcome


def revision_of(command: GameCommand, open_game: OpenGame) -> str:
    """A short text that changes whenever what the command edits does."""
    return f"{zlib.crc32(command.describe_target(open_game).encode()):08x}"


def stamped(form: Form, workspace: Workspace) -> Form:
    """The form with a revision on each of its commands, and one id for them all, since it is answered once."""
    form_id = secrets.token_hex(8)

    def stamp(command: Command | None) -> Command | None:
        if command is None:
            return None
        command = replace(command, id=form_id)
        if not isinstance(command, GameCommand):
            return command
        try:
            return replace(command, revision=revision_of(command, workspace.open_game(command.table)))
        except InputError:  # what it edits is gone, which the command will say itself
            return command

    groups = []
    for group in form.groups:
        actions = tuple(replace(action, command=stamp(action.command)) for action in group.actions)
        groups.append(replace(group, actions=actions))
    return replace(form, command=stamp(form.command), groups=tuple(groups))
