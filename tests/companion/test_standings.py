"""Standings and the preview of a spreadsheet, as the screens are given them."""

import threading
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from tables import FOUR

from companion import home
from companion.commands import standings
from companion.commands.laptop import Import
from companion.commands.standings import ShowStandings
from companion.plain import command_from
from datasets.seasons import store_seasons
from scorekeeper import InputError
from scorekeeper.bridge.game import Bridge
from scorekeeper.standings.results import counts

CELLS = "Ann\tBen\tCat\tDan\n4\t13\t0\t9\n6\t2\t13\t5"


def checked(form):
    return [action.label for group in form.groups for action in group.actions if action.checked]


def test_standings_are_of_one_kind_and_one_span_of_dates(client):
    store_seasons(FOUR)
    form = client.do(ShowStandings())
    assert checked(form) == ["Spades", "All time"]
    assert [table.title for table in form.tables] == ["Players", "At the table", "Head to head", "Partnerships"]
    form = client.press("2025", client.press("Hearts", form))
    assert form.about == "3 finished games, from 2025-01-10 to 2025-09-10."
    assert sorted(line.player for line in form.chart.lines) == list(FOUR)
    form = client.fill(form, start="1 May 2025", end="2025-05-10")
    assert checked(form) == ["Hearts", "Other dates"]
    assert (form.about, form.chart) == ("1 finished game, on 2025-05-10.", None)
    assert client.fill(form, end="2025-05-09").about == "No game of Hearts was finished on those dates."
    assert "not a date" in client.send(client.filled(form, start="soon")).refusal
    assert "comes after" in client.send(client.filled(form, start="2026-01-01")).refusal


def test_standings_say_that_a_damaged_game_is_left_out(client):
    store_seasons(FOUR)
    with home.open_store() as store:
        store._db.execute("UPDATE seals SET summary = '' WHERE game = 2")
        store._db.commit()
    about = client.do(ShowStandings("spades")).about
    assert about.startswith("5 finished games") and about.endswith("Damaged, and left out: 1 game.")


def test_standings_of_no_games_make_no_store(client):
    assert client.do(ShowStandings()).about == "No game has been finished yet."
    assert not home.games().exists()


def test_the_table_goes_on_while_standings_are_worked_out(client, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(standings, "_stored_games", lambda: go_on.wait(60) and [])
    slow = client.companion.send(ShowStandings())
    client.start()
    assert not slow.done()
    go_on.set()
    assert slow.result(60).form


def test_names_stay_text_in_what_is_shared_and_clear_of_each_other_on_the_chart(client):
    store_seasons(["<b>Ann</b>", *FOUR[1:]])
    form = client.do(ShowStandings("hearts"))
    assert "<b>Ann</b>" in ElementTree.fromstring(form.drawing).itertext()
    assert "<b>" not in form.page
    labels = sorted(line.label_y for line in form.chart.lines)
    assert 0 <= labels[0] < labels[-1] <= 1
    assert all(lower - upper > 0.099 for upper, lower in pairwise(labels))


@pytest.mark.parametrize("name", ["Import", "Export", "ExportHistory", "SetDate", "MergePlayers", "Delete"])
def test_a_phone_cannot_touch_files_or_change_history(name):
    with pytest.raises(InputError, match="not a command that a phone can send"):
        command_from({"do": name})


def test_a_preview_can_be_read_as_another_game_and_says_what_is_stored_already(client):
    preview = client.do(Import(text=CELLS))
    assert preview.games[0].label == "1 of 1: Hearts, no date"
    assert "pad" in client.press("Score pad", preview.kinds).games[0].label
    client.press("Store 1 game", preview)
    again = client.do(Import(text=CELLS))
    assert "Stored before" in again.about
    assert again.groups[0].actions[0].label == "Open the stored game"


def test_bridge_counts_the_declarers_contracts_and_the_sides_slams():
    game = Bridge(FOUR)
    for contract, declarer, tricks in [("6S", "Ann", 12), ("7NT", "Ben", 12), ("3NT", "Ann", 13)]:
        game.set_contract(contract, declarer)
        game.set_made(tricks)
    game.set_contract("pass")
    assert counts(game) == {
        "Contracts": {"Ann": 2, "Ben": 1},
        "Contracts made": {"Ann": 2},
        "Slams made": {"Ann": 1, "Cat": 1},
    }
