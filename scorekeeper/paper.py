"""A score sheet laid out as that game's paper sheet is: one group of columns for each side, and running totals.

The screens, the printed page and the plain text all draw this one layout.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.paper_line import Caption, Placed, has_line, place_by_the_line
from scorekeeper.sheet import Figure, Row, Sheet, SheetMark, Side, side_name

SHORT_NAME = 3  # letters


@dataclass(frozen=True)
class PaperColumn:
    label: str
    kind: Literal["figure", "points", "total"] = "figure"
    folds: bool = False  # a narrow screen may leave it out
    corrects: str = ""  # as `Figure.corrects`
    beneath: bool = False  # as `Figure.beneath`


@dataclass(frozen=True)
class PaperGroup:
    """The columns of one side; or with no players, those of the deal itself."""

    players: Side
    short: str
    columns: tuple[PaperColumn, ...]
    total: str = ""

    @property
    def label(self) -> str:
        return side_name(self.players)


@dataclass(frozen=True)
class PaperCell:
    text: str = ""
    mark: SheetMark | None = None
    written: bool = False

    @property
    def sign(self) -> str:
        return self.mark.sign if self.mark else ""

    @property
    def in_words(self) -> str:
        return f"{self.text}, {self.mark.words}" if self.mark else self.text


@dataclass(frozen=True)
class PaperRow:
    row: Row
    cells: tuple[tuple[PaperCell, ...], ...]  # by group, and then by column
    remark: str
    repeats: bool = False  # it is the second place of a row that stands both above and below the line


@dataclass(frozen=True)
class Paper:
    groups: tuple[PaperGroup, ...]  # the deal's own first
    rows: tuple[PaperRow, ...]
    legend: str
    captions: tuple[Caption, ...] = ()

    def captions_before(self, place: int) -> list[Caption]:
        return [caption for caption in self.captions if caption.before == place]


def _scores_as_one(side: Side, rows: Iterable[Row]) -> bool:
    for row in rows:
        for figures in (row.cells, row.totals):
            if len({figures[player] for player in side if player in figures}) > 1:
                return False
    return True


def _sides(sheet: Sheet) -> list[Side]:
    """Partners share their columns unless their scores have ever differed. Those who have left come last."""
    sides: list[Side] = []
    for side in sheet.sides:
        if _scores_as_one(side, sheet.rows):
            sides.append(side)
        else:
            sides += [(player,) for player in side]
    placed = {player for side in sides for player in side}
    return sides + [(player,) for player in sheet.totals if player not in placed]


def _short_names(players: Sequence[str]) -> dict[str, str]:
    """The start of each name; or where that is another's too, its first two letters and its number in the list."""
    starts = [player[:SHORT_NAME].casefold() for player in players]
    short = {}
    for number, (player, start) in enumerate(zip(players, starts, strict=True), 1):
        is_own = starts.count(start) == 1 or len(player) <= SHORT_NAME
        short[player] = player[:SHORT_NAME] if is_own else f"{player[: SHORT_NAME - 1]}{number}"
    return short


def _columns(figures: Iterable[Figure]) -> list[PaperColumn]:
    by_label = {figure.label: figure for figure in figures}
    return [PaperColumn(label, "figure", each.folds, each.corrects, each.beneath) for label, each in by_label.items()]


def _groups(sheet: Sheet, rows: Sequence[Row]) -> list[PaperGroup]:
    figures = [figure for row in rows for figure in row.figures]
    columns = _columns(figure for figure in figures if figure.players)
    if not any(figure.replaces_points for figure in figures):
        columns.append(PaperColumn("Points", "points"))
    if not has_line(rows):  # whose rows are not in the order of play
        columns.append(PaperColumn("Total", "total"))
    short = _short_names(list(sheet.totals))
    groups = [PaperGroup((), "", tuple(_columns(figure for figure in figures if not figure.players)))]
    for side in _sides(sheet):
        name = side_name(short[player] for player in side)
        groups.append(PaperGroup(side, name, tuple(columns), str(sheet.totals[side[0]])))
    return groups


def _figure_cell(row: Row, side: Side, label: str) -> PaperCell:
    in_column = [figure for figure in row.figures if figure.label == label and figure.text]
    own = [figure for figure in in_column if figure.players == side or set(figure.players) & set(side)]
    if len(own) == 1:
        return PaperCell(own[0].text, own[0].mark)
    return PaperCell(" / ".join(figure.text for figure in own))


def _cell(placed: Placed, side: Side, column: PaperColumn) -> PaperCell:
    row = placed.row
    if column.kind == "figure":
        return PaperCell() if placed.repeats and column.folds else _figure_cell(row, side, column.label)
    written = any(player in row.written for player in side)
    if column.kind == "total":
        totals = [row.totals[player] for player in side if player in row.cells and player in row.totals]
        return PaperCell(str(totals[0]) if totals and row.counts else "", written=written)
    player = next((player for player in side if player in placed.points), None)
    if player is None or (row.current and placed.points[player] in ("0", "?")):
        return PaperCell()
    return PaperCell(placed.points[player], row.marks.get(player), written)


def _remark(row: Row, groups: Sequence[PaperGroup]) -> str:
    """With no column for points, those of a penalty or of a cell that was written in are said in the remark."""
    parts = []
    for group in groups[1:]:
        player = group.players[0]
        has_points = any(column.kind == "points" for column in group.columns)
        if not has_points and player in row.cells and (not row.played or player in row.written):
            parts.append(f"{group.label} {row.cells[player]}")
    return "; ".join(filter(None, [", ".join(parts), row.remark]))


def lay_out_paper(sheet: Sheet, with_next: bool = False) -> Paper:
    """With `with_next`, it ends in the deal that is about to begin, as it does on a screen."""
    every_row = [*sheet.rows, *filter(None, [sheet.next_row])]
    groups = _groups(sheet, every_row)
    shown = every_row if with_next else sheet.rows
    captions: list[Caption] = []
    if has_line(every_row):
        places, captions = place_by_the_line(shown)
    else:
        places = [Placed(row, row.cells) for row in shown]
    rows = []
    for placed in places:
        cells = tuple(tuple(_cell(placed, group.players, column) for column in group.columns) for group in groups)
        remark = "" if placed.repeats else _remark(placed.row, groups)
        rows.append(PaperRow(placed.row, cells, remark, placed.repeats))
    legends = {cell.mark.legend for row in rows for group in row.cells for cell in group if cell.mark}
    return Paper(tuple(groups), tuple(rows), " ".join(sorted(legends)), tuple(captions))
