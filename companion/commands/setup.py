"""Commands that choose what is on the table: setting a game up, playing the same again, or resuming an earlier one.

A phone may send all but `SetSource` and `SaveRules`. It picks a camera from those offered, and never names one.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion import home
from companion.actions import Action, Ask, BackgroundWork, CommandResult, Field, Form, choose
from companion.camera import PHONE, camera_names
from companion.commands import Command, command
from companion.commands.laptop import LaptopCommand
from companion.commands.rule_forms import rule_form
from companion.feed import SourceSettings
from companion.game_draft import GameDraft
from companion.preferences import Setup
from companion.recordings import is_recording
from companion.workspace import Workspace
from scorekeeper import InputError
from scorekeeper.games import KINDS, find_kind
from scorekeeper.players import counted, find_player, listed, seat_names
from scorekeeper.presets import named_rules, save_preset
from vision.sources.framing import Framing

NO_CAMERA = ""  # as a choice of `SetCamera`
WHOLE = 1000  # the width and the height of the picture, for `SetArea`
SMALLEST_AREA = 100  # on each side
MOST_SEATS = max(kind.seats[1] for kind in KINDS.values())


def _draft(workspace: Workspace) -> GameDraft:
    if workspace.draft is None:
        raise InputError("the set-up is over: someone has started the game, or cancelled it")
    return workspace.draft


def _game_draft(workspace: Workspace) -> GameDraft:
    draft = _draft(workspace)
    if draft.camera_only:
        raise InputError("only the camera is being changed")
    return draft


def _ask_before_leaving(workspace: Workspace, agreed_for: int, going_on: Callable[[int], Command]) -> None:
    """Ask first if an unfinished game is on the table, unless the sender has agreed to leave that very game."""
    table = workspace.table
    if table is None or table.game.winners or table.id == agreed_for:
        return
    if table.stored is None and table not in workspace.saved_games.unsaved:  # the demo
        return
    title = f"Leave this game of {KINDS[table.game.kind].title}?"
    about = f"{listed(table.game.players)} have not finished it. It is kept, and can be resumed from the earlier games."
    raise Ask(choose(title, [Action("Leave it for now", going_on(table.id))], about))


def _live_camera(workspace: Workspace) -> SourceSettings | None:
    """The camera that goes on to another game: the one in use, or with no game on the table, the last one."""
    if workspace.draft:
        camera = workspace.draft.camera
    elif workspace.table and workspace.table.watched:
        camera = workspace.camera.settings
    else:
        camera = workspace.last_evening.camera
    return None if is_recording(camera) else camera


def camera_choice(camera: SourceSettings, workspace: Workspace) -> str:
    """How `SetCamera` names a camera. It gives away no address and no path."""
    if camera.source == PHONE or camera.source in workspace.camera.available:
        return str(camera.source)
    draft = workspace.draft
    before = (draft.earlier_camera if draft else None) or workspace.last_evening.camera
    return "as before" if before and before.source == camera.source else "as chosen"


def _look_for_cameras(workspace: Workspace) -> BackgroundWork:
    def keep(names: dict[str, str]) -> None:
        workspace.camera.available = names

    return BackgroundWork(camera_names, keep)


@command
class NewGame(Command):
    """Clear the table and open the set-up, filled in as the last game was."""

    kind: str | None = None
    leaving: int = 0  # the id of the unfinished table that its sender has agreed to leave

    def carry_out(self, workspace: Workspace) -> CommandResult:
        if workspace.draft and not workspace.draft.camera_only:  # another screen was first
            SetGame(self.kind or workspace.draft.kind).carry_out(workspace)
            return None
        _ask_before_leaving(workspace, self.leaving, lambda table: replace(self, leaving=table))
        last = workspace.last_evening.setup or Setup()
        kind = find_kind(self.kind or last.kind)
        camera = _live_camera(workspace)
        draft = GameDraft(kind, tuple(last.players), workspace.last_evening.rules_for(kind), camera)
        if table := workspace.table:
            draft.earlier_game = table.stored
            draft.earlier_camera = camera if table.watched else None
        workspace.put_on_table(None)
        workspace.draft = draft
        workspace.try_camera(camera)
        return _look_for_cameras(workspace)


@command
class SameAgain(Command):
    """Start a game as the last one was set up."""

    leaving: int = 0

    def carry_out(self, workspace: Workspace) -> CommandResult:
        last = workspace.last_evening.setup
        if last is None:
            return NewGame(leaving=self.leaving).carry_out(workspace)
        _ask_before_leaving(workspace, self.leaving, lambda table: replace(self, leaving=table))
        workspace.put_on_table(workspace.saved_games.add(last.game()), _live_camera(workspace))
        return None


@command
class ResumeGame(Command):
    """Put an earlier game on the table."""

    game: int  # its id in the store
    leaving: int = 0

    def carry_out(self, workspace: Workspace) -> None:
        if workspace.table and workspace.table.stored == self.game:
            return
        _ask_before_leaving(workspace, self.leaving, lambda table: replace(self, leaving=table))
        open_game = workspace.open_stored(self.game)
        workspace.put_on_table(open_game, None if open_game.game.winners else _live_camera(workspace))


@command
class ChangeCamera(Command):
    """Open the set-up on the camera alone. The game is followed as before until another camera or area is tried."""

    def carry_out(self, workspace: Workspace) -> CommandResult:
        if workspace.draft:
            return None
        table = workspace.open_game()
        game = table.tricks if table.tracked else table.rounds
        camera = workspace.camera.settings if table.watched else None
        workspace.draft = GameDraft(game.kind, game.players, game.rules, camera, True, earlier_camera=camera)
        return _look_for_cameras(workspace)


@command
class LookForCameras(Command):
    def carry_out(self, workspace: Workspace) -> CommandResult:
        return _look_for_cameras(workspace)


@command
class FinishSetup(Command):
    """Start the game; or go on with the camera that was chosen."""

    def carry_out(self, workspace: Workspace) -> None:
        draft = _draft(workspace)
        if draft.camera_only:
            workspace.draft = None
            if draft.camera_tried:
                workspace.use_camera(draft.camera)
        else:
            workspace.put_on_table(workspace.saved_games.add(draft.game()), draft.camera)
        workspace.last_evening.remember(draft)


@command
class CancelSetup(Command):
    """Go back to the game and the camera that were there before. A video is not gone back to: it would begin again."""

    def carry_out(self, workspace: Workspace) -> None:
        draft = _draft(workspace)
        workspace.draft = None
        camera = None if is_recording(draft.earlier_camera) else draft.earlier_camera
        if draft.camera_only:
            if draft.camera_tried:
                workspace.use_camera(camera)
            return
        workspace.use_camera(None)
        if draft.earlier_game is not None:
            workspace.put_on_table(workspace.open_stored(draft.earlier_game), camera)


@command
class SetGame(Command):
    kind: str

    def carry_out(self, workspace: Workspace) -> None:
        draft, kind = _game_draft(workspace), find_kind(self.kind)
        if kind != draft.kind:
            draft.kind, draft.rules = kind, workspace.last_evening.rules_for(kind)


@command
class SetPlayers(Command):
    """Seat these players, clockwise."""

    players: tuple[str, ...]

    def carry_out(self, workspace: Workspace) -> None:
        if len(self.players) > MOST_SEATS:
            raise InputError(f"no game takes more than {counted(MOST_SEATS, 'player')}")
        _game_draft(workspace).players = seat_names(self.players, MOST_SEATS, fewest=0)


@command
class AddPlayers(Command):
    """Seat one more player, or several with commas between them."""

    names: str = ""
    whole: bool = False  # it is one name, even if it has a comma

    def carry_out(self, workspace: Workspace) -> None:
        given = [self.names] if self.whole else self.names.split(",")
        names = [name for name in given if name.strip()]
        if not names:
            raise InputError("type a name")
        SetPlayers((*_game_draft(workspace).players, *names)).carry_out(workspace)


@command
class MovePlayer(Command):
    """Change seats with the player so many seats clockwise; or with None, leave the table."""

    player: str
    seats: int | None = None

    def carry_out(self, workspace: Workspace) -> None:
        draft = _game_draft(workspace)
        players = list(draft.players)
        seat = players.index(find_player(self.player, players))
        if self.seats is None:
            del players[seat]
        else:
            other = (seat + self.seats) % len(players)
            players[seat], players[other] = players[other], players[seat]
        draft.players = tuple(players)


@command
class SetRule(Command):
    """Set one house rule. With no value, the reply is its choices."""

    name: str
    value: str | None = None

    def carry_out(self, workspace: Workspace) -> CommandResult:
        draft = _game_draft(workspace)
        if self.value is None:
            return rule_form(draft.rules, self.name, partial(SetRule, self.name))
        draft.rules = draft.rules.with_options({self.name: self.value})
        return None


@command
class TakePreset(Command):
    name: str

    def carry_out(self, workspace: Workspace) -> None:
        draft = _game_draft(workspace)
        draft.rules = named_rules(type(draft.rules), self.name, home.presets(draft.kind))


@command
class SaveRules(LaptopCommand):
    """Keep the rules as they stand, under a name of the table's own."""

    name: str | None = None

    def carry_out(self, workspace: Workspace) -> CommandResult:
        draft = _game_draft(workspace)
        if self.name is None:
            return Form("Keep these rules", self, (Field("name", "text", "Name"),), "Keep them")
        home.prepare()
        save_preset(draft.rules, self.name, home.presets(draft.kind))
        home.keep_private()
        return "They are offered first from now on."


