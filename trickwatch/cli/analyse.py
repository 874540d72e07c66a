"""`trickwatch analyse`: the verdict, the hands and the cards that cost tricks, for each deal of a written game."""

from argparse import Namespace

from scorekeeper.analysis.report import as_text, report
from trickwatch.cli.output import print_json
from trickwatch.cli.score import written_game


def analyse(options: Namespace) -> None:
    game = written_game(options)
    if options.json:
        print_json(report(game))
    else:
        print(as_text(game), end="")
