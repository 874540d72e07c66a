"""Checks the points and remarks that are entered on a sheet."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from scorekeeper.errors import InputError, quoted
from scorekeeper.options import whole
from scorekeeper.players import (
    listed,
    tidy,
)

LARGEST_SCORE = 10**9
LONGEST_REMARK = 200
_MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # unseen parts of Persian words, emoji and flags
DECIMAL_PLACES = 4
Figure = TypeVar("Figure")
Points: TypeAlias = int | Any  # an int, but for a figure on the pad that has a fraction, which is a float


def check_score(points: object) -> int:
    if not isinstance(points, int) or abs(points) > LARGEST_SCORE:
        raise InputError(f"{quoted(str(points))} is not a whole number of points, up to {LARGEST_SCORE:,}")
    return points


def rounded(number: float) -> Points:
    """A figure without the dust of binary fractions. A whole one is an `int`."""
    number = round(number, DECIMAL_PLACES)
    return int(number) if number == int(number) else number


def check_fraction(points: object) -> Points:
    """Points that may have a fraction."""
    if not isinstance(points, int | float) or not abs(points) <= LARGEST_SCORE:
        raise InputError(f"{quoted(str(points))} is not a number of points, up to {LARGEST_SCORE:,}")
    return rounded(points)


def read_points(text: str, fractions: bool) -> Points:
    """A figure of the notation. With `fractions` it may be like 2.5."""
    plain = text.strip().replace("−", "-")
    if not (fractions and re.fullmatch(r"[+-]?[0-9]{0,10}\.[0-9]+", plain)):
        return whole(text, -LARGEST_SCORE, LARGEST_SCORE)
    if _MAY_BE_THOUSANDS.fullmatch(plain):
        raise InputError(f"{quoted(text)} may be either of two numbers; write {plain.replace('.', '')} or {plain}0")
    return check_fraction(float(plain))


def write_points(points: Points) -> str:
    return f"{points}0" if _MAY_BE_THOUSANDS.fullmatch(str(points)) else str(points)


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
