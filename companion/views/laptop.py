"""What only the laptop is shown: the stored games, the cameras, and any trouble with the store."""

from companion.actions import Action, sentence
from companion.commands.laptop import Restore
from companion.open_game import OpenGame
from companion.saved_games import SavedGames
from companion.state import Laptop, Question, Unsaved
from companion.workspace import Workspace
from scorekeeper.players import listed


def _store_trouble(saved_games: SavedGames) -> Question | None:
    if saved_games.problem is None:
        return None
    made = saved_games.backup_made
    if made is None:
        return Question("store", sentence(saved_games.problem), ())
    text = f"The file of stored games is damaged. There is a backup from {made.day} {made:%B %Y, %H:%M}."
    hint = "Games that are whole stay as they are. The damaged file is set aside, not deleted"
    return Question("store", text, (Action("Bring back the backup", Restore(), main=True, hint=hint),))


def _left_unsaved(saved_games: SavedGames, table: OpenGame | None) -> Question | None:
    """The warning for a game that has left the table without being saved."""
    for open_game, why in saved_games.unsaved.items():
        if open_game is not table:
            text = f"The game of {listed(open_game.game.players)} is not saved yet, and is lost if you close now."
            return Question("unsaved", f"{text} {sentence(why)}", ())
    return None


def laptop(workspace: Workspace) -> Laptop:
    saved_games = workspace.saved_games
    return Laptop(
        unfinished=saved_games.unfinished,
        players=saved_games.players,
        games=saved_games.games,
        cameras=workspace.camera.available,
        camera=workspace.camera.settings,
        trouble=_store_trouble(saved_games) or _left_unsaved(saved_games, workspace.table),
        unsaved=tuple(Unsaved(each.id, each.game.players, sentence(why)) for each, why in saved_games.unsaved.items()),
    )
