"""The status line, the sheet and Undo use the table's words."""


def test_partners_win_on_the_sheet_as_in_the_status(client):
    client.start("whist", target=1).call("Dealer", "Ann")
    client.type(5, 1, 5, 2)
    assert (client.table.status, client.table.grid.outcome) == ("Ann and Cat win!", "Ann and Cat win.")
    assert client.table.series == {"Ann & Cat": (0, 4), "Ben & Dan": (0, 0)}


def test_players_who_tie_share_the_win(client):
    client.start().type(13, 13, 0, 0)
    client.press("end")
    assert client.table.grid.outcome == "Cat and Dan share the win."


def test_undo_names_a_card_by_its_symbol(client):
    client.start().play("Ann: 2C 10H")
    assert client.table.undo.label == "Undo play 10♥"
