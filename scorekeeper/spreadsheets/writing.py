"""A game laid out as its sheet, in a way that reads back with the same totals.

The words come from the game's `Sheet`. The figures come from its ledger, one column for each player, and every column
adds up to its total: points that no round gave, such as a newcomer's, get a row of their own.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from scorekeeper.edits import Adjustment, Ending, Renaming
from scorekeeper.entered import rounded
from scorekeeper.exchange import OutgoingGame
from scorekeeper.history import timeline
from scorekeeper.ledger import Game, opened
from scorekeeper.lines import quote
from scorekeeper.phase10.game import HeadStart
from scorekeeper.sheet import Row, Sheet
from scorekeeper.spreadsheets.blocks import FIRST_HEADING, LAST_HEADING
from scorekeeper.spreadsheets.delimited import write_csv
from scorekeeper.spreadsheets.tables import BETWEEN_DETAILS, NOT_COUNTED
from scorekeeper.spreadsheets.workbooks import SheetPage, write_xlsx

AT_PHASE = " at phase "
NO_WINNER = "none yet"
_Line = list[str | float]


class _Played(NamedTuple):
    points: Mapping[str, float]  # without anyone who sat out
    counted: bool


def _played(entry: Any, after: Any) -> _Played | None:
    """The deal, hand or round that an entry of the ledger is, if it is one."""
    deal, hand = getattr(after, "deal", None), getattr(after, "hand", None)
    if deal and deal.id == entry.id and deal.started:
        has_points = not (deal.missing_calls or deal.awaits_confirmation)
        return _Played(deal.points if has_points else {}, deal.counted and deal.scored)
    if hand and hand.id == entry.id:
        out = getattr(hand, "out", ())
        return _Played({player: points for player, points in hand.points.items() if player not in out}, hand.counted)
    return None


def counted_rounds(game: Game) -> list[dict[str, float]]:
    """The points of each deal, hand or round that counts, without any zeros."""
    found = (_played(entry, after) for entry, after in timeline(game))
    rounds = ({player: n for player, n in each.points.items() if n} for each in found if each and each.counted)
    return [points for points in rounds if points]


def _remark(row: Row) -> str:
    return "; ".join(filter(None, [row.summary, *(note.text for note in row.notes)]))


def _early_ending(entries: Sequence[tuple[Any, Any]]) -> object:
    """The entry with which a game was won for good, if more follows it."""
    ending = None
    for entry, after in reversed(entries):
        if not after.winners:
            break
        ending = entry
    return None if ending is None or ending is entries[-1][0] else ending


def _lines(game: Game, sheet: Sheet) -> Iterator[_Line]:
    players, rows = list(game.totals), {row.id: row for row in sheet.rows}
    entries = [(entry, after) for entry, after in timeline(game) if not isinstance(entry, Renaming)]
    seated = opened(game).players
    sums: dict[str, float] = dict.fromkeys(players, 0)

    def line(label: str, points: Mapping[str, float], remark: str) -> _Line:
        return [label, *(points.get(player, "") for player in players), remark]

    ending = _early_ending(entries)
    if any(after.players != seated for _, after in entries):
        yield line("Seats", {}, ", ".join(map(quote, seated)))
    for entry, after in entries:
        if after.players != seated:
            seated = after.players
            yield line("Seats", {}, ", ".join(map(quote, seated)))
        added: Mapping[str, float] = {}
        if isinstance(entry, Adjustment):
            added = dict(entry.points)
            yield line("Extra" if added else "Remark", added, entry.remark)
        elif isinstance(entry, HeadStart) and after.ahead[entry.player][:1] == (entry.phase,):
            yield line("Start", {}, f"{entry.player}{AT_PHASE}{entry.phase}")
        elif played := _played(entry, after):
            row = rows[entry.id]
            yield line(row.label if played.counted else row.label + NOT_COUNTED, played.points, _remark(row))
            added = played.points if played.counted else {}
        rest = {p: rounded(total - sums[p] - added.get(p, 0)) for p, total in after.totals.items()}
        if any(rest.values()):
            yield line("Extra", {player: points for player, points in rest.items() if points}, "total changed")
        sums |= after.totals
        if entry is ending or (ending and isinstance(entry, Ending)):
            yield line("End", {}, "the game was over here")


def _details(outgoing: OutgoingGame) -> dict[str, str]:
    game: Any = outgoing.game
    preset, changes = game.rules.nearest_preset()
    details = {
        "Game": game.kind,
        "Date": str(outgoing.day or ""),
        "Rules": preset,
        "Set": "; ".join(f"{name}={value}" for name, value in changes.items()),
        "Winners": ", ".join(map(quote, game.winners)) or NO_WINNER,
    }
    return {key: value for key, value in details.items() if value}


def _page(outgoing: OutgoingGame, sheet: Sheet) -> SheetPage:
    game = outgoing.game
    about = BETWEEN_DETAILS.join(f"{key}: {value}" for key, value in _details(outgoing).items())
    rows: list[_Line] = [[FIRST_HEADING, *game.totals, LAST_HEADING], *_lines(game, sheet)]
    rows.append(["Total", *game.totals.values(), sheet.outcome])
    return SheetPage(f"{sheet.title} {outgoing.day or ''}", [sheet.title, about], rows)


def as_xlsx(games: Sequence[tuple[OutgoingGame, Sheet]]) -> bytes:
    return write_xlsx(_page(outgoing, sheet) for outgoing, sheet in games)


def as_csv(outgoing: OutgoingGame, sheet: Sheet) -> str:
    """One game as a plain table, whose first row is its heading. The last cell says what game it is."""
    page = _page(outgoing, sheet)
    *rows, totals = page.rows
    return write_csv([*rows, [*totals[:-1], BETWEEN_DETAILS.join(filter(None, [sheet.outcome, page.title[-1]]))]])


def all_as_csv(games: Sequence[tuple[OutgoingGame, Sheet]]) -> str:
    """Each game under its title, with an empty row before the next."""
    rows: list[Sequence[str | float]] = []
    for outgoing, sheet in games:
        page = _page(outgoing, sheet)
        rows += [*([line] for line in page.title), *page.rows, []]
    return write_csv(rows[:-1])
