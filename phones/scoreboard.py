"""The part of the state that may travel in clear: the scores and the sheet, with no card, picture or command.

Each field is named here, so that nothing which is added to the state joins them by itself.
"""

from companion.sheet_state import GridCell, GridGroup, GridRow, SheetGrid
from companion.state import State, Table


def _only(value: object, *names: str) -> dict[str, object]:
    return {name: getattr(value, name) for name in names}


def _cell(cell: GridCell) -> dict[str, object]:
    return _only(cell, "text", "mark", "sign", "written")


def _group(group: GridGroup) -> dict[str, object]:
    columns = [_only(column, "label", "kind", "folds", "beneath") for column in group.columns]
    return _only(group, "label", "short", "total") | {"columns": columns}


def _row(row: GridRow) -> dict[str, object]:
    """Its notes are left out: a finding names cards."""
    cells = [[_cell(cell) for cell in group] for group in row.cells]
    return _only(row, "remark", "sure", "current", "ruled") | {"label": _cell(row.label), "cells": cells, "notes": []}


def _grid(grid: SheetGrid) -> dict[str, object]:
    parts = {"groups": [_group(group) for group in grid.groups], "rows": [_row(row) for row in grid.rows]}
    parts["captions"] = [_only(caption, "text", "before", "under_line") for caption in grid.captions]
    return _only(grid, "title", "noun", "outcome", "legend") | parts


def _table(table: Table) -> dict[str, object]:
    return {
        "title": table.title,
        "sides": [_only(side, "name", "total", "note", "marked", "sure", "due") for side in table.sides],
        "headline": table.headline,
        "alert": table.alert is not None,
        "grid": _grid(table.grid),
    }


def scoreboard(state: State) -> dict[str, object]:
    """Return it as JSON values. Of the cues it has the speech, with which a scoreboard says each result aloud."""
    return {
        "table": _table(state.table) if state.table else None,
        "cues": [_only(cue, "id", "speech") for cue in state.cues],
    }
