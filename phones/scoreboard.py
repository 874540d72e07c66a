"""The part of the state that may travel in clear: the scores and the sheet, with no card, picture or command.

Each field is named here, so that nothing which is added to the state joins them by itself.
"""

from companion.state import Cell, ScoreSheet, SheetRow, State, Table, Tile


def _tile(tile: Tile) -> dict[str, object]:
    return {"name": tile.name, "total": tile.total, "note": tile.note, "marked": tile.marked, "sure": tile.sure}


def _cell(cell: Cell) -> dict[str, object]:
    return {"text": cell.text, "marked": cell.marked}


def _row(row: SheetRow) -> dict[str, object]:
    return {
        "label": _cell(row.label),
        "cells": [_cell(cell) for cell in row.cells],
        "remark": row.remark,
        "notes": list(row.notes),
        "sure": row.sure,
    }


def _sheet(sheet: ScoreSheet) -> dict[str, object]:
    return {
        "players": [_cell(cell) for cell in sheet.players],
        "rows": [_row(row) for row in sheet.rows],
        "totals": [_cell(cell) for cell in sheet.totals],
        "outcome": sheet.outcome,
    }


def _table(table: Table) -> dict[str, object]:
    return {
        "title": table.title,
        "tiles": [_tile(tile) for tile in table.tiles],
        "headline": table.headline,
        "alert": table.alert is not None,
        "sheet": _sheet(table.sheet),
    }


def scoreboard(state: State) -> dict[str, object]:
    """Return it as JSON values. Of the cues it has the speech, with which a scoreboard says each result aloud."""
    return {
        "table": _table(state.table) if state.table else None,
        "cues": [{"id": cue.id, "speech": cue.speech} for cue in state.cues],
    }
