"""Standings as SVG pictures: the chart for a page, and the players with their chart for a chat."""

from html import escape

from scorekeeper.standings.chart import RatingChart, rating_chart
from scorekeeper.standings.report import Standings

# Okabe and Ito's colours, which colour-blind readers can tell apart. Each line is also named at its end.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_WIDTH, _MARGIN = 720, 24
_CHART_HEIGHT = 320
_LEFT, _TOP, _PLOT_WIDTH, _PLOT_HEIGHT = 56, 16, 500, 270
_ROW_HEIGHT, _COLUMN_WIDTH = 32, 80
_LONGEST_NAME = 16
_MOST_ROWS = 30


def _text(x: float, y: float, text: str, anchor: str = "start", size: int = 14, bold: bool = False) -> str:
    look = f'text-anchor="{anchor}" font-size="{size}" font-weight="{"bold" if bold else "normal"}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {look}>{escape(text)}</text>'


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _svg(title: str, height: int, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" height="{height}"'
        f' role="img" font-family="sans-serif" fill="#222"><title>{escape(title)}</title>'
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _chart_parts(chart: RatingChart, top: int) -> list[str]:
    right, bottom = _LEFT + _PLOT_WIDTH, top + _PLOT_HEIGHT
    parts = [_text(_LEFT, bottom + 22, chart.first), _text(right, bottom + 22, chart.last, "end")]
    for mark in chart.marks:
        y = top + mark.y * _PLOT_HEIGHT
        parts += [f'<path d="M{_LEFT} {y:.0f}H{right}" stroke="#ddd"/>', _text(_LEFT - 8, y + 5, mark.label, "end")]
    for line, colour in zip(chart.lines, _COLOURS, strict=False):
        places = [(_LEFT + x * _PLOT_WIDTH, top + y * _PLOT_HEIGHT) for x, y in line.points]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        label_y = top + line.label_y * _PLOT_HEIGHT
        parts += [
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>',
            f'<circle cx="{places[-1][0]:.1f}" cy="{places[-1][1]:.1f}" r="3.5" fill="{colour}"/>',
            f'<rect x="{right + 10}" y="{label_y - 2:.0f}" width="12" height="4" fill="{colour}"/>',
            _text(right + 27, label_y + 5, _shortened(line.player)),
        ]
    return parts


def chart_picture(chart: RatingChart) -> str:
    return _svg(chart.in_words, _CHART_HEIGHT, _chart_parts(chart, _TOP))


def _row(y: int, cells: tuple[str, ...], bold: bool = False) -> list[str]:
    name, *figures = cells
    parts = [_text(_MARGIN, y, _shortened(name), size=16, bold=True)]
    for from_right, figure in enumerate(reversed(figures)):
        parts.append(_text(_WIDTH - _MARGIN - from_right * _COLUMN_WIDTH, y, figure, "end", 14, bold))
    return [*parts, f'<path d="M{_MARGIN} {y + 10}H{_WIDTH - _MARGIN}" stroke="#ddd"/>']


def as_picture(standings: Standings) -> str:
    """The table of players over the chart of their ratings."""
    players = standings.listings()[0]
    title = f"{standings.title} standings"
    y = 112
    parts = [_text(_MARGIN, 44, title, size=26, bold=True), _text(_MARGIN, 72, standings.about)]
    parts += _row(y, players.heading, bold=True)
    for cells in players.rows[:_MOST_ROWS]:
        y += _ROW_HEIGHT
        parts += _row(y, cells)
    if len(players.rows) > _MOST_ROWS:
        y += _ROW_HEIGHT
        parts.append(_text(_MARGIN, y, f"And {len(players.rows) - _MOST_ROWS} more."))
    if chart := rating_chart(standings):
        y += _ROW_HEIGHT + _MARGIN
        parts += [_text(_MARGIN, y, chart.title, size=16, bold=True), *_chart_parts(chart, y + _MARGIN)]
        y += _CHART_HEIGHT
    return _svg(title, y + _MARGIN, parts)
