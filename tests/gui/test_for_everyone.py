"""The keyboard reaches everything, a list shows all its rows, and the check of a screen finds what it looks for."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QPushButton, QTableWidget, QWidget
from tables import FOUR, LEGAL, clicked

from datasets.screenshots.checks import faults
from datasets.screenshots.games import after_rounds, new_game
from gui.sheet import sharing
from gui.sheet.layout import for_screen
from gui.widgets.controls import Button, Label
from gui.widgets.scores import Scores


def activate(person):
    person.window.activateWindow()
    person.wait(person.window.isActiveWindow)


def missed_by_tab(person):
    window = person.window
    activate(person)
    kinds = QAbstractButton | QComboBox | QLineEdit | QTableWidget
    controls = [each for each in window.findChildren(QWidget) if isinstance(each, kinds)]
    missed = {each for each in controls if each.isVisible() and each.isEnabled()}
    assert missed
    for _ in range(len(missed) + 5):
        person.qtbot.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        missed.discard(QApplication.focusWidget())
    return [each.accessibleName() or each for each in missed]


def test_tab_reaches_every_control_of_the_first_page_the_set_up_and_the_table(person):
    assert missed_by_tab(person) == []
    person.click("Spades")
    person.type(person.window.setup.players.line, "Ann, Ben, Cat, Dan\r")
    assert missed_by_tab(person) == []
    person.click("Start")
    assert missed_by_tab(person) == []
    person.sit(clicked("Ann: 2C 9D KC 9C", "AC 3C 4C 5C"))
    assert missed_by_tab(person) == []


def test_a_cell_of_the_sheet_is_put_right_with_the_keyboard_alone(person):
    person.sit(clicked(*LEGAL))
    activate(person)
    rows = person.page.sheet.body
    rows.setFocus()
    while not rows.currentItem().text().startswith("Deal 1, Ann, Points"):
        assert rows.currentColumn() < rows.columnCount() - 1
        person.qtbot.keyClick(rows, Qt.Key.Key_Right)
    person.type(rows, "\r")
    person.type(person.dialog.focusWidget(), "7\r")
    assert person.totals()["Ann"] == 7


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_no_row_of_a_drop_down_list_is_blank(person, theme):
    person.command(f"{theme} theme")
    person.click("Hearts")
    presets = person.window.setup.rules.presets
    presets.showPopup()
    rows = presets.view()
    picture = rows.viewport().grab().toImage()
    for number in range(min(presets.count(), presets.maxVisibleItems())):
        box = rows.visualRect(presets.model().index(number, 0))
        shades = [picture.pixelColor(x, box.center().y()).lightness() for x in range(6, 120)]
        assert max(shades) - min(shades) > 80, presets.itemText(number)
    presets.hidePopup()


def test_the_check_of_a_screen_finds_each_kind_of_fault(person):
    screen = QWidget(person.window, Qt.WindowType.Window)
    screen.resize(400, 400)
    tiles = Scores()
    person.sit(new_game("hearts", ["W" * 40, *FOUR[1:]]))
    tiles.show_tiles(person.page.scores.tiles)
    for part, box in (
        (Label("Far too many words for one short line"), (0, 0, 90, 20)),
        (Button("lowest-club"), (0, 30, 200, 44)),
        (Button("Play 3D"), (300, 80, 200, 44)),
        (QPushButton(), (0, 130, 30, 30)),
        (tiles, (0, 200, 400, 80)),
    ):
        part.setParent(screen)
        part.setGeometry(*box)
    screen.show()
    found = " ".join(faults(screen))
    for fault in ("text cut", "name lowest-club", "name 3D", "sticks out", "30 by 30", "no name", "twice", "cut short"):
        assert fault in found


def test_seven_players_sheet_fits_the_window_and_a_long_one_goes_on_to_another_page(person):
    person.sit(after_rounds("oh-hell", [*FOUR, "Eve", "Fay", "Gus"], 2))
    grid = person.page.table.grid
    layout = for_screen(grid, 560, 16)
    assert (sum(layout.widths), min(layout.widths) >= 44) == (560, True)
    paper = sharing.PaperSheet(grid, 760)
    pages = paper.pages(paper.height_with(paper.layout.body[:2]))
    assert (len(pages), [line for page in pages for line in page]) == (2, list(paper.layout.body))
