"""Bridge in the window: its sheets, and files of records."""

import pytest

from datasets.screenshots.checks import faults
from datasets.screenshots.survey import LONG_NAMES
from gui.sheet.sharing import PaperSheet
from scorekeeper import Bridge
from scorekeeper.bridge.rules import BridgeRules

RECORD = '[Board "2"]\n[Declarer "N"]\n[Contract "4S"]\n[Result "10"]\n'


def test_a_pbn_file_and_a_lin_file_may_be_dropped_on_the_window(person, tmp_path):
    (tmp_path / "club.pbn").write_text(RECORD)
    person.drop(tmp_path / "club.pbn")
    assert [side.total for side in person.window.link.state.table.sides] == [620, 0]
    (tmp_path / "online.LIN").write_text("md|3|sv|o|mb|p|mb|3N|mb|p|mb|p|mb|p|mc|9|")
    person.drop(tmp_path / "online.LIN")
    assert [side.total for side in person.window.link.state.table.sides] == [0, 400]


def after_a_slam(scoring):
    game = Bridge(LONG_NAMES[:4], BridgeRules(scoring=scoring))
    game.set_contract("6SXX", "Bartholomeus")
    game.set_made(13)
    return game


@pytest.mark.parametrize("scoring", ["chicago", "duplicate", "rubber"])
def test_the_sheet_keeps_the_dealer_and_the_vulnerability_at_1280_by_720(person, scoring):
    person.window.resize(1280, 720)
    person.sit(after_a_slam(scoring))
    assert any({"none", "Christabelle", "6♠XX", "Bartholomeus"} <= set(line) for line in person.drawn_sheet())
    assert person.page.sheet.body.horizontalScrollBar().maximum() == 0
    assert faults(person.window) == []


def test_a_rubber_has_its_line_on_the_screen_and_on_paper_and_no_page_ends_in_a_caption(person):
    person.sit(after_a_slam("rubber"))
    paper = PaperSheet(person.page.sheet.grid, 760)
    for lines in (person.page.sheet.body.lines, paper.layout.body):
        above, bonus, below, tricks = ([text.text for box in line.boxes for text in box.texts] for line in lines[:4])
        assert (above, bonus[-1], below, tricks[-1]) == (["Above the line"], "800", ["Below the line"], "720")
        assert [line.is_the_line for line in lines[:4]] == [False, False, True, False]
    first, second, *_ = paper.pages(paper.height_with(paper.layout.body[:3]))
    assert (len(first), second[0].is_the_line) == (2, True)
