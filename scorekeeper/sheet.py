"""A score sheet, the same for every game, and its plain-text, CSV and HTML forms."""

import base64
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from scorekeeper.edits import Adjustment
from scorekeeper.history import timeline
from scorekeeper.ledger import Game
from scorekeeper.players import listed

Pictures = Callable[[int], bytes | None]  # a play's id to its JPEG


def side_name(players: Iterable[str]) -> str:
    """Partners as one name: "Ann & Cat"."""
    return " & ".join(players)


@dataclass(frozen=True)
class Note:
    text: str
    plays: tuple[int, ...] = ()  # whose pictures go with it


@dataclass(frozen=True)
class Figure:
    """A cell in one of a game's own columns."""

    label: str  # of the column
    players: tuple[str, ...]  # whose it is; empty where it is the whole row's
    text: str

    def __str__(self) -> str:
        if self.players:
            return f"{self.label}, {listed(self.players)}: {self.text}"
        return f"{self.label}: {self.text}"


@dataclass(frozen=True)
class Row:
    label: str
    cells: Mapping[str, str]
    totals: Mapping[str, int]
    remark: str = ""
    notes: tuple[Note, ...] = ()
    details: tuple[Note, ...] = ()
    id: int = 0  # of its entry in the ledger
    sure: bool = True
    written: tuple[str, ...] = ()  # whose points were put in by hand, in place of those worked out
    played: bool = True  # False for a penalty or a remark
    figures: tuple[Figure, ...] = ()

    @property
    def summary(self) -> str:
        """The game's own figures and the remark, as one text."""
        parts = [str(figure) for figure in self.figures if figure.text]
        if self.remark:
            parts.append(self.remark)
        return "; ".join(parts)


def adjustment_row(entry: Adjustment, totals: Mapping[str, int]) -> Row:
    cells = {player: str(points) for player, points in entry.points}
    return Row("Extra" if cells else "Remark", cells, totals, entry.remark, id=entry.id, played=False)


def adjustments(game: Game) -> list[dict[str, Any]]:
    found = (entry for entry, _ in timeline(game) if isinstance(entry, Adjustment))
    return [{"points": dict(entry.points), "remark": entry.remark} for entry in found]


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: tuple[Row, ...]
    totals: Mapping[str, int]
    winners: tuple[str, ...]
    footer: str = ""

    @property
    def outcome(self) -> str:
        """Who has won, or else the footer; and which rows are not sure."""
        parts = []
        if len(self.winners) == 1:
            parts.append(f"{self.winners[0]} wins.")
        elif self.winners:
            parts.append(f"{listed(self.winners)} share the win.")
        elif self.footer:
            parts.append(self.footer)
        if unsure := [row.label for row in self.rows if not row.sure]:
            parts.append(f"{listed(unsure)} {'is' if len(unsure) == 1 else 'are'} not sure.")
        return " ".join(parts)

    def grid(self) -> list[list[str]]:
        """A heading, a line for each row and the totals; the last column holds remarks."""
        return [
            ["", *self.totals, ""],
            *([row.label, *(row.cells.get(p, "") for p in self.totals), row.summary] for row in self.rows),
            ["Total", *map(str, self.totals.values()), self.outcome],
        ]


def terminal_width(text: str) -> int:
    """How many columns of a terminal a text takes."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def as_text(sheet: Sheet) -> str:
    grid = sheet.grid()
    widths = [max(map(terminal_width, column)) for column in zip(*grid, strict=True)]
    lines = []
    for label, *cells, remark in grid:
        padded = (" " * (width - terminal_width(cell)) + cell for cell, width in zip(cells, widths[1:], strict=False))
        lines.append("  ".join([label.ljust(widths[0]), *padded, remark]).rstrip())
    notes = [f"{row.label}: {note.text}" for row in sheet.rows for note in row.notes]
    if notes:
        lines += ["", *notes]
    return "\n".join(lines) + "\n"


_STYLE = """
:root { color-scheme: light dark }
body { font: 17px/1.45 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse }
th, td { padding: .3em .9em; text-align: right; border-bottom: 1px solid #8885 }
tr > :first-child, tr > :last-child { text-align: left }
tr:last-child { font-weight: bold }
img { height: 11em; max-width: 100%; object-fit: contain; margin: .3em .3em 0 0; border-radius: 6px }
"""


def _note(note: Note, pictures: Pictures) -> str:
    images = [
        f'<img alt="The table at this play" src="data:image/jpeg;base64,{base64.b64encode(data).decode()}">'
        for data in map(pictures, note.plays)
        if data
    ]
    if not images:
        return f"<li>{escape(note.text)}</li>"
    return f"<li>{escape(note.text)}<br>{''.join(images)}</li>"


def as_html(sheet: Sheet, pictures: Pictures) -> str:
    page = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{escape(sheet.title)}: {escape(listed(sheet.totals))}</title>",
        f"<style>{_STYLE}</style></head><body><h1>{escape(sheet.title)}</h1><table>",
    ]
    for number, line in enumerate(sheet.grid()):
        tag = "td" if number else "th"
        page.append(f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in line)}</tr>")
    page.append("</table>")
    for row in sheet.rows:
        if row.notes or row.details:
            page.append(f"<h2>{escape(row.label)}</h2>")
        if row.notes:
            page += ["<ul>", *(_note(note, pictures) for note in row.notes), "</ul>"]
        if row.details:
            tricks = (_note(note, pictures) for note in row.details)
            page += ["<details><summary>Card by card</summary><ol>", *tricks, "</ol></details>"]
    return "\n".join([*page, "</body></html>\n"])
