"""Puts the views together as the whole state."""

from dataclasses import replace

from companion.actions import Action, Group
from companion.camera import CameraControl
from companion.commands import offered_at
from companion.commands.decks import CHOOSE, LEARN
from companion.cues import cued
from companion.decks import STANDARD
from companion.room import Room
from companion.sitting import Sitting
from companion.state import Camera, State, Table
from companion.views import rounds, tricks
from companion.views.laptop import laptop
from companion.views.review import photo_review, played_review

NO_CAMERA = "No camera"


class StateBuilder:
    """Words a room as a state. The games are worded again only if they may have changed, which most frames do not."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._worded_from: object = None

    def next_state(self, old: State) -> State:
        """Return the state that follows `old`, with cues for the changes and for the room's notices."""
        room = self._room
        new = replace(old, camera=_camera(room.camera), laptop=laptop(room))
        fingerprint = _fingerprint(room)
        if fingerprint != self._worded_from:
            self._worded_from = fingerprint
            new = _with_games(new, room)
        new = cued(old, new, room.notices, _way_back(room, new.table))
        room.notices.clear()
        room.way_back = None
        return new


def _fingerprint(room: Room) -> object:
    """A value that changes whenever the words for the table or a review may."""
    parts: list[object] = [room.version, room.camera.lost]
    if table := room.table:
        parts += [table.changes, table.counter, room.shelf.notes(table)]
        if table.scribe:
            parts += [table.scribe.trouble, table.scribe.notes]
    return parts


def _with_games(state: State, room: Room) -> State:
    for sitting in room.sittings:
        sitting.open.clear()  # the views open again whatever is still asked
    table = _table(room, room.table) if room.table else None
    played = played_review(room.reviews.played) if room.reviews.played else None
    if room.reviews.photographs:
        return replace(state, table=table, review=photo_review(room.reviews.photographs, room.table), played=played)
    return replace(state, table=table, review=played, played=None)


def _table(room: Room, sitting: Sitting) -> Table:
    with offered_at(sitting.id):
        table = tricks.table(sitting) if sitting.scribe else rounds.table(sitting)
    if room.camera.lost and table.tricks and not (table.winners or table.paused):
        table = replace(table, status=NO_CAMERA, headline=table.alert.headline if table.alert else NO_CAMERA)
    if sitting.watched and sitting.deck == STANDARD:
        table = replace(table, menu=(*table.menu, Group("The camera", (CHOOSE,))))
    return replace(table, notes=(*room.shelf.notes(sitting), *table.notes))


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


def _way_back(room: Room, table: Table | None) -> Action | None:
    """The action that reverses the edit that was just made, if one was."""
    if table is None or room.way_back is None:
        return None
    if room.way_back == "redo":
        return replace(table.redo, label="Redo")
    return replace(table.undo, label="Undo")
