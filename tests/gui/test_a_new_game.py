"""A game that the window knows nothing of is played in it, with its own call and its own column."""

from low_cards import LowCards, add_low_cards


def test_its_call_is_tapped_part_by_part_and_its_column_is_on_the_sheet(person, monkeypatch):
    add_low_cards(monkeypatch)
    person.sit(LowCards(["Ann", "Ben", "Cat"]))
    person.call("Wager", "Ben")
    person.click("3")
    assert person.dialog is None
    person.click("Type the tricks")
    person.send(Ann=2, Ben=4)
    assert person.totals() == {"Ann": 2, "Ben": 4 + 3, "Cat": 1}
    cells = person.page.sheet.cells
    assert "Took, Ben: 4" in cells.item(0, cells.columnCount() - 1).text()
