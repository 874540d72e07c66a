"""Spreadsheets, dates and merging, as the window asks for them; and the pad's halves as they are typed."""

from datetime import date

from companion.commands.laptop import ExportHistory, Import, ListGames, MergePlayers, SetDate, Start
from companion.commands.rounds import ScoreHand
from scorekeeper import Pad


def stored(client):
    client.do(ListGames())
    return client.companion.state.laptop.games


def test_a_paste_is_asked_about_and_shown_before_it_is_stored(client, tmp_path):
    question = client.send(Import(text="Ann\tBen\n5\t2\n9\t8\n20\t11", kind="pad")).form
    preview = client.send(question.groups[0].actions[1].command).form
    assert "The totals are Ann 20, Ben 11." in preview.games[0].about
    assert stored(client) == ()
    store = preview.groups[0].actions[0].command
    client.do(store)
    client.do(SetDate(1, "2026-03-14"))
    client.do(MergePlayers("Ann", "Anna"))
    assert client.totals == [20, 11]
    client.do(ExportHistory(tmp_path / "all.xlsx"))
    assert "Stored before" in client.send(Import(tmp_path / "all.xlsx", confirmed=True)).said
    (game,) = stored(client)
    assert (game.date, game.winners) == (date(2026, 3, 14), ("Anna",))


def test_the_pad_takes_halves_and_a_dash_for_sitting_out(client):
    client.do(Start(Pad(["Ann", "Ben", "Cat"])))
    assert "2.5" in client.send(ScoreHand(points={"Ann": "1,000"})).refusal
    client.do(ScoreHand(points={"Ann": "2,5", "Ben": "1½ + 1.5", "Cat": "-"}))
    assert client.totals == [2.5, 3, 0]
    assert [field.value for field in client.send(ScoreHand(hand=1)).form.fields] == ["2.5", "3", "-"]
