"""Years of games on the command line: importing, dates, merging and standings."""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from tables import FOUR, ROOT

from scorekeeper import Hearts, InputError, OhHell, Pad, Spades, Store, read_notation
from scorekeeper.standings.results import counts
from trickwatch.cli import main

WEEK = "Hearts {}\nAnn,Ben,Cat,{}\n4,13,0,9\n26,26,0,26\n"


@pytest.fixture
def games(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(WEEK.format("2026-03-07", "Dan"))
    (tmp_path / "b.csv").write_text(WEEK.format("2026-03-14", "Danny"))

    def run(*arguments, status=0):
        assert (main(["games", *arguments, "--json"]) or 0) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out or "null")

    return run


def test_a_file_is_stored_once_even_after_its_game_is_edited(games):
    games("import", "a.csv", "b.csv", "a.csv")
    games("merge", "danny", "Dan")
    games("date", "1", "8 March 2026")
    games("import", "a.csv", "b.csv", str(ROOT / "tests/samples/hearts.txt"), str(ROOT / "tests/samples/hearts.txt"))
    assert [game["date"] for game in games()][1:] == ["2026-03-14", "2026-03-08"]


def test_two_games_of_one_file_that_are_alike_are_both_stored(games, tmp_path):
    (tmp_path / "c.csv").write_text("Ann,Ben\n1,0\n\nAnn,Ben\n1,0")
    assert len(games("import", "c.csv")) == len(games("import", "c.csv")) == len(games()) == 2


@pytest.mark.parametrize("form", ["xlsx", "csv"])
def test_all_of_history_goes_out_and_is_known_again(games, form):
    games("import", "a.csv", "b.csv")
    before = games("standings")
    games("export", "all", "--format", form, "-o", f"all.{form}")
    assert len(games("import", f"all.{form}")) == len(games()) == 2
    games("delete", "1"), games("delete", "2"), games("import", f"all.{form}")
    assert games("standings") == before


def test_one_bad_file_stores_nothing(games):
    assert "missing.csv" in games("import", "a.csv", "missing.csv", status=2)
    assert games() == games("standings") == []


def test_standings_are_of_a_kind_and_a_span(games, tmp_path):
    games("import", "a.csv", "b.csv")
    assert games("standings")[0] == {"player": "Cat", "games": 2, "wins": 2, "shared": 0, "average": 0}
    assert {each["games"] for each in games("standings", "--from", "2026-03-14", "--to", "2026-03-14")} == {1}
    assert games("standings", "--game", "spades") == []
    games("standings", "-o", "page.html")
    assert "<svg" in (tmp_path / "page.html").read_text("utf-8")


def test_two_who_have_played_together_are_not_merged(games):
    games("import", "a.csv")
    assert "both played in game 1" in games("merge", "Ann", "Ben", status=2)
    assert "no stored game has" in games("merge", "Zed", "Ben", status=2)


def test_each_member_of_a_team_gets_its_result(games, tmp_path):
    (tmp_path / "c.csv").write_text("Annie & Cat,Ben & Dan\n7.5,1")
    games("import", "--game", "pad", "c.csv")
    games("merge", "Annie", "Ann")
    assert games("standings")[0] == {"player": "Ann", "games": 1, "wins": 1, "shared": 0, "average": 7.5}


def test_a_released_store_has_standings(games, home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "games.sqlite")) as database:
        database.executescript((ROOT / "tests/samples/games-v2.sql").read_text("utf-8"))
    finished = [game for game in games() if game["winners"]]
    assert sum(each["wins"] + each["shared"] for each in games("standings")) == sum(len(g["winners"]) for g in finished)
    assert finished


def test_a_date_is_stored_and_undo_passes_it_by(tmp_path):
    with Store(tmp_path / "games.sqlite") as store:
        store.add(game := Pad([f"P{number}" for number in range(30)]))
        game.adjust({"P0": 0.5})
        game.set_date(date(2020, 1, 2))
        game.undo()
        back = store.open(1)
        back.redo()
        assert (back.date, store.games()[0].date, back.totals["P0"]) == (date(2020, 1, 2), date(2020, 1, 2), 0.5)


@pytest.mark.parametrize("text", ["date: 2026-03-14\nplayers: A, B, C", "players: A, B, C\nDate: 14 March 2026"])
def test_the_notation_has_a_date(text):
    assert read_notation(text).date == date(2026, 3, 14)
    with pytest.raises(InputError, match=r"line 2: .* not a date"):
        read_notation("players: A, B, C\ndate: soon")


def test_each_game_counts_its_own_feats():
    hearts = Hearts(FOUR)
    for card in ("2C", "AC", "3C", "4C", "AS", "QS", "2S", "3S"):
        hearts.play(card, "Ann" if card == "2C" else None)
    hearts.claim("Ben")
    assert counts(hearts) == {"Moons": {"Ben": 1}, "Queens taken": {"Ben": 1}}
    calls = "deal\ndealer: Dan\nbids: Ann 3, Ben 0, Cat 4, Dan 7\ntaken: Ann 3, Ben 0, Cat 4, Dan 6"
    assert counts(read_notation(calls, players=FOUR, game=Spades.kind)) == {
        "Bids": {"Ann": 1, "Cat": 1, "Dan": 1},
        "Bids made": {"Ann": 1, "Cat": 1},
        "Nils": {"Ben": 1},
        "Nils made": {"Ben": 1},
    }
    calls = calls.replace("Dan 6", "Dan 3") + "\ntrump: H"
    assert counts(read_notation(calls, players=FOUR, game=OhHell.kind))["Bids made"] == {"Ann": 1, "Ben": 1, "Cat": 1}
