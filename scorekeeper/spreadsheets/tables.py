"""One game's table, with its figures as they are written."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from itertools import groupby

from scorekeeper.dates import find_date
from scorekeeper.errors import InputError, quoted
from scorekeeper.readings import answer
from scorekeeper.spreadsheets.blocks import Block, blocks
from scorekeeper.spreadsheets.columns import ColumnRoles, find_columns
from scorekeeper.spreadsheets.grid import Cells, Grid, Holds, figure, starred
from scorekeeper.spreadsheets.words import Means, meaning

NOT_COUNTED = " (not counted)"  # ends the label of such a row, in a sheet that Trickwatch wrote
DETAILS = ("Game", "Date", "Rules", "Set", "Winners")
BETWEEN_DETAILS = " | "
# The remarks by which the first release's CSV, which has no details, marks a row that adds nothing.
_UNCOUNTED_REMARKS = {"misdeal", "passed out", "unfinished", "not counted"}
_ABOUT_THE_FILE = re.compile(r"\b(?:exported|printed|updated|created|saved|generated|modified)\b", re.IGNORECASE)


class Is(Enum):
    ROUND = auto()
    EXTRA = auto()  # points that are no round, or only a remark
    TOTALS = auto()
    SEATS = auto()  # its remark names who plays from here on
    HEAD_START = auto()  # its remark is like "Ann at phase 4"
    END = auto()  # the table ended the game here
    UNCOUNTED = auto()


@dataclass(frozen=True)
class TableRow:
    kind: Is
    place: str  # "row 4", or "column C" where the players run down
    label: str = ""
    figures: Mapping[str, float] = field(default_factory=dict)  # without those whose cell is blank or a dash
    addresses: Mapping[str, str] = field(default_factory=dict)
    remark: str = ""
    stars: Mapping[str, int] = field(default_factory=dict)
    dashes: tuple[str, ...] = ()  # whose cell is a dash
    apart: bool = False  # an empty row stands above it


@dataclass(frozen=True)
class ScoreTable:
    players: tuple[str, ...]
    rows: tuple[TableRow, ...]
    titles: tuple[str, ...] = ()
    details: Mapping[str, str] = field(default_factory=dict)  # by the keys in `DETAILS`
    day: date | None = None
    turned: bool = False  # the players run down the sheet
    running: bool = False  # the figures were totals so far
    own: bool = False  # Trickwatch wrote it
    whole_game: bool = False  # its one row is a game's result, in a list of games
    notes: tuple[str, ...] = ()
    sheet_name: str = ""

    @property
    def is_first_release(self) -> bool:
        """Whether it is a CSV as Trickwatch wrote them before they named their game."""
        return self.own and "Game" not in self.details


def _texts(cells: Cells, columns: Sequence[int]) -> list[str]:
    return [cells[at].text for at in columns if cells[at].text]


def _place(cells: Cells, block: Block) -> str:
    if block.turned:
        return f"column {cells[0].address.rstrip('0123456789')}"
    return f"row {cells[0].row + 1}"


def _own_kind(label: str, remark: str, scores: Cells, has_details: bool) -> Is:
    kinds = {"Total": Is.TOTALS, "Seats": Is.SEATS, "Extra": Is.EXTRA, "Remark": Is.EXTRA}
    kinds |= {"Start": Is.HEAD_START, "End": Is.END}
    if label in kinds:
        return kinds[label]
    if not any(cell.is_score for cell in scores) and not label:
        return Is.UNCOUNTED
    if has_details:
        return Is.UNCOUNTED if label.endswith(NOT_COUNTED) else Is.ROUND
    if _UNCOUNTED_REMARKS.intersection(remark.split("; ")) or any(cell.text == "?" for cell in scores):
        return Is.UNCOUNTED
    return Is.ROUND


def _kind(labels: Sequence[str], scores: Cells) -> Is:
    meanings = [meaning(label) for label in labels]
    if Means.TOTAL in meanings:
        return Is.TOTALS
    if {Means.ASIDE, Means.REMARK, Means.DATE}.intersection(meanings) or "".join(labels).endswith(NOT_COUNTED):
        return Is.UNCOUNTED
    if not any(cell.is_score for cell in scores):
        has_words = any(cell.holds in (Holds.WORDS, Holds.DATE) for cell in scores)
        is_numbered = Means.ROUND in meanings or Means.GAME in meanings
        return Is.ROUND if has_words and is_numbered else Is.UNCOUNTED  # as a round, its words are refused
    return Is.EXTRA if Means.EXTRA in meanings else Is.ROUND


def _row(cells: Cells, block: Block, columns: ColumnRoles, has_details: bool, chosen: Collection[str]) -> TableRow:
    scores = {player: cells[at] for player, at in columns.players.items()}
    labels = _texts(cells, columns.labels)
    # "Total" may stand in any column at the left.
    left = _texts(cells, [at for at in (columns.date, columns.game) if at is not None])
    labels += [text for text in left if meaning(text) is Means.TOTAL]
    label, remark = " ".join(labels), "; ".join(_texts(cells, columns.remarks))
    if block.own:
        kind = _own_kind(label, remark, list(scores.values()), has_details)
    else:
        kind = _kind(labels, list(scores.values()))
    row = TableRow(kind, _place(cells, block), label, remark=remark)
    if kind is Is.UNCOUNTED:
        return replace(row, remark=" ".join(filter(None, [*(cell.text for cell in scores.values()), remark])))
    if kind is Is.TOTALS:
        scores = {player: cell for player, cell in scores.items() if cell.holds is not Holds.NO_RESULT}
    figures = {player: number for player, cell in scores.items() if (number := figure(cell, chosen)) is not None}
    stars = {player: phase for player, cell in scores.items() if (phase := starred(cell)) is not None}
    dashes = tuple(player for player, cell in scores.items() if cell.holds is Holds.DASH)
    addresses = {player: cell.address for player, cell in scores.items()}
    return replace(row, figures=figures, stars=stars, dashes=dashes, addresses=addresses)


def _in_order(rows: list[TableRow]) -> list[TableRow]:
    """The rows from first to last, where their labels count down."""
    numbers = [re.search(r"\d{1,9}", row.label) for row in rows if row.kind is Is.ROUND]
    counted = [int(found[0]) for found in numbers if found]
    if len(counted) == len(numbers) > 1 and counted == list(range(len(counted), 0, -1)):
        return rows[::-1]
    return rows


def _details(texts: Sequence[str]) -> dict[str, str]:
    between = rf"{re.escape(BETWEEN_DETAILS)}(?=(?:{'|'.join(DETAILS)}):)"  # a name may hold the mark too
    pieces = (piece.partition(":") for text in texts for piece in re.split(between, text))
    return {key.title(): value.strip() for key, _, value in pieces if key.title() in DETAILS and value.strip()}


def _row_dates(block: Block, columns: ColumnRoles, chosen: Collection[str]) -> list[date | None]:
    """Each row's date. One that is written once holds for the rows below it."""
    cells = [row[columns.date] for row in block.body] if columns.date is not None else []
    if not cells:
        return [None] * len(block.body)
    chosen = {*chosen, *_date_order([cell.text for cell in cells])}
    dates: list[date | None] = []
    for cell in cells:
        found = find_date(cell.text, chosen) if cell.holds is Holds.DATE else None
        dates.append(found or (dates[-1] if dates else None))
    first = next(filter(None, dates), None)
    return [day or first for day in dates]


