"""Whatever a table decides can be entered, undone, and found again after a restart."""

import json
from dataclasses import replace

import pytest
from clients import Client
from tables import FOUR, LEGAL, clicked, play

from companion.commands.laptop import Resume, Start
from companion.companion import Companion
from companion.typed import figure
from scorekeeper import Card, InputError
from scorekeeper.tricks.records import Watch

REVOKE = "Ann: 2C 9D KC 9C", "AC 3C 4C 5C"


def texts(client):
    return [[cell.text for cell in client.points(row)] for row in client.rows]


def survives_a_restart_and_is_all_undone(client):
    report, stored = client.companion.export("json").result(), client.table.stored
    client.companion.close()
    with Companion() as companion:
        again = Client(companion)
        again.do(Resume(stored))
        assert json.loads(companion.export("json").result()) == json.loads(report)
        while again.table.undo.command:
            assert again.table.undo.label != "Undo"
            again.press("undo")
        assert (again.table.players, again.totals, texts(again)) == (FOUR, [0] * 4, [])


@pytest.mark.parametrize(
    ("text", "value"), [("5+5+10", 20), (" 26 − 10", 16), ("-3", -3), ("3×5+1", 16), ("１３", 13), ("  ", None)]
)
def test_a_figure_may_be_a_sum(text, value):
    assert figure(text) == value


@pytest.mark.parametrize("text", ["5+", "five", "1.5", "5 5", "2**9", "9999999999", "--1"])
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(InputError):
        figure(text)


def test_the_last_players_points_are_filled_in(client):
    reply = client.start().send(client.filled(client.press("points"), "13+4", 2, "", 1))
    assert (reply.said, client.totals) == ("Cat has 6.", [17, 2, 6, 1])


@pytest.mark.parametrize(("answer", "totals"), [("A moon", [26, 0, 26, 26]), ("A revoke", [0, 26, 0, 0])])
def test_26_for_one_player_is_a_moon_or_a_revoke(client, answer, totals):
    asked = client.start().type("", 26)
    assert (asked.title, texts(client)) == ("Did Ben shoot the moon, or revoke?", [])
    client.press(answer, asked)
    assert client.totals == totals


def test_a_moon_typed_as_it_is_scored_needs_no_question(client):
    assert client.start().type(26, 26, 26, "") is None
    assert client.totals == [26, 26, 26, 0]


def test_points_that_do_not_add_up_may_be_retyped_or_kept_marked(client):
    asked = client.start().type(5, 5, 10, 5)
    assert (asked.about, texts(client)) == ("The points add up to 25, but the cards are worth 26.", [])
    assert [field.value for field in asked.fields] == ["5", "5", "10", "5"]
    client.press("Keep 5, 5, 10 and 5", asked)
    assert client.totals == [5, 5, 10, 5] and all(cell.written for cell in client.points(client.rows[0]))


def test_the_bonus_card_is_asked_for_where_it_matters(client):
    client.start(preset="omnibus").type(3, 13, "", 5, bonus="Cat")
    assert client.totals == [3, 13, -5, 5]


def test_an_evening_of_hearts_with_every_correction(client):
    client.start().play(*LEGAL)
    seen = list(play(*LEGAL).points.values())
    client.press("Write 40 in", client.fill(client.cell(0, 1), 40))
    assert client.totals == [seen[0], 40, *seen[2:]]
    assert [cell.written for cell in client.points(client.rows[0])] == [False, True, False, False]
    client.press("Put back", client.cell(0, 1))
    assert client.totals == seen

    client.type(1, 2, 3, 20)
    client.fill(client.press("Insert a deal before", client.cell(1, 0)), 13, 13, 0, "")
    client.fill(client.press("Type the points", client.cell(2)), 20, 3, 2, 1)
    client.fill(client.press("Add a remark", client.cell(1)), text="the cat sat on it")
    client.press("Delete the deal", client.cell(0, 2))
    client.fill(client.press("penalty"), "", "", 5, remark="peeked")
    client.fill(client.cell(2, 2), "", "", 10)
    client.fill(client.press("totals"), 10, 20, 30, 40)
    client.fill(client.do(client.table.grid.groups[1].command), name="Zoë <b>")
    assert texts(client) == [
        ["10", "20", "30", "40"],
        ["13", "13", "0", "0"],
        ["20", "3", "2", "1"],
        ["", "", "10", ""],
    ]
    assert (client.table.players[0], client.table.undo.label) == ("Zoë <b>", "Undo renaming of Ann")
    assert "the cat sat on it" in client.rows[1].remark
    client.press("Delete this row", client.cell(3))

    client.fill(client.fill(client.press("players"), players=("Zoë <b>", "Ben", "Eve", "Dan")))
    assert client.totals == [43, 36, 32, 41]
    client.fill(client.press("The game ends when", client.press("rules")), value="200")
    client.fill(client.press("opening"), dealer="Eve", choices_pass="across")
    assert client.table.status == "Eve deals. Pass across. 2♣ leads."
    client.press("misdeal")
    client.press("end")
    assert client.table.winners == ("Eve",)
    survives_a_restart_and_is_all_undone(client)


