"""`trickwatch games standings`."""

from argparse import Namespace
from collections.abc import Sequence

from scorekeeper.sheet import terminal_width
from scorekeeper.standings.page import NO_GAMES, as_page
from scorekeeper.standings.report import StandingsTable
from scorekeeper.standings.table import as_json
from scorekeeper.storage import StoredGame
from scorekeeper.storage.seasons import results, standings_by_kind
from trickwatch.cli.output import complain, print_json, write_new


def _as_text(listing: StandingsTable) -> str:
    rows = [listing.heading, *listing.rows]
    widths = [max(map(terminal_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - terminal_width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]))
    return "\n".join(filter(None, [*lines, listing.note]))


def show_standings(games: Sequence[StoredGame], options: Namespace) -> None:
    chosen = results(games, options.game, options.start, options.end)
    for game in games:
        if game.problem:
            complain(f"game {game.id} is damaged, and is left out")
    if options.output:
        write_new(options.output, as_page(standings_by_kind(chosen)).encode())
    if options.json:
        print_json(as_json(chosen))
    elif not options.output:
        parts = []
        for each in standings_by_kind(chosen):
            parts += [f"{each.title}: {each.about}", *map(_as_text, each.listings())]
        print("\n\n".join(parts) or NO_GAMES)
