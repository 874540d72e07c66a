"""Chromium, WebKit and Firefox behind three verbs, for the test that runs in all of them. All is on loopback.

Playwright drives only its own builds of WebKit and Firefox, so Debian's are driven as they offer: WebKit by WebDriver,
on a screen that is only in memory, and Firefox by Marionette, which is WebDriver's commands over a socket.
"""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, TypeVar

from datasets import browser

T = TypeVar("T")
PATIENCE = 60  # seconds
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the key under which WebDriver gives an element's id
FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # it then writes the port that it took to its profile
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "browser.newtabpage.enabled": False,
    "browser.tabs.remote.warmup.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


@dataclass(frozen=True)
class Tab:
    """One open tab, past the certificate's warning."""

    open: Callable[[str], object]  # goes to an address
    evaluate: Callable[[str], Any]  # gives the value of a JavaScript expression
    click: Callable[[str], object]  # clicks, as a mouse does, what an XPath finds


def until(look: Callable[[], T]) -> T:
    """Look again and again, and return the first thing seen that is not empty."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise TimeoutError("what was waited for did not come")
        time.sleep(0.05)
    return seen


@contextmanager
def _running(*command: str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    options.setdefault("stdout", subprocess.DEVNULL)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def chromium() -> Iterator[Tab]:
    with browser.chromium() as launched:
        page = browser.phone(launched)
        yield Tab(page.goto, page.evaluate, lambda path: page.click(f"xpath={path}"))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
    return port


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _webdriver(port: int, method: str, path: str, body: object = None) -> Any:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request(method, path, json.dumps(body or {}))
    with connection.getresponse() as response:
        value = json.load(response)["value"]
    connection.close()
    if response.status != 200:
        raise RuntimeError(value)
    return value


@contextmanager
def webkit() -> Iterator[Tab]:
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        screen = stack.enter_context(_running("Xvfb", "-displayfd", "1", stdout=subprocess.PIPE))
        assert screen.stdout
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        port = _free_port()
        stack.enter_context(_running("WebKitWebDriver", f"--port={port}", env=environment))
        until(lambda: _is_listening(port))
        wanted = {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": True}}}
        session = "/session/" + _webdriver(port, "POST", "/session", wanted)["sessionId"]
        stack.callback(_webdriver, port, "DELETE", session)

        def command(name: str, **body: object) -> Any:
            return _webdriver(port, "POST", f"{session}/{name}", body)

        def click(path: str) -> None:
            element = command("element", using="xpath", value=path)[ELEMENT]
            command(f"element/{element}/click")

        yield Tab(
            open=lambda address: command("url", url=address),
            evaluate=lambda expression: command("execute/sync", script=f"return {expression}", args=[]),
            click=click,
        )


class _Marionette:
    """A connection to Firefox. Each message is JSON, after its length and a colon."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._incoming = connection.makefile("rb")
        self._read()  # its greeting

    def _read(self) -> Any:
        length = b""
        while (digit := self._incoming.read(1)).isdigit():
            length += digit
        return json.loads(self._incoming.read(int(length)))

    def command(self, name: str, **parameters: object) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._read()
        if error:
            raise RuntimeError(error["message"])
        return result.get("value")


@contextmanager
def firefox() -> Iterator[Tab]:
    with ExitStack() as stack:
        profile = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_PREFERENCES.items()]
        (profile / "user.js").write_text("\n".join(lines))
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
        stack.enter_context(_running(*command, env={"PATH": os.environ["PATH"], "HOME": str(profile)}))
        port_file = profile / "MarionetteActivePort"
        port = int(until(lambda: port_file.exists() and port_file.read_text()))
        marionette = _Marionette(stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE)))
        marionette.command("NewSession", acceptInsecureCerts=True)

        def click(path: str) -> None:
            element = marionette.command("FindElement", using="xpath", value=path)[ELEMENT]
            marionette.command("ElementClick", id=element)

        yield Tab(
            open=lambda address: marionette.command("Navigate", url=address),
            evaluate=lambda expression: marionette.command("ExecuteScript", script=f"return {expression}", args=[]),
            click=click,
        )


ENGINES: dict[str, Callable[[], AbstractContextManager[Tab]]] = {
    "chromium": chromium,
    "webkit": webkit,
    "firefox": firefox,
}


def is_installed(engine: str) -> bool:
    if engine == "chromium":
        return browser.find_chromium() is not None
    if engine == "webkit":
        return bool(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))
    return shutil.which("firefox-esr") is not None
