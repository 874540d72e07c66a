"""How a finished game came out: its places, and what its game counts."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby

from scorekeeper.ledger import Game
from scorekeeper.pad.game import Pad
from scorekeeper.phase10.game import Phase10
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import is_sure


def _rank(game: Game) -> Callable[[str], tuple[float, ...]]:
    """What a game's players are placed by, the lowest first."""
    totals = game.totals
    if isinstance(game, Phase10):
        remaining = game.remaining
        return lambda player: (len(remaining[player]), totals[player])
    if isinstance(game, TrickGame):
        lowest_wins = game.variant.lowest_wins
    else:
        lowest_wins = isinstance(game, Pad) and game.rules.wins == "lowest"
    return lambda player: (totals[player] if lowest_wins else -totals[player],)


def places(game: Game) -> list[list[list[str]]]:
    """Those seated at the end, from first to last: in each place the sides that tied, and in each side its players."""
    rank, winners = _rank(game), game.winners
    terms = game.terms if isinstance(game, TrickGame) else None

    def place(player: str) -> tuple[float, ...]:
        return (0,) if player in winners else (1, *rank(player))

    found = []
    for _, level in groupby(sorted(game.players, key=place), key=place):
        sides: dict[tuple[str, ...], list[str]] = {}
        for player in level:
            sides.setdefault(terms.side_of(player) if terms else (player,), []).append(player)
        found.append(list(sides.values()))
    return found


def counts(game: Game) -> dict[str, dict[str, int]]:
    """What `Variant.counts` gives, added up over the deals that count and are sure."""
    found: dict[str, Counter[str]] = {}
    for deal in game.deals if isinstance(game, TrickGame) else ():
        if deal.counted and deal.scored and not deal.by_hand and is_sure(deal):
            for title, players in deal.variant.counts(deal).items():
                found.setdefault(title, Counter()).update(players)
    return {title: dict(counter) for title, counter in found.items()}
