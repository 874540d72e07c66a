"""`trickwatch replay`: runs the tracker again on a problem report."""

from argparse import Namespace
from pathlib import Path

from companion.tracking import TrackedGame, problems
from scorekeeper.games import sheet
from scorekeeper.paper_forms import as_text
from trickwatch.cli.output import print_json
from vision.tracker import explain


def replay(options: Namespace) -> int:
    game, records = problems.load(Path(options.report))
    tracked = TrackedGame(game, records=records)
    tracked.again()
    if options.json:
        print_json(tracked.report())
    elif options.why:
        for deal, result in tracked.results():
            print(
                f"Deal {deal.number}",
                *explain.why(result),
                *explain.around_the_question(result, records).values(),
                sep="\n  ",
            )
    else:
        print(as_text(sheet(game)), *tracked.notes, sep="\n")
    return 0
