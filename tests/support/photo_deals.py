"""Rendered photographs of deals, read once for all the tests of the review."""

from functools import cache
from pathlib import Path

from once import once_a_run
from scenes import photographed

from companion.review import review_shots
from vision.reader import Reader
from vision.review.shots import shot_of


@cache
def shots_of(layout, seed=1, seats=4, revoke=False):
    return once_a_run(("shots", layout, seed, seats, revoke), lambda: _read(layout, seed, seats, revoke))


def _read(layout, seed, seats, revoke):
    dealt, pictures = photographed(layout, seed, seats, revoke)
    reader = Reader()
    return dealt, [shot_of(reader, Path(f"{number}.jpg"), each) for number, each in enumerate(pictures, 1)]


def reviewed(dealt, shots, layout):
    first = dealt.players[dealt.tricks[0][0][0]] if layout == "row" else None
    return review_shots(shots, dealt.players, dealt.rules, layout, first)


def assert_right(dealt, review):
    report = review.report()
    assert (report["totals"], report["questions"], report["deals"][0]["infractions"]) == (dealt.game().totals, [], [])
