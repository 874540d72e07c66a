"""People's answers, corrections and rulings in a review. They are made again whenever its deal is worked out anew."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.actions import Ask, CommandResult, Form
from companion.commands import GameCommand
from companion.commands.deals import Vouch
from companion.commands.plays import Fill, locate
from companion.commands.table import Redo, Undo
from companion.open_game import OpenGame
from companion.reviewing.places import Place, find, places_in
from scorekeeper import Deal, InputError


class _Inserted:
    """Stands for a play that a person put in, which no photograph shows."""


@dataclass(frozen=True, eq=False)
class _Edit:
    command: GameCommand
    deal: Deal  # as it stood just before
    plays: dict[int, Place | _Inserted]  # what each id in the command stood for
    inserted: tuple[_Inserted, ...]


class ReviewEdits:
    """The edits of one review. One that does not apply now is kept, since its photograph may be put back."""

    def __init__(self) -> None:
        self._all: list[_Edit] = []
        self._done: list[_Edit] = []  # those that changed the present deal
        self._undone: list[_Edit] = []
        self._read: dict[int, Place] = {}  # the present deal's plays, before any edit
        self._inserted: dict[_Inserted, int] = {}
        self.set_aside = 0  # how many do not apply to the present deal

    @property
    def can_undo(self) -> bool:
        """The plays that were read from the photographs are nobody's edit, and are never undone."""
        return bool(self._done)

    def make(self, command: GameCommand, open_game: OpenGame, caveats: Sequence[str]) -> CommandResult:
        """Apply a command, and remember it. `caveats` say what must be settled before the deal can be vouched for."""
        if caveats and isinstance(command, Vouch):
            raise InputError(caveats[0])
        if isinstance(command, Undo) and not self.can_undo:
            raise InputError("nothing to undo")
        deals, changes = open_game.tricks.deals, open_game.changes
        outcome = command.apply(open_game)
        if open_game.changes == changes:
            return outcome
        if isinstance(command, Undo):
            undone = self._done.pop()
            self._all.remove(undone)
            self._undone.append(undone)
        elif isinstance(command, Redo):
            self._keep(self._undone.pop())
        elif deals:
            plays: dict[int, Place | _Inserted] = dict(self._read)
            plays.update({id: key for key, id in self._inserted.items()})
            inserted = {_Inserted(): id for id in _new_plays(deals[0], open_game)}
            self._inserted |= inserted
            self._undone.clear()
            self._keep(_Edit(command, deals[0], plays, tuple(inserted)))
        return outcome

    def _keep(self, edit: _Edit) -> None:
        self._all.append(edit)
        self._done.append(edit)

    def make_again(self, open_game: OpenGame) -> None:
        """Repeat every edit on a deal that is fresh from the photographs."""
        self._read = places_in(open_game.tricks.deals[0])
        self._done, self._undone, self._inserted, self.set_aside = [], [], {}, 0
        for edit in self._all:
            try:
                self._repeat(edit, open_game)
            except (InputError, Ask):
                self.set_aside += 1

    def _repeat(self, edit: _Edit, open_game: OpenGame) -> None:
        if not open_game.tricks.deals:
            raise InputError("that deal is no longer there")
        deal, changes = open_game.tricks.deals[0], open_game.changes
        places = [key for key in edit.plays.values() if isinstance(key, Place)]
        if places and not any(find(place, self._read) for place in places):
            raise InputError("these photographs are of another deal")
        command = self._translated(edit, open_game)
        if command.grounds(deal) != edit.command.grounds(edit.deal):
            raise InputError("what was judged has changed")
        if isinstance(form := command.apply(open_game), Form):
            raise Ask(form)
        if open_game.changes != changes:
            self._done.append(edit)
            self._inserted.update(zip(edit.inserted, _new_plays(deal, open_game), strict=False))

    def _translated(self, edit: _Edit, open_game: OpenGame) -> GameCommand:
        """The same command, with the ids of the present deal."""
        command = edit.command
        changes: dict[str, Any] = {"table": open_game.id}
        if getattr(command, "deal", None):
            changes["deal"] = open_game.tricks.deals[0].id
        for name in ("play", "before"):
            if play := getattr(command, name, None):
                changes[name] = self._id_now(edit, play)
        if plays := getattr(command, "plays", None):
            changes["plays"] = tuple(self._id_now(edit, play) for play in plays)
        if isinstance(command, Fill):
            beside = edit.deal.tricks[command.trick - 1].order[0].id
            _, trick, _ = locate(open_game.tricks, self._id_now(edit, beside))
            changes["trick"] = trick.number
        return replace(command, **changes)

    def _id_now(self, edit: _Edit, play: int) -> int:
        """Return the present id of a play that an edit named."""
        key = edit.plays.get(play)
        found = None
        if isinstance(key, Place):
            found = find(key, self._read)
        elif key:
            found = self._inserted.get(key)
        if found is None:
            raise InputError("that play is no longer there")
        return found


def _new_plays(before: Deal, open_game: OpenGame) -> list[int]:
    old = {play.id for play in before.plays}
    return [play.id for deal in open_game.tricks.deals for play in deal.plays if play.id not in old]
