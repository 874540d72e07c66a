"""Figures and cards that stand in a spreadsheet's cells, where a blank cell still holds a player's place."""

import re
from collections.abc import Collection, Mapping, Sequence

from scorekeeper.cards import Card, find_card
from scorekeeper.errors import InputError, quoted
from scorekeeper.lines import Line
from scorekeeper.options import words
from scorekeeper.players import listed


def _filled_columns(line: Line) -> list[int]:
    return [column for column, cell in enumerate(line.cells) if cell]


def _is_in_cells(line: Line) -> bool:
    """Whether each word of a line has a cell to itself."""
    return len(line.cells) > 1 and [cell for cell in line.cells if cell] == words(line.value)


class Columns:
    """Reads the rows of one file, and holds each player to one column."""

    def __init__(self) -> None:
        self._players: Sequence[str] = ()
        self._model: Line | None = None  # the first row in cells since these players sat down
        self._columns: list[int] = []  # theirs, in that row

    def read(self, line: Line, players: Sequence[str]) -> list[str]:
        """Each player's cell in a row. A blank one is an empty text."""
        if line.separator in (";", "\t") and (number := re.search(r"\d+,\d+", line.value)):
            raise InputError(f"{quoted(number[0])} is not a whole number written in digits alone")
        if players != self._players:
            self._players, self._model, self._columns = players, None, []
        figures, filled = words(line.value), _filled_columns(line)
        if not _is_in_cells(line):
            return self._counted(figures)
        if len(figures) == len(players):
            columns = filled
        elif len(line.cells) == len(players):
            columns = list(range(len(players)))
        elif self._model and set(filled) <= set(self._columns) and len(line.cells) > self._columns[-1]:
            columns = self._columns
        else:
            may_fit = len(figures) < len(players) < len(line.cells)
            return self._counted(figures, "; write 0 in each blank cell" if may_fit else "")
        self._hold_to_model(line, columns)
        return [line.cells[column] for column in columns]

    def _counted(self, figures: list[str], advice: str = "") -> list[str]:
        """The figures of a row that is not in cells, if there is one for each player."""
        players = self._players
        if len(figures) != len(players):
            raise InputError(f"give {len(players)} scores, for {listed(players)}; this line has {len(figures)}{advice}")
        return figures

    def _hold_to_model(self, line: Line, columns: list[int]) -> None:
        """Refuse a row whose scores stand in other columns than those of the first row."""
        model = self._model
        if model is None:
            self._model, self._columns = line, columns
            return
        # People line figures up with any number of tabs; a spreadsheet gives every row as many.
        typed = "\t" in (line.separator, model.separator) and len(line.cells) != len(model.cells)
        if columns != self._columns and not typed and bool(line.key) == bool(model.key):
            raise InputError(
                f"blank cells put these scores in other columns than those of line {model.number}; "
                f"give {listed(self._players)} one column each"
            )


class SumRows:
    """Tells a row that only adds up the rounds above it from one more round."""

    def __init__(self) -> None:
        self._scoring_rounds = 0

    def looks_like_sums(self, points: Mapping[str, int], totals: Mapping[str, int]) -> bool:
        """Call it for each round in turn, with the totals before that round."""
        earlier = self._scoring_rounds
        if not any(points.values()):
            return False
        self._scoring_rounds += 1
        return earlier >= 2 and all(totals[player] == figure for player, figure in points.items())


def refuse_sums(line: Line, last: bool, label: str) -> None:
    """Refuse a row that looks like sums, if it has no label, and ends the file or stands in cells."""
    if not line.key and (last or _is_in_cells(line)):
        raise InputError(
            f"this row is the sum of the rows above it; delete it, or to have it counted, begin it with '{label}:'"
        )


def refuse_blank_cards(lines: Sequence[Line], unfinished: Collection[frozenset[Card | None]]) -> None:
    """Refuse a blank cell ahead of a card in one of these unfinished tricks, which would give it to another player."""
    if not unfinished:
        return
    margin = min((line.indent for line in lines), default=0)
    for line in filter(_is_in_cells, lines):
        if frozenset(find_card(word.rstrip("?")) for word in words(line.value) if word != "-") not in unfinished:
            continue
        filled = _filled_columns(line)
        start = 0 if line.key else margin
        if filled != list(range(start, start + len(filled))):
            raise InputError(
                f"line {line.number}: a cell among these cards is blank; "
                "write ? for a card that is not known, or - for one not yet played"
            )
