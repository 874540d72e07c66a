"""Checks the points and remarks that are entered on a sheet."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from scorekeeper.errors import InputError, quoted
from scorekeeper.players import (
    listed,
    tidy,
)

LARGEST_SCORE = 10**9
LONGEST_REMARK = 200
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # unseen parts of Persian words, emoji and flags
Figure = TypeVar("Figure")


def check_score(points: object) -> int:
    if not isinstance(points, int) or abs(points) > LARGEST_SCORE:
        raise InputError(f"{quoted(str(points))} is not a whole number of points, up to {LARGEST_SCORE:,}")
    return points


def check_remark(text: str) -> str:
    text = "".join(letter for letter in tidy(text) if letter.isprintable() or _JOINERS.match(letter)).strip()
    if len(text) > LONGEST_REMARK:
        raise InputError(f"a remark holds {LONGEST_REMARK} characters at most, not {len(text)}")
    return text


def shared_by_sides(
    given: Mapping[str, Figure], side_of: Callable[[str], tuple[str, ...]], old: Mapping[str, Figure]
) -> dict[str, Figure]:
    """Figures that were given for some players, each given to that player's whole side.

    A form sends every figure back, so where partners' figures differ, one that is still the `old` one gives way.
    """
    shared: dict[str, Figure] = {}
    for side in dict.fromkeys(map(side_of, given)):
        named = [player for player in side if player in given]
        changed = [player for player in named if player not in old or old[player] != given[player]]
        deciding = changed or named
        if len({given[player] for player in deciding}) > 1:
            figures = listed(given[player] for player in deciding)
            raise InputError(f"{listed(deciding)} are partners, and have one figure between them, not {figures}")
        shared |= dict.fromkeys(side, given[deciding[0]])
    return shared
