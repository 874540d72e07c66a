"""The table of a game that is scored by the hand."""

from dataclasses import replace

from companion.actions import Action, Group
from companion.commands.rounds import Arrange, Depart, Join, ScoreHand
from companion.sitting import Sitting
from companion.state import Table
from companion.views.table import bare_table
from scorekeeper.games import round_guide, sheet


def _players_menu(sitting: Sitting) -> Group:
    actions = [Action("A player joins…", Join(), name="join"), Action("A player leaves…", Depart(), name="leave")]
    for arrangement in round_guide(sitting.game).arrangements():
        command = Arrange(arrangement.name) if arrangement.allowed else None
        actions.append(Action(arrangement.label, command, name=arrangement.name))
    return Group("Players", tuple(actions))


def table(sitting: Sitting) -> Table:
    game = sitting.rounds
    guide = round_guide(game)
    hands = game.hands
    forgotten = ScoreHand(before=hands[-1].id) if hands else None
    insert = Action(f"Insert a forgotten {guide.noun}…", forgotten, name="insert")
    bare = bare_table(sitting, sheet(game), lambda row, _: ScoreHand(row), guide.progress(), insert)
    bare = replace(bare, notes=tuple(guide.notes()), scored=len(hands))
    if game.winners:
        return replace(bare, counter=None)
    status = guide.status()
    return replace(
        bare,
        status=status,
        headline=status,
        menu=(_players_menu(sitting), *bare.menu),
        advice=guide.advice(),
        pad=ScoreHand(answers=sitting.asking("hand", len(hands))).form(sitting),
    )
