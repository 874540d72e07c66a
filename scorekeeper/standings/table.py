"""Standings, worked out from the results of finished games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations
from typing import Any

RECENT_GAMES = 5


@dataclass(frozen=True)
class GameResult:
    """How one finished game came out."""

    kind: str
    date: date
    totals: Mapping[str, float]  # of all who played in it, with any who left before its end
    places: Sequence[Sequence[Sequence[str]]]  # from first to last; in each the sides that tied; in each its players
    counts: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # such as "Moons", by player
    sure: bool = True


@dataclass(frozen=True)
class PlayerStanding:
    player: str
    games: int
    wins: int  # outright, alone or with a partner
    shared: int
    average: float
    recent: tuple[str, ...]  # "won", "shared" or "lost" for the latest games, the newest last
    counts: Mapping[str, int]


@dataclass(frozen=True)
class HeadToHead:
    """How often each of two opponents finished ahead of the other."""

    first: str
    second: str
    first_ahead: int
    second_ahead: int
    level: int


@dataclass(frozen=True)
class Partnership:
    players: tuple[str, ...]
    games: int
    wins: int


def chosen_results(
    results: Iterable[GameResult], kind: str | None = None, start: date | None = None, end: date | None = None
) -> list[GameResult]:
    """Those of one kind and span of dates, with both ends, oldest first. Games of one date keep their order.

    Names that differ only in case are one player's, and take their latest spelling.
    """
    start, end = start or date.min, end or date.max
    found = [result for result in results if kind in (None, result.kind) and start <= result.date <= end]
    found.sort(key=lambda result: result.date)
    spellings = {name.casefold(): name for result in found for name in result.totals}
    latest = set(spellings.values())
    return [result if latest.issuperset(result.totals) else _respelled(result, spellings) for result in found]


def _respelled(result: GameResult, spellings: Mapping[str, str]) -> GameResult:
    def keys(figures: Mapping[str, Any]) -> dict[str, Any]:
        return {spellings[name.casefold()]: figure for name, figure in figures.items()}

    places = [[[spellings[name.casefold()] for name in side] for side in place] for place in result.places]
    counts = {title: keys(figures) for title, figures in result.counts.items()}
    return GameResult(result.kind, result.date, keys(result.totals), places, counts, result.sure)


def player_standings(results: Sequence[GameResult]) -> list[PlayerStanding]:
    """Each player's record: the most wins first, then the most shared wins, then the fewest games."""
    outcomes: dict[str, list[str]] = {}
    points: dict[str, float] = {}
    counts: dict[str, Counter[str]] = {}
    for result in results:
        winners = [player for side in result.places[0] for player in side]
        top = "won" if len(result.places[0]) == 1 else "shared"
        for player, total in result.totals.items():
            if player not in outcomes:
                outcomes[player], points[player], counts[player] = [], 0, Counter()
            outcomes[player].append(top if player in winners else "lost")
            points[player] += total
        for title, figures in result.counts.items():
            for player, count in figures.items():
                counts[player][title] += count
    standings = [
        PlayerStanding(
            player,
            len(games),
            games.count("won"),
            games.count("shared"),
            points[player] / len(games),
            tuple(games[-RECENT_GAMES:]),
            dict(counts[player]),
        )
        for player, games in outcomes.items()
    ]
    return sorted(standings, key=lambda each: (-each.wins, -each.shared, each.games, each.player.casefold()))


def head_to_head(results: Sequence[GameResult]) -> list[HeadToHead]:
    """Each pair who were opponents, those who met most often first."""
    ahead: Counter[tuple[str, str]] = Counter()
    level: Counter[tuple[str, str]] = Counter()
    for result in results:
        above: list[str] = []
        for place in result.places:
            here = [player for side in place for player in side]
            if above:
                ahead.update([(better, worse) for better in above for worse in here])
            for one, other in combinations(place, 2):
                level.update([(min(a, b), max(a, b)) for a in one for b in other])
            above += here
    pairs = sorted({(min(pair), max(pair)) for pair in ahead} | set(level))
    found = [HeadToHead(a, b, ahead[a, b], ahead[b, a], level[a, b]) for a, b in pairs]
    return sorted(found, key=lambda pair: -(pair.first_ahead + pair.second_ahead + pair.level))


def partnerships(results: Sequence[GameResult]) -> list[Partnership]:
    """Each side of more than one player, with the most outright wins first."""
    games: Counter[tuple[str, ...]] = Counter()
    wins: Counter[tuple[str, ...]] = Counter()
    for result in results:
        for number, place in enumerate(result.places):
            for side in place:
                if len(side) > 1:
                    players = tuple(sorted(side))
                    games[players] += 1
                    if number == 0 and len(place) == 1:
                        wins[players] += 1
    found = [Partnership(players, count, wins[players]) for players, count in games.items()]
    return sorted(found, key=lambda each: (-each.wins, each.games, each.players))


def as_json(results: Sequence[GameResult]) -> list[dict[str, Any]]:
    """What `games standings --json` prints."""
    return [
        {"player": each.player, "games": each.games, "wins": each.wins, "shared": each.shared, "average": each.average}
        for each in player_standings(results)
    ]
