"""Commands for the counter, which adds up cards that are shown, photographed or keyed in."""

from collections.abc import Mapping

from companion.actions import Outcome
from companion.commands import GameCommand, command
from companion.sitting import Sitting
from scorekeeper import InputError


@command
class Press(GameCommand):
    """One of the counter's own keys or actions."""

    key: str
    value: str = ""
    takers: Mapping[str, str] | None = None  # of the won cards that did not show clearly

    def apply(self, sitting: Sitting) -> Outcome:
        if sitting.count is None:
            raise InputError("no cards are being counted")
        return sitting.count.press(sitting, self)


@command
class CountWonCards(GameCommand):
    """Score a deal from the cards that each player took, which they show in turn."""

    deal: int | None = None
