from types import SimpleNamespace

import pytest
from scenes import photographed, save_all
from tables import FOUR, LEGAL, clicked

from gui.widgets.seating import SeatingEditor
from scorekeeper import Card, Hearts


def reviewed(person):
    person.wait(lambda: not person.window.review.photographs.progress.isVisible())
    person.settle()
    return person.window.review


def name_the_card(person, dealt):
    page = person.window.review
    assert page.question.isVisible() and not page.shown_card.image.isNull() and not page.board.isVisible()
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
    assert page.side.answers.alert.isVisible()
    assert all(each.picture for each in page.review.replay.alert.exhibits)
    assert [each.picture.image.isNull() for each in page.side.answers.exhibits] == [False, False]
    person.click("Uphold", page)
    person.click(page.board.tricks.lines[1].cards[8])
    assert page.board.running.text().startswith(f"Trick 2: {dealt.players[dealt.takers[0]]} led")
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
    person.click(page.photographs.layouts["seats"])
    assert not page.shown_card.isVisible()  # the first of the players is at the bottom
    person.click("Photographs")
    listed = [page.photographs.files.item(n).text() for n in range(2)]
    page.photographs.files.setCurrentRow(1)
    person.click("▲")
    assert page.photographs.files.item(0).text() == listed[1]
    if listed[0] == "photo 2.jpg":  # the cards had put them right
        person.click("▼")
    assert [int(score.points) for score in page.board.board.scores] == list(dealt.game().totals.values())
    page.board.go_to(24)
    lying = page.board.table.cards[0]
    person.click(lying)
    other = person.dialog.fields.editors[0].widget.likeliest[1]
    card = other.card
    person.click(other)
    assert (lying.card, page.board.step) == (card, 24)
    person.command("Undo")
    assert lying.card != card
    person.click(next(each for each in person.buttons() if "misdeal" in each.text().lower()))
    assert page.board.verdict.sentence.text() == "No verdict: it was a misdeal"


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
    person.click(person.window.review.photographs.layouts[layout])
    person.drop(*(shared / "photos" / "check").glob(pattern))
    page = reviewed(person)
    if layout == "seats":
        cards = (enumerate(map(Card.parse, trick.split())) for trick in tricks)
        name_the_card(person, SimpleNamespace(players=FOUR, tricks=cards))
    assert not page.shown_card.isVisible()
    by_seat = [sorted(trick.cards, key=lambda played: FOUR.index(played.player)) for trick in page.board.board.tricks]
    read = [" ".join(str(played.card) for played in trick) for trick in by_seat]
    assert all(seen in f"{trick} {trick}" for seen, trick in zip(read, tricks, strict=True))  # from any leader
    assert read == tricks or layout == "row"
    assert not page.board.picture.image.isNull()
