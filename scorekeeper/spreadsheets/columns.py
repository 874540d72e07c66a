"""Which columns of a table hold the players' points, and what the others hold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from scorekeeper.errors import InputError, quoted
from scorekeeper.players import check_name, listed, match
from scorekeeper.readings import answer, placed
from scorekeeper.spreadsheets.blocks import LAST_HEADING, Block
from scorekeeper.spreadsheets.grid import Cells, FileCell, Holds, figure
from scorekeeper.spreadsheets.words import Means, meaning, plain


@dataclass
class ColumnRoles:
    players: dict[str, int] = field(default_factory=dict)
    labels: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)
    date: int | None = None
    game: int | None = None
    running: bool = False  # the headings say that the figures are totals
    notes: list[str] = field(default_factory=list)

    def add_player(self, heading: FileCell, at: int, name: str | None = None) -> None:
        try:
            name = check_name(name or heading.text)
            if match(name, self.players):
                raise InputError(f"two players are called {quoted(name)}; put each game under the last, or on a sheet")
        except InputError as error:
            raise placed(error, f"cell {heading.address}") from None
        self.players[name] = at


def _scoring_rows(block: Block) -> list[Cells]:
    return [row for row in block.body if any(cell.is_score for cell in row)]


def _counts_up(cells: Cells) -> bool:
    """Whether the figures among some cells are 1, 2, 3 and so on."""
    figures = [cell.text.removesuffix(".0") for cell in cells if cell.is_score]
    return bool(figures) and figures == [str(number) for number in range(1, len(figures) + 1)]


def _holds_labels(cells: Cells) -> bool:
    """Whether a column's words are those that label rounds and totals."""
    meanings = [meaning(cell.text) for cell in cells if cell.holds is Holds.WORDS]
    if any(cell.is_score for cell in cells):
        return _counts_up(cells) and Means.TOTAL in meanings
    return any(means in (Means.ROUND, Means.GAME, Means.TOTAL) for means in meanings)


def _adds_up_others(rows: Sequence[Cells], at: int, others: Collection[int], chosen: Collection[str]) -> bool:
    """Whether a column is each row's sum, as people keep to check a deal."""
    if len(others) < 2 or any(row[n].holds is not Holds.FIGURE for row in rows for n in (at, *others) if row[n].text):
        return False
    sums = [sum(figure(row[n], chosen) or 0 for n in others) for row in rows]
    return any(sums) and sums == [figure(row[at], chosen) for row in rows]


def _own_columns(block: Block) -> ColumnRoles:
    heading = block.headings[0]
    places = [at for at, cell in enumerate(heading) if cell.text.casefold() == LAST_HEADING.casefold()]
    last = next((at for at in places if not block.body[-1][at].is_score), places[-1])  # a player may have that name
    columns = ColumnRoles(labels=[0], remarks=[last])
    for at in range(1, last):
        columns.add_player(heading[at], at)
    return columns


def _shared_headings(block: Block) -> dict[int, tuple[FileCell, str, Means | None]]:
    """The columns that are one of several under a name, as "Ann" over "Bid" and "Score", or "Ann bid", "Ann score".

    Each has its name's cell, the name, and what it holds.
    """
    found = {}
    if len(block.headings) == 2:
        owner = None
        for at, (name, under) in enumerate(zip(*block.headings, strict=True)):
            if name.text:
                owner = None if meaning(name.text) else name
            if owner and under.text:
                found[at] = (owner, owner.text, meaning(under.text))
        return found
    heading = block.headings[0]
    for at, cell in enumerate(heading):
        name_part, _, word = cell.text.rpartition(" ")
        means = meaning(word.strip("()"))
        if name_part and not meaning(cell.text) and means in (Means.POINTS, Means.TOTAL, Means.ASIDE):
            found[at] = (cell, name_part.removesuffix("'s"), means)
    names = [name for _, name, _ in found.values()]
    found |= {at: (cell, cell.text, Means.POINTS) for at, cell in enumerate(heading) if cell.text in names}
    names = [name for _, name, _ in found.values()]
    # A lone "Ann Best" is a name.
    return {at: each for at, each in found.items() if names.count(each[1]) > 1 or each[2] is not Means.ASIDE}


def _add_shared(columns: ColumnRoles, shared: dict[int, tuple[FileCell, str, Means | None]]) -> None:
    for name in dict.fromkeys(name for _, name, _ in shared.values()):
        own = {at: means for at, (_, owner, means) in shared.items() if owner == name}
        cell = shared[min(own)][0]
        points = [at for at in own if own[at] is Means.POINTS or len(own) == 1]
        totals = [at for at in own if own[at] is Means.TOTAL]
        if len(points or totals) != 1:
            raise InputError(f"cell {cell.address}: {name} has several columns; head the one that counts with 'Points'")
        at = (points or totals)[0]
        columns.add_player(cell, at, name)
        columns.running = own[at] is Means.TOTAL


def _add_known(columns: ColumnRoles, at: int, means: Means, heading: FileCell, cells: Cells) -> None:
    if means is Means.DATE and any(cell.holds is Holds.DATE for cell in cells):
        columns.date = at
    elif means is Means.GAME:
        columns.game = at
    elif means in (Means.ROUND, Means.PLAYER):
        columns.labels.append(at)
    elif means is Means.REMARK:
        columns.remarks.append(at)
    elif any(cell.text for cell in cells):
        columns.notes.append(f"{quoted(heading.text)}, from cell {heading.address} on, is no player, and is left out.")


