import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget
from tables import LEGAL, clicked

from datasets.screenshots.checks import faults
from gui.widgets import theme
from gui.widgets.sounds import TUNES, write_tune
from scorekeeper.games import KINDS

NAMES = [
    "<b>Bold</b> & <img src=x>",
    "Bartholomew Featherstonehaugh-Cholmondeley the Third, Esq.",
    "小明",
    "Ἀθηνᾶ",
    "سلمى",
    "A&B",
    "Zoë",
    *"HIJKL",
]
SMALLEST = 960, 500  # a 1920 by 1080 screen at 200%, less its bars


def check(person):
    """No text is cut, names stay text, and every control is large enough, has a name and takes the keyboard."""
    window = person.window
    person.settle()
    assert window.size().toTuple() == SMALLEST
    # Names of 25 and 58 letters may have to end in an ellipsis.
    found = faults(person.dialog or window)
    assert [fault for fault in found if not any(name in fault and "cut" in fault for name in NAMES[:2])] == []
    for each in window.findChildren(QWidget):
        if isinstance(each, QLabel) and "<b>" in each.text():
            assert each.textFormat() == Qt.TextFormat.PlainText
        assert "<b>" not in each.toolTip()


@pytest.mark.parametrize("kind", KINDS)
def test_a_full_table_of_awkward_names_fits_the_smallest_screen(person, kind):
    person.window.resize(*SMALLEST)
    players = NAMES[: max(KINDS[kind].seats)]
    person.sit(KINDS[kind].start(players, KINDS[kind].rules()))
    check(person)
    assert sorted(player for tile in person.page.scores.tiles for player in tile.players) == sorted(players)
    person.more("Add a penalty")
    check(person)
    person.send({players[1]: 5})
    person.command("End the game")
    check(person)


def test_every_page_fits_the_smallest_screen(person):
    person.window.resize(*SMALLEST)
    check(person)
    person.sit(clicked(*LEGAL[:11], "QD 5H 8H 5D", "2H 10D JH"))
    person.type(person.page, "th")
    check(person)
    for entry in ("Review photographs", "History"):
        person.command(entry)
        check(person)
    person.click("Replay")
    check(person)
    person.click("Later")
    check(person)
    person.new_game()
    check(person)


def test_the_theme_is_changed_and_remembered(person):
    person.command("Dark theme")
    person.restart()
    assert person.window.grab().toImage().pixelColor(5, 300) == theme.colour("window")
    assert (theme.colour("window").lightness() < 60, person.window.menus.entries["dark"].isChecked()) == (True, True)


def test_each_sound_is_a_short_wave_file(tmp_path):
    for name in TUNES:
        write_tune(name, tmp_path / "a.wav")
        assert 1000 < (tmp_path / "a.wav").stat().st_size < 40_000
