"""Where everything stands on the chart of ratings. The page, the picture and both screens draw it from this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.standings.report import Standings

CHART_TITLE = "Rating over time"
MOST_LINES = 7
_MOST_POINTS = 100  # of one line
_MOST_STEPS = 6  # between the lowest mark and the highest
_LABEL_GAP = 0.1  # of the plot's height


@dataclass(frozen=True)
class RatingLine:
    player: str
    points: tuple[tuple[float, float], ...]
    label_y: float  # where the name stands, near the line's end and clear of the other names


@dataclass(frozen=True)
class RatingMark:
    label: str
    y: float


@dataclass(frozen=True)
class RatingChart:
    """Places run from 0 to 1: x from the left of the plot, and y from its top."""

    title: str
    in_words: str  # for a screen reader
    first: str  # the date at the left
    last: str
    marks: tuple[RatingMark, ...]
    lines: tuple[RatingLine, ...]


def _spread(heights: Sequence[float]) -> list[float]:
    """Places for labels, as near these heights as they can be without touching or leaving the plot."""
    places, above = list(heights), -math.inf
    for number, at in enumerate(sorted(range(len(places)), key=heights.__getitem__), 1):
        lowest = 1 - (len(places) - number) * _LABEL_GAP
        places[at] = above = min(max(heights[at], above + _LABEL_GAP), lowest)
    return places


def rating_chart(standings: Standings) -> RatingChart | None:
    """The leading players' ratings over time. There is no chart until there are two days to compare."""
    players = [each.player for each in standings.players if each.player in standings.form][:MOST_LINES]
    points = [point for player in players for point in standings.form[player]]
    days = {day for day, _ in points}
    if len(days) < 2:
        return None
    first, last = min(days), max(days)
    least, most = min(rating for _, rating in points), max(rating for _, rating in points)
    step = next((size for size in (1, 2, 5, 10, 20, 50) if most - least <= _MOST_STEPS * size), 100)
    low, high = math.floor(least / step) * step, (math.floor(most / step) + 1) * step

    def y_of(rating: float) -> float:
        return round((high - rating) / (high - low), 3)

    latest = [standings.form[player][-1][1] for player in players]
    lines = []
    for player, label_y in zip(players, _spread([y_of(rating) for rating in latest]), strict=True):
        form = standings.form[player]
        shown = [*form[: -1 : math.ceil(len(form) / _MOST_POINTS)], form[-1]]
        places = tuple((round((day - first) / (last - first), 3), y_of(rating)) for day, rating in shown)
        lines.append(RatingLine(player, places, label_y))
    marks = tuple(RatingMark(str(rating), y_of(rating)) for rating in range(low, high + 1, step))
    ends = ", ".join(f"{player} {rating:z.1f}" for player, rating in zip(players, latest, strict=True))
    in_words = f"Ratings from {first} to {last}. They end at: {ends}."
    return RatingChart(CHART_TITLE, in_words, str(first), str(last), marks, tuple(lines))
