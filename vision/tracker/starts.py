"""Whether a deal began later than it seemed to.

A cut looks like a trick. What tells them apart is that its cards come again, and that may be so much later that the
search has dropped the truth.
"""

from collections.abc import Sequence

from vision.tracker.accounts import Account
from vision.tracker.clues import Clue
from vision.tracker.costs import FOLLOW, LEAD
from vision.tracker.said import FREE, Pin

EARLY = 3  # tricks that may really have been a cut or a pile


def _came_again(deal: Account, clues: Sequence[Clue]) -> list[int]:
    """The first plays, up to the last that was clearly played once more. One such card may be a misread."""
    plays = [step for step in deal.steps() if step.role in (LEAD, FOLLOW)]
    clear = [step for step in plays if clues[step.place].clear]
    latest = {clues[step.place].reading.card: step.place for step in clear}
    twice = [x.place for x in clear if x.number <= EARLY and latest[clues[x.place].reading.card] > x.place]
    return [step.place for step in plays if step.place <= twice[-1]] if len(twice) > 1 else []


def otherwise(deal: Account, clues: Sequence[Clue]) -> list[Clue] | None:
    """The same clues, held to a later start if that is worth a search. What a person has said is left alone."""
    early = _came_again(deal, clues)
    if not early or any(clues[place].pin != FREE for place in early):
        return None
    return [clue._replace(pin=Pin(play=False)) if place in early else clue for place, clue in enumerate(clues)]
