import json
import logging
import re
import socket
import ssl
import stat
import sys
from contextlib import ExitStack, closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from cryptography import x509
from tables import FOUR, ROOT
from waiting import soon

from companion.commands.laptop import Start
from companion.plain import to_plain
from phones import limits, listen
from phones.guard import OPEN_ROUTES
from phones.listen import Listen
from phones.pairing import secure_context
from phones.server import Server
from phones.uploads import file_name
from scorekeeper import Hearts, InputError


def lead(companion, card):
    who = companion.send(companion.state.table.tricks.keypad.filled([card])).result()
    return to_plain(who.form.groups[0].actions[0].command)


def played(companion):
    return [str(slot.card) for slot in companion.state.table.tricks.lying if slot.played]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_every_route_refuses_a_bad_token_host_or_origin(server, client, scheme, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 10**6)
    forgotten = client.token
    server.forget()
    client.token = server.addresses[0].partition("#")[2]
    routes, own = list(server.app.router.routes()), f"{scheme}://127.0.0.1:{server.ports[scheme]}"
    assert {route.resource.canonical for route in routes if route.name in OPEN_ROUTES} == {
        "/",
        "/design.css",
        "/static/{file}",
    }
    assert len(routes) >= 10
    for route in routes:
        request = route.method, route.resource.canonical.replace("{file}", "app.js"), None, scheme
        for token in (None, "Bearer ", "Bearer " + "A" * 22, f"Bearer {forgotten}", "Bearer é"):
            assert client.status(*request, Authorization=token) == (200 if route.name in OPEN_ROUTES else 401), route
        for host in ("elsewhere.test", f"elsewhere.test:{server.ports[scheme]}", "127.0.0.1:1"):
            assert client.status(*request, Host=host) == 403, route
        for origin in ("http://elsewhere.test", "null", own + "0"):
            assert client.status(*request, Origin=origin) == 403, route
        assert client.status(*request, Origin=own) not in (401, 403, 500), route


def test_only_the_pages_own_files_are_served(client):
    for path in ("/static/..%2Fserver.py", "/static/../server.py", "/static/", "/static/token", "/token"):
        assert client.status("GET", path) == 404
    with closing(client.open("GET", "/")) as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert client.token.encode() not in response.read()


def test_forgetting_ends_the_streams_that_are_open(companion, server, client):
    companion.export("json").exception()  # after this, the server has been told of the first state
    with closing(client.open("GET", "/events?player=Ann", User_Agent="iPhone")) as stream:
        client.news(stream)
        assert server.connected == ["Ann (iPhone)"]
        server.forget()
        companion.send(Start(Hearts(FOUR))).result()
        assert b"data" not in stream.read()
    assert server.connected == []


def test_the_pairing_outlasts_a_restart_and_is_private(companion, server, home):
    address, certificate = server.addresses[0], (home / "phones/certificate.pem").read_bytes()
    server.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.ports["http"]))
    with closing(Server(companion, Listen("127.0.0.1", server.ports["http"], "table.test"))) as again:
        assert again.addresses[0] == address
    assert (home / "phones/certificate.pem").read_bytes() == certificate
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in (home / "phones").iterdir()} == {0o600}


def test_the_certificate_names_each_address_and_suits_an_iphone(tmp_path):
    (tmp_path / "certificate.pem").write_text("damaged")
    for host in ("192.168.1.5", "10.0.0.7"):
        assert isinstance(secure_context(tmp_path, [host]), ssl.SSLContext)
    made = x509.load_pem_x509_certificate((tmp_path / "certificate.pem").read_bytes())
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert {str(name.value) for name in names} == {"192.168.1.5", "10.0.0.7"}
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)


def test_the_token_reaches_no_log_or_export(companion, hearts, server, client, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    assert client.post("/command", lead(companion, "2C"))[0] == 200
    with socket.create_connection(("127.0.0.1", server.ports["http"])) as raw:
        raw.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {client.token}\0\r\n\r\n".encode())
        assert b" 400 " in raw.recv(100)
    exports = [companion.export(form).result() for form in ("html", "json")]
    assert client.token not in "".join([caplog.text, *capfd.readouterr(), *exports])


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[" * 9000, b"[]", {"do": "Delete", "game": 1}, {"do": "Export", "path": "x"}, {"do": ["Undo"]}],
    ids=range(7),
)
def test_a_malformed_command_or_one_for_the_laptop_changes_nothing(companion, hearts, client, body):
    before = companion.state.table.grid
    status, reply = client.post("/command", body)
    assert status in (400, 422) and "not a command" in reply["error"]
    assert companion.state.table.grid == before


def test_view_only_phones_change_nothing(companion, hearts, server, client):
    with closing(client.open("GET", "/events")) as stream:
        assert not client.news(stream)["viewOnly"]
        server.view_only = True
        soon(lambda: client.news(stream)["viewOnly"])
    for path in ("/command", "/photo", "/count", "/camera"):
        assert client.post(path, lead(companion, "2C"))[0] == 403
    assert played(companion) == [] and companion.state.camera is None
    server.view_only = False
    client.post("/command", lead(companion, "2C"))
    assert played(companion) == ["2C"]


@pytest.mark.parametrize(
    ("path", "most"),
    [("/command", limits.COMMAND_BYTES), ("/frames", limits.BATCH_BYTES), ("/photo", limits.PHOTO_BYTES)],
)
def test_a_body_past_its_limit_is_refused_unread(client, path, most):
    status, reply = client.post(path, b"", Content_Length=str(most + 1))
    assert status == 413 and "limit" in reply["error"]


def test_a_body_that_does_not_say_its_size_is_cut_off(client):
    assert client.status("POST", "/command", iter([b" " * 4000] * 5)) == 413


def test_a_flood_is_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 5)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.01)
    assert [client.status("GET", "/") for _ in range(7)] == [200] * 5 + [429] * 2


