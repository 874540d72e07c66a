"""The table of a game that is scored by the hand."""

from dataclasses import replace

from companion.actions import Action, Group
from companion.commands.rounds import Depart, Join, ScoreHand, SetDealer, StartAt, noun
from companion.sitting import Sitting
from companion.state import Table
from companion.views.table import bare_table
from scorekeeper import Phase10
from scorekeeper.games import sheet
from scorekeeper.pad.game import Pad
from scorekeeper.phase10.report import oddity
from scorekeeper.players import listed


def _standing(game: Phase10, player: str) -> str:
    if not (left := game.remaining[player]):
        return "Finished"
    if game.rules.progress == "any-order" and len(left) > 1:
        return f"{len(left)} phases left"
    return f"{left[0]} cards" if game.rules.progress == "growing" else f"Phase {left[0]}"


def _status(game: Phase10 | Pad) -> str:
    number = len(game.hands) + 1
    if isinstance(game, Pad):
        return f"Round {number}" + f" of {game.rules.rounds}" * bool(game.rules.rounds) + "."
    if game.playing != game.players:
        return f"A tie! {listed(game.playing)} replay phase {game.phases[game.playing[0]]}. {game.dealer} deals."
    return f"Hand {number}. {game.dealer} deals."


def _advice(game: Phase10 | Pad) -> str:
    if isinstance(game, Phase10):
        return f"{game.phases[game.players[0]] if game.rules.progress == 'growing' else 10} cards each."
    end = f", once someone reaches {game.rules.target}" * bool(game.rules.target)
    return f"The {game.rules.wins} total wins{end}."


def table(sitting: Sitting) -> Table:
    game = sitting.rounds
    hands, over = game.hands, bool(game.winners)
    players = [Action("A player joins…", Join(), name="join"), Action("A player leaves…", Depart(), name="leave")]
    if isinstance(game, Phase10):
        tiles = {player: _standing(game, player) for player in game.players}
        notes = [oddity(hand, game) for hand in game.hands[-1:]]
        players.append(Action("Dealer…", SetDealer(), name="opening"))
        players.append(Action("Head start…", None if game.rules.in_step else StartAt(), name="head-start"))
    else:
        last = hands[-1].points if hands else {}
        tiles, notes = {player: f"{n:+} last round".replace("+0", "0") for player, n in last.items()}, []
    insert = Action(
        f"Insert a forgotten {noun(game)}…", ScoreHand(before=hands[-1].id) if hands else None, name="insert"
    )
    bare = bare_table(sitting, sheet(game), lambda row, _: ScoreHand(row), tiles, insert)
    line = bare.status or _status(game)
    return replace(
        bare,
        status=line,
        headline=line,
        menu=(*[Group("Players", tuple(players))] * (not over), *bare.menu),
        advice="" if over else _advice(game),
        notes=tuple(filter(None, notes)),
        pad=None if over else ScoreHand(answers=sitting.asking("hand", len(hands))).form(sitting),
        scored=len(hands),
        counter=None if over else bare.counter,
    )
