"""Each player's rating, and how it moved over time."""

from collections.abc import Sequence
from datetime import date

from openskill.models import PlackettLuce, PlackettLuceRating

from scorekeeper.standings.table import GameResult

Form = dict[str, list[tuple[date, float]]]


class _Teams(list[list[PlackettLuceRating]]):
    """Ratings that openskill may change in place. Copying them first is most of the time that it takes."""

    def __deepcopy__(self, memo: object) -> list[list[PlackettLuceRating]]:
        return list(self)


def form(results: Sequence[GameResult]) -> Form:
    """Each player's rating at the end of each day on which they played. The results are oldest first.

    It is openskill's cautious estimate: 0 for a newcomer, and higher both for beating good players and for playing on.
    """
    model = PlackettLuce()
    ratings: dict[str, PlackettLuceRating] = {}
    by_day: dict[str, dict[date, float]] = {}
    for result in results:
        sides = [side for place in result.places for side in place]
        if len(sides) < 2:
            continue
        ranks = [float(rank) for rank, place in enumerate(result.places) for _ in place]
        teams = _Teams([ratings.get(player) or model.rating() for player in side] for side in sides)
        for side, team in zip(sides, model.rate(teams, ranks=ranks), strict=True):
            for player, rating in zip(side, team, strict=True):
                ratings[player] = rating
                by_day.setdefault(player, {})[result.date] = rating.ordinal()
    return {player: list(days.items()) for player, days in by_day.items()}
