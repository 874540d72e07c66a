"""Lays a score sheet out as lines of boxes, for a given width."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QFont, QGuiApplication

from companion.command import Command
from companion.design import DOUBT_SIGN, SIZES
from companion.sheet_state import GridCaption, GridCell, GridColumn, GridGroup, GridRow, SheetGrid
from gui.widgets.painting import sized, text_width, wrapped_height

WRITTEN_SIGN = "✎"
PADDING = 4  # pixels at each side of a text
SMALL = 0.8  # of the text's size, for headings, signs and remarks
MOST_STACKED = 9  # more columns than a side has


@dataclass(frozen=True)
class Fit:
    """How a sheet is made narrower."""

    joined: bool = False  # the columns that may stand beneath another do so
    folded: bool = False  # the columns that may be left out are
    stacked: int = 1  # so many of a side's cells stand one above another


WHOLE = Fit()
# Each from the widest to the narrowest. The first are only for a sheet that has columns to join.
JOINED_FITS = (Fit(joined=True), Fit(joined=True, stacked=2))
FOLDED_FITS = tuple(Fit(joined=True, folded=True, stacked=stacked) for stacked in (1, 2, MOST_STACKED))


@dataclass(frozen=True)
class BoxText:
    text: str
    bold: bool = False
    small: bool = False
    ringed: bool = False
    sign: str = ""  # stands small after the text


@dataclass(frozen=True)
class SheetBox:
    """One cell as it is drawn."""

    texts: tuple[BoxText, ...]  # one above the other
    column: int
    span: int = 1
    in_words: str = ""
    command: Command | None = None
    starts_group: bool = False  # so a line goes down its left edge
    side: int | None = None  # whose colour it bears
    prose: bool = False  # it is wrapped, and begins at the left


@dataclass(frozen=True)
class SheetLine:
    boxes: tuple[SheetBox, ...]
    height: int
    ground: str = ""  # the name of a colour
    rule: str = "line"  # the name of the colour of the rule under it; empty for none
    is_the_line: bool = False  # a thick rule goes over it
    leads: bool = False  # it belongs with the next line, so a page does not end with it


@dataclass(frozen=True)
class SheetLayout:
    text_size: int = SIZES.text_body
    widths: tuple[int, ...] = ()  # of the columns
    head: tuple[SheetLine, ...] = ()
    body: tuple[SheetLine, ...] = ()
    foot: tuple[SheetLine, ...] = ()


def font_of(text: BoxText, text_size: int) -> QFont:
    return sized(QGuiApplication.font(), text_size * SMALL if text.small else text_size, text.bold)


@lru_cache(maxsize=4096)
def width_of(text: BoxText, text_size: int) -> int:
    """How wide a text is, with its ring and its sign."""
    width = text_width(font_of(text, text_size), text.text)
    if text.ringed:
        width += text_size
    if text.sign:
        width += width_of(BoxText(text.sign, small=True), text_size) + 2
    return width


def legend(grid: SheetGrid) -> str:
    """What the game's own marks mean, and the sign of a cell that was changed."""
    if any(cell.written for row in grid.rows for cells in row.cells for cell in cells):
        return f"{grid.legend} {WRITTEN_SIGN} changed by hand.".strip()
    return grid.legend


def row_height(text_size: int) -> int:
    return max(round(text_size * 2.4), SIZES.target)


def _cell_text(cell: GridCell, column: GridColumn, fit: Fit) -> BoxText:
    sign = cell.sign + WRITTEN_SIGN if cell.written else cell.sign
    small = fit.joined and column.beneath
    return BoxText(cell.text, bold=column.kind == "total", small=small, ringed=cell.mark == "ringed", sign=sign)


def _stacks(group: GridGroup, fit: Fit) -> list[list[int]]:
    """The columns that a group takes on the sheet. Each lists the group's own columns that stand in it."""
    kept = [number for number, column in enumerate(group.columns) if not (fit.folded and column.folds)]
    if group.label:
        return [kept[first : first + fit.stacked] for first in range(0, len(kept), fit.stacked)]
    stacks: list[list[int]] = []
    for number in kept:
        if stacks and fit.joined and group.columns[number].beneath:
            stacks[-1].append(number)
        else:
            stacks.append([number])
    return stacks