def _date_order(texts: Sequence[str]) -> set[str]:
    """The reading that dates such as 14/03/2026 show to hold for the others."""
    orders = set()
    for found in filter(None, (re.search(r"(?<![\d/-])(\d\d?)[-/](\d\d?)[-/]\d\d", text) for text in texts)):
        if int(found[1]) > 12:
            orders.add("day-first")
        elif int(found[2]) > 12:
            orders.add("month-first")
    return orders


def _games_of_rows(
    block: Block, columns: ColumnRoles, dates: Sequence[date | None], chosen: Collection[str]
) -> list[int]:
    """For each row, a number that changes where another game begins."""
    keys: list[object] = [None] * len(block.body)
    if columns.game is not None:
        name = ""
        for at, row in enumerate(block.body):
            if meaning(row[columns.game].text) is not Means.TOTAL:
                name = row[columns.game].text or name
            keys[at] = (name, dates[at])
    elif len(set(dates)) > 1:
        doubt = f"the rows from {_place(block.body[0], block)} on have different dates"
        if answer(chosen, doubt, "game-per-date", "one-game") == "game-per-date":
            keys = list(dates)
    return [number for number, (_, same) in enumerate(groupby(keys)) for _ in same]


def _tables_of(block: Block, sheet_name: str, players: Sequence[str], chosen: Collection[str]) -> Iterator[ScoreTable]:
    columns = find_columns(block, players, chosen)
    if not columns.players:
        return
    if block.own:
        chosen = {*chosen, "decimals"} - {"thousands"}
    titles = [text for row in block.above if (text := " ".join(cell.text for cell in row if cell.text))]
    last = next(row for row in reversed(block.body) if any(cell.text for cell in row))
    details = _details([*titles, *_texts(last, columns.remarks)])
    dates = _row_dates(block, columns, chosen)
    rows: dict[int, list[TableRow]] = {}
    dated: dict[int, date | None] = {}
    apart = False
    for cells, day, game in zip(block.body, dates, _games_of_rows(block, columns, dates, chosen), strict=True):
        if any(cell.text for cell in cells):
            rows.setdefault(game, []).append(
                replace(_row(cells, block, columns, "Game" in details, chosen), apart=apart)
            )
            dated.setdefault(game, day)
        apart = not any(cell.text for cell in cells)
    for game, own_rows in rows.items():
        names, game_titles, notes = tuple(columns.players), list(titles), list(columns.notes)
        rounds = [row for row in own_rows if row.kind is Is.ROUND]
        if len(rows) > 1:
            names = tuple(name for name in names if any(name in row.figures for row in rounds))
            if game == max(rows) and sum(row.kind is Is.TOTALS for each in rows.values() for row in each) == 1:
                own_rows = [row for row in own_rows if row.kind is not Is.TOTALS]  # they are of all the games
            if columns.game is not None:
                first = next(cells for cells in block.body if _place(cells, block) == own_rows[0].place)
                game_titles.insert(0, first[columns.game].text)
        if not (rounds or block.own or any(row.figures for row in own_rows if row.kind is Is.EXTRA)):
            continue
        if len(names) < 2:
            raise InputError(f"{own_rows[0].place}: only {quoted(names[0])} has points, and a game takes two players")
        sources = [details.get("Date", ""), *(t for t in titles if not _ABOUT_THE_FILE.search(t)), sheet_name]
        day = dated[game] or next(filter(None, (find_date(text, chosen) for text in sources)), None)
        yield ScoreTable(
            names,
            tuple(_in_order(own_rows)),
            tuple(game_titles),
            details,
            day,
            block.turned,
            columns.running,
            block.own,
            len(rows) > 1 and len(rounds) == 1,
            tuple(notes),
            sheet_name,
        )


def find_tables(grid: Grid, players: Sequence[str] = (), chosen: Collection[str] = ()) -> list[ScoreTable]:
    """A table for each game on a sheet. `players` stand in for the sheet's own, and `chosen` are readings."""
    return [table for block in blocks(grid, players, chosen) for table in _tables_of(block, grid.name, players, chosen)]
