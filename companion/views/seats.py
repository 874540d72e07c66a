"""The sides of a game, each with its tile, and each player's place on the camera's picture."""

import cmath
from collections.abc import Mapping, Sequence

from companion.open_game import OpenGame
from companion.state import SeatPlace, Tile
from scorekeeper import Deal
from scorekeeper.ledger import Game
from scorekeeper.sheet import side_name
from scorekeeper.tricks.game import TrickGame
from vision.tracker.result import Layout

REACH = 0.42  # from the middle of the picture to a name, as a share of its width or height
BOTTOM = 1j  # as a direction in a picture
Side = tuple[str, ...]


def sides_of(game: Game) -> list[Side]:
    """Those who are seated, with partners together."""
    if isinstance(game, TrickGame):
        return list(dict.fromkeys(game.terms.side_of(player) for player in game.players))
    return [(player,) for player in game.players]


def side_numbers(game: Game) -> dict[str, int]:
    """Each player with the place of their side among the tiles."""
    return {player: number for number, side in enumerate(sides_of(game)) for player in side}


def _joined(notes: Mapping[str, str], side: Side) -> str:
    """What partners' notes share, once; and what is only one partner's, with their name."""
    parts = {player: notes.get(player, "").split(" · ") for player in side}
    shared = [part for part in parts[side[0]] if all(part in parts[player] for player in side)]
    own = [f"{player}: {part}" for player in side for part in parts[player] if part and part not in shared]
    return " · ".join(filter(None, shared + own))


def side_tiles(game: Game, notes: Mapping[str, str], sure: bool, due: str | None = None) -> tuple[Tile, ...]:
    totals, winners = game.totals, game.winners
    tiles = []
    for side in sides_of(game):
        level = len({totals[player] for player in side}) == 1
        note = _joined(notes, side)
        if not level:  # they have changed partners, and each keeps their own total
            note = " · ".join(filter(None, [*(f"{player} {totals[player]}" for player in side), note]))
        won = any(player in winners for player in side)
        total = max(totals[player] for player in side)
        tiles.append(Tile(side_name(side), total, note, won, sure, side, due in side))
    return tuple(tiles)


def _toward(direction: complex) -> tuple[float, float]:
    place = complex(0.5, 0.5) + REACH * direction / abs(direction)
    return round(place.real, 2), round(place.imag, 2)


def round_the_ring(seat: int, seats: int) -> tuple[float, float]:
    """A seat's place where all are evenly spaced, clockwise from the bottom."""
    return _toward(BOTTOM * cmath.exp(2j * cmath.pi * seat / seats))


def _directions(layout: Layout, seats: int) -> Sequence[complex]:
    """Whence each seat's cards have come: by its arm, or else by where they lay. Empty until all are known."""
    if len(layout.approaches) != seats or layout.plays <= seats:
        return ()
    directions = [arm or side for arm, side in zip(layout.approaches, layout.sides, strict=True)]
    return directions if all(directions) else ()


def _note(deal: Deal, player: str) -> str:
    if player == deal.terms.out:
        return "sits out"
    parts = []
    if player == deal.dealer and not deal.tricks:
        parts.append("deals")
    for call in deal.variant.calls:
        if call.each_player:
            parts += [f"bid {row.made}" for row in call.rows(deal) if row.player == player and row.made]
    if deal.tricks and player in deal.bids:
        parts.append(f"took {deal.taken[player]}")
    return ", ".join(parts)


def seat_places(open_game: OpenGame, deal: Deal | None = None, due: str | None = None) -> tuple[SeatPlace, ...]:
    players, sides = open_game.game.players, side_numbers(open_game.game)
    directions = _directions(open_game.tracked.layout, len(players)) if open_game.tracked and open_game.watched else ()
    places = []
    for seat, player in enumerate(players):
        x, y = _toward(directions[seat]) if directions else round_the_ring(seat, len(players))
        note = _note(deal, player) if deal and player in deal.players else ""
        places.append(SeatPlace(player, sides[player], x, y, bool(directions), player == due, note))
    return tuple(places)
