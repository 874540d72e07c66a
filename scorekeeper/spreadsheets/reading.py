"""The games in a workbook, in a CSV or TSV file, or in pasted text."""

import re
from contextlib import suppress
from dataclasses import replace

from scorekeeper.errors import InputError, quoted
from scorekeeper.exchange import IncomingGame
from scorekeeper.games import read_game
from scorekeeper.header import Overrides
from scorekeeper.players import listed
from scorekeeper.readings import AmbiguousError, placed
from scorekeeper.spreadsheets.building import build
from scorekeeper.spreadsheets.delimited import read_grid
from scorekeeper.spreadsheets.grid import Grid
from scorekeeper.spreadsheets.tables import find_tables
from scorekeeper.spreadsheets.workbooks import read_grids

_NO_SCORES = "it holds no scores; a sheet has the players' names, and under or beside them their points"
_SUMMARY_SHEET = re.compile(r"summary|standings|totals?|overview|ranking|leaderboard|stat(istic)?s", re.IGNORECASE)
# A line that only the notation has.
_NOTATION = re.compile(
    r'^[\s,;"]*(?:(?:players|adjust|unshared|join|leave|uncounted|points)\s*:|end[\s,;"]*$)',
    re.IGNORECASE | re.MULTILINE,
)


def _games(grid: Grid, overrides: Overrides) -> list[IncomingGame]:
    return [build(table, overrides) for table in find_tables(grid, overrides.players or (), overrides.readings)]


def read_workbook(data: bytes, overrides: Overrides) -> list[IncomingGame]:
    """A sheet with no scores is passed over. One whose scores cannot be read refuses the whole workbook."""
    grids, hidden = read_grids(data)
    left_out = [f"{quoted(name)}, which is hidden" for name in hidden]
    found: list[IncomingGame] = []
    for grid in grids:
        if len(grids) > 1 and _SUMMARY_SHEET.fullmatch(grid.name.strip()):
            left_out.append(f"{quoted(grid.name)}, which by its name sums up the others")
            continue
        try:
            games = _games(grid, overrides)
        except InputError as error:
            raise placed(error, f"sheet {quoted(grid.name)}") from None
        if not games and any(cell.is_score for row in grid.rows for cell in row):
            left_out.append(f"{quoted(grid.name)}, which has no rounds")
        found += games
    if not found:
        raise InputError(_NO_SCORES)
    if left_out:
        found[0] = replace(found[0], notes=(f"Sheets left out: {listed(left_out)}.", *found[0].notes))
    return found


def _read_table(text: str, overrides: Overrides) -> list[IncomingGame]:
    if found := _games(read_grid(text), overrides):
        return found
    raise InputError(_NO_SCORES)


def read_cells(text: str, overrides: Overrides) -> list[IncomingGame]:
    """Text that is a table, or else the notation, which people also keep in a spreadsheet's cells."""
    if _NOTATION.search(text):
        try:
            return [IncomingGame(read_game(text, overrides))]
        except InputError as error:
            grid = read_grid(text)
            with suppress(InputError):  # a table's title may list its players
                if find_tables(grid, (), overrides.readings):
                    return _read_table(text, overrides)
            raise error
    try:
        return _read_table(text, overrides)
    except AmbiguousError:
        raise
    except InputError:
        with suppress(InputError):
            game = read_game(text, overrides)
            if game.next_undo:
                return [IncomingGame(game)]
        raise
