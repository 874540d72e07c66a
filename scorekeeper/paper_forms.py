"""The paper sheet as plain text, and as a web page for the export and for printing."""

import base64
from collections.abc import Iterator
from html import escape

from scorekeeper.paper import Paper, PaperCell, PaperRow, lay_out_paper
from scorekeeper.players import listed
from scorekeeper.sheet import RINGED, Note, Pictures, Sheet, terminal_width

GAP = "  "  # between the columns of a group
WIDE_GAP = "    "  # and between groups


def _plain(cell: PaperCell) -> str:
    return f"({cell.text})" if cell.mark == RINGED else cell.text + cell.sign


def _flush_right(text: str, width: int) -> str:
    return " " * (width - terminal_width(text)) + text


def _group_as_text(paper: Paper, place: int) -> list[str]:
    """One group's part of every line: its name, its columns' labels, each row, and its total."""
    group = paper.groups[place]
    lines = [[column.label for column in group.columns]]
    lines += [[_plain(cell) for cell in row.cells[place]] for row in paper.rows]
    widths = [max(map(terminal_width, column)) for column in zip(*lines, strict=True)]
    joined = [GAP.join(map(_flush_right, line, widths)) for line in lines]
    parts = [group.label, *joined, group.total]
    width = max(map(terminal_width, parts))
    return [_flush_right(part, width) for part in parts]


def _captions_as_text(paper: Paper, place: int, width: int) -> Iterator[str]:
    for caption in paper.captions_before(place):
        if caption.under_line:
            yield "=" * width
        yield caption.text


def as_text(sheet: Sheet) -> str:
    paper = lay_out_paper(sheet)
    labels = ["", "", *(laid.row.label for laid in paper.rows), "Total"]
    labels = [label.ljust(max(map(len, labels))) for label in labels]
    groups = [_group_as_text(paper, place) for place, group in enumerate(paper.groups) if group.columns]
    names, headings, *figures, totals = [WIDE_GAP.join(parts) for parts in zip(labels, *groups, strict=True)]
    width = terminal_width(totals)
    lines = [names, headings]
    for place, (laid, own) in enumerate(zip(paper.rows, figures, strict=True)):
        lines += _captions_as_text(paper, place, width)
        lines.append(f"{own}{GAP}{laid.remark}")
        if laid.row.ruled:
            lines.append("-" * width)
    lines += _captions_as_text(paper, len(paper.rows), width)
    lines.append(f"{totals}{GAP}{sheet.outcome}")
    lines = [line.rstrip() for line in lines]
    if notes := [f"{row.label}: {note.text}" for row in sheet.rows for note in row.notes]:
        lines += ["", *notes]
    return "\n".join(lines) + "\n"


_STYLE = """
:root { color-scheme: light dark }
body { font: 17px/1.45 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3em .5em; text-align: center; border-bottom: 1px solid #8885 }
.first { border-left: 1px solid #888 }
.words { text-align: left }
.label, .remark { font-size: 80%; font-weight: normal }
.ruled th, .ruled td { border-bottom: 3px double #888 }
.line th { border-top: 4px solid }
.ringed { border: 1px solid; border-radius: 1em; padding: 0 .35em }
img { height: 11em; max-width: 100%; object-fit: contain; margin: .3em .3em 0 0; border-radius: 6px }
"""


def _cell_as_html(cell: PaperCell, is_total: bool) -> str:
    text = escape(cell.text + cell.sign)
    if cell.mark == RINGED:  # underlined too, for a printer that draws no ring
        text = f'<u class="ringed">{text}</u>'
    if cell.written:
        text = f"<i>{text}</i>"
    return f"<b>{text}</b>" if is_total else text


def _row_as_html(paper: Paper, row: PaperRow) -> str:
    cells = [f'<th class="words">{escape(row.row.label)}</th>']
    for group, own in zip(paper.groups, row.cells, strict=True):
        for place, (column, cell) in enumerate(zip(group.columns, own, strict=True)):
            start = "<td>" if place else '<td class="first">'
            cells.append(f"{start}{_cell_as_html(cell, column.kind == 'total')}</td>")
    cells.append(f'<td class="first words remark">{escape(row.remark)}</td>')
    start = '<tr class="ruled">' if row.row.ruled else "<tr>"
    return f"{start}{''.join(cells)}</tr>"


def _captions_as_html(paper: Paper, place: int) -> Iterator[str]:
    across = 1 + sum(len(group.columns) for group in paper.groups)
    for caption in paper.captions_before(place):
        start = '<tr class="line">' if caption.under_line else "<tr>"
        yield f'{start}<th class="words label" colspan="{across}">{escape(caption.text)}</th></tr>'


def _table_as_html(paper: Paper) -> Iterator[str]:
    names, labels, totals = [], [], []
    for group in paper.groups:
        if not group.columns:
            continue
        across = f'<th class="first" colspan="{len(group.columns)}">'
        names.append(f"{across}{escape(group.label)}</th>")
        totals.append(f"{across}{escape(group.total)}</th>")
        for place, column in enumerate(group.columns):
            start = '<th class="label">' if place else '<th class="first label">'
            labels.append(f"{start}{escape(column.label)}</th>")
    yield f"<table><thead><tr><th></th>{''.join(names)}</tr><tr><th></th>{''.join(labels)}</tr></thead>"
    for place, row in enumerate(paper.rows):
        yield from _captions_as_html(paper, place)
        yield _row_as_html(paper, row)
    yield from _captions_as_html(paper, len(paper.rows))
    yield f'<tr><th class="words">Total</th>{"".join(totals)}</tr></table>'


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
    paper = lay_out_paper(sheet)
    page = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{escape(sheet.title)}: {escape(listed(sheet.totals))}</title>",
        f"<style>{_STYLE}</style></head><body><h1>{escape(sheet.title)}</h1>",
        *_table_as_html(paper),
        *(f"<p>{escape(text)}</p>" for text in (sheet.outcome, paper.legend) if text),
    ]
    for row in sheet.rows:
        if row.notes or row.details:
            page.append(f"<h2>{escape(row.label)}</h2>")
        if row.notes:
            page += ["<ul>", *(_note(note, pictures) for note in row.notes), "</ul>"]
        if row.details:
            tricks = (_note(note, pictures) for note in row.details)
            page += ["<details><summary>Card by card</summary><ol>", *tricks, "</ol></details>"]
    return "\n".join([*page, "</body></html>\n"])
