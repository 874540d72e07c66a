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
    assert "Deal 1, Ben, Took: 4" in [box.in_words for box in person.page.sheet.body.lines[0].boxes]
