"""Keeps a revoke that has been raised from coming and going.

Each new landing stirs up rivals that the next one settles, as when a trick is swept up or an arm hides a card.
"""

from dataclasses import replace

from scorekeeper import Deal, Play
from vision.tracker.facts import Fact
from vision.tracker.result import Key, Result

PASSING = 4.0  # seconds for which a new doubt leaves a revoke standing


def _grounds(deal: Deal) -> dict[Key, Play]:
    """The plays that its revokes rest on, by their landings."""
    ids = {id for found in deal.infractions if found.kind == "revoke" and found.player for id, _, _ in found.basis}
    return {play.landing: play for play in deal.plays if play.id in ids and play.landing and not play.doubted}


def _same(old: Play | None, new: Play) -> bool:
    return old is not None and (old.card, old.player, old.withdrawn) == (new.card, new.player, new.withdrawn)


class Steadier:
    """For a deal that is still being played. It raises nothing, and another reading or an edit counts at once."""

    def __init__(self) -> None:
        self._facts: list[Fact] = []
        self._since: dict[Key, float] = {}  # when each doubt began

    def steadied(self, result: Result, deal: Deal, facts: list[Fact], now: float) -> Result:
        """`deal` is as the result before this one left it."""
        grounds = _grounds(deal) if facts == self._facts else {}
        doubted = (key for key, play in result.plays if play.doubted and _same(grounds.get(key), play))
        self._facts, self._since = facts, {key: self._since.get(key, now) for key in doubted}
        passing = {key for key, since in self._since.items() if now - since < PASSING}
        plays = ((key, replace(play, doubted=False) if key in passing else play) for key, play in result.plays)
        return replace(result, plays=tuple(plays)) if passing else result
