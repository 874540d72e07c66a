"""Reads a line of the notation that gives each player a figure."""

import re
from collections.abc import Callable, Collection, Sequence

from scorekeeper.errors import InputError
from scorekeeper.lines import pairs
from scorekeeper.options import words
from scorekeeper.players import listed


def read_figures(
    text: str, what: str, players: Sequence[str], find: Callable[[str], str], named: Collection[str] = ()
) -> dict[str, str]:
    """Read `Ann 3, Ben 4`, or one figure for each seat in order. A figure is a number, `?`, or one of `named`."""
    figures = words(text)
    if all(re.fullmatch(r"[+-]?\d+|\?", word) or word.lower() in named for word in figures):
        if len(figures) != len(players):
            raise InputError(f"give the {what} of {listed(players)}, in that order")
        return dict(zip(players, figures, strict=True))
    given = [(find(name or figure), figure) for name, figure in pairs(text)]
    if len(dict(given)) < len(given):
        raise InputError(f"a player is given {what} twice")
    return dict(given)
