"""The window loses nothing unasked, plays a recording once, and does not crash."""

import subprocess
import sys
from pathlib import Path

import pytest
from tables import FOUR, LEGAL, clicked

from companion.commands.deals import LookThrough
from companion.preferences import Setup
from scorekeeper import Hearts, StorageError, Store

SHOWN = """
from gui.app import prepare
app = prepare()
from companion.board import OpenHand
from gui.board.position import BoardPosition
from gui.board.table import OpenTable
from gui.window import Window
window = Window()
table = OpenTable(print)
def seat(players):
    table.show_position(BoardPosition(tuple(OpenHand(player, ()) for player in players), 0, (), False, None))
seat("ABCD")
table.resize(400, 300)
table.show()
app.processEvents()
seat("")  # piles, after tricks
print("emptied")
seat("AB")
table.position = BoardPosition((), 0, (), False, None)  # as though some other fault had left it so
try:
    table.resize(600, 400)
except ValueError:
    print("raised")
window.close()
"""


def test_the_open_table_can_be_emptied_and_an_error_while_qt_resizes_it_is_no_crash():
    root = Path(__file__).parents[2]
    ended = subprocess.run([sys.executable, "-c", SHOWN], capture_output=True, text=True, cwd=root, check=False)
    assert (ended.returncode, ended.stdout.split()) == (0, ["emptied", "raised"])


@pytest.fixture
def reviewing(person, tmp_path):
    (tmp_path / "trick.jpg").write_text("spoilt")
    person.sit(clicked(*LEGAL))
    person.drop(tmp_path / "trick.jpg")
    return person.window.review


def test_the_photographs_wait_while_the_window_is_elsewhere(person, reviewing):
    person.click("Back")
    assert person.notice.startswith("The photographs are kept")
    person.cell("Deal 1")
    person.click("Look through")
    assert reviewing.isVisible() and len(reviewing.board.tricks.lines) == 13
    person.set_up("Hearts", "Ann, Ben, Cat, Dan")
    person.command("Review photographs")
    assert reviewing.photographs.files.isVisible() and reviewing.photographs.files.item(0).text() == "trick.jpg"
    person.click("Close the review")
    person.click("Throw it away")
    assert person.page.isVisible()


def test_a_phone_that_looks_through_a_deal_leaves_the_window_at_its_photographs(person, reviewing):
    row = person.window.link.state.table.grid.rows[0]
    person.window.link.send(LookThrough(row.label.command.deal))
    person.settle()
    assert reviewing.photographs.files.isVisible()


def test_quitting_asks_about_a_review(person, reviewing):
    person.command("Quit")
    assert person.window.isVisible()
    person.click("Close anyway")
    assert not person.window.isVisible()


def test_closing_with_an_unsaved_game_asks_first_and_offers_to_export_it(person, monkeypatch, tmp_path):
    def full(*_, **__):
        raise StorageError("the disk is full")

    monkeypatch.setattr(Store, "add", full)
    person.sit(clicked(*LEGAL))
    person.new_game()
    assert not person.window.close()
    person.click("Cancel")
    assert not person.window.close()
    saved = person.will_choose(tmp_path / "game.csv")
    person.click("Export it")
    assert "Total,15,1,0,10" in saved.read_text(encoding="utf-8")
    person.click("Close anyway")
    assert not person.window.isVisible()


@pytest.mark.parametrize("way", ["Resume", "Same again"])
def test_the_last_recording_is_not_played_into_another_game(person, tmp_path, way):
    (tmp_path / "evening.mp4").write_text("")
    person.sit(Hearts(FOUR))
    person.window.preferences.remember(Setup("hearts", list(FOUR), source=str(tmp_path / "evening.mp4")))
    person.restart()
    person.click(way)
    state = person.window.link.state
    assert state.table and state.laptop.camera is None
