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
