"""Some players lay a card down near themselves and then push it in. It lands twice, and is played once."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from vision.tracker.model.neighbours import TOGETHER, WINDOW
from vision.tracker.model.readings import find_arms
from vision.tracker.model.refound import OFF
from vision.tracker.records import Landing

LONGEST_WAIT = 2.5  # seconds for which it lies before the push
WITH_IT = 0.25  # seconds before or after the push, within which another card that goes was swept up with it
SHORTEST, LONGEST = 0.8, 3.0  # card diagonals that it is pushed; a shorter way is a nudge, which changes nothing
ALONG = math.cos(math.radians(45))  # between the push and the arm


def _pushes(landing: Landing, way: complex) -> bool:
    """Whether an arm was behind this landing, as it would be to push a card this way."""
    arms, _ = find_arms(landing.at, landing.approach)
    return any((-arm.direction * way.conjugate()).real > ALONG * abs(way) for arm in arms)


def _is_pushed(first: Landing, second: Landing, recent: Sequence[Landing]) -> bool:
    way, left = second.at - first.at, first.left
    if left is None or left - first.time > LONGEST_WAIT or abs(second.time - left) > TOGETHER:
        return False
    if not (first.rested and second.rested and SHORTEST < abs(way) < LONGEST):
        return False
    others = [each for each in recent if each is not first and each.rested and each.left is not None]
    # A trick that is gathered may land again on its taker's pile. An arm hides its cards one by one as they go.
    if any(each.time < left and left - WITH_IT < (each.left or 0) < second.time + WITH_IT for each in others):
        return False
    # A picture that turns moves a card round its middle, and may well move it away from its arm.
    may_be_a_turn = abs(abs(first.at) - abs(second.at)) < OFF
    return _pushes(second, way) or (not may_be_a_turn and _pushes(first, way))


def with_pushes_joined(landings: Sequence[Landing], constrained: Collection[int]) -> list[Landing]:
    """Return one landing for each pushed card: as early as the first, and where the second is. They are in order."""
    kept: list[Landing] = []
    for landing in landings:
        recent = kept[-WINDOW:]
        first = next((each for each in reversed(recent) if each.card == landing.card), None)
        if first is None or landing.id in constrained or not _is_pushed(first, landing, recent):
            kept.append(landing)
            continue
        approach = (*(point + landing.at - first.at for point in first.approach), *landing.approach)
        clearer = max(first, landing, key=lambda each: each.confidence)
        place = len(kept) - len(recent) + recent.index(first)
        kept[place] = replace(landing, id=first.id, time=first.time, cards=clearer.cards, approach=approach)
    return kept
