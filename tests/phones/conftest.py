import http.client
import json
import re
import ssl
from contextlib import closing

import pytest
from tables import FOUR

from benchmarks import browser as browsers
from companion.commands.laptop import Start
from companion.companion import Companion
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

    @staticmethod
    def news(stream):
        return json.loads(next(line for line in stream if line.startswith(b"data: "))[6:])


@pytest.fixture
def companion():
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
    """Opens a paired phone. An error in a script, or a request to another host, fails the test."""
    pages, faults = [], []

    def paired(size=browsers.UPRIGHT, address=None, **options):
        page = browsers.phone(browser, size, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: re.match(OWN, request.url) or faults.append(request.url))
        page.set_default_timeout(20_000)
        page.goto(address or server.addresses[0])
        pages.append(page)
        return page

    yield paired
    for page in pages:
        page.context.close()
    assert not faults