def test_an_evening_of_phase_10_with_every_correction(client):
    client.start("phase10")
    client.type(0, 5, 10, 15, made_Ann=True)
    client.type(20, 0, 10, 15, made_Ben=True)
    client.fill(client.cell(0, 2), 0, 5, 25, 15, made_Cat=True)
    client.fill(client.press("Insert a hand before", client.cell(1)), 5, 5, 5, 0, made_Dan=True)
    assert (client.totals, {tile.note for tile in client.table.sides}) == ([25, 10, 40, 30], {"Phase 2"})
    client.press("Delete the hand", client.cell(0))
    client.fill(client.press("join"), 50, player="Eve", phase="3")
    client.press("Ben", client.press("leave"))
    client.press("Eve", client.press("opening"))
    client.fill(client.press("head-start"), player="Ann", phase="4")
    assert [(tile.name, tile.total, tile.note) for tile in client.table.sides] == [
        ("Ann", 25, "Phase 4"),
        ("Cat", 15, "Phase 1"),
        ("Dan", 15, "Phase 2"),
        ("Eve", 50, "Phase 3"),
    ]
    assert client.table.status == "Hand 3. Eve deals."
    survives_a_restart_and_is_all_undone(client)


def test_a_revoke_is_raised_left_for_later_and_upheld_once(client):
    client.start().play(*REVOKE)
    alert = client.table.alert
    assert (alert.headline, client.table.headline) == ("Did Ben revoke?",) * 2
    assert [each.caption for each in alert.exhibits] == ["Trick 1: Ben plays 9♦", "Trick 2: Ben plays 5♣"]
    assert client.companion.state.cues[-1].sound == "alert"
    client.press("Later", alert)
    assert client.table.alert is None
    client.press("Look at it", client.questions[0])
    client.press("Uphold", client.table.alert)
    assert client.send(alert.actions[1].command).refusal
    assert client.table.alert is None and client.questions[0].text.endswith("(Upheld.)")


def test_a_misread_card_is_corrected_in_two_clicks_and_the_alert_goes(client):
    client.start().play(*REVOKE)
    client.fill(client.press("That card was misread", client.table.alert.exhibits[0]), card="8C")
    assert client.table.alert is None
    client.press("undo")
    client.press("Dan", client.press("Someone else played it", client.table.alert.exhibits[0]))
    assert client.table.alert.headline == "Did Dan revoke?"


def test_a_question_has_a_plain_yes_which_leaves_the_others_open(client):
    game = clicked(*LEGAL[:3])
    doubted = [Card.parse("QS"), Card.parse("10S")]
    game.set_plays(
        [replace(each, doubted=each.card in doubted, asked=each.card in doubted) for each in game.deal.plays]
    )
    client.do(Start(game))
    first, second = client.questions
    assert (first.text, [each.label for each in first.actions]) == ("Did Ann play 10♠ in trick 2?", ["Yes", "No…"])
    client.press("Yes", first)
    assert [replace(each, later=None) for each in client.questions] == [second]
    assert client.send(first.actions[0].command).refusal


def test_a_deal_that_is_not_sure_is_marked_everywhere_until_it_is_confirmed(client):
    game = clicked(*LEGAL, target=10)
    game.mark(game.deal.id, watch=Watch(doubts=("The picture was lost in trick 4.",)))
    client.do(Start(game))
    table = client.table
    assert not (table.grid.rows[0].sure or table.sides[0].sure) and table.status.endswith("if the sheet is right.")
    assert table.question.text == "The picture was lost in trick 4. Is the score right?"
    client.press("Yes", table.question)
    assert client.rows[0].sure and client.table.sides[0].sure and not client.questions


def test_a_card_is_corrected_in_the_replay_of_an_earlier_deal(client):
    client.start().play(*LEGAL, LEGAL[0])
    client.press("Look through", client.cell(0))
    board = client.companion.state.review.board
    assert (len(board.tricks), board.tricks[0].story) == (13, "Trick 1: Dan led, and Cat took it.")
    client.press("Not known", client.do(board.tricks[0].cards[1].command))
    assert client.companion.state.review.board.how_sure.endswith("51 seen, 1 inferred.")
