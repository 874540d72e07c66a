"""Bridge at the table, by taps alone."""

from tables import FOUR

from companion.commands.laptop import Export, Import, Start
from scorekeeper import Bridge


def contract(client, level, strain, declarer):
    client.press(declarer, client.press(strain, client.call("Contract", level)))


def test_a_pad_takes_three_taps_for_the_contract_and_one_for_the_result(client):
    client.start("bridge")
    assert client.table.status == "Ann deals. Nobody is vulnerable."
    contract(client, "4", "♥ X", "Cat")
    assert client.table.status.endswith("Cat plays 4♥X. Dan leads.")
    client.call("Result", "10 (=)")
    assert client.table.status == "Ben deals. Ben and Dan are vulnerable."
    client.call("Contract", "All pass")
    contract(client, "3", "No trumps", "Ann")
    client.press("8 (−1)", client.press("points"))
    assert client.totals == [590, 100, 590, 100]


def test_the_opening_lead_suggests_the_declarer_and_a_claim_may_be_of_some_tricks(client):
    client.start("bridge")
    client.play("Dan: AC 2C 5C 8C")
    who = client.press("No trumps", client.call("Contract", "1"))
    first = who.groups[0].actions[0]
    assert (first.label, first.main) == ("Cat", True)
    client.do(first.command)
    client.press("8", client.press("Cat", client.press("claim")))
    assert client.totals == [120, 0, 120, 0]


def test_honours_are_tapped_in_before_the_result(client):
    client.start("bridge", preset="rubber")
    contract(client, "2", "♠ Spades", "Ben")
    client.press("Dan", client.call("Honours", "100"))
    client.call("Result", "8")
    assert client.totals == [0, 160, 0, 160]


def test_a_game_goes_out_as_a_file_of_records_and_comes_back(client, tmp_path):
    client.start("bridge")
    contract(client, "6", "♣ Clubs", "Dan")
    client.call("Result", "12")
    client.do(Export(tmp_path / "evening.pbn", "pbn", None, client.table.id))
    client.start("hearts")
    client.do(Import(tmp_path / "evening.pbn"))
    assert client.totals == [0, 920, 0, 920]


def test_a_revoke_that_a_known_hand_proves_is_raised_at_once_and_can_be_taken_back(client):
    game = Bridge(FOUR)
    game.set_contract("2H", "Cat")
    game.show_hand("Ann", ["4C", "2H"])
    client.do(Start(game))
    client.play("AC 2H")
    assert "not yet established" in client.table.alert.reason
    client.press("Take the card back", client.table.alert)
    client.play("4C")
    assert client.table.alert is None
    assert client.table.status == "Ben to play"
