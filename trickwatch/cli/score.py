"""`trickwatch score`: scores the games in a file."""

from argparse import Namespace

from companion import home
from scorekeeper import InputError, report
from scorekeeper.exchange import IncomingGame
from scorekeeper.formats import read_games
from scorekeeper.games import sheet
from scorekeeper.header import Overrides
from scorekeeper.ledger import Game
from scorekeeper.paper_forms import as_text
from trickwatch.cli.arguments import players_of, settings_of
from trickwatch.cli.output import print_json


def overrides_of(options: Namespace) -> Overrides:
    """The players, rules and readings of the command line, which stand in place of a file's own."""
    readings = frozenset(getattr(options, "reading", ()))
    return Overrides(players_of(options), options.rules, settings_of(options), home.presets, options.game, readings)


def written_game(options: Namespace) -> Game:
    """The one game in the file."""
    first, *others = read_games(options.file, overrides_of(options))
    if others:
        raise InputError(f"{options.file} holds {len(others) + 1} games, and this command takes one")
    return first.game


def _report(incoming: IncomingGame) -> dict[str, object]:
    reported = report(incoming.game)
    return reported | {"notes": [*incoming.notes, *reported["notes"]]}


def score(options: Namespace) -> None:
    found = read_games(options.file, overrides_of(options))
    if options.json:
        reports = [_report(each) for each in found]
        print_json(reports[0] if len(reports) == 1 else reports)
        return
    texts = []
    for each in found:
        sentences = "".join(f"{sentence}\n" for sentence in (*each.understood, *each.notes))
        texts.append("\n".join(filter(None, [sentences, as_text(sheet(each.game))])))
    print("\n".join(texts), end="")
