"""Commands for any game."""

from collections.abc import Mapping

from companion.actions import Action, Field, Form, Group, Outcome
from companion.commands import GameCommand, command
from companion.recordings import is_recording
from companion.room import Room
from companion.sitting import Sitting
from companion.typed import figure_fields, figures
from scorekeeper import InputError
from scorekeeper.edits import Adjustment
from scorekeeper.games import KINDS
from scorekeeper.history import timeline

SWITCHES = {
    "earlier": "Show earlier tricks",
    "voids": "Show who is out of a suit",
    "by-hand": "Play cards by hand",
}


@command
class Undo(GameCommand):
    reversed_by = "redo"

    def apply(self, sitting: Sitting) -> None:
        sitting.history.undo()


@command
class Redo(GameCommand):
    def apply(self, sitting: Sitting) -> None:
        sitting.history.redo()


@command
class Pause(GameCommand):
    paused: bool = True

    def apply(self, sitting: Sitting) -> None:
        sitting.pause(self.paused)


@command
class Switch(GameCommand):
    name: str
    on: bool = True

    def apply(self, sitting: Sitting) -> None:
        if self.name not in SWITCHES:
            raise InputError("there is no such switch")
        if self.on:
            sitting.shown.add(self.name)
        else:
            sitting.shown.discard(self.name)


@command
class Rematch(GameCommand):
    """A new game for the same players, under the same rules and camera."""

    def carry_out(self, room: Room) -> None:
        old = self.checked_sitting(room)
        if not old.game.winners:
            raise InputError("this game is not over")
        played = old.tricks if old.scribe else old.rounds
        game = KINDS[played.kind].start(played.players, played.rules)
        was_kept = old.stored is not None or old in room.shelf.unsaved
        camera = None if is_recording(room.camera.settings) else room.camera.settings
        room.put_on_table(room.shelf.add(game) if was_kept else Sitting(game), camera)


@command
class EndGame(GameCommand):
    def apply(self, sitting: Sitting) -> None:
        if sitting.game.winners:
            raise InputError("the game is over")
        game = sitting.tricks if sitting.scribe else sitting.rounds
        game.end()


@command
class Rename(GameCommand):
    player: str
    name: str | None = None

    def apply(self, sitting: Sitting) -> Outcome:
        if self.name is None:
            return Form(f"Rename {self.player}", self, (Field("name", "text", "Name", self.player),), "Rename")
        sitting.game.rename(self.player, self.name)
        return None


def _adjustments(sitting: Sitting) -> list[Adjustment]:
    return [entry for entry, _ in timeline(sitting.game) if isinstance(entry, Adjustment)]


def _describe_row(row: Adjustment) -> str:
    parts = [f"{player} {points:+}" for player, points in row.points]
    if row.remark:
        parts.append(f"“{row.remark}”")
    return f"The sheet has a row of {', '.join(parts)}."


@command
class Adjust(GameCommand):
    """A row of its own on the sheet: a penalty, a remark, or with `first`, the totals from paper."""

    points: Mapping[str, str] | None = None
    remark: str | None = None
    row: int | None = None  # to change one that is there
    first: bool = False

    def describe_target(self, sitting: Sitting) -> str:
        """A new row is held against those that are there, since two people may each add the same penalty."""
        rows = _adjustments(sitting)
        if self.row is not None:
            rows = [row for row in rows if row.id == self.row]
        if not rows:
            return "The sheet has no such row."
        return " ".join(map(_describe_row, rows))

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.game
        if self.points is None and self.remark is None:
            return self._form(sitting)
        points = figures(self.points or {}, list(game.totals))
        game.adjust(points, self.remark or "", row=self.row, first=self.first)
        return None

    def _form(self, sitting: Sitting) -> Form:
        blank = Adjustment(0, (), "Brought over" if self.first else "")
        old = next((row for row in _adjustments(sitting) if row.id == self.row), blank)
        old_points = dict(old.points)
        points_fields = figure_fields("points", dict.fromkeys([*sitting.game.players, *old_points]), old_points)
        fields = (*points_fields, Field("remark", "text", "Remark", old.remark))
        if self.row:
            delete = Group("", (Action("Delete this row", RemoveAdjustment(self.row)),))
            return Form("Change this row", self, fields, "Change it", groups=(delete,))
        if self.first:
            return Form("Start from totals on paper", self, fields, "Bring them over", "They head the sheet.")
        about = "Points are added to the totals; put a minus to take some off."
        return Form("Add a penalty or a remark", self, fields, "Add it", about)


@command
class RemoveAdjustment(GameCommand):
    row: int

    def describe_target(self, sitting: Sitting) -> str:
        return Adjust(row=self.row).describe_target(sitting)

    def apply(self, sitting: Sitting) -> None:
        sitting.game.remove_adjustment(self.row)
