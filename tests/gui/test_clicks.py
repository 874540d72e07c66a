"""A double click acts once, and a change of score offers a way back."""

from PySide6.QtCore import Qt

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
