"""Finds each table of scores in a grid, and turns it so that its players run across."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.players import match
from scorekeeper.readings import answer
from scorekeeper.spreadsheets.grid import Cells, Grid, Holds
from scorekeeper.spreadsheets.words import Means, meaning

FIRST_HEADING, LAST_HEADING = "Round", "Remarks"  # of a sheet that Trickwatch wrote
_OWN_LABELS = ("Deal ", "Hand ", "Round ", "Board ", "Extra", "Remark", "Seats", "Start", "End", "Total")


@dataclass(frozen=True)
class Block:
    above: Sequence[Cells]  # a title, a date and the like
    headings: Sequence[Cells]  # none; the names; or the names, and under them words such as "Bid" and "Score"
    body: Sequence[Cells]
    turned: bool = False  # the players ran down the sheet
    own: bool = False  # Trickwatch wrote it, so every column between the first and the last is a player's


def _words(row: Cells) -> list[str]:
    return [cell.text.casefold() for cell in row if cell.holds is Holds.WORDS]


def _has_scores(row: Cells) -> bool:
    return sum(cell.is_score for cell in row) >= 2


def _is_own_heading(row: Cells) -> bool:
    first, *others = [cell.text.casefold() for cell in row] or [""]
    return first == FIRST_HEADING.casefold() and LAST_HEADING.casefold() in others[2:]


def _own_block(grid: Grid, start: int, heading: int) -> Block | None:
    """The table under a heading, if it is as Trickwatch writes one."""
    rows = grid.rows
    if not _is_own_heading(rows[heading]):
        return None
    for at in range(heading + 1, len(rows)):
        if rows[at][0].text == "Total":
            block = Block(rows[start:heading], [rows[heading]], rows[heading + 1 : at + 1], own=True)
            names_game = any("Game: " in cell.text for row in (*block.above, rows[at]) for cell in row)
            is_bare_csv = heading == 0 and not grid.name  # as the first release wrote it
            return block if names_game or is_bare_csv else None
        if any(cell.is_score for cell in rows[at]) and not rows[at][0].text.startswith(_OWN_LABELS):
            break
    return None


def _may_be_heading(row: Cells) -> bool:
    """Whether a row is words alone, and at least two of them. Lone dashes are a round that nobody scored in."""
    if any(cell.is_score for cell in row):
        return False
    return sum(cell.holds in (Holds.WORDS, Holds.DATE) for cell in row) >= 2


def _stands_over(heading: Cells, scores: Sequence[Cells]) -> bool:
    """Whether at least two of a row's words have figures under them."""
    named = [at for at, cell in enumerate(heading) if cell.holds in (Holds.WORDS, Holds.DATE)]
    return sum(any(row[at].is_score for row in scores) for at in named) >= 2


def _first_scores(rows: Sequence[Cells], start: int) -> int | None:
    """Where figures begin: a row with two of them, or with one just under a heading."""
    for at in range(start, len(rows)):
        if _has_scores(rows[at]):
            return at
        under_heading = at > start and _may_be_heading(rows[at - 1]) and _stands_over(rows[at - 1], rows[at : at + 20])
        if under_heading and any(cell.is_score for cell in rows[at]) and len(_words(rows[at])) <= 1:
            return at
    return None


def _headings(rows: Sequence[Cells], start: int, first: int) -> list[int]:
    """The rows that head the figures which begin at `first`."""
    sample = rows[first : first + 20]
    found = [at for at in range(start, first) if _may_be_heading(rows[at]) and _stands_over(rows[at], sample)]
    if not found:
        return []
    last = _words(rows[found[-1]])
    repeats = len(set(last)) < len(last)
    if repeats and found[-1] > start and _may_be_heading(rows[found[-1] - 1]):
        return [found[-1] - 1, found[-1]]
    return found[-1:]


def _end(rows: Sequence[Cells], first: int, heading: Cells) -> int:
    """The row after a table's last figures, if another table follows; or else the end of the sheet."""
    names, last_scores = set(_words(heading)), first
    for at in range(first + 1, len(rows)):
        if _may_be_heading(rows[at]) and _stands_over(rows[at], rows[at + 1 : at + 4]):
            apart = at > last_scores + 1 or Means.TOTAL in map(meaning, _words(rows[last_scores]))
            if apart or len(names.intersection(_words(rows[at]))) >= 2:
                return last_scores + 1
        elif _has_scores(rows[at]) or (at == last_scores + 1 and any(cell.is_score for cell in rows[at])):
            last_scores = at
    return len(rows)


def _names_down(block: Block) -> int | None:
    """The column that may name a player in each row."""
    scoring = [row for row in block.body if any(cell.is_score for cell in row)]
    top = block.headings[0] if block.headings else block.body[0]
    for at, cell in enumerate(top):
        if meaning(cell.text) is Means.PLAYER:
            return at
    for at in range(len(top)):
        cells = [row[at] for row in scoring]
        names = [cell.text for cell in cells if cell.holds is Holds.WORDS and meaning(cell.text) is None]
        if len(set(names)) == len(names) >= max(2, len(cells) - 2):
            return at
        if any(cell.is_score for cell in cells) and meaning(top[at].text) is None:
            break  # words to the right of the figures are remarks
    return None


def _runs_down(block: Block, players: Sequence[str], chosen: Collection[str]) -> bool:
    side = _names_down(block)
    if side is None:
        return False
    if not block.headings:
        return bool(not players or any(match(row[side].text, players) for row in block.body))
    top = block.headings[0]
    others = [cell.text for cell in top if cell is not top[side] and cell.holds is Holds.WORDS]
    names_on_top = [text for text in others if meaning(text) is None]
    if meaning(top[side].text) is Means.PLAYER or len(names_on_top) < 2:
        return True
    if meaning(top[side].text) is not None or any(match(name, players) for name in names_on_top):
        return False
    if any(match(row[side].text, players) for row in block.body):
        return True
    doubt = f"there are names both along row {top[0].row + 1} and under cell {top[side].address}"
    return answer(chosen, doubt, "across", "down") == "down"


def _turned(block: Block) -> Block:
    side = _names_down(block)
    assert side is not None
    rows = [row for row in block.body if any(cell.is_score or cell.holds is Holds.DASH for cell in row)]
    columns = list(zip(*block.headings[-1:], *rows, strict=True))
    names = list(columns.pop(side))
    if block.headings:  # the corner now heads the rounds' labels, whatever it says
        names[0] = replace(names[0], text=FIRST_HEADING, holds=Holds.WORDS)
    return Block(block.above, [names], columns, turned=True)


def blocks(grid: Grid, players: Sequence[str], chosen: Collection[str]) -> Iterator[Block]:
    """Each table, from the top of the sheet down."""
    rows, start = grid.rows, 0
    while start < len(rows):
        first = _first_scores(rows, start)
        own = next((at for at in range(start, len(rows)) if at == first or _is_own_heading(rows[at])), None)
        if own is not None and (whole := _own_block(grid, start, own)):
            yield whole
            start = own + 1 + len(whole.body)
            continue
        if first is None:
            return
        headings = _headings(rows, start, first)
        end = _end(rows, first, rows[headings[0]] if headings else ())
        if headings:
            block = Block(rows[start : headings[0]], [rows[at] for at in headings], rows[headings[-1] + 1 : end])
        else:
            while first > start and not _words(rows[first - 1]) and any(cell.is_score for cell in rows[first - 1]):
                first -= 1  # a round in which only one player scored
            block = Block(rows[start:first], [], rows[first:end])
        yield _turned(block) if _runs_down(block, players, chosen) else block
        start = end
