"""From a table's figures to each round's points: running totals are taken apart, and rows of totals are checked."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.entered import rounded
from scorekeeper.errors import InputError
from scorekeeper.players import listed
from scorekeeper.readings import answer
from scorekeeper.spreadsheets.tables import Is, ScoreTable, TableRow
from scorekeeper.spreadsheets.words import Means, meaning

# Whether a game's cards can give these points in one deal. Only some games can tell.
IsDeal = Callable[[Mapping[str, float]], bool]
_TOLERANCE = 0.005  # thirds, each rounded


def _scores(row: TableRow) -> bool:
    return row.kind in (Is.ROUND, Is.EXTRA)


def added_up(rows: Iterable[TableRow], players: Iterable[str]) -> dict[str, float]:
    scoring = [row for row in rows if _scores(row)]
    return {player: rounded(sum(row.figures.get(player, 0) for row in scoring)) for player in players}


def _differing(row: TableRow, sums: Mapping[str, float]) -> list[str]:
    return [player for player, number in row.figures.items() if abs(number - sums.get(player, 0)) > _TOLERANCE]


def _differences(rows: Sequence[TableRow]) -> list[TableRow]:
    """Rows of running totals as rows of points. A blank cell leaves a total as it was."""
    before: dict[str, float] = {}
    found = []
    for row in rows:
        if _scores(row):
            points = {player: rounded(total - before.get(player, 0)) for player, total in row.figures.items()}
            before |= row.figures
            row = replace(row, figures=points)
        found.append(row)
    return found


def _wrong_total(rows: Sequence[TableRow], players: Sequence[str]) -> str | None:
    """What is wrong with the first row of totals that fails. Each may be of the whole, or of the part above it."""
    whole, since = added_up(rows, players), 0
    for at, row in enumerate(rows):
        if row.kind is not Is.TOTALS:
            continue
        above = added_up(rows[:at], players) if at else whole
        is_last = not any(map(_scores, rows[at:]))
        is_part = since > 0 and not _differing(row, added_up(rows[since:at], players))
        if (wrong := _differing(row, above)) and not is_part and (is_last or _differing(row, whole)):
            player = wrong[0]
            return (
                f"cell {row.addresses[player]} gives {player} a total of {row.figures[player]}, but the points add up "
                f"to {above[player]}; put one of them right, or delete {row.place}"
            )
        since = at + 1
    return None


def _sum_rows(table: ScoreTable) -> list[int]:
    """The rows that equal the sum of two or more rounds above them, and are not labelled as rounds."""
    found, sums, scoring = [], dict.fromkeys(table.players, 0.0), 0
    for at, row in enumerate(table.rows):
        if not _scores(row) or not any(row.figures.values()):
            continue
        is_labelled = row.kind is Is.EXTRA or meaning(row.label) in (Means.ROUND, Means.GAME)
        whole = replace(row, figures={player: row.figures.get(player, 0) for player in sums})
        if scoring >= 2 and not is_labelled and not _differing(whole, sums):
            found.append(at)
            continue
        scoring += 1
        sums = {player: total + row.figures.get(player, 0) for player, total in sums.items()}
    return found


def _share_of_deals(rows: Sequence[TableRow], is_deal: IsDeal | None) -> float:
    rounds = [row for row in rows if row.kind is Is.ROUND]
    if is_deal is None or not rounds:
        return 0
    return sum(is_deal(row.figures) for row in rounds) / len(rounds)


def _without_sums(table: ScoreTable, chosen: Collection[str], is_deal: IsDeal | None) -> ScoreTable:
    """The table with its unlabelled sums marked as totals."""
    places = _sum_rows(table)
    has_totals = any(row.kind is Is.TOTALS and row.figures for row in table.rows)
    if not places or "no-sums" in chosen or (has_totals and not _wrong_total(table.rows, table.players)):
        return table
    rows = [replace(row, kind=Is.TOTALS) if at in places else row for at, row in enumerate(table.rows)]
    first = table.rows[places[0]]
    others_are_numbered = all(meaning(row.label) for row in rows if row.kind is Is.ROUND)
    deals_show_it = _share_of_deals(rows, is_deal) == 1 > _share_of_deals(table.rows, is_deal)
    if _share_of_deals(_differences(table.rows), is_deal) == 1 and not deals_show_it:
        return table  # running totals, in which a deal happens to repeat the first
    if not (others_are_numbered or first.apart or deals_show_it):
        doubt = f"{first.place} is the sum of the rounds before it"
        if answer(chosen, doubt, "sums", "no-sums") == "no-sums":
            return table
    note = f"Taken as totals, and not counted again: {listed(table.rows[at].place for at in places)}."
    return replace(table, rows=tuple(rows), notes=(*table.notes, note))


def _keeps_growing(table: ScoreTable) -> bool:
    """Whether the figures move away from 0 so steadily that they may be totals. Points go up and down alike."""
    rounds = [row for row in table.rows if row.kind is Is.ROUND]
    ups = downs = 0
    for player in table.players:
        column = [abs(row.figures[player]) for row in rounds if player in row.figures]
        ups += sum(later > earlier for earlier, later in pairwise(column))
        downs += sum(later < earlier for earlier, later in pairwise(column))
    if len(rounds) < 3:
        return False
    return ups >= 3 * downs + 4 or (downs == 0 and ups >= 3)


def _is_running(table: ScoreTable, chosen: Collection[str], is_deal: IsDeal | None) -> bool:
    if table.own:
        return False
    if "running" in chosen or "points" in chosen:
        return answer(chosen, "the rows cannot be both points and totals", "points", "running") == "running"
    differences = _differences(table.rows)
    points_add_up = not _wrong_total(table.rows, table.players)
    if points_add_up != (not _wrong_total(differences, table.players)):
        return not points_add_up
    if table.running or any("running total" in title.lower() for title in table.titles):
        return True
    as_points, as_totals = _share_of_deals(table.rows, is_deal), _share_of_deals(differences, is_deal)
    if max(as_points, as_totals) > 0.5 and as_points != as_totals:
        return as_totals > as_points
    if not points_add_up or not _keeps_growing(table):
        return False
    first = next(row for row in table.rows if row.kind is Is.ROUND)
    doubt = f"the figures keep growing from {first.place} on, so they may be running totals"
    return answer(chosen, doubt, "points", "running") == "running"


def _with_unwritten_points(table: ScoreTable) -> ScoreTable:
    """The first release's CSV had no row for a newcomer's total, or for one that was halved. Its totals hold them."""
    *rows, totals = table.rows
    sums = added_up(rows, table.players)
    rounds = [row for row in rows if row.kind is Is.ROUND]
    same_players = bool(rounds) and all(len(row.figures) == len(table.players) for row in rounds)
    has_deals = any(row.label.startswith("Deal") for row in rows)
    missing = {player: rounded(totals.figures[player] - sums[player]) for player in _differing(totals, sums)}
    if not missing or (same_players and not has_deals):
        return table
    extra = replace(totals, kind=Is.EXTRA, label="Extra", figures=missing, remark="in the totals, but in no row")
    given = listed(f"{player} {points:+}" for player, points in missing.items())
    note = f"The totals hold points that are in no row, as after a change of seats. They are added: {given}."
    return replace(table, rows=(*rows, extra, totals), notes=(*table.notes, note))


def as_points(table: ScoreTable, chosen: Collection[str] = (), is_deal: IsDeal | None = None) -> ScoreTable:
    """The table with points in each row that scores. Its totals, if it has any, are right."""
    if table.is_first_release:
        table = _with_unwritten_points(table)
    elif not table.own and "running" not in chosen:
        table = _without_sums(table, chosen, is_deal)
    running = _is_running(table, chosen, is_deal)
    rows = _differences(table.rows) if running else table.rows
    if wrong := _wrong_total(rows, table.players):
        raise InputError(wrong)
    return replace(table, rows=tuple(rows), running=running)


def is_mostly_deals(table: ScoreTable, is_deal: IsDeal) -> bool:
    return _share_of_deals(table.rows, is_deal) > 0.5
