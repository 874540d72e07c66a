"""Where else a deal may have begun.

A cut looks like a trick, and a hurried trick like shuffling. What tells them apart is whether their cards come again,
and that may be so much later that the search has dropped the truth.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.tracker.accounts import Account
from vision.tracker.clues import Clue
from vision.tracker.costs import FOLLOW, LEAD
from vision.tracker.course import Course
from vision.tracker.said import FREE

EARLY = 3  # tricks that may really have been a cut or a pile
SUSPECT = 3.0  # the cost of cards' not coming again, from which they may have been played


def _came_again(deal: Account, clues: Sequence[Clue]) -> list[int]:
    """The first plays, up to the last that was clearly played once more. One such card may be a misread."""
    plays = [step for step in deal.steps() if step.role in (LEAD, FOLLOW)]
    clear = [step for step in plays if clues[step.place].clear]
    latest = {clues[step.place].reading.card: step.place for step in clear}
    twice = [x.place for x in clear if x.number <= EARLY and latest[clues[x.place].reading.card] > x.place]
    return [step.place for step in plays if step.place <= twice[-1]] if len(twice) > 1 else []


def _never_came(deal: Account, clues: Sequence[Clue], course: Course) -> list[int]:
    """A card before the first trick that may have been its lead."""
    early = [step.place for step in deal.steps() if not step.number and clues[step.place].clear]
    unplayed = [at for at in early if clues[at].rested and not deal.cards >> clues[at].reading.card + 1 & 1]
    openings, terms = course.openings, course.terms
    if openings:
        led = any(deal.cards >> card + 1 & 1 for card in openings)
        return [] if led or deal.number < 2 else [at for at in unplayed if clues[at].reading.card in openings][-1:]
    last = [at for at in early if clues[at].rested][-len(terms.playing) :]
    chance = (1 - deal.played.bit_count() / len(terms.cards)) ** len(last)
    return last[:1] if chance < math.exp(-SUSPECT) and set(last) <= set(unplayed) else []


def otherwise(deal: Account, clues: Sequence[Clue], course: Course) -> list[Clue] | None:
    """The same clues, held to another start that is worth a search. What a person has said is left alone."""
    plays = dict.fromkeys(_came_again(deal, clues), False) or dict.fromkeys(_never_came(deal, clues, course), True)
    if not plays or any(clues[place].pin != FREE for place in plays):
        return None
    return [x._replace(pin=replace(FREE, play=plays[n])) if n in plays else x for n, x in enumerate(clues)]
