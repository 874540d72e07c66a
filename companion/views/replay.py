"""What goes with a deal on the board: undo and redo, all that asks about it, and the game's other deals."""

from companion.actions import Action
from companion.commands.deals import LookThrough
from companion.open_game import OpenGame
from companion.state import Replay
from companion.views.calls import call_round
from companion.views.questions import alert, findings, questions
from companion.views.table import undo_and_redo
from scorekeeper import Deal


def replay(open_game: OpenGame, deal: Deal, whole: bool) -> Replay:
    """With `whole`, it offers the game's other deals."""
    deals = open_game.tricks.deals if whole else ()
    return Replay(
        open_game.id,
        *undo_and_redo(open_game),
        alert(open_game, [deal]),
        (*questions(open_game, [deal], deal.id), *findings(open_game, [deal])),
        call_round(open_game, deal),
        tuple(Action(f"Deal {each.number}", LookThrough(each.id), checked=each is deal) for each in deals),
    )
