"""Two forms that have more to show than words. Each is a reply, so every screen has its own."""

from dataclasses import dataclass

from companion.actions import Action, Form
from scorekeeper.sheet import Sheet
from scorekeeper.standings.chart import RatingChart
from scorekeeper.standings.report import StandingsTable


@dataclass(frozen=True)
class StandingsForm(Form):
    """The standings of one kind of game. Its fields are the first and the last date.

    Its two groups are the kinds of game and some spans of dates. What is shown is checked in each.
    """

    tables: tuple[StandingsTable, ...] = ()  # the players first; none where no game was finished
    chart: RatingChart | None = None
    colours: tuple[str, ...] = ()  # of the chart's lines
    page: str = ""  # to share, as HTML
    drawing: str = ""  # to share, as SVG
    file_name: str = ""  # for either, with no ending


@dataclass(frozen=True)
class PreviewedGame:
    label: str  # "2 of 5: Hearts, 2026-03-14"
    about: str  # how it was read
    sheet: Sheet


@dataclass(frozen=True)
class ImportPreview(Form):
    """What was understood of a spreadsheet, for the laptop alone. Its first action stores it."""

    games: tuple[PreviewedGame, ...] = ()
    kinds: tuple[Action, ...] = ()  # each reads it again as that kind of game
