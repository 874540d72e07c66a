"""Standings as a web page that needs no other file, with a chart of form."""

from collections.abc import Sequence
from html import escape

from scorekeeper.standings.chart import rating_chart
from scorekeeper.standings.picture import chart_picture
from scorekeeper.standings.report import Standings, StandingsTable

NO_GAMES = "No finished games are stored for that."
_STYLE = """
body { font: 17px/1.45 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3em .7em; text-align: right; border-bottom: 1px solid #8885 }
tr > :first-child { text-align: left }
svg { max-width: 100%; height: auto }
small { color: #555 }
"""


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
        if chart := rating_chart(standings):
            lines += [f"<h3>{chart.title}</h3>", chart_picture(chart)]
        lines += map(_table, others)
    return "\n".join([*lines, "</body></html>\n"])
