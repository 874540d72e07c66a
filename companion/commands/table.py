"""Commands for any game."""

from collections.abc import Mapping

from companion.actions import Action, CommandResult, Field, Form, Group, choose
from companion.commands import GameCommand, command
from companion.open_game import OpenGame
from companion.recordings import is_recording
from companion.typed import figure_fields, figures
from companion.workspace import Workspace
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

    def apply(self, open_game: OpenGame) -> None:
        open_game.game.undo()


@command
class Redo(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        open_game.game.redo()


@command
class Pause(GameCommand):
    paused: bool = True

    def apply(self, open_game: OpenGame) -> None:
        open_game.pause(self.paused)


@command
class ScoreByHand(GameCommand):
    """Let go of the camera, so that each deal is typed."""

    def carry_out(self, workspace: Workspace) -> None:
        self.checked_open_game(workspace)
        workspace.use_camera(None)


@command
class Switch(GameCommand):
    name: str
    on: bool = True

    def apply(self, open_game: OpenGame) -> None:
        if self.name not in SWITCHES:
            raise InputError("there is no such switch")
        if self.on:
            open_game.shown.add(self.name)
        else:
            open_game.shown.discard(self.name)


@command
class Rematch(GameCommand):
    """A new game for the same players, under the same rules and camera."""

    def carry_out(self, workspace: Workspace) -> None:
        old = self.checked_open_game(workspace)
        if not old.game.winners:
            raise InputError("this game is not over")
        played = old.tricks if old.tracked else old.rounds
        game = KINDS[played.kind].start(played.players, played.rules)
        was_kept = old.stored is not None or old in workspace.saved_games.unsaved
        # A camera that is only being checked shows more than its playing area.
        in_use = workspace.draft.earlier_camera if workspace.draft else workspace.camera.settings
        camera = None if is_recording(in_use) else in_use
        workspace.put_on_table(workspace.saved_games.add(game) if was_kept else OpenGame(game), camera)


@command
class EndGame(GameCommand):
    def apply(self, open_game: OpenGame) -> None:
        if open_game.game.winners:
            raise InputError("the game is over")
        game = open_game.tricks if open_game.tracked else open_game.rounds
        game.end()


@command
class Rename(GameCommand):
    player: str
    name: str | None = None
    partners: tuple[str, ...] = ()  # who share the heading that was tapped, so the reply asks whose name is meant

    def apply(self, open_game: OpenGame) -> CommandResult:
        if self.partners:
            return choose("Whose name?", [Action(player, Rename(player)) for player in (self.player, *self.partners)])
        if self.name is None:
            return Form(f"Rename {self.player}", self, (Field("name", "text", "Name", self.player),), "Rename")
        open_game.game.rename(self.player, self.name)
        return None


def _adjustments(open_game: OpenGame) -> list[Adjustment]:
    return [entry for entry, _ in timeline(open_game.game) if isinstance(entry, Adjustment)]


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

    def describe_target(self, open_game: OpenGame) -> str:
        """A new row is held against those that are there, since two people may each add the same penalty."""
        rows = _adjustments(open_game)
        if self.row is not None:
            rows = [row for row in rows if row.id == self.row]
        if not rows:
            return "The sheet has no such row."
        return " ".join(map(_describe_row, rows))

    def apply(self, open_game: OpenGame) -> CommandResult:
        game = open_game.game
        if self.points is None and self.remark is None:
            return self._form(open_game)
        points = figures(self.points or {}, list(game.totals), game.takes_fractions)
        game.adjust(points, self.remark or "", row=self.row, first=self.first)
        return None

    def _form(self, open_game: OpenGame) -> Form:
        blank = Adjustment(0, (), "Brought over" if self.first else "")
        old = next((row for row in _adjustments(open_game) if row.id == self.row), blank)
        old_points = dict(old.points)
        points_fields = figure_fields("points", dict.fromkeys([*open_game.game.players, *old_points]), old_points)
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

    def describe_target(self, open_game: OpenGame) -> str:
        return Adjust(row=self.row).describe_target(open_game)

    def apply(self, open_game: OpenGame) -> None:
        open_game.game.remove_adjustment(self.row)
