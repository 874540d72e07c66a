import errno
import json
import signal
import socket
import subprocess
import sys
import urllib.request
from contextlib import closing
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget
from tables import ROOT

from gui.phones import Phones
from phones.listen import Listen
from phones.server import Server
from scorekeeper import InputError


@pytest.fixture
def phones(qtbot, companion):
    qtbot.addWidget(parent := QWidget())
    with closing(Phones(parent, companion)) as phones:
        yield phones


def scanned(pairing):
    image = pairing.code.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    picture = np.array(image.constBits()).reshape(image.height(), -1)
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(picture, None, fx=2, fy=2))[0]


def asking(address, path, body=None):
    place, _, token = address.partition("#")
    request = urllib.request.Request(place + path, body, {"Authorization": f"Bearer {token}"})
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30)


def test_the_dialog_pairs_lists_forgets_and_turns_off(qtbot, phones, capsys, monkeypatch):
    assert phones.server is None
    monkeypatch.setattr("gui.phones.HINT_AFTER", 0.0)
    phones.start("127.0.0.1:0")
    phones.show_pairing()
    pairing = phones.pairing
    address = scanned(pairing)
    assert address == pairing.address.text() and address in capsys.readouterr().err
    qtbot.waitUntil(lambda: all(cause in pairing.hint.text() for cause in ("another network", "guest", "firewall")))
    monkeypatch.setattr("gui.phones.HINT_AFTER", 60.0)
    with asking(address, "events?player=<b>Ann"):
        qtbot.waitUntil(lambda: pairing.who.text() == "Connected: <b>Ann (Browser)" and not pairing.hint.text())
    pairing.view_only.setChecked(True)
    assert phones.server.view_only
    qtbot.mouseClick(pairing.forget, Qt.MouseButton.LeftButton)
    assert scanned(pairing) == phones.server.addresses[0] != address
    qtbot.mouseClick(pairing.off, Qt.MouseButton.LeftButton)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(address).port))


def test_the_dialog_says_why_it_cannot_serve_and_tries_again(qtbot, phones):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        with pytest.raises(InputError):
            phones.start(f"127.0.0.1:{taken.getsockname()[1]}")
        phones.show_pairing()
        assert phones.pairing.problem.text().startswith("Cannot serve phones") and not phones.pairing.code.isVisible()
    qtbot.mouseClick(phones.pairing.again, Qt.MouseButton.LeftButton)
    assert phones.pairing.code.isVisible() and not phones.pairing.problem.text()


@pytest.fixture
def adapters(monkeypatch):
    """The computer's addresses at home. Other addresses of loopback stand in for them."""
    if sys.platform == "darwin":
        pytest.skip("macOS has only one address on loopback")
    addresses = []
    monkeypatch.setattr("phones.listen.home_addresses", addresses.copy)
    monkeypatch.setattr("phones.server.CHECK_NETWORK_EVERY", 0.02)
    return addresses


def test_an_adapter_that_is_down_stops_no_other(companion, adapters, monkeypatch):
    def create_server(address, **options):
        if address[0] == "127.0.0.2":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return real(address, **options)

    real = socket.create_server
    monkeypatch.setattr(socket, "create_server", create_server)
    adapters[:] = ["127.0.0.2", "127.0.0.1"]
    with closing(Server(companion, Listen("", 0))) as server:
        (address,) = server.addresses
        assert urlsplit(address).hostname == "127.0.0.1"
        asking(address, "events").close()


def test_the_code_follows_a_change_of_wifi(qtbot, companion, adapters):
    adapters[:] = ["127.0.0.2"]
    qtbot.addWidget(parent := QWidget())
    with closing(Phones(parent, companion)) as phones:
        phones.start(":0")
        phones.show_pairing()
        dialog, port = phones.pairing, phones.server.ports["http"]
        adapters.clear()
        qtbot.waitUntil(lambda: "no home network" in dialog.hint.text())
        adapters.append("127.0.0.1")
        qtbot.waitUntil(lambda: f"127.0.0.1:{port}" in dialog.address.text() and not dialog.hint.text())
        asking(scanned(dialog), "events").close()
        qtbot.waitUntil(lambda: any("scan the code again" in cue.notice for cue in companion.state.cues))
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port))


@pytest.mark.skipif(sys.platform == "win32", reason="a child cannot be sent Ctrl-C")
def test_watch_phone_prints_its_address_serves_the_game_and_reports_at_ctrl_c():
    command = [
        "-m",
        "trickwatch",
        "watch",
        "phone",
        "--players",
        "Ann,Ben,Cat,Dan",
        "--json",
        "--phones",
        "127.0.0.1:0",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *command], cwd=ROOT, **pipes) as run:
        try:
            address = run.stderr.readline().split()[-1]
            typed = {"do": "TypeDeal", "figures": {"Ann": "13", "Ben": "13", "Cat": "0", "Dan": "0"}}
            with asking(address, "command", json.dumps(typed).encode()) as reply:
                assert json.load(reply) == {"refusal": "", "form": None, "said": ""}
        finally:
            run.send_signal(signal.SIGINT)
        report = json.loads(run.communicate(timeout=60)[0])
    assert run.returncode == 0 and report["totals"] == {"Ann": 13, "Ben": 13, "Cat": 0, "Dan": 0}
