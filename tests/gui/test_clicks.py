"""A double click acts once, and a change of score offers a way back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from companion.commands.laptop import Start
from companion.commands.table import Adjust
from scorekeeper import Hearts


def with_two_penalties(person):
    person.window.link.send(Start(Hearts(["Ann", "Ben", "Cat", "Dan"])))
    for _ in range(2):
        person.window.link.send(Adjust({"Ann": "5"}))
    person.settle()


def anns_total(person):
    return person.window.link.state.table.sides[0].total


def test_a_double_click_on_undo_takes_back_one_step(person, qtbot):
    with_two_penalties(person)
    person.click(person.page.undo)
    qtbot.mouseDClick(person.page.undo, Qt.MouseButton.LeftButton)
    qtbot.mouseRelease(person.page.undo, Qt.MouseButton.LeftButton)
    person.settle()
    assert anns_total(person) == 5


def test_a_change_of_score_is_shown_with_a_way_back(person):
    with_two_penalties(person)
    assert person.window.notice.text() == "Ann 5 → 10."
    person.click(person.window.notice.way_back)
    assert anns_total(person) == 5


def double_click(person, qtbot, button):
    """The second click goes to whatever the first has put under the pointer."""
    place = button.mapTo(person.window, button.rect().center())
    person.click(button)
    under_the_pointer = person.window.childAt(place)
    assert isinstance(under_the_pointer, QAbstractButton)
    qtbot.mouseDClick(under_the_pointer, Qt.MouseButton.LeftButton)
    qtbot.mouseRelease(under_the_pointer, Qt.MouseButton.LeftButton)
    person.settle()


def test_a_double_click_on_a_bid_does_not_bid_for_the_next_player_whose_key_is_in_the_same_place(person, qtbot):
    person.set_up("Spades", "Ann Ben Cat Dan")
    person.call("Dealer", "Dan")
    calls = person.page.asking.calls
    (four,) = (key for key in person.buttons(calls.keys) if key.text() == "4")
    place = four.mapTo(person.window, four.rect().center())
    double_click(person, qtbot, four)
    assert (calls.call.label, person.window.childAt(place).text()) == ("Ben bids", "4")


def test_four_bids_take_four_clicks(person):
    person.set_up("Spades", "Ann Ben Cat Dan")
    person.call("Dealer", "Dan")
    person.clicks = 0
    for player in ("Ann", "Ben", "Cat", "Dan"):
        person.call(f"{player} bids", "3")
    assert (person.clicks, person.page.table.asking) == (4, "")
