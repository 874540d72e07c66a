"""A deal of Bridge from a photograph, on a phone."""

import pytest
from laid_out import NORTH, whole_table
from tapping import expect, tap

from companion.reviewing import photos
from scorekeeper.analysis import solver
from scorekeeper.analysis.hands import in_order
from scorekeeper.analysis.report import hand_in_words
from vision.reader.marking import jpeg


@pytest.mark.skipif(not solver.is_installed(), reason=solver.NOT_INSTALLED)
def test_from_a_photograph_to_what_each_side_can_make(hearts, phone, monkeypatch):
    shot = whole_table()
    monkeypatch.setattr(photos, "read_shots", lambda reader, paths, progress: [shot])
    page = phone()
    tap(page, "Photos", "Photograph a deal of Bridge")
    file = {"name": "deal.jpg", "mimeType": "image/jpeg", "buffer": jpeg(shot.picture)}
    page.get_by_label("Pick photographs").set_input_files(file)
    page.get_by_role("button", name=hand_in_words(in_order(NORTH))).click()
    expect(page.get_by_role("heading", name="All 52 cards are in their hands")).to_be_visible()
    table = page.get_by_role("table", name="Tricks that each can make")
    expect(table.get_by_role("columnheader")).to_have_text(["NT", "♠", "♥", "♦", "♣"])
