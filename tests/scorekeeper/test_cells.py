"""Rows as a spreadsheet saves them are read rightly, or refused with the line and the cause."""

import pytest
from tables import FOUR

from scorekeeper import InputError, Pad, Phase10, export, read_notation


def totals(text, game="pad"):
    return list(read_notation(text, game=game, players=FOUR).totals.values())


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "text",
    [
        ",2,3,4\n10,,30,\n",
        '"","2","3","4"\n"10","","30",""\n',
        "1:,,2,3,4\n2:,10,,30,\n",
        ",0,2,3,4,\n,10,,30,,\n",
        "0,2,3,4,\n10,0,30,0 # a comment\n#1,1,1,1\n",
    ],
)
def test_a_blank_cell_keeps_its_column(text, separator):
    assert totals(text.replace(",", separator)) == [10, 2, 33, 4]


def test_figures_may_be_lined_up_with_tabs():
    assert totals("1\t\t2\t\t3\t\t4\n1000\t2000\t3000\t4000\n1,\t2,\t3,\t4") == [1002, 2004, 3006, 4008]


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("pad", ",20,30,40,5\n10,20,30,40,", "line 2: blank cells put these scores in other columns"),
        ("pad", ",,1,2,3", "line 1: .* write 0 in each blank cell"),
        ("pad", "2,5;4;1", "line 1: '2,5' is not a whole number"),
        ("pad", "#DIV/0!,5,10,0\n3,4,5,6", "line 1: the cell '#DIV/0!'"),
        ("pad", '3,4,5,6\n"#N/A","5","10","0"', "line 2: the cell '#N/A'"),
        ("pad", "#WERT!;5;10;0", "line 1: the cell '#WERT!'"),
        ("pad", "1;5;10;#WERT!", "line 1: give 4 scores"),
        ("pad", "1,5,10,#REF!", "line 1: the cell '#REF!'"),
        ("pad", "1 2 3 4\n1 1 1 1\n2 3 4 5", "line 3: this row is the sum .* 'round:'"),
        ("pad", "1,2,3,4\n1,1,1,1\n2,3,4,5\n1,0,0,0", "line 3: this row is the sum"),
        ("phase10", "0* 5 10 15\n5 0* 5 5\n5 5 15 20", "line 3: this row is the sum .* 'hand:'"),
        ("phase10", "0*,,10,15", "line 1: Ben has no points"),
        ("phase10", ",0*,5,10,15\n0*,5,10,15,", "line 2: blank cells"),
        ("hearts", "deal\n#REF!,5C,KC,9C", "line 2: the cell '#REF!'"),
        ("hearts", "Ann: 2C,,KC,9C", "line 1: a cell among these cards is blank"),
        ("hearts", "Ann: 2C,5C,KC,9C\n,JD,2D,8D", "line 2: a cell among these cards is blank"),
        ("hearts", "points: 13,,13,0", "line 1: give the points of"),
    ],
)
def test_a_row_that_could_be_misread_is_refused(game, text, cause):
    with pytest.raises(InputError, match=cause):
        totals(text, game)


def test_a_trick_under_way_may_stand_in_cells_beside_an_empty_column():
    game = read_notation(",Ann:,2C,5C,KC,9C\n,4D,JD,,,", players=FOUR)
    assert game.deal.turn == "Ann"


@pytest.mark.parametrize("kind", [Pad, Phase10])
def test_a_round_that_happens_to_equal_the_totals_reads_back(kind):
    game = kind(["Ann", "Ben"])
    for ann, ben in ((5, 0), (0, 5), (5, 5)):
        game.score_hand({"Ann": ann, "Ben": ben})
    assert read_notation(export(game)).totals == {"Ann": 10, "Ben": 10}
