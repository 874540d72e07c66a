"""Score sheets as people keep them are read rightly, or the cell or the choice is named."""

import json
from datetime import date

import pytest
from workbooks import ods, xlsx

from scorekeeper import InputError
from scorekeeper.formats import read_pasted
from scorekeeper.header import Overrides
from scorekeeper.readings import AmbiguousError
from scorekeeper.spreadsheets.reading import read_workbook
from trickwatch.cli import main

HEARTS = "Ann,Ben,Cat,Dan\n4,13,0,9\n26,26,0,26\n"


def games(text, *readings, **overrides):
    return [each.game for each in read_pasted(text, Overrides(readings=frozenset(readings), **overrides))]


def totals(text, *readings, **overrides):
    (game,) = games(text, *readings, **overrides)
    return game.totals


def test_each_shared_case_gives_its_truth(shared, capsys):
    folder = shared / "cases" / "sheets"
    for name, truth in json.loads((folder / "truth.json").read_text("utf-8")).items():
        status = main(["score", str(folder / name), *truth["flags"].split(), "--json"])
        out, err = capsys.readouterr()
        if "totals" in truth:
            assert json.loads(out)["totals"] == truth["totals"], name
        else:
            assert status == 2 and ("cell A1" in err or "row 4 is the sum" in err), name


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben\n7,1\n3,4",
        "Ann\tBen\n7\t1\n3\t4\n",
        "Ann Ben\n7 1\n3 4",
        "| Ann | Ben |\n|---|---|\n| 7 | 1 |\n| 3 | 4 |",
        "Our night,,\nTarget,100,\n,,\n,Ann,Ben\n1,7,1\n,,\n2,3,4\nGood game!,,",
        "Runde;Ann;Ben\n1;6,5;1\n2;3½;4\nInsgesamt;10;5",
        "Ann,Ben,Sum,Dealer,Notes\n7,1,8,Ann,close\n3,4,7,Ben,",
        "Ann,Ben\n7,\n,5\n3,-",
        ",Ann,Ben\nTotal,10,5\n1,7,1\n2,3,4",
        ",Ann,Ben\n1,7,1\n2,10,5\nTotal,10,5",
        ",Ann,Ben\n1,7,1\nTotal,7,1\n2,5,4\nPenalty,-2,\nTotal,10,5\nAverage,5,2.5",
        "Ann,7,3\nBen,1,4",
        ",1,2,Total,Rank\nAnn,7,3,10,1\nBen,1,4,5,2",
        "Name,No tricks,Queens\nAnn,7,3\nBen,1,4",
        "Round,Ann,Ben\nNo tricks,7,1\nQueens,3,4",
        ",Ann,,Ben,\nRound,Bid,Score,Bid,Score\n1,2,7,1,1\n2,3,3,0,4",
        "Ann,Ann total,Ben,Ben total\n7,7,1,1\n3,10,4,5",
        "Running totals\nAnn,Ben\n7,1\n10,5",
        "game: pad\nplayers:,Ann,Ben\n7,1\n3,4",
        "Players: Ann and Ben\nAnn,Ben\n7,1\n3,4",
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(text):
    assert totals(text) == {"Ann": 10, "Ben": 5}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Ann,Ben\n5,2\n9,8\n20,11", {"points": 34, "running": 20}),
        ("Ann,Ben\n5,2\n1,0\n6,2", {"sums": 6, "no-sums": 12}),
        ("Ann;Ben\n1.250;2", {"thousands": 1250, "decimals": 1.25}),
        ("Date,Ann,Ben\n2026-03-07,5,2\n2026-03-14,1,4", {"game-per-date": 5, "one-game": 6}),
        ("Eve,Ann,Ben\n1,5,2\n2,1,0\n3,0,1", {"numbered": 6, "not-numbered": 6}),
        ("Hearts\n" + HEARTS + "1,1,1,1", {"as-written": 31}),
    ],
)
def test_what_is_ambiguous_is_asked(text, readings):
    with pytest.raises(AmbiguousError) as raised:
        games(text)
    assert raised.value.question.readings == tuple(readings)
    assert {name: games(text, name)[0].totals["Ann"] for name in readings} == readings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",Ann,Ben\n1,7,1\n2,3,4\nTotal,11,5", "cell B4 gives Ann a total of 11, but the points add up to 10"),
        ("Ann,Ben\n7,1\n3,four", "cell B3 holds 'four'"),
        ("Ann,Ben,\n7,1,2\n3,4,1", "cell C2 holds a figure, but cell C1 names no player"),
        ("Ann,ann\n7,1", "two players are called"),
        ("7,1\n3,4", "no players are named"),
        ("Ann,Ben", "holds no scores"),
    ],
)
def test_a_fault_is_named_by_its_cell(text, cause):
    with pytest.raises(InputError, match=cause):
        games(text)


def test_the_points_of_hearts_tell_running_totals_and_the_game():
    (game,) = games("Ann,Ben,Cat,Dan\n4,13,0,9\n30,39,0,35")
    assert (game.kind, game.deals[1].points) == ("hearts", {"Ann": 26, "Ben": 26, "Cat": 0, "Dan": 26})


def test_every_row_counts_though_the_target_was_passed():
    assert totals(HEARTS + "26,26,0,26\n" * 5)["Ann"] == 160


def test_a_title_gives_the_game_and_the_date_and_a_column_may_be_a_side():
    (game,) = games("Spades on 14 March 2026\nAnn & Cat,Ben & Dan\n61,-40\n30,52", finished=True)
    assert (game.kind, game.date, game.winners) == ("spades", date(2026, 3, 14), ("Ann", "Cat"))


def test_no_winner_is_guessed_for_a_game_that_is_not_named():
    text = "Ann,Ben\n7,1\n3,4"
    assert games(text, finished=True)[0].winners == ()
    assert games(text, "lowest", finished=True)[0].winners == ("Ben",)


@pytest.mark.parametrize(
    "text",
    ["Ann,Ben\n7,1\n3,4\n\nNext week\nAnn,Eve\n2,0", "Game,Round,Ann,Ben,Eve\n1,1,7,1,\n,2,3,4,\n2,1,2,,0"],
)
def test_a_sheet_may_hold_several_games(text):
    assert [game.totals for game in games(text)] == [{"Ann": 10, "Ben": 5}, {"Ann": 2, "Eve": 0}]


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_has_a_game_on_each_sheet(write):
    rows = [["Ann", "Ben"], [7, 1.5]]
    data = write({"Notes": [["Bring crisps"]], "2026-03-07": rows, "2026-03-14": rows, "Summary": rows})
    first, second = read_workbook(data, Overrides())
    assert (first.game.date.day, second.game.date.day, second.game.totals) == (7, 14, {"Ann": 7, "Ben": 1.5})
    assert "'Summary'" in first.notes[0]
    with pytest.raises(InputError, match="sheet 'Two': cell B3"):
        read_workbook(write({"One": rows, "Two": [*rows, [1, "x"]]}), Overrides())
