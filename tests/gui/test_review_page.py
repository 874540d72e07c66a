import pytest
from dropping import drop
from PySide6.QtWidgets import QFileDialog
from scenes import photographed, save_all
from tables import FOUR, LEGAL, clicked

from scorekeeper import Hearts


def test_a_dropped_folder_is_reviewed_ruled_on_saved_and_added_to_the_game(person, tmp_path, monkeypatch):
    dealt, pictures = photographed("seats", revoke=True)
    person.sit(clicked(*LEGAL))
    person.command("Review photographs")
    page = person.window.review
    folder = save_all(pictures, tmp_path / "hand")
    (folder / "photo 99.jpg").write_text("spoilt")
    drop(person, page, folder)
    assert "photo 99.jpg" in page.message.text()
    assert all(each.isVisible() and not each.picture.image.isNull() for each in page.replay.alert.exhibits)
    person.click("Uphold", page)
    person.click("Tricks", page)
    person.click(page.replay.on)
    assert page.replay.story.text().startswith(f"Trick 2: {dealt.players[dealt.takers[0]]} led")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "sheet.html"), ""))
    person.click("Save the sheet")
    assert (tmp_path / "sheet.html").read_text(encoding="utf-8").count("<img") >= 15
    person.click("Add to the game")
    assert (person.page.isVisible(), person.game.deals[1].points[FOUR[dealt.revoke[0]]]) == (True, 26)


def test_photographs_are_reordered_and_a_card_is_corrected_in_two_clicks(person, tmp_path):
    dealt, pictures = photographed("seats", seats=4)
    page = person.window.review
    person.window.review_photos(
        [save_all([pictures[1], pictures[0], *pictures[2:]], tmp_path / "hand")], Hearts(FOUR), "row", None
    )
    person.settle()
    assert "look like seats" in page.message.text()
    person.click(page.layouts["seats"])
    page.files.setCurrentRow(1)
    person.click("▲")
    assert page.replay.deal.points == dealt.game().totals
    person.click(page.replay.grid.buttons[20])
    other = person.dialog.likeliest[1]
    card = other.card
    person.click(other)
    assert card in page.replay.deal.tricks[5].cards


@pytest.mark.parametrize(
    ("layout", "pattern", "tricks"),
    [
        ("row", "sergiodomgui/00[013]_*", ["4C 4S 5H 4D", "5C AS 4H 5D", "AC 2S 2H 2D"]),
        ("seats", "sergiodomgui/00[578]_*", ["8S 8D KH 9C", "10S QC QH 6D", "10D JC JS QD"]),
    ],
)
def test_real_photographs_go_through_the_page(person, shared, layout, pattern, tricks):
    page = person.window.review
    person.window.begin_review(Hearts(FOUR))
    person.click(page.layouts[layout])
    drop(person, page, *(shared / "photos" / "check").glob(pattern))
    by_seat = (lambda turn: FOUR.index(turn.player)) if layout == "seats" else (lambda turn: 0)
    read = [" ".join(str(turn.card) for turn in sorted(trick.turns, key=by_seat)) for trick in page.replay.deal.tricks]
    assert read == tricks
    person.wait(lambda: not page.replay.picture.image.isNull())
