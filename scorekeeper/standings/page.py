"""Standings as a web page that needs no other file, with a chart of form."""

import math
from collections.abc import Sequence
from html import escape

from scorekeeper.standings.report import Standings, StandingsTable

NO_GAMES = "No finished games are stored for that."
# Okabe and Ito's colours, which colour-blind readers can tell apart. Each line is also named at its end.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#777777")
_WIDTH, _HEIGHT = 640, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 510, 16, 286  # of the plot
_LINE_HEIGHT, _LONGEST_LABEL, _MOST_POINTS = 16, 14, 200
_STYLE = """
body { font: 17px/1.45 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3em .7em; text-align: right; border-bottom: 1px solid #8885 }
tr > :first-child { text-align: left }
svg { max-width: 100%; height: auto }
small { color: #555 }
"""


def _text(x: float, y: float, text: str, anchor: str = "start", colour: str = "#444") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def _spread(heights: Sequence[float]) -> list[float]:
    """Places for labels, as near these heights as they can be without touching."""
    places, lowest = list(heights), -math.inf
    order = sorted(range(len(places)), key=places.__getitem__)
    for at in order:
        places[at] = lowest = max(places[at], lowest + _LINE_HEIGHT)
    overhang = max(lowest - _BOTTOM, 0)
    return [place - overhang for place in places]


def chart(standings: Standings) -> str:
    """An SVG picture of the leading players' ratings over time. It is empty until there are two days to compare."""
    players = [each.player for each in standings.players if each.player in standings.form][: len(_COLOURS)]
    points = [point for player in players for point in standings.form[player]]
    days = {day for day, _ in points}
    if len(days) < 2:
        return ""
    first, last = min(days), max(days)
    least, most = min(rating for _, rating in points), max(rating for _, rating in points)
    step = next((size for size in (1, 2, 5, 10, 20, 50) if most - least <= 6 * size), 100)
    low, high = math.floor(least / step) * step, (math.floor(most / step) + 1) * step

    def height(rating: float) -> float:
        return _BOTTOM - (rating - low) / (high - low) * (_BOTTOM - _TOP)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" height="{_HEIGHT}"'
        ' role="img" font-family="sans-serif" font-size="14"><title>Ratings over time</title>'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        _text(_LEFT, _BOTTOM + 22, str(first)),
        _text(_RIGHT, _BOTTOM + 22, str(last), "end"),
    ]
    for rating in range(low, high + 1, step):
        parts.append(f'<path d="M{_LEFT} {height(rating):.0f}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(_text(_LEFT - 8, height(rating) + 5, str(rating), "end"))
    labels = _spread([height(standings.form[player][-1][1]) for player in players])
    for player, colour, label_height in zip(players, _COLOURS, labels, strict=False):
        line = standings.form[player]
        shown = [*line[: -1 : math.ceil(len(line) / _MOST_POINTS)], line[-1]]
        places = [(_LEFT + (day - first) / (last - first) * (_RIGHT - _LEFT), height(rating)) for day, rating in shown]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<circle cx="{places[-1][0]:.1f}" cy="{places[-1][1]:.1f}" r="3.5" fill="{colour}"/>')
        label = player if len(player) <= _LONGEST_LABEL else player[: _LONGEST_LABEL - 1] + "…"
        parts.append(_text(_RIGHT + 10, label_height + 5, label, colour=colour))
    return "".join(parts) + "</svg>"


def _table(listing: StandingsTable) -> str:
    lines = [f"<h3>{escape(listing.title)}</h3><div><table>"]
    lines.append(f"<tr>{''.join(f'<th>{escape(cell)}</th>' for cell in listing.heading)}</tr>")
    lines += [f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in listing.rows]
    lines.append(f"</table></div><small>{escape(listing.note)}</small>")
    return "\n".join(lines)


def as_page(kinds: Sequence[Standings]) -> str:
    """A page with a part for each kind of game."""
    lines = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Standings</title><style>{_STYLE}</style></head><body><h1>Standings</h1>",
    ]
    if not kinds:
        lines.append(f"<p>{NO_GAMES}</p>")
    for standings in kinds:
        players, *others = standings.listings()
        lines += [f"<h2>{escape(standings.title)}</h2><p>{escape(standings.about)}</p>", _table(players)]
        if picture := chart(standings):
            lines += ["<h3>Rating over time</h3>", picture]
        lines += map(_table, others)
    return "\n".join([*lines, "</body></html>\n"])
