"""What a command says, and how it exits, when a game that it was to store could not be stored."""

import json
import sys
from collections.abc import Mapping
from contextlib import closing

from companion.shelf import Shelf
from companion.sitting import Sitting
from scorekeeper import report
from scorekeeper.ledger import Game
from trickwatch.cli.output import complain

NOT_STORED = 2  # the exit status


def _reasons(shelf: Shelf) -> set[str]:
    reasons = set(shelf.unsaved.copy().values())  # a copy, since another thread may be saving
    if problem := shelf.problem:
        reasons.add(str(problem))
    return reasons - {""}


def storage_warnings(shelf: Shelf) -> set[str]:
    """The lines to show while a game goes on."""
    return {f"the game is not being stored: {reason}" for reason in _reasons(shelf)}


def exit_status(shelf: Shelf, reported: Sitting | None) -> int:
    """Say what a closed shelf could not store. Each such game, but the one in the command's report, is printed."""
    reasons = _reasons(shelf)
    for reason in sorted(reasons):
        complain(f"the game is not safely stored, so keep its report: {reason}")
    for sitting in shelf.unsaved:
        if sitting is not reported:
            complain("an earlier game is not stored either; its report is the next line")
            print(json.dumps(report(sitting.game)), file=sys.stderr)
    return NOT_STORED if reasons else 0


def store_game(game: Game, pictures: Mapping[int, bytes]) -> int:
    """Store a finished piece of work, with a backup. Returns the exit status."""
    sitting = Sitting(game)
    with closing(Shelf()) as shelf:
        shelf.keep(sitting)
        sitting.keep_pictures(pictures)
    return exit_status(shelf, sitting)