def test_one_phone_too_many_is_refused_but_one_that_returns_is_not(client):
    with ExitStack() as streams:
        for n in range(limits.PHONES):
            client.news(streams.enter_context(closing(client.open("GET", f"/events?phone={n}"))))
        assert client.status("GET", "/events?phone=late") == 503
        assert client.status("GET", "/events?phone=3") == 200


def test_mute_connections_are_limited_and_let_go(server, client, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    monkeypatch.setattr(limits, "SILENCE", 1.0)
    with closing(client.open("GET", "/events")) as stream:
        client.news(stream)
        with pytest.raises(ConnectionError):
            client.status("GET", "/")
    monkeypatch.setattr(limits, "CONNECTIONS", 5)
    with socket.create_connection(("127.0.0.1", server.ports["http"]), timeout=15) as mute:
        assert mute.recv(1) == b""


def test_a_phone_that_reads_nothing_holds_up_nobody_and_is_let_go(companion, hearts, server, client, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE", 1.0)
    sent = []  # more than any buffer takes
    monkeypatch.setattr("phones.routes.to_plain", lambda value: sent.append(value) or "x" * 8_000_000)
    with closing(client.open("GET", "/events?phone=deaf")):
        soon(lambda: sent)
        monkeypatch.setattr("phones.routes.to_plain", to_plain)
        assert client.post("/command", lead(companion, "2C"))[1]["refusal"] == ""
        with closing(client.open("GET", "/events?phone=quick&player=Ben")) as stream:
            assert '"2C"' in json.dumps(client.news(stream)["state"]["table"]["tricks"]["lying"])
            soon(lambda: server.connected == ["Ben (Browser)"])


def test_a_file_that_is_no_photograph_is_named_without_its_folder(companion, hearts, client):
    status, reply = client.post("/photo?name=../../notes.txt", b"not a picture")
    told = reply["refusal"] or reply["said"] or companion.state.review.message
    assert status == 200 and "otes.txt" in told and "trickwatch-" not in told


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("IMG_1 (2).HEIC", "IMG_1 (2).HEIC"),
        ("..\\..\\x.png", "x.png"),
        ("..", "photograph.jpg"),
        ("<b>\0.zip", "_b__.zip.jpg"),
        ("nul.jpg", "_nul.jpg"),
    ],
)
def test_an_uploads_name_is_only_a_name(given, name):
    assert file_name(given) == name


def test_an_address_is_parsed_or_refused():
    assert [Listen.parse(text) for text in ("", "127.0.0.1:0", ":9000", "9000", "[::1]:80", "Laptop")] == [
        Listen(),
        Listen("127.0.0.1", 0),
        Listen("", 9000),
        Listen("", 9000),
        Listen("::1", 80),
        Listen("laptop"),
    ]
    for text in ("a:b", "127.0.0.1:70000", "http://x", "a b"):
        with pytest.raises(InputError, match="HOST:PORT"):
            Listen.parse(text)


def test_a_port_that_is_taken_is_named(companion, server):
    with pytest.raises(InputError, match=f"127.0.0.1:{server.ports['http']}: .*address"):
        Server(companion, Listen("127.0.0.1", server.ports["http"]))


def test_only_the_home_network_is_listened_on(monkeypatch):
    def having(**adapters):
        found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
        monkeypatch.setattr(listen.ifaddr, "get_adapters", lambda: found)

    having(lo="127.0.0.1", docker0="172.17.0.1", eth0="10.1.2.3", wlan0="192.168.1.5", wan="203.0.113.9")
    assert Listen().hosts() == Listen("0.0.0.0").hosts() == ["192.168.1.5", "10.1.2.3"]
    having(ztabc123="192.168.192.4", lxdbr0="10.8.0.1", bridge100="192.168.64.1", en0="172.20.10.2")
    assert Listen().hosts() == ["172.20.10.2"]
    having(**{"Microsoft Hyper-V Network Adapter": "192.168.1.5", "WireGuard Tunnel": "10.2.0.2"})
    assert Listen().hosts() == ["192.168.1.5"]
    for other in ({"wan": "203.0.113.9"}, {"docker0": "172.17.0.1"}):
        having(lo="127.0.0.1", **other)
        with pytest.raises(InputError, match="no home network"):
            Listen().hosts()


def test_no_page_turns_text_into_markup_or_names_another_host():
    for path in (ROOT / "phones/pages").iterdir():
        text = path.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|https?://", text), path