def _add_unknown(columns: ColumnRoles, block: Block, at: int, chosen: Collection[str]) -> None:
    """Place a column whose heading is blank, or may be a name."""
    heading, rows = block.headings[0][at], _scoring_rows(block)
    cells = [row[at] for row in rows]
    holds = {cell.holds for cell in cells} - {Holds.NOTHING}
    scores = [cell for cell in cells if cell.is_score]
    is_first = not (columns.players or columns.labels)
    if _holds_labels(cells) or (not heading.text and _counts_up(cells)):
        columns.labels.append(at)
    elif Holds.DATE in holds and not scores:
        columns.date = at
    elif Holds.WORDS in holds and not scores and not (heading.text and any(map(_has_digit, cells))):
        (columns.labels if is_first else columns.remarks).append(at)
    elif not heading.text:
        if scores and not _adds_up_others(rows, at, columns.players.values(), chosen):
            raise InputError(f"cell {scores[0].address} holds a figure, but cell {heading.address} names no player")
    elif is_first and len(scores) >= 3 and _counts_up(cells):
        doubt = f"the figures under {quoted(heading.text)} in cell {heading.address} go 1, 2, 3"
        if answer(chosen, doubt, "numbered", "not-numbered") == "numbered":
            columns.labels.append(at)
        else:
            columns.add_player(heading, at)
    elif len(rows) >= 3 and _adds_up_others(rows, at, columns.players.values(), chosen) and _is_last(block, at):
        columns.notes.append(f"{quoted(heading.text)} in cell {heading.address} adds up the others, and is left out.")
    elif not holds and _is_last(block, at):
        columns.notes.append(f"{quoted(heading.text)} in cell {heading.address} has no points, and is left out.")
    else:
        columns.add_player(heading, at)


def _has_digit(cell: FileCell) -> bool:
    """Whether words may be a score that was spelled oddly, such as "12p". They are refused, never passed over."""
    return cell.text[:1].isdigit() and cell.text.count(" ") <= 1


def _is_last(block: Block, at: int) -> bool:
    return not any(cell.is_score for row in block.body for cell in row[at + 1 :])


def _headed_columns(block: Block, players: Sequence[str], chosen: Collection[str]) -> ColumnRoles:
    columns, shared = ColumnRoles(), _shared_headings(block)
    for at, heading in enumerate(block.headings[0]):
        if at in shared:
            continue
        if len(block.headings) == 2 and not heading.text:
            heading = block.headings[1][at]
        means = meaning(heading.text)
        if match(heading.text, players):
            columns.add_player(heading, at)
        elif means:
            _add_known(columns, at, means, heading, [row[at] for row in block.body])
        else:
            _add_unknown(columns, block, at, chosen)
    _add_shared(columns, shared)
    columns.players = dict(sorted(columns.players.items(), key=lambda pair: pair[1]))
    if columns.game is not None and not columns.labels and _is_unique(block, columns.game):
        columns.labels, columns.game = [columns.game], None  # people call a round a game too
    return columns


def _is_unique(block: Block, at: int) -> bool:
    texts = [plain(row[at].text) for row in _scoring_rows(block)]
    return len(set(texts)) == len(texts)


def _bare_columns(block: Block, players: Sequence[str]) -> ColumnRoles:
    """The columns of a table with no heading, whose players were given."""
    rows = _scoring_rows(block)
    if not players:
        raise InputError(f"no players are named above row {rows[0][0].row + 1}; add their names, or give --players")
    columns, width = ColumnRoles(), len(rows[0])
    scoring = [at for at in range(width) if any(row[at].is_score or row[at].holds is Holds.DASH for row in rows)]
    if len(scoring) == len(players) + 1 and _counts_up([row[scoring[0]] for row in rows]):
        scoring.pop(0)
    elif len(scoring) < len(players) == width:
        scoring = list(range(width))
    if len(scoring) != len(players):
        raise InputError(f"there are {len(scoring)} columns of figures, and {len(players)} players: {listed(players)}")
    columns.players = dict(zip(players, scoring, strict=True))
    columns.labels = list(range(scoring[0]))
    columns.remarks = list(range(scoring[-1] + 1, width))
    return columns


def _seat(columns: ColumnRoles, players: Sequence[str]) -> None:
    """Put the players who were given in the place of those whom the sheet names."""
    found = [match(name, columns.players) for name in players]
    if all(found):
        if others := [name for name in columns.players if name not in found]:
            columns.notes.append(f"Left out, as not among the players given: {listed(others)}.")
        columns.players = {name: columns.players[known] for name, known in zip(players, found, strict=True) if known}
    elif len(players) == len(columns.players):
        spare = (at for name, at in columns.players.items() if name not in found)
        places = [columns.players[known] if known else next(spare) for known in found]
        columns.players = dict(zip(players, places, strict=True))
    else:
        raise InputError(f"the sheet's players are {listed(columns.players)}, not {listed(players)}")


def find_columns(block: Block, players: Sequence[str], chosen: Collection[str]) -> ColumnRoles:
    if not block.headings:
        return _bare_columns(block, players)
    columns = _own_columns(block) if block.own else _headed_columns(block, players, chosen)
    if players and columns.players:
        _seat(columns, players)
    return columns
