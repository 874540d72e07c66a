"""A game that the phones know nothing of is played on one, with its own call and its own column."""

from contextlib import closing

import pytest
from low_cards import LowCards, add_low_cards

from companion.commands.laptop import Start


@pytest.fixture(autouse=True)
def low_cards(companion, monkeypatch):
    add_low_cards(monkeypatch)
    assert not companion.send(Start(LowCards(["Ann", "Ben", "Cat"]))).result().refusal


def table(client):
    with closing(client.open("GET", "/events")) as stream:
        return client.news(stream)["state"]["table"]


def buttons(table):
    return [*filter(None, [table["main"]]), *table["beside"]]


def send(client, command):
    status, reply = client.post("/command", command)
    assert (status, reply.get("refusal") or "") == (200, "")
    return reply.get("form")


def press(client, label, actions):
    return send(client, next(action["command"] for action in actions if action["label"].startswith(label)))


def test_its_call_is_tapped_part_by_part_and_its_column_is_on_the_sheet(client):
    wager = next(call for call in table(client)["calling"]["calls"] if call["label"] == "Wager")
    asked = press(client, "Ben", wager["actions"])
    assert asked["title"] == "How many tricks?"
    assert press(client, "3", asked["groups"][0]["actions"]) is None
    form = press(client, "Type the tricks", buttons(table(client)))
    send(client, form["command"] | {"figures": {"Ann": "2", "Ben": "4"}})
    shown = table(client)
    assert [tile["total"] for tile in shown["sides"]] == [2, 4 + 3, 1]
    figures = []
    for group, cells in zip(shown["grid"]["groups"], shown["grid"]["rows"][0]["cells"], strict=True):
        for column, cell in zip(group["columns"], cells, strict=True):
            if column["kind"] == "figure":
                figures.append((column["label"], group["players"], cell["text"]))
    assert figures == [
        ("Took", ["Ann"], "2"),
        ("Took", ["Ben"], "4"),
        ("Took", ["Cat"], "1"),
    ]