class _Arranger:
    """Lays out one sheet, in one fit and at one size."""

    def __init__(self, grid: SheetGrid, fit: Fit, text_size: int) -> None:
        self._grid = grid
        self._fit = fit
        self._size = text_size
        self._stacks = [_stacks(group, fit) for group in grid.groups]
        self._first_columns = []  # of each group. Column 0 holds the rows' labels
        column = 1
        for stacks in self._stacks:
            self._first_columns.append(column)
            column += len(stacks)
        self._columns = column
        self._headings = self._heading_line()
        self._rows = [self._row_line(row) for row in grid.rows]
        self._totals = self._total_line()
        self.widths = self._least_widths()
        for group, first, span in self._sides():
            self._widen(first, span, width_of(BoxText(group.short, bold=True, small=True), text_size) + 2 * PADDING)

    def _sides(self) -> list[tuple[GridGroup, int, int]]:
        """Each group that has a name, with its first column and how many it takes."""
        placed = zip(self._grid.groups, self._first_columns, map(len, self._stacks), strict=True)
        return [(group, first, span) for group, first, span in placed if group.label and span]

    def _line(self, boxes: Sequence[SheetBox], least_height: int, ground: str = "", rule: str = "line") -> SheetLine:
        tallest = max(sum(SMALL if text.small else 1 for text in box.texts) for box in boxes)
        return SheetLine(tuple(boxes), max(least_height, round(tallest * self._size * 1.3) + 4), ground, rule)

    def _heading_line(self) -> SheetLine:
        boxes = [SheetBox((BoxText(self._grid.noun, small=True),), 0, in_words=self._grid.noun)]
        for group, first, stacks in zip(self._grid.groups, self._first_columns, self._stacks, strict=True):
            for place, stack in enumerate(stacks):
                labels = [group.columns[number].label for number in stack]
                texts = tuple(BoxText(label, small=True) for label in labels)
                starts = bool(group.label) and place == 0
                boxes.append(SheetBox(texts, first + place, 1, ", ".join(labels), group.command, starts))
        return self._line(boxes, 0, rule="edge")

    def _name_line(self) -> SheetLine:
        boxes = []
        for group, first, span in self._sides():
            room = sum(self.widths[first : first + span]) - 2 * PADDING
            names = [BoxText(group.label, bold=True), BoxText(group.label, bold=True, small=True)]
            fitting = [name for name in names if width_of(name, self._size) <= room]
            name = fitting[0] if fitting else BoxText(group.short, bold=True, small=True)
            boxes.append(SheetBox((name,), first, span, group.label, group.command, True, group.side))
        return SheetLine(tuple(boxes), self._size * 2, rule="")

    def _row_line(self, row: GridRow) -> SheetLine:
        label = BoxText(row.label.text, small=not row.label.text.isdigit(), sign="" if row.sure else DOUBT_SIGN)
        in_words = row.label.in_words or row.label.text
        boxes = [SheetBox((label,), 0, 1, in_words if row.sure else f"{in_words}, not sure", row.label.command)]
        for group, first, stacks, cells in zip(
            self._grid.groups, self._first_columns, self._stacks, row.cells, strict=True
        ):
            for place, stack in enumerate(stacks):
                texts = tuple(_cell_text(cells[number], group.columns[number], self._fit) for number in stack)
                in_words = "; ".join(cells[number].in_words for number in stack)
                points_first = sorted(stack, key=lambda number: group.columns[number].kind != "points")
                command = cells[points_first[0]].command
                boxes.append(SheetBox(texts, first + place, 1, in_words, command, bool(group.label) and place == 0))
        ground = ""
        if not row.sure:
            ground = "doubt_tint"
        elif row.current:
            ground = "tint"
        return self._line(boxes, row_height(self._size), ground, "text" if row.ruled else "line")

    def _total_line(self) -> SheetLine:
        sure = all(row.sure or row.current for row in self._grid.rows)
        boxes = [SheetBox((BoxText("Total", bold=True, small=True),), 0, in_words="Total")]
        for group, first, span in self._sides():
            total = BoxText(group.total, bold=True, sign="" if sure else DOUBT_SIGN)
            boxes.append(SheetBox((total,), first, span, f"Total, {group.label}: {group.total}", starts_group=True))
        return self._line(boxes, self._size * 2, "window" if sure else "doubt_tint", rule="")

    def _least_widths(self) -> list[int]:
        widths = [SIZES.target] * self._columns
        for line in (self._headings, *self._rows, self._totals):
            for box in line.boxes:
                if box.span == 1:
                    widest = max(width_of(text, self._size) for text in box.texts)
                    widths[box.column] = max(widths[box.column], widest + 2 * PADDING)
        return widths

    def widen_for_names(self) -> None:
        """Make each side as wide as its whole name."""
        for group, first, span in self._sides():
            self._widen(first, span, width_of(BoxText(group.label, bold=True), self._size) + 4 * PADDING)

    def _widen(self, first: int, span: int, wanted: int) -> None:
        self._share_out(wanted - sum(self.widths[first : first + span]), range(first, first + span))

    def _share_out(self, spare: int, columns: range) -> None:
        if spare > 0:
            each, left_over = divmod(spare, len(columns))
            for column in columns:
                self.widths[column] += each
            self.widths[columns[-1]] += left_over

    def _remark_line(self, row: GridRow, figures: SheetLine, all_notes: bool) -> SheetLine | None:
        notes = row.notes if all_notes or not row.sure else ()
        text = BoxText(" · ".join(filter(None, [row.remark, *notes])), small=True)
        if not text.text:
            return None
        height = wrapped_height(font_of(text, self._size), text.text, sum(self.widths) - 4 * PADDING) + 6
        box = SheetBox((text,), 0, self._columns, text.text, row.label.command, prose=True)
        return replace(figures, boxes=(box,), height=height)

    def _caption_line(self, caption: GridCaption) -> SheetLine:
        text = BoxText(caption.text, bold=True, small=True)
        box = SheetBox((text,), 0, self._columns, caption.text, prose=True)
        return SheetLine((box,), self._size * 2, "window", is_the_line=caption.under_line, leads=True)

    def _caption_lines(self, place: int) -> list[SheetLine]:
        return [self._caption_line(caption) for caption in self._grid.captions if caption.before == place]

    def layout(self, width: int, all_notes: bool = False) -> SheetLayout:
        """The sheet, spread to fill a width. Without `all_notes`, a row has notes only if it is not sure."""
        self._share_out(width - sum(self.widths), range(min(1, self._columns - 1), self._columns))
        body = []
        for place, (row, figures) in enumerate(zip(self._grid.rows, self._rows, strict=True)):
            body += self._caption_lines(place)
            if remark := self._remark_line(row, figures, all_notes):
                body += [replace(figures, rule="", leads=True), remark]
            else:
                body.append(figures)
        body += self._caption_lines(len(self._rows))
        head = (self._name_line(), self._headings)
        return SheetLayout(self._size, tuple(self.widths), head, tuple(body), (self._totals,))


def for_screen(grid: SheetGrid, width: int, largest_text: int) -> SheetLayout:
    """The fullest and largest layout that fits a width, or else the narrowest that there is."""
    fits = [WHOLE]
    if any(column.beneath for group in grid.groups for column in group.columns):
        fits += JOINED_FITS
    for fit in [*fits, *FOLDED_FITS]:
        for text_size in sorted({largest_text, SIZES.text_body}, reverse=True):
            arranger = _Arranger(grid, fit, text_size)
            if sum(arranger.widths) <= width:
                return arranger.layout(width)
    return arranger.layout(width)


def for_paper(grid: SheetGrid, least_width: int) -> SheetLayout:
    """The whole sheet, as wide as it needs to be."""
    arranger = _Arranger(grid, WHOLE, SIZES.text_body)
    arranger.widen_for_names()
    return arranger.layout(least_width, all_notes=True)
