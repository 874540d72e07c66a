"""What travels in clear, what a restart keeps, and what phones never learn of the computer."""

import json
import os
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
from clients import Client
from tables import FOUR

from companion.commands.laptop import Start, UseCamera
from companion.feed import SourceSettings
from companion.state import Laptop, State
from phones.guard import OPEN_ROUTES, is_private
from phones.listen import Listen
from phones.outgoing import encoded
from phones.server import Server
from scorekeeper import Hearts, StorageError

TYPED = {"do": "TypeDeal", "figures": {"Ann": "13", "Ben": "13", "Cat": "0", "Dan": "0"}}


def totals(companion):
    return [tile.total for tile in companion.state.table.sides]


def first_news(client, **how):
    with closing(client.open("GET", "/events", **how)) as stream:
        return client.news(stream)


def guarded_routes(server):
    routes = [route for route in server.app.router.routes() if route.name not in OPEN_ROUTES]
    return [(route.method, route.resource.canonical) for route in routes]


def test_the_token_works_from_afar_over_tls_alone(companion, hearts, server, client):
    for method, path in guarded_routes(server):
        assert client.status(method, path, **client.from_afar()) == 403, path
    assert client.post("/command", TYPED, **client.from_afar())[0] == 403
    assert totals(companion) == [0, 0, 0, 0]
    assert client.post("/command", TYPED, **client.from_afar("https"))[0] == 200
    assert totals(companion) == [13, 13, 0, 0]


@pytest.mark.parametrize(
    ("peer", "host", "private"),
    [("127.0.0.1", "127.0.0.1", True), ("::1", "localhost", True), ("192.168.1.9", "127.0.0.1", False)],
)
def test_plain_http_is_private_only_from_this_computer(peer, host, private):
    assert is_private(SimpleNamespace(secure=False, remote=peer, url=SimpleNamespace(host=host))) == private


def test_the_scoreboards_code_can_do_nothing_else_by_any_way(hearts, server, client):
    client.token = client.token[:22]
    for how in ({}, client.from_afar(), client.from_afar("https")):
        assert first_news(client, **how)["scoreboardOnly"]
        for method, path in guarded_routes(server):
            assert client.status(method, path, **how) == (200 if path == "/events" else 403), path


def test_the_scoreboard_has_scores_and_no_card_picture_or_command(companion, client):
    laptop = Client(companion)
    laptop.start()
    laptop.type(13, 13, 0, 0)
    laptop.play("Ann: 2C 9D KC 9C", "AC 3C 4C 5C")
    client.token = client.token[:22]
    state = first_news(client, **client.from_afar())["state"]
    assert [tile["total"] for tile in state["table"]["sides"]] == [13, 13, 0, 0]
    assert [cells[-1]["text"] for cells in state["table"]["grid"]["rows"][0]["cells"][1:]] == ["13", "13", "0", "0"]
    assert set(state) == {"table", "cues"}
    assert set(state["table"]) == {"title", "sides", "headline", "alert", "grid"}
    assert not any(word in json.dumps(state, ensure_ascii=False) for word in ('"do"', "picture", '"9D"', "9♦"))


def test_a_token_that_has_travelled_in_clear_shows_only_the_scoreboard(companion, hearts, home, request):
    released = "A" * 22
    (home / "phones").mkdir()
    (home / "phones/token").write_text(released)
    client = request.getfixturevalue("client")
    client.token = released
    for scheme in ("http", "https"):
        assert client.post("/command", TYPED, scheme=scheme)[0] == 403
    assert first_news(client)["state"]["table"]["sides"][0]["name"] == "Ann"


def test_view_only_is_kept_with_the_pairing_and_said(companion, hearts, server, client):
    for view_only in (True, False):
        client.server.view_only = view_only
        client.server.close()
        client.server = Server(companion, Listen("127.0.0.1", 0))
        assert ("Phones can only watch" in client.server.invitation) == view_only
        assert client.post("/command", TYPED)[0] == (403 if view_only else 200)
    client.server.close()


def test_no_notice_or_refusal_names_the_data_folder(companion, hearts, client, home, monkeypatch):
    def fail(_):
        raise StorageError(f"cannot use {home / 'games.sqlite'}: the disk is full")

    companion.tell(f"the details are in {home / 'trickwatch.log'}")
    companion.export("json").result()
    assert first_news(client)["state"]["cues"][-1]["notice"] == "The details are in trickwatch.log."
    monkeypatch.setattr("phones.routes.command_from", fail)
    assert client.post("/command", TYPED)[1] == {"error": "cannot use games.sqlite: the disk is full"}


def test_a_cameras_warning_names_no_folder(companion, hearts, client, tmp_path):
    companion.send(UseCamera(SourceSettings(str(tmp_path / "My films: 2024" / "evening.mp4")))).result()
    Client(companion).until(lambda state: state.camera.warning)
    warning = first_news(client)["state"]["camera"]["warning"]
    assert "evening.mp4" in warning and "films" not in warning and os.sep not in warning


@pytest.mark.parametrize(
    ("said", "sent"),
    [
        ("cannot use {top}/Ann Lee/my games/a.sqlite: it is full", "cannot use a.sqlite: it is full"),
        ("“{top}/x/a.jpg” and {top}/y/b.jpg are the same", "“a.jpg” and b.jpg are the same"),
        (r"see C:\Users\Ann Lee\AppData\trickwatch.log", "see trickwatch.log"),
        (r"cannot read \\nas\films\a.mp4", "cannot read a.mp4"),
        ("Clips/march/a.mp4 is not a video", "a.mp4 is not a video"),
        ("Ann/Ben took 1/2 and/or 3 / 4 on 14/03/2026", None),
        ("rtsp://camera.test/live/main", None),
    ],
)
def test_only_the_folders_of_a_path_are_left_out(said, sent, tmp_path):
    state = replace(State(), laptop=Laptop(camera=SourceSettings("clips/march/a.mp4")))
    top = tmp_path.parents[-2]
    assert json.loads(encoded({"notes": [said.format(top=top)]}, state)) == {"notes": [sent or said]}


def test_names_that_look_like_paths_stay_whole(companion, client, home):
    names = ("/tmp/Ann", r"C:\Ben", "/", FOUR[3])
    companion.send(Start(Hearts(names))).result()
    companion.tell(f"ask {names[0]} to see {home / 'trickwatch.log'}")
    companion.export("json").result()
    state = first_news(client)["state"]
    assert [tile["name"] for tile in state["table"]["sides"]] == list(names)
    assert state["cues"][-1]["notice"] == "Ask /tmp/Ann to see trickwatch.log."
