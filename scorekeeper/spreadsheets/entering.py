"""Enters a table's points in a game, row by row."""

import re
from collections.abc import Collection, Mapping, Sequence

from scorekeeper.entered import LONGEST_REMARK, Points, check_score, rounded
from scorekeeper.errors import InputError
from scorekeeper.ledger import Game, append_row
from scorekeeper.lines import names
from scorekeeper.options import whole
from scorekeeper.pad.game import Pad
from scorekeeper.phase10.game import Phase10
from scorekeeper.readings import answer, placed
from scorekeeper.rounds import RoundLedger
from scorekeeper.spreadsheets.tables import Is, ScoreTable, TableRow
from scorekeeper.spreadsheets.words import Means, meaning
from scorekeeper.spreadsheets.writing import AT_PHASE
from scorekeeper.tricks.game import TrickGame

NOT_SURE = "not sure"
# What a sheet says of a deal by itself, and will say again.
_AUTOMATIC = re.compile(r"entered as points|written in for .*|.* shot the moon|not sure")


class EndsEarlyError(InputError):
    """Under its rules the game is over, but the table goes on."""


def _shortened(remark: str) -> str:
    return remark if len(remark) <= LONGEST_REMARK else remark[: LONGEST_REMARK - 1] + "…"


def is_unsure(table: ScoreTable, row: TableRow) -> bool:
    return table.own and row.kind is Is.ROUND and NOT_SURE in row.remark.split("; ")


def _remark(table: ScoreTable, row: TableRow) -> str:
    """A round's remark, and its label if that is more than a number."""
    if table.own:
        return "; ".join(piece for piece in row.remark.split("; ") if not _AUTOMATIC.fullmatch(piece))
    label = "" if meaning(row.label) in (Means.ROUND, Means.GAME) else row.label
    return "; ".join(filter(None, [label, row.remark]))


def _add_row(game: Game, points: Mapping[str, Points], remark: str, brought_over: bool | None = None) -> None:
    if points or remark:
        append_row(game, points, _shortened(remark), brought_over, shared=False)


def _seat(game: Game, players: Sequence[str]) -> None:
    if isinstance(game, TrickGame) and tuple(players) != game.players:
        game.reseat(players, {player: game.totals.get(player, 0) for player in players})
    elif isinstance(game, RoundLedger):
        for player in players:
            if player not in game.players:
                game.join(player)
        for player in game.players:
            if player not in players:
                game.leave(player)


def _score_deal(game: TrickGame, table: ScoreTable, row: TableRow, chosen: Collection[str]) -> None:
    points = {player: check_score(row.figures.get(player, 0)) for player in game.players}
    remark = _remark(table, row)
    try:
        game.enter_points(points)
    except InputError as error:
        if not game.terms.values:  # partners' figures differ
            if not table.own:
                raise
            _add_row(game, points, f"{row.label}: {remark}")
            return
        if not table.own:
            answer(chosen, f"{error}; put it right, or name the table's house rules", "as-written")
        game.write_points(points)
    deal = game.deals[-1]
    if deal.points != points or not deal.scored:  # 26, 0, 0, 0 is a moon when it is typed, but here it is the score
        game.write_points(points, deal.id)
    if is_unsure(table, row):
        game.mark(deal.id, caveats=("It was not sure on the sheet that it came from.",))
        if game.deals[-1].by_hand:
            remark = "; ".join(filter(None, [NOT_SURE, remark]))
    if remark:
        game.remark(_shortened(remark), deal.id)


def _phases_made(game: Phase10, table: ScoreTable, row: TableRow) -> dict[str, int | None]:
    made = {player: phase or None for player, phase in row.stars.items()}
    for player in game.playing if table.own else ():
        if found := re.search(rf"(?:^|; ){re.escape(player)} made (\d+)(?:;|$)", row.remark):
            made[player] = int(found[1])
    for player, phase in made.items():
        if phase and game.rules.progress != "any-order" and phase in game.remaining[player][1:]:
            game.start_at(player, phase)  # a head start, of which older sheets have no row
    return made


def _score_round(game: Game, table: ScoreTable, row: TableRow, chosen: Collection[str]) -> None:
    if game.winners:
        raise EndsEarlyError("the game is over before this")
    if table.is_first_release:  # where a blank cell is of somebody who was not at the table
        _seat(game, list(row.figures))
    if isinstance(game, TrickGame):
        with game.step("points"):
            _score_deal(game, table, row, chosen)
        return
    points: dict[str, Points] = {player: row.figures.get(player, 0) for player in game.players}
    if isinstance(game, Phase10):
        game.score_hand(points, _phases_made(game, table, row))
    elif isinstance(game, Pad):
        out = [player for player in game.players if player not in row.figures]
        game.score_hand(points, out=out if table.own else [player for player in out if player in row.dashes])
    if not table.own:
        _add_row(game, {}, _remark(table, row))


def _missing(game: Game, sums: Mapping[str, float]) -> dict[str, Points]:
    totals = game.totals
    return {player: rest for player, total in sums.items() if (rest := rounded(total - totals.get(player, 0)))}


def first_players(table: ScoreTable) -> Sequence[str]:
    if table.rows and table.rows[0].kind is Is.SEATS:
        return names(table.rows[0].remark)
    return table.players


def enter(game: Game, table: ScoreTable, chosen: Collection[str]) -> None:
    """Enter every row in a new game. Its totals are then the table's, unless a house rule changes totals."""
    sums: dict[str, float] = dict.fromkeys(table.players, 0)
    for row in table.rows:
        if row.kind in (Is.ROUND, Is.EXTRA):
            sums = {player: total + row.figures.get(player, 0) for player, total in sums.items()}
        try:
            if row.kind is Is.SEATS:
                _seat(game, names(row.remark))
            elif row.kind is Is.END and isinstance(game, TrickGame | RoundLedger):
                game.end()
            elif row.kind is Is.HEAD_START and isinstance(game, Phase10):
                player, _, phase = row.remark.rpartition(AT_PHASE)
                game.start_at(player, whole(phase, 1, 99))
            elif row.kind is Is.ROUND and table.whole_game and not isinstance(game, Pad):
                _add_row(game, row.figures, row.remark or "The game's result", brought_over=True)
            elif row.kind is Is.ROUND:
                _score_round(game, table, row, chosen)
            elif row.kind is Is.EXTRA and table.own:
                points = _missing(game, sums)  # none, where the rules have just halved a total themselves
                if points or not any(row.figures.values()):
                    _add_row(game, points, row.remark)
            elif row.kind is Is.EXTRA:
                _add_row(game, row.figures, _remark(table, row))
            elif row.kind is Is.UNCOUNTED and re.search(r"\w", row.remark):
                _add_row(game, {}, ": ".join(filter(None, [row.label, row.remark])))
        except EndsEarlyError:
            raise
        except InputError as error:
            raise placed(error, row.place) from None
    if table.own and (points := _missing(game, sums)):
        _add_row(game, points, "total changed")
