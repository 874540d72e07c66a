import http.client
import json
import queue
import re
import ssl
from contextlib import closing
from types import SimpleNamespace

import pytest
from tables import FOUR

from companion.commands.laptop import Start
from companion.companion import Companion
from datasets import browser as browsers
from phones.listen import Listen
from phones.server import Server
from scorekeeper import Hearts

OWN = r"data:|(blob:)?https?://(table\.test|127\.0\.0\.1):"


class Client:
    """A phone with no browser."""

    def __init__(self, server):
        self.server, self.token = server, server.addresses[0].partition("#")[2]

    def connect(self, scheme="http"):
        if scheme == "http":
            return http.client.HTTPConnection("127.0.0.1", self.server.ports["http"], timeout=20)
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        return http.client.HTTPSConnection("127.0.0.1", self.server.ports["https"], timeout=20, context=trusting)

    def open(self, method, path, body=None, scheme="http", **headers):
        connection = self.connect(scheme)
        headers = {"Authorization": f"Bearer {self.token}", "Connection": "close"} | headers
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items() if v is not None})
        return connection.getresponse()

    def status(self, *request, **headers):
        with closing(self.open(*request, **headers)) as response:
            return response.status

    def post(self, path, body=b"", **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        with closing(self.open("POST", path, body, **headers)) as response:
            return response.status, json.load(response)

    def from_afar(self, scheme="http"):
        """Arguments for a request as another machine makes it, by the name that the code shows."""
        return {"scheme": scheme, "Host": f"{browsers.NAME}:{self.server.ports[scheme]}"}

    @staticmethod
    def news(stream):
        return json.loads(next(line for line in stream if line.startswith(b"data: "))[6:])


@pytest.fixture
def companion(pictures_read_once):
    with Companion() as companion:
        yield companion


@pytest.fixture
def hearts(companion):
    assert not companion.send(Start(Hearts(FOUR))).result().refusal


@pytest.fixture
def server(companion):
    with closing(Server(companion, Listen("127.0.0.1", 0, browsers.NAME))) as server:
        yield server


@pytest.fixture
def client(server):
    return Client(server)


@pytest.fixture
def seen(companion, hearts, monkeypatch):
    """The frames that reach the tracker. No network is loaded to read them."""
    frames = queue.Queue()
    handler = SimpleNamespace(see=frames.put, finish=lambda: None, sightings=(), advice=[])
    monkeypatch.setattr("companion.camera.Readers", lambda decks: lambda deck: SimpleNamespace(name=str))
    monkeypatch.setattr("companion.camera.Follower", lambda *_, **__: handler)
    return frames


@pytest.fixture(scope="session")
def has_chromium():
    pytest.importorskip("playwright", reason="the phones' pages need Playwright: ./install.sh test,browser")
    if not browsers.find_chromium():
        pytest.skip("the phones' pages need Chromium on the PATH")


@pytest.fixture(scope="module")
def browser(has_chromium):
    with browsers.chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser, server):
    """Opens a phone that has joined the table, or one at `address`.

    An error in a script, or a request to another host, fails the test.
    """
    pages, faults = [], []

    def paired(size=browsers.UPRIGHT, address=None, **options):
        page = browsers.phone(browser, size, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: re.match(OWN, request.url) or faults.append(request.url))
        page.set_default_timeout(20_000)
        pages.append(page)
        if address:
            page.goto(address)
        else:
            browsers.join(page, server.addresses[0])
        return page

    yield paired
    for page in pages:
        page.context.close()
    assert not faults
