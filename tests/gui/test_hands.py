"""A deal of Bridge from a photograph, in the window."""

import pytest
from laid_out import NORTH, whole_table, will_read
from tables import FOUR

from datasets.screenshots.checks import faults
from scorekeeper.analysis import solver
from scorekeeper.analysis.hands import in_order
from scorekeeper.analysis.report import hand_in_words
from scorekeeper.bridge.game import Bridge


@pytest.mark.skipif(not solver.is_installed(), reason=solver.NOT_INSTALLED)
def test_from_a_photograph_to_what_each_side_can_make(person, monkeypatch, tmp_path):
    (path,) = will_read(monkeypatch, tmp_path, [whole_table()])
    person.sit(Bridge(FOUR))
    person.drop(path)
    page = person.window.review
    person.click(page.photographs.layouts["hands"])
    person.click(hand_in_words(in_order(NORTH)), page.question)
    person.wait(page.board.makeable.isVisible)
    person.settle()
    assert page.board.verdict.sentence.text() == "All 52 cards are in their hands"
    assert faults(person.window) == []
