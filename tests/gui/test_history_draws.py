from datetime import UTC, datetime

from gui.pages.history import records
from scorekeeper.storage import StoredGame


def test_a_draw_is_no_win_and_partners_both_win():
    players = ("Ann", "Ben", "Cat", "Dan")
    won = StoredGame(1, "whist", datetime.now(UTC), players, {"Ann": 7, "Ben": 3, "Cat": 7, "Dan": 3}, ("Ann", "Cat"))
    drawn = StoredGame(2, "whist", datetime.now(UTC), players, dict.fromkeys(players, 3), players)
    assert records([won, drawn])[1:3] == [["Cat", "Whist", "2", "1", "5", "1"], ["Ben", "Whist", "2", "0", "3", "1"]]
