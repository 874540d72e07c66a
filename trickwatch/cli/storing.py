"""What a command says, and how it exits, when a game that it was to store could not be stored."""

import json
import sys
from collections.abc import Mapping
from contextlib import closing

from companion.open_game import OpenGame
from companion.saved_games import SavedGames
from scorekeeper import report
from scorekeeper.ledger import Game
from trickwatch.cli.output import complain

NOT_STORED = 2  # the exit status


def _reasons(saved_games: SavedGames) -> set[str]:
    reasons = set(saved_games.unsaved.copy().values())  # a copy, since another thread may be saving
    if problem := saved_games.problem:
        reasons.add(str(problem))
    return reasons - {""}


def storage_warnings(saved_games: SavedGames) -> set[str]:
    """The lines to show while a game goes on."""
    return {f"the game is not being stored: {reason}" for reason in _reasons(saved_games)}


def exit_status(saved_games: SavedGames, reported: OpenGame | None) -> int:
    """Say what could not be stored by the end. Each such game, but the one in the command's report, is printed."""
    reasons = _reasons(saved_games)
    for reason in sorted(reasons):
        complain(f"the game is not safely stored, so keep its report: {reason}")
    for open_game in saved_games.unsaved:
        if open_game is not reported:
            complain("an earlier game is not stored either; its report is the next line")
            print(json.dumps(report(open_game.game)), file=sys.stderr)
    return NOT_STORED if reasons else 0


def store_game(game: Game, pictures: Mapping[int, bytes]) -> int:
    """Store a finished piece of work, with a backup. Returns the exit status."""
    open_game = OpenGame(game)
    with closing(SavedGames()) as saved_games:
        saved_games.keep(open_game)
        open_game.keep_pictures(pictures)
    return exit_status(saved_games, open_game)
