"""Totals from paper and penalties, through the forms of the window and the phones."""

from clients import FOUR

from companion.commands.calls import MakeCalls
from companion.commands.deals import Claim
from companion.commands.scores import TypeDeal
from companion.commands.table import Adjust


def test_the_bags_on_paper_outlast_a_penalty_that_is_then_changed(client):
    client.start("spades")
    client.fill(client.do(Adjust(first=True)), 248, 120)
    client.fill(client.do(Adjust()), -10)
    client.fill(client.cell(1), -5)
    assert client.totals == [243, 120, 243, 120]
    client.do(MakeCalls(choices={f"bid of {player}": bid for player, bid in zip(FOUR, "2323", strict=True)}))
    client.do(TypeDeal(figures=dict(zip(FOUR, "4333", strict=True))))
    assert client.totals == [186, 180, 186, 180]


def test_a_claim_between_deals_is_refused(client):
    client.start()
    assert "nothing to claim" in client.send(Claim(player="Ann")).refusal
    assert client.totals == [0, 0, 0, 0]
