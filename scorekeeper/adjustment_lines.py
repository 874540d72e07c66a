"""Reads and writes the line of a row that is no deal: a penalty, a remark, or totals from paper."""

from scorekeeper.edits import Adjustment
from scorekeeper.entered import read_points, write_points
from scorekeeper.header import Header
from scorekeeper.ledger import Game, append_row
from scorekeeper.lines import Line, in_quotes, pairs, quote, unquote

ADJUSTMENTS = ("adjust", "brought over", "penalty", "unshared")  # the keywords of a row that is no deal


def read_adjustment(game: Game, header: Header, line: Line) -> None:
    """Read `adjust: Ann -10, "for talking"`."""
    given = pairs(line.value)
    points = {header.seated(unquote(name)): read_points(n, game.takes_fractions) for name, n in given if name}
    remark = " ".join(unquote(text) for name, text in given if not name)
    brought_over = {"brought over": True, "penalty": False}.get(line.keyword)
    append_row(game, points, remark, brought_over, shared=line.keyword != "unshared")


def write_adjustment(entry: Adjustment, keyword: str = "adjust") -> str:
    parts = [f"{quote(player)} {write_points(points)}" for player, points in entry.points]
    if entry.remark:
        parts.append(in_quotes(entry.remark))
    return f"{keyword}: {', '.join(parts)}"
