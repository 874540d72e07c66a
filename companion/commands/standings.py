"""Who is ahead over the stored games, for the window and the phones."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from companion import home
from companion.actions import Action, BackgroundWork, CommandResult, Field, Group
from companion.commands import Command, command
from companion.design import SERIES
from companion.history_state import StandingsForm
from companion.workspace import Workspace
from scorekeeper.dates import read_date
from scorekeeper.games import KINDS, find_kind
from scorekeeper.players import counted
from scorekeeper.standings.chart import rating_chart
from scorekeeper.standings.page import as_page
from scorekeeper.standings.picture import as_picture
from scorekeeper.storage import StoredGame
from scorekeeper.storage.seasons import results, standings_by_kind

RECENT_DAYS = 90


def _stored_games() -> list[StoredGame]:
    """The latest first. It opens a store of its own, since it is called off the companion's thread."""
    if not home.games().exists():
        return []
    with home.open_store() as store:
        return store.games()


def _damaged(games: Sequence[StoredGame]) -> str:
    """A sentence to add, if any game cannot be counted."""
    count = sum(bool(game.problem) for game in games)
    return f" Damaged, and left out: {counted(count, 'game')}." if count else ""


def _date(text: str) -> date | None:
    return read_date(text) if text.strip() else None


@command
class ShowStandings(Command):
    """Replies with a `StandingsForm`. With no `kind`, it is of the kind that was played last."""

    only_reads = True

    kind: str | None = None
    start: str = ""  # as it was typed; blank for no limit
    end: str = ""

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return BackgroundWork(self._work_out, lambda form: form)

    def _work_out(self) -> StandingsForm:
        start, end = _date(self.start), _date(self.end)
        stored = _stored_games()
        games = [game for game in stored if game.places and game.kind in KINDS]
        left_out = _damaged(stored)
        if not games:
            return StandingsForm("Standings", about=f"No game has been finished yet.{left_out}")
        kind = find_kind(self.kind) if self.kind else max(games, key=lambda game: game.date).kind
        asked = ShowStandings(kind, str(start or ""), str(end or ""))
        title = KINDS[kind].title
        form = StandingsForm(
            "Standings",
            asked,
            (Field("start", "text", "From", asked.start), Field("end", "text", "To", asked.end)),
            "Show",
            f"No game of {title} was finished on those dates.{left_out}",
            groups=(_kinds(asked, games), _spans(asked, games)),
        )
        found = standings_by_kind(results(games, kind, start, end))
        if not found:
            return form
        (standings,) = found
        return replace(
            form,
            about=standings.about + left_out,
            tables=tuple(standings.listings()),
            chart=rating_chart(standings),
            colours=SERIES,
            page=as_page(found),
            drawing=as_picture(standings),
            file_name=f"{kind}-standings",
        )


def _kinds(asked: ShowStandings, games: Sequence[StoredGame]) -> Group:
    played = {asked.kind, *(game.kind for game in games)}
    actions = (
        Action(each.title, replace(asked, kind=kind), checked=kind == asked.kind)
        for kind, each in KINDS.items()
        if kind in played
    )
    return Group("Game", tuple(actions))


def _spans(asked: ShowStandings, games: Sequence[StoredGame]) -> Group:
    lately = date.today() - timedelta(RECENT_DAYS - 1)
    spans = {"All time": ("", ""), f"Last {RECENT_DAYS} days": (str(lately), "")}
    for year in sorted({game.date.year for game in games}, reverse=True):
        spans[str(year)] = f"{year}-01-01", f"{year}-12-31"
    shown = asked.start, asked.end
    if shown not in spans.values():
        spans["Other dates"] = shown
    actions = (Action(label, ShowStandings(asked.kind, *span), checked=span == shown) for label, span in spans.items())
    return Group("When", tuple(actions))
