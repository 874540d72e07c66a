"""Keeps a revoke that has been raised from coming and going.

Each new landing stirs up rivals that the next one settles, as when a trick is swept up or an arm hides a card.
"""

from dataclasses import replace

from scorekeeper import Deal, Play
from vision.tracker.facts import Fact
from vision.tracker.result import Key, Result

PASSING = 4.0  # seconds for which a doubt must have come, or gone, before a revoke goes or comes back


def _grounds(deal: Deal) -> set[int]:
    """The landings that its revokes rest on."""
    ids = {id for found in deal.infractions if found.kind == "revoke" and found.player for id, _, _ in found.basis}
    return {play.landing for play in deal.plays if play.id in ids and play.landing}


def _wavers(old: Play | None, new: Play) -> bool:
    """Whether it is the same play, and only the doubt of it has changed."""
    if old is None or old.doubted == new.doubted:
        return False
    return (old.card, old.player, old.withdrawn) == (new.card, new.player, new.withdrawn)


class Steadier:
    """For a deal that is still being played. It raises nothing, and another reading or an edit counts at once."""

    def __init__(self) -> None:
        self._facts: list[Fact] = []
        self._grounds: set[int] = set()  # of every revoke that has been raised since the last edit
        self._since: dict[Key, float] = {}  # when each of those began to waver

    def steadied(self, result: Result, deal: Deal, facts: list[Fact], now: float) -> Result:
        """`deal` is as the result before this one left it."""
        self._grounds = self._grounds | _grounds(deal) if facts == self._facts else set()
        before: dict[Key, Play] = {play.landing: play for play in deal.plays if play.landing in self._grounds}
        wavering = ((key, self._since.get(key, now)) for key, play in result.plays if _wavers(before.get(key), play))
        held = {key: since for key, since in wavering if now - since < PASSING}
        self._facts, self._since = facts, held
        plays = ((key, replace(x, doubted=before[key].doubted) if key in held else x) for key, x in result.plays)
        return replace(result, plays=tuple(plays)) if held else result
