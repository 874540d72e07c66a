"""The standings of one kind of game as tables of words, which the command line, the page and the screens show."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.standings.ratings import Form, form
from scorekeeper.standings.table import (
    GameResult,
    HeadToHead,
    Partnership,
    PlayerStanding,
    head_to_head,
    partnerships,
    player_standings,
)

MOST_PAIRS = 45  # that are shown: those of ten players
_LETTERS = {"won": "W", "shared": "S", "lost": "L"}


@dataclass(frozen=True)
class StandingsTable:
    title: str
    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # a name first, then figures
    note: str = ""


@dataclass(frozen=True)
class Standings:
    title: str
    about: str  # which games they are of
    players: Sequence[PlayerStanding]
    form: Form
    head_to_head: Sequence[HeadToHead]
    partnerships: Sequence[Partnership]

    def rating(self, player: str) -> float | None:
        """None for one who only ever left before the end."""
        return self.form[player][-1][1] if player in self.form else None

    def listings(self) -> list[StandingsTable]:
        """Every table that has a row."""
        found = [self._players(), self._counts(), self._head_to_head(), self._partnerships()]
        return [listing for listing in found if listing.rows]

    def _players(self) -> StandingsTable:
        rows = []
        for each in self.players:
            rating = self.rating(each.player)
            figures = (each.games, each.wins, each.shared, f"{each.average:z.2f}")
            recent = "".join(_LETTERS[outcome] for outcome in each.recent)
            rows.append((each.player, *map(str, figures), "-" if rating is None else f"{rating:z.1f}", recent))
        heading = ("Player", "Games", "Wins", "Shared", "Average", "Rating", "Latest")
        note = "A rating begins at 0, and rises for beating good players. Latest: won, shared or lost, the newest last."
        return StandingsTable("Players", heading, tuple(rows), note)

    def _counts(self) -> StandingsTable:
        titles = tuple(dict.fromkeys(title for each in self.players for title in each.counts))
        rows = tuple(
            (each.player, *(str(each.counts.get(title, 0)) for title in titles)) for each in self.players if each.counts
        )
        return StandingsTable(
            "At the table", ("Player", *titles), rows, "Counted in the deals whose record shows them."
        )

    def _head_to_head(self) -> StandingsTable:
        rows = tuple(
            (f"{pair.first} v {pair.second}", f"{pair.first_ahead}–{pair.second_ahead}", str(pair.level))
            for pair in self.head_to_head[:MOST_PAIRS]
        )
        note = f"The {MOST_PAIRS} pairs who met most often." if len(self.head_to_head) > MOST_PAIRS else ""
        return StandingsTable("Head to head", ("Opponents", "Finished ahead", "Level"), rows, note)

    def _partnerships(self) -> StandingsTable:
        rows = tuple(
            (" & ".join(side.players), str(side.games), str(side.wins)) for side in self.partnerships[:MOST_PAIRS]
        )
        note = f"The {MOST_PAIRS} with the most wins." if len(self.partnerships) > MOST_PAIRS else ""
        return StandingsTable("Partnerships", ("Partners", "Games", "Wins"), rows, note)


def _about(results: Sequence[GameResult]) -> str:
    first, last = results[0].date, results[-1].date
    games = "1 finished game" if len(results) == 1 else f"{len(results):,} finished games"
    about = f"{games}, on {first}." if first == last else f"{games}, from {first} to {last}."
    if unsure := sum(not result.sure for result in results):
        about += f" The score of {unsure} is not sure."
    return about


def standings(title: str, results: Sequence[GameResult]) -> Standings:
    """The standings over one or more results, which are oldest first."""
    players = player_standings(results)
    return Standings(title, _about(results), players, form(results), head_to_head(results), partnerships(results))
