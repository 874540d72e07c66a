"""What only the laptop is shown: the stored games, the cameras, and any trouble with the store."""

from companion.actions import Action, sentence
from companion.commands.laptop import Restore
from companion.room import Room
from companion.shelf import Shelf
from companion.sitting import Sitting
from companion.state import Laptop, Question, Unsaved
from scorekeeper.players import listed


def _store_trouble(shelf: Shelf) -> Question | None:
    if shelf.problem is None:
        return None
    made = shelf.backup_made
    if made is None:
        return Question("store", sentence(shelf.problem), ())
    text = f"The file of stored games is damaged. There is a backup from {made.day} {made:%B %Y, %H:%M}."
    hint = "Games that are whole stay as they are. The damaged file is set aside, not deleted"
    return Question("store", text, (Action("Bring back the backup", Restore(), main=True, hint=hint),))


def _left_unsaved(shelf: Shelf, table: Sitting | None) -> Question | None:
    """The warning for a game that has left the table without being saved."""
    for sitting, why in shelf.unsaved.items():
        if sitting is not table:
            text = f"The game of {listed(sitting.game.players)} is not saved yet, and is lost if you close now."
            return Question("unsaved", f"{text} {sentence(why)}", ())
    return None


def laptop(room: Room) -> Laptop:
    shelf = room.shelf
    return Laptop(
        unfinished=shelf.unfinished,
        players=shelf.players,
        games=shelf.games,
        cameras=room.camera.available,
        camera=room.camera.settings,
        trouble=_store_trouble(shelf) or _left_unsaved(shelf, room.table),
        unsaved=tuple(Unsaved(each.id, each.game.players, sentence(why)) for each, why in shelf.unsaved.items()),
    )
