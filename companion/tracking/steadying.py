"""Keeps a revoke or a lesser fault that has been raised from coming and going.

Each new landing stirs up rivals that the next one settles, as when a trick is swept up or an arm hides a card.
"""

from dataclasses import replace

from scorekeeper import Deal, Play
from vision.tracker.constraints import Constraint
from vision.tracker.result import Key, Result

PASSING = 4.0  # seconds for which a doubt must have come, or gone, before a finding goes or comes back


def _grounds(deal: Deal) -> set[int]:
    """The landings that a deal's findings rest on."""
    ids = {id for found in deal.infractions if found.player for id, _, _ in found.basis}
    return {play.landing for play in deal.plays if play.id in ids and play.landing}


def _wavers(old: Play | None, new: Play) -> bool:
    """Whether it is the same play, and only the doubt of it has changed."""
    if old is None or old.doubted == new.doubted:
        return False
    return (old.card, old.player, old.withdrawn) == (new.card, new.player, new.withdrawn)


class Steadier:
    """Delays changes of doubt in the deal that is being played. Another reading, or an edit, counts at once."""

    def __init__(self) -> None:
        self._constraints: list[Constraint] = []
        self._grounds: set[int] = set()  # of every finding that has been raised since the last edit
        self._since: dict[Key, float] = {}  # when each of those began to waver

    def steadied(self, result: Result, deal: Deal, constraints: list[Constraint], now: float) -> Result:
        """Return the result with passing doubts held back. `deal` is as the result before this one left it."""
        if constraints == self._constraints:
            self._grounds = self._grounds | _grounds(deal)
        else:
            self._grounds = set()
        self._constraints = constraints
        before: dict[Key, Play] = {play.landing: play for play in deal.plays if play.landing in self._grounds}
        held_since = {}
        plays = []
        for key, play in result.plays:
            since = self._since.get(key, now)
            if _wavers(before.get(key), play) and now - since < PASSING:
                held_since[key] = since
                play = replace(play, doubted=before[key].doubted)
            plays.append((key, play))
        self._since = held_since
        return replace(result, plays=tuple(plays)) if held_since else result
