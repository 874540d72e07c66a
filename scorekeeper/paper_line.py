"""Puts a sheet's rows above and below a line, as a rubber of Bridge is written.

                      Ann & Cat   Ben & Dan
Above the line
2   4♠X   8 (−2)         300                   later deals stand higher
1   2♥    9 (+1)          30
===========================================
Below the line
1   2♥    9 (+1)          60                   later deals stand lower
3   3NT   9 (=)          100
-------------------------------------------    a game ends
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.sheet import Row

ABOVE, BELOW = "Above the line", "Below the line"


@dataclass(frozen=True)
class Caption:
    """Words across the sheet, between two rows."""

    text: str
    before: int  # the place of the row that follows; at the end, the number of rows
    under_line: bool = False  # the line itself is drawn over it


@dataclass(frozen=True)
class Placed:
    """A row as it stands on the sheet. A deal with points both above and below stands twice."""

    row: Row
    points: Mapping[str, str]  # those that are written here
    repeats: bool = False  # its remark, notes and rule are at its other place


def has_line(rows: Sequence[Row]) -> bool:
    return any(row.across_the_line for row in rows)


def _written(points: Mapping[str, int]) -> dict[str, str]:
    return {player: str(figure) for player, figure in points.items() if figure}


def _above_and_below(row: Row) -> tuple[Placed | None, Placed | None]:
    parts = row.across_the_line
    if parts is None:  # such as a penalty, a remark, or the bonus for an unfinished rubber
        points = {player: text for player, text in row.cells.items() if text != "0"}
        return (Placed(row, points), None) if points else (None, Placed(row, {}))
    if not row.counts:
        return None, Placed(row, {player: text for player, text in row.cells.items() if text == "?"})
    above, below = _written(parts.above), _written(parts.below)
    if above and below:
        return Placed(replace(row, ruled=False), above, repeats=True), Placed(row, below)
    if above:
        return Placed(row, above), None
    return None, Placed(row, below)


def _by_line(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """The rows that share each line. What is added after its last deal stays with it, until another deal begins."""
    sharing: list[Row] = []
    is_full = False
    for row in rows:
        if is_full and row.played:
            yield sharing
            sharing, is_full = [], False
        sharing.append(row)
        if row.across_the_line and row.across_the_line.is_last:
            is_full = True
    yield sharing


def place_by_the_line(rows: Sequence[Row]) -> tuple[list[Placed], list[Caption]]:
    placed: list[Placed] = []
    captions = []
    for sharing in _by_line(rows):
        pairs = [_above_and_below(row) for row in sharing]
        captions.append(Caption(ABOVE, len(placed)))
        placed += [above for above, _ in reversed(pairs) if above]
        captions.append(Caption(BELOW, len(placed), under_line=True))
        placed += [below for _, below in pairs if below]
    return placed, captions
