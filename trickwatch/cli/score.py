"""`trickwatch score`: scores a game that is written in the notation."""

from argparse import Namespace

from companion import home
from scorekeeper import report
from scorekeeper.games import read_file, sheet
from scorekeeper.header import Overrides
from scorekeeper.ledger import Game
from scorekeeper.sheet import as_text
from trickwatch.cli.arguments import players_of, settings_of
from trickwatch.cli.output import print_json


def written_game(options: Namespace) -> Game:
    """The game in the file, with any players and rules of the command line in place of its own."""
    overrides = Overrides(players_of(options), options.rules, settings_of(options), home.presets, options.game)
    return read_file(options.file, overrides)


def score(options: Namespace) -> None:
    game = written_game(options)
    if options.json:
        print_json(report(game))
    else:
        print(as_text(sheet(game)), end="")
