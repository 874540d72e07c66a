"""`trickwatch replay`: runs the tracker again on a problem report."""

from argparse import Namespace
from pathlib import Path

from companion.scribe import Scribe, problems
from scorekeeper.games import sheet
from scorekeeper.sheet import as_text
from trickwatch.cli.output import print_json


def replay(options: Namespace) -> int:
    game, records = problems.load(Path(options.report))
    scribe = Scribe(game, records=records)
    scribe.again()
    if options.json:
        print_json(scribe.report())
    else:
        print(as_text(sheet(game)), *scribe.notes, sep="\n")
    return 0