@command
class SetCamera(Command):
    """Try one of the cameras that are offered."""

    choice: str

    def carry_out(self, workspace: Workspace) -> None:
        draft = _draft(workspace)
        before = draft.earlier_camera or workspace.last_evening.camera
        if self.choice == NO_CAMERA:
            workspace.try_camera(None)
        elif draft.camera and self.choice == camera_choice(draft.camera, workspace):
            if not is_recording(draft.camera):  # which would begin again
                workspace.try_camera(draft.camera)
        elif before and self.choice == camera_choice(before, workspace) and not is_recording(before):
            workspace.try_camera(before)
        elif self.choice == PHONE or self.choice in workspace.camera.available:
            workspace.try_camera(SourceSettings(self.choice))
        else:
            raise InputError("that camera is no longer there")


@command
class SetArea(Command):
    """Mark the playing area of a phone's picture. What the computer's own cameras may see is set on the computer."""

    area: tuple[int, int, int, int] = (0, 0, WHOLE, WHOLE)  # left, top, right and bottom
    mirrored: bool = False

    def carry_out(self, workspace: Workspace) -> None:
        camera = _draft(workspace).camera
        if camera is None or camera.source != PHONE:
            raise InputError("the playing area of this camera is marked on the computer")
        left, top, right, bottom = self.area
        if min(self.area) < 0 or max(self.area) > WHOLE or min(right - left, bottom - top) < SMALLEST_AREA:
            raise InputError("mark a larger playing area, inside the picture")
        area = tuple(edge / WHOLE for edge in self.area)
        workspace.try_camera(replace(camera, framing=Framing(area, self.mirrored)))


@command
class SetSource(LaptopCommand):
    """Try any camera, address or video, with its playing area."""

    camera: SourceSettings | None

    def carry_out(self, workspace: Workspace) -> None:
        _draft(workspace)
        workspace.try_camera(self.camera)
