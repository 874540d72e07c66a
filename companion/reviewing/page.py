"""A review as one web page, with its pictures in it and no script."""

import base64
from collections.abc import Callable, Iterator
from html import escape

from companion.board import DealBoard, DisputeBoard, Graph, MakeableTable
from companion.state import ReviewScreen
from scorekeeper import Card, InputError
from scorekeeper.analysis.report import hand_in_words
from scorekeeper.analysis.verdict import Verdict

Pictures = Callable[[str], bytes | None]  # a picture's id to its JPEG
_STYLE = """
:root { color-scheme: light dark }
body { font: 17px/1.45 system-ui, sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
th, td { padding: .2em 1em .2em 0; text-align: left; white-space: pre-wrap }
img { width: 26em; max-width: 100%; border-radius: 6px }
svg { width: 100%; height: 9em; border: 1px solid #8885 }
polyline { fill: none; stroke: currentColor; stroke-width: 2; vector-effect: non-scaling-stroke }
"""


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>" if text else ""


def _table(rows: list[tuple[str, str]]) -> str:
    cells = "".join(f"<tr><th>{escape(heading)}</th><td>{escape(text)}</td></tr>" for heading, text in rows)
    return f"<table>{cells}</table>"


def _image(id: str | None, about: str, pictures: Pictures) -> str:
    jpeg = pictures(id) if id else None
    if jpeg is None:
        return ""
    return f'<p><img alt="{escape(about)}" src="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"></p>'


def _card(card: Card | None, doubted: bool) -> str:
    if card is None:
        return "an unknown card"
    return f"{card.symbol} (not sure)" if doubted else card.symbol


def _graph(graph: Graph) -> str:
    points = " ".join(f"{step},{graph.most - tricks}" for step, tricks in enumerate(graph.tricks))
    box = f"0 -0.5 {len(graph.tricks) - 1} {graph.most + 1}"
    label = escape(f"The tricks that {graph.side} could take, from 0 to {graph.most}, after each card")
    line = f'<polyline points="{points}"/>'
    return (
        f'<svg role="img" aria-label="{label}" viewBox="{box}" preserveAspectRatio="none">{line}</svg><p>{label}.</p>'
    )


def _hands(board: DealBoard) -> str:
    rows = []
    for hand in board.hands:
        parts = [hand_in_words(held.card for held in hand.cards if not held.doubted)]
        parts += [_card(held.card, doubted=True) for held in hand.cards if held.doubted]
        rows.append((hand.player, "  ".join([*parts, hand.note]).strip()))
    return _table(rows)


def _makeable(table: MakeableTable) -> str:
    rows = []
    for row in table.rows:
        figures = (f"{trump} {tricks}" for trump, tricks in zip(table.trumps, row.tricks, strict=True))
        rows.append((row.declarer, "   ".join(figures)))
    return _table(rows)


def _of_board(board: DealBoard, pictures: Pictures) -> Iterator[str]:
    if board.scores:
        yield _tag("h2", "Points")
        yield _table([(score.name, score.points) for score in board.scores])
    yield _tag("p", board.how_sure)
    yield _tag("p", board.trumps)
    if board.hands:
        yield _tag("h2", "Hands")
        yield _hands(board)
    if board.makeable:
        yield _tag("h2", board.makeable.title)
        yield _makeable(board.makeable)
    if board.graph:
        yield _tag("h2", "What was to be had")
        yield _tag("p", board.graph.summary)
        yield _graph(board.graph)
    for note in board.notes:
        yield _tag("p", note)
    for trick in board.tricks:
        yield _tag("h3", trick.story)
        yield _tag("p", ", ".join(f"{each.player} {_card(each.card, each.doubted)}" for each in trick.cards))
        for moment in board.moments:
            if board.steps[moment.step].trick == trick.number:
                yield f"<p>{_tag('strong', moment.text)}</p>"
        yield _image(trick.picture, f"Trick {trick.number}", pictures)
    for id in board.photographs:
        yield _image(id, "A photograph of the deal", pictures)


def _of_dispute(dispute: DisputeBoard, pictures: Pictures) -> Iterator[str]:
    for trick in dispute.tricks:
        yield _tag("h2", trick.caption)
        yield _table([(_card(each.card, each.doubted), each.note) for each in trick.cards])
        yield _image(trick.picture, trick.caption, pictures)


def _page(verdict: Verdict, body: Iterator[str]) -> str:
    head = '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    parts = [
        head,
        '<meta name="viewport" content="width=device-width">',
        _tag("title", verdict.sentence),
        f"<style>{_STYLE}</style></head><body>",
        _tag("h1", verdict.sentence),
        _tag("p", verdict.reason),
        *body,
        "</body></html>\n",
    ]
    return "\n".join(part for part in parts if part)


def as_page(review: ReviewScreen, pictures: Pictures) -> str:
    if review.board:
        return _page(review.board.verdict, _of_board(review.board, pictures))
    if review.dispute and review.dispute.verdict:
        return _page(review.dispute.verdict, _of_dispute(review.dispute, pictures))
    raise InputError("this review has no verdict yet, so there is nothing to share")
