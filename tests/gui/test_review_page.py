from types import SimpleNamespace

import pytest
from scenes import photographed, save_all
from tables import FOUR, LEGAL, clicked

from gui.widgets.seating import SeatingEditor
from scorekeeper import Card, Hearts


def reviewed(person):
    person.wait(lambda: not person.window.review.progress.isVisible())
    person.settle()
    return person.window.review


def name_the_card(person, dealt):
    page = person.window.review
    assert page.question.isVisible() and not page.shown_card.image.isNull() and not page.replay.isVisible()
    (seat,) = (seat for trick in dealt.tricks for seat, card in trick if f" {card.symbol}?" in page.asked.text())
    person.click(dealt.players[seat], page.question)


def test_a_dropped_folder_is_reviewed_ruled_on_saved_and_added_to_the_game(person, tmp_path):
    dealt, pictures = photographed("seats", revoke=True)
    person.sit(clicked(*LEGAL))
    folder = save_all(pictures, tmp_path / "hand")
    (folder / "photo 99.jpg").write_text("spoilt")
    person.drop(folder)
    page = reviewed(person)
    assert "photo 99.jpg" in page.message.text()
    name_the_card(person, dealt)
    assert page.replay.alert.isVisible()
    assert all(each.picture for each in page.review.replay.alert.exhibits)
    assert [each.picture.image.isNull() for each in page.replay.exhibits.views] == [False, False]
    person.click("Uphold", page)
    person.click(page.replay.on)
    assert page.replay.story.text().startswith(f"Trick 2: {dealt.players[dealt.takers[0]]} led")
    saved = person.will_choose(tmp_path / "sheet.html")
    person.click("Save the sheet")
    assert saved.read_text(encoding="utf-8").count("<img") >= 15
    person.click("Add to the game")
    assert person.sheet()["Deal 2"][dealt.revoke[0]] == "26"


def test_photographs_are_reordered_a_card_is_corrected_in_two_clicks_and_it_ends_in_a_misdeal(person, tmp_path):
    dealt, pictures = photographed("seats", seats=4)
    folder = save_all([pictures[1], pictures[0], *pictures[2:]], tmp_path / "hand")
    person.window.review_photos([folder], Hearts(FOUR), "row", None)
    person.settle()
    page = reviewed(person)
    assert "look like seats" in page.message.text()
    person.click(page.layouts["seats"])
    assert not page.shown_card.isVisible()  # the first of the players is at the bottom
    listed = [page.files.item(n).text() for n in range(2)]
    page.files.setCurrentRow(1)
    person.click("▲")
    assert page.files.item(0).text() == listed[1]
    if listed[0] == "photo 2.jpg":  # the cards had put them right
        person.click("▼")
    assert page.replay.outcome.text().startswith("    ".join(f"{p} {n}" for p, n in dealt.game().totals.items()))
    person.click(page.replay.grid.buttons[20])
    other = person.dialog.fields.editors[0].widget.likeliest[1]
    card = other.card
    person.click(other)
    assert (page.replay.grid.buttons[20].card, page.replay.at) == (card, 5)
    person.command("Undo")
    assert page.replay.grid.buttons[20].card != card
    person.click(next(each for each in person.buttons() if "misdeal" in each.text().lower()))
    assert page.replay.outcome.text() == "Misdeal"


@pytest.mark.parametrize(
    ("layout", "pattern", "tricks"),
    [
        ("row", "sergiodomgui/00[013]_*", ["4C 4S 5H 4D", "5C AS 4H 5D", "AC 2S 2H 2D"]),
        ("seats", "sergiodomgui/00[578]_*", ["8S 8D KH 9C", "10S QC QH 6D", "10D JC JS QD"]),
    ],
)
def test_real_photographs_go_through_the_page(person, shared, layout, pattern, tricks):
    person.click("Review photographs")
    person.click("Change…")
    person.dialog.fields.findChild(SeatingEditor).set_players(FOUR)
    person.send()
    person.click(person.window.review.layouts[layout])
    person.drop(*(shared / "photos" / "check").glob(pattern))
    page, replay = reviewed(person), person.window.review.replay
    if layout == "seats":
        cards = (enumerate(map(Card.parse, trick.split())) for trick in tricks)
        name_the_card(person, SimpleNamespace(players=FOUR, tricks=cards))
    assert not page.shown_card.isVisible()
    read = [" ".join(str(slot.card) for slot in trick) for trick in replay.grid.tricks]
    assert all(seen in f"{trick} {trick}" for seen, trick in zip(read, tricks, strict=True))  # from any leader
    assert read == tricks or layout == "row"
    assert not replay.picture.image.isNull()
