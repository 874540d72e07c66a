"""The rules that tables add, as a person meets them on a screen."""

from tables import FOUR

TEN = [*FOUR, "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo"]


def test_a_joker_is_played_from_the_keypad(client):
    client.start("spades", **{"top-trumps": "jokers"})
    client.play("Ann: AH LJ BJ 3H")
    assert [slot.player for slot in client.table.tricks.lying if slot.marked] == ["Cat"]


def test_a_lone_defender_is_offered_only_against_a_lone_maker_and_can_be_taken_back(client):
    client.start("euchre", **{"defend-alone": "yes"})
    assert not any("Defends alone" in call.label for call in client.calls)
    client.call_alone("Ann", "♥")
    client.call("Defends alone", "Ben")
    assert [slot.note for slot in client.table.tricks.lying] == ["", "", "sits out", "sits out"]
    client.call("Defends alone", "Nobody")
    assert [slot.note for slot in client.table.tricks.lying] == ["", "", "sits out", ""]


def test_three_play_euchre(client):
    client.start("euchre", FOUR[:3])
    client.call("Maker", "♥", row="Ben")
    client.type(2, 2, 1)
    assert client.totals == [2, 0, 2]


def test_ten_sit_down_to_oh_hell(client):
    client.start("oh-hell", TEN)
    assert len({tile.name for tile in client.table.sides}) == 10
