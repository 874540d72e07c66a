"""The paper sheet for a screen: each cell with its name in words, and the command that puts it right."""

from collections.abc import Callable
from dataclasses import replace

from companion.actions import Action
from companion.commands import Command
from companion.commands.table import Adjust, Rename
from companion.open_game import OpenGame
from companion.sheet_state import GridCaption, GridCell, GridColumn, GridGroup, GridRow, SheetGrid
from companion.views.seats import side_numbers
from scorekeeper.paper import Paper, PaperColumn, PaperGroup, PaperRow, lay_out_paper
from scorekeeper.players import listed
from scorekeeper.sheet import Row, Sheet, Side

# What a tap sends, given the row that was played, whose cell it is, and its column. A row's label has no column.
Correction = Callable[[Row, Side, PaperColumn | None], Command | None]


def _group(group: PaperGroup, sides: dict[str, int]) -> GridGroup:
    columns = tuple(GridColumn(column.label, column.kind, column.folds, column.beneath) for column in group.columns)
    if not group.players:
        return GridGroup("", "", columns)
    rename = Rename(group.players[0], partners=group.players[1:])
    return GridGroup(group.label, group.short, columns, sides.get(group.players[0]), group.total, rename, group.players)


def _spoken(paper: Paper, row: Row) -> str:
    scores = []
    for group in paper.groups:
        if points := next((row.cells[player] for player in group.players if player in row.cells), ""):
            scores.append(f"{listed(group.players)} {points}")
    return f"{row.label}: {', '.join(scores)}." if scores else ""


def _row(paper: Paper, laid: PaperRow, noun: str, correct: Correction) -> GridRow:
    row = laid.row

    def tap(side: Side, column: PaperColumn | None) -> Command | None:
        if row.played:
            return correct(row, side, column)
        return Adjust(row=row.id) if row.id else None

    cells = []
    for group, own in zip(paper.groups, laid.cells, strict=True):
        in_group = []
        for column, cell in zip(group.columns, own, strict=True):
            name = ", ".join(filter(None, [row.label, group.label, column.label]))
            words = f"{name}: {cell.in_words or 'blank'}"
            mark = cell.mark.name if cell.mark else ""
            in_group.append(GridCell(cell.text, mark, cell.sign, cell.written, words, tap(group.players, column)))
        cells.append(tuple(in_group))
    label = GridCell(row.label.removeprefix(f"{noun} "), in_words=row.label, command=tap((), None))
    shown = GridRow(label, tuple(cells), laid.remark, tuple(note.text for note in row.notes), row.sure)
    if row.current:  # a finding that names nobody would hint at who holds what
        return replace(shown, remark="", notes=(), current=True)
    if laid.repeats:
        return replace(shown, notes=())
    return replace(shown, ruled=row.ruled, spoken=_spoken(paper, row))


def _captions(paper: Paper) -> tuple[GridCaption, ...]:
    return tuple(GridCaption(caption.text, caption.before, caption.under_line) for caption in paper.captions)


def sheet_grid(open_game: OpenGame, kept: Sheet, correct: Correction, actions: tuple[Action, ...]) -> SheetGrid:
    paper, sides = lay_out_paper(kept, with_next=True), side_numbers(open_game.game)
    groups = tuple(_group(group, sides) for group in paper.groups)
    rows = tuple(_row(paper, row, kept.noun, correct) for row in paper.rows)
    return SheetGrid(kept.title, kept.noun, groups, rows, kept.outcome, paper.legend, actions, _captions(paper))


def plain_grid(kept: Sheet) -> SheetGrid:
    """A sheet that is only to be looked at, as one is before it is imported."""
    paper = lay_out_paper(kept)
    groups = tuple(replace(_group(group, {}), command=None) for group in paper.groups)
    rows = tuple(_row(paper, row, kept.noun, lambda *_: None) for row in paper.rows)
    return SheetGrid(kept.title, kept.noun, groups, rows, kept.outcome, paper.legend, captions=_captions(paper))
