"""Puts the views together as the whole state."""

from dataclasses import replace

from companion.actions import Action
from companion.camera import CameraControl
from companion.commands import offered_at
from companion.commands.decks import CHOOSE, LEARN
from companion.commands.setup import ChangeCamera, NewGame
from companion.cues import cued
from companion.decks import STANDARD
from companion.open_game import OpenGame
from companion.state import Camera, State, Table
from companion.views import rounds, tricks
from companion.views.home import home_screen, same_again
from companion.views.kept import kept_reviews
from companion.views.laptop import laptop
from companion.views.review import photo_review, played_review
from companion.views.setup import setup_screen
from companion.views.table import GAME, with_menu
from companion.workspace import Workspace

NO_CAMERA = "The camera gives no picture"


class StateBuilder:
    """Words a room as a state. The games are worded again only if they may have changed, which most frames do not."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._worded_from: object = None
        self._home_from: object = None

    def next_state(self, old: State) -> State:
        """Return the state that follows `old`, with cues for the changes and for the workspace's notices."""
        workspace = self._workspace
        new = replace(old, camera=_camera(workspace.camera), laptop=laptop(workspace))
        fingerprint = _fingerprint(workspace)
        if fingerprint != self._worded_from:
            self._worded_from = fingerprint
            setup = setup_screen(workspace.draft, workspace) if workspace.draft else None
            new = _with_games(replace(new, setup=setup), workspace)
        home_from = workspace.saved_games.recent, workspace.last_evening.setup, workspace.table
        if home_from != self._home_from:
            self._home_from = home_from
            new = replace(new, home=home_screen(workspace))
        new = cued(old, new, workspace.notices, _way_back(workspace, new.table))
        workspace.notices.clear()
        workspace.way_back = None
        return new


def _deck_is_unreadable(workspace: Workspace) -> bool:
    status = workspace.camera.status
    return status is not None and status.unreadable_deck


def _fingerprint(workspace: Workspace) -> object:
    """A value that changes whenever the words for the table or a review may."""
    parts: list[object] = [workspace.version, workspace.camera.lost, _deck_is_unreadable(workspace)]
    if workspace.draft:
        parts.append(workspace.camera.status)
    if table := workspace.table:
        parts += [table.changes, table.counter, workspace.saved_games.notes(table)]
        if table.tracked:
            parts += [table.tracked.trouble, table.tracked.notes]
    return parts


def _with_games(state: State, workspace: Workspace) -> State:
    for open_game in workspace.open_games:
        open_game.open.clear()  # the views open again whatever is still asked
    table = _table(workspace, workspace.table) if workspace.table else None
    state = replace(state, kept_reviews=kept_reviews(workspace.reviews.kept))
    played = played_review(workspace.reviews.played, workspace) if workspace.reviews.played else None
    if workspace.reviews.photographs:
        return replace(state, table=table, review=photo_review(workspace.reviews.photographs, workspace), played=played)
    return replace(state, table=table, review=played, played=None)


def _table(workspace: Workspace, open_game: OpenGame) -> Table:
    with offered_at(open_game.id):
        if open_game.tracked:
            table = tricks.table(open_game, _deck_is_unreadable(workspace))
        else:
            table = rounds.table(open_game)
    if workspace.camera.lost and table.tricks and not (table.winners or table.paused):
        table = replace(table, status=NO_CAMERA, headline=table.alert.headline if table.alert else NO_CAMERA)
    actions = [Action("Camera…", ChangeCamera(), name="camera")]
    if open_game.watched and open_game.deck == STANDARD:
        actions.append(CHOOSE)
    actions.append(Action("New game…", NewGame(), name="new"))
    if again := same_again(workspace):
        actions.append(again)
    table = with_menu(table, GAME, actions)
    return replace(table, notes=(*workspace.saved_games.notes(open_game), *table.notes))


def _camera(camera: CameraControl) -> Camera | None:
    status = camera.status
    if status is None:
        return None
    actions = []
    if status.checked:
        if status.unfamiliar_deck:
            actions.append(LEARN)
        actions.append(CHOOSE)
    return Camera(status.name, status.warning, status.ready, status.blank, tuple(actions))


def _way_back(workspace: Workspace, table: Table | None) -> Action | None:
    """The action that reverses the edit that was just made, if one was."""
    if table is None or workspace.way_back is None:
        return None
    if workspace.way_back == "redo":
        return replace(table.redo, label="Redo")
    return replace(table.undo, label="Undo")
