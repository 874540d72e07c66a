"""The table of a game that is scored by the hand."""

from dataclasses import replace

from companion.actions import Action
from companion.commands import Command
from companion.commands.rounds import Arrange, Depart, Join, ScoreHand
from companion.open_game import OpenGame
from companion.state import Table
from companion.views.attention import with_attention
from companion.views.table import GAME, bare_table, rematch, with_menu
from scorekeeper.games import round_guide, sheet
from scorekeeper.paper import PaperColumn
from scorekeeper.sheet import Row, Side


def _players_menu(open_game: OpenGame) -> list[Action]:
    actions = [Action("A player joins…", Join(), name="join"), Action("A player leaves…", Depart(), name="leave")]
    for arrangement in round_guide(open_game.game).arrangements():
        command = Arrange(arrangement.name) if arrangement.allowed else None
        actions.append(Action(arrangement.label, command, name=arrangement.name))
    return actions


def _correction(row: Row, side: Side, column: PaperColumn | None) -> Command | None:
    """A round is corrected as a whole. The next one has its form beside the sheet."""
    return None if row.current else ScoreHand(row.id)


def table(open_game: OpenGame) -> Table:
    game = open_game.rounds
    guide = round_guide(game)
    hands = game.hands
    forgotten = ScoreHand(before=hands[-1].id) if hands else None
    insert = Action(f"Insert a forgotten {guide.noun}…", forgotten, name="insert")
    bare = bare_table(open_game, sheet(game), _correction, guide.progress(), insert)
    bare = replace(bare, notes=tuple(guide.notes()), scored=len(hands))
    if game.winners:
        return with_attention(replace(bare, counter=None), open_game, [rematch()])
    status = guide.status()
    playing = replace(
        with_menu(bare, GAME, _players_menu(open_game)),
        status=status,
        headline=status,
        advice=guide.advice(),
        pad=ScoreHand(answers=open_game.asking("hand", len(hands))).form(open_game),
    )
    return with_attention(playing, open_game, ())
