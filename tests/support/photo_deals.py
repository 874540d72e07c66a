"""Rendered photographs of deals, read once for all the tests of the review."""

from functools import cache
from pathlib import Path

from scenes import photographed

from companion.review import review_shots
from vision.reader import Reader
from vision.review.shots import shot_of


@cache
def shots_of(layout, **how):
    dealt, pictures = photographed(layout, **how)
    reader = Reader()
    return dealt, [shot_of(reader, Path(f"{number}.jpg"), each) for number, each in enumerate(pictures, 1)]


def reviewed(dealt, shots, layout):
    first = dealt.players[dealt.tricks[0][0][0]] if layout == "row" else None
    return review_shots(shots, dealt.players, dealt.rules, layout, first)


def assert_right(dealt, review):
    report = review.report()
    assert (report["totals"], report["questions"], report["deals"][0]["infractions"]) == (dealt.game().totals, [], [])
