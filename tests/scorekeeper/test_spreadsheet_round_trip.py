"""A game that goes out as a spreadsheet comes back with the same totals."""

import csv
import io
import random
from datetime import date

import pytest
from meddling import any_game, meddle
from tables import FOUR

from scorekeeper import Hearts, Pad, PadRules, export, read_notation, report
from scorekeeper.exchange import OutgoingGame
from scorekeeper.formats import FORMATS, read_pasted, write_game, write_history
from scorekeeper.games import KINDS, sheet
from scorekeeper.header import Overrides

SEEDS = range(4)


def meddled(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    game = any_game(rng, kind)
    for _ in range(30):
        meddle(game, rng)
    game.set_date(date(2026, 3, 1 + seed % 28))
    return game


def essentials(game):
    return game.kind, game.totals, set(game.winners), game.date


def read(data, form):
    return [each.game for each in FORMATS[form].read(data, Overrides(finished=True))]


def first_release_csv(game):
    """As d809726 wrote it: the sheet's cells, with no word of the game or of who sat where."""

    def inert(text):
        return "'" + text if text and (text[0] in "=+-@" or text[0].isdigit()) else text

    shown, out = sheet(game), io.StringIO()
    rows = [["Round", *map(inert, game.totals), "Remarks"]]
    for row in shown.rows:
        rows.append([row.label, *(row.cells.get(p, "").rstrip("*") for p in game.totals), inert(row.remark)])
    csv.writer(out).writerows([*rows, ["Total", *game.totals.values(), inert(shown.outcome)]])
    return out.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_game_comes_back_after_random_edits(kind):
    played = [meddled(kind, seed) for seed in SEEDS]
    for game in played:
        for form in ("csv", "xlsx"):
            (back,) = read(write_game(OutgoingGame(game), form), form)
            assert essentials(back) == essentials(game), export(game, "csv")
        if kind != "bridge":  # which came later
            (back,) = read(first_release_csv(game), "csv")
            assert back.totals == game.totals, first_release_csv(game).decode()
    for form in ("csv", "xlsx"):
        history = read(write_history([OutgoingGame(game) for game in played], form), form)
        assert list(map(essentials, history)) == list(map(essentials, played))


def test_halves_and_sitting_out_come_back_from_every_form():
    game = Pad(["Total", "Round", "-"], PadRules.preset("golf"))
    game.score_hand({"Total": 0.1, "Round": 1.125}, out=["-"])
    game.score_hand({"Total": 0.2, "Round": 0.875, "-": 2.0})
    game.adjust({"-": -0.5})
    assert str(game.totals) == "{'Total': 0.3, 'Round': 2, '-': 1.5}"
    for form in ("notation", "csv", "xlsx"):
        (back,) = read(write_game(OutgoingGame(game), form), form)
        assert report(back) == report(game)


def test_a_deal_that_was_not_sure_is_still_not_sure():
    game = read_notation('deal\npoints: Ann 13, Ben 13\nunsure: "dark"', players=FOUR)
    (back,) = read_pasted(export(game, "csv"), Overrides())
    assert not back.game.sure


def test_an_export_may_be_given_a_column_of_notes():
    game = Hearts(FOUR)
    game.enter_points({"Ann": 13, "Ben": 13})
    game.set_date(date(2026, 3, 14))
    (back,) = read_pasted(export(game, "csv").replace("\r\n", ",Remarks\n"), Overrides(finished=True))
    assert essentials(back.game) == essentials(game)


def test_a_figure_that_is_changed_in_an_export_fails_its_total():
    game = Hearts(FOUR)
    game.enter_points({"Ann": 13, "Ben": 13})
    with pytest.raises(ValueError, match="cell B3 gives Ann a total of 13"):
        read_pasted(export(game, "csv").replace("13,13", "14,12", 1), Overrides())


@pytest.mark.parametrize("words", ["win", "share the win"])
def test_partners_who_won_are_read_in_either_wording(words):
    text = f"Round,Ann,Ben,Cat,Dan,Remarks\nDeal 1,4,0,4,0,\nTotal,4,0,4,0,Ann and Cat {words}.\n"
    (back,) = read(text.encode("utf-8-sig"), "csv")
    assert back.winners == ("Ann", "Cat")
