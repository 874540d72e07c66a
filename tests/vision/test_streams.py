"""Phone camera apps, reached by what their screens show."""

import base64
import json
import socket
import socketserver
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic

import cv2
import numpy as np
import pytest

from scorekeeper import InputError
from vision.sources import live, streams
from vision.sources.addresses import Address, is_address
from vision.sources.cameras import open_source

JPEG = cv2.imencode(".jpg", np.full((90, 160, 3), 200, np.uint8))[1].tobytes()


class App(BaseHTTPRequestHandler):
    """As IP Webcam: a page at the root, and the stream at /video."""

    login = None
    moved = ()  # pairs of a path and where it has gone

    def answer(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def do_GET(self):
        if self.login and self.headers["Authorization"] != f"Basic {base64.b64encode(self.login.encode()).decode()}":
            self.answer(401, WWW_Authenticate='Basic realm="camera"')
        elif self.path in dict(self.moved):
            self.answer(302, Location=dict(self.moved)[self.path])
        elif self.path == "/video":
            self.answer(200, Content_Type="multipart/x-mixed-replace; boundary=f")
            with suppress(OSError):
                for _ in range(500):
                    self.wfile.write(b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(JPEG))
                    self.wfile.write(JPEG + b"\r\n")
        else:
            self.answer(200 if self.path == "/" else 404, Content_Type="text/html")

    def log_message(self, *_):
        pass


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def app(port=0, **habits):
    return serving(ThreadingHTTPServer(("127.0.0.1", port), type("App", (App,), habits)))


def first_picture(typed):
    with closing(open_source(typed)) as source:
        source.wait(20)
        return next(filter(None, source.frames())).picture


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 192.168.1.5:8080 ", "http://192.168.1.5:8080"),
        ("192.168.1.5:8554/live", "rtsp://192.168.1.5:8554/live"),
        ("HTTP://phone.local/a b", "http://phone.local/a%20b"),
        ("gran:p@ss/wörd@phone:4747/video", "http://gran:p%40ss%2Fw%C3%B6rd@phone:4747/video"),
        ("[fe80::1]:8080", "http://[fe80::1]:8080"),
    ],
)
def test_an_address_is_taken_as_it_is_typed(typed, meant):
    assert (is_address(typed), Address.parse(typed).whole()) == (True, meant)


@pytest.mark.parametrize(
    "typed", ["0", "game.mp4", r"C:\films\12.mp4", "C:/films/a.mp4", "USB2.0 HD: Camera", "1.2.mp4"]
)
def test_a_file_or_a_camera_is_no_address(typed):
    assert not is_address(typed)


@pytest.mark.parametrize(
    ("form", "habits"),
    [
        ("{}", {}),
        ("http://{}/", {}),
        ("{}/old", {"moved": [("/old", "/video")]}),
        ("gran:p@ss wörd@{}", {"login": "gran:p@ss wörd"}),
    ],
)
def test_the_stream_is_found_behind_what_the_screen_shows(form, habits):
    with app(**habits) as host:
        assert first_picture(form.format(host)).shape == (90, 160, 3)


@pytest.mark.parametrize(
    ("form", "habits", "said"),
    [
        ("gran:secret@{}", {"login": "gran:other"}, "did not accept the name and password"),
        ("{}", {"login": "gran:other"}, "wants a name and password"),
    ],
)
def test_a_wrong_password_is_named_at_once(form, habits, said):
    with app(**habits) as host, pytest.raises(live.WrongPassword, match=said) as error:
        first_picture(form.format(host))
    assert "secret" not in str(error.value)


def test_so_is_an_rtsp_cameras():
    class Locked(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(OSError):
                while self.rfile.readline():
                    headers = dict(line.split(b": ", 1) for line in iter(lambda: self.rfile.readline().strip(), b""))
                    self.wfile.write(b"RTSP/1.0 401 Unauthorized\r\nCSeq: %b\r\n\r\n" % headers[b"CSeq"])

    with serving(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Locked)) as host, pytest.raises(live.WrongPassword):
        first_picture(f"rtsp://gran:secret@{host}/live")


@pytest.mark.parametrize(
    ("path", "said"), [("/nothing", "answers, but with no video"), ("/away", "sends us on to localhost")]
)
def test_what_is_no_stream_or_is_on_another_host_is_explained(path, said):
    habits = {}
    with app(moved=habits) as host:
        habits["/away"] = f"http://{host.replace('127.0.0.1', 'localhost')}/video"
        with closing(open_source(host + path)) as source, pytest.raises(InputError, match=said):
            source.wait(1)


def test_wait_outlasts_a_stream_that_starts_late(monkeypatch, capsys):
    from trickwatch.cli import main

    monkeypatch.setattr(live, "OPEN_WITHIN", 0.2)
    frames = live.Live.frames
    monkeypatch.setattr(live.Live, "frames", lambda source: [next(filter(None, frames(source)))])
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
    watch = ["watch", f"127.0.0.1:{port}", "--players", "Ann,Ben,Cat,Dan", "--json"]
    assert (main(watch), "no picture comes" in capsys.readouterr().err) == (2, True)

    wait, open_stream = live.Live.wait, streams.Stream.open
    waiting_since, late_apps = [], []

    def timed_wait(source, seconds):
        waiting_since.append(monotonic())
        wait(source, seconds)

    def open_late(stream):
        """The app starts at the first try after a wait of the usual length would have ended."""
        if waiting_since and monotonic() > waiting_since[0] + 2 * live.OPEN_WITHIN and not late_apps:
            late_apps.append(running.enter_context(app(port)))
        return open_stream(stream)

    monkeypatch.setattr(live.Live, "wait", timed_wait)
    monkeypatch.setattr(streams.Stream, "open", open_late)
    with ExitStack() as running:
        assert main([*watch, "--wait", "30"]) == 0
    assert json.loads(capsys.readouterr().out)["players"] == ["Ann", "Ben", "Cat", "Dan"]
