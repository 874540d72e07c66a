"""Two years of finished games and a spreadsheet, for the pictures and the tests of history and standings."""

from collections.abc import Sequence
from datetime import date
from random import Random

from companion import home
from scorekeeper import Hearts, Spades


def _hearts(players: Sequence[str], rng: Random) -> Hearts:
    game = Hearts(players)
    for figures in ([13, 8, 5, 0], [17, 6, 2, 1]):
        game.enter_points(dict(zip(rng.sample(players, 4), figures, strict=True)))
    return game


def _spades(players: Sequence[str], rng: Random) -> Spades:
    seated = rng.sample(players, 4)
    game = Spades(seated)
    for player in seated:
        game.bid(player, 3)
    game.enter_tricks(dict(zip(seated, [5, 3, 3, 2], strict=True)))
    return game


def store_seasons(players: Sequence[str]) -> None:
    """Store six games of Hearts and six of Spades between four players, in 2025 and 2026."""
    rng = Random(1)
    with home.open_store() as store:
        for year in (2025, 2026):
            for month in (1, 5, 9):
                for day, game in ((10, _hearts(players, rng)), (17, _spades(players, rng))):
                    game.end()
                    game.set_date(date(year, month, day))
                    store.add(game)


def spreadsheet(players: Sequence[str]) -> str:
    """Two games of Hearts between four players, one under the other, as cells that were copied."""
    names = "\t".join(players)
    first = f"Hearts, 7 March 2024\n{names}\n4\t13\t0\t9\n6\t2\t13\t5\n1\t3\t17\t5\n"
    second = f"Hearts, 14 March 2024\n{names}\n0\t20\t2\t4\n15\t1\t7\t3\n"
    return f"{first}\n{second}"
