"""Chromium as a phone, with a film for its camera and a network that can be made bad. All of it is on loopback."""

import asyncio
import math
import random
import shutil
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import cycle, islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np

from vision.index import Array
from vision.sources import VideoFile

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

NAME = "table.test"  # for 127.0.0.1; the server and the pages treat it as they do an address at home
UPRIGHT, SIDEWAYS = (390, 844), (844, 390)
LEAD_IN = 3.0  # seconds of the first picture before a film begins
HELD = 40  # and of its last
RATE = 30  # at which Chromium plays MJPEG


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


_running: list["Playwright"] = []


@contextmanager
def _driver() -> Iterator["Playwright"]:
    """Playwright cannot be started twice on one thread, so a second browser shares the first one's driver."""
    from playwright.sync_api import sync_playwright

    if _running:
        yield _running[0]
        return
    with sync_playwright() as driver:
        _running.append(driver)
        try:
            yield driver
        finally:
            _running.clear()


@contextmanager
def chromium(film: Path | None = None, detours: Mapping[int, int] | None = None) -> Iterator["Browser"]:
    """What is meant for a port in `detours` goes to the other. No other name can be looked up."""
    rules = [f"MAP {NAME}:{port} 127.0.0.1:{other}" for port, other in (detours or {}).items()]
    rules += [f"MAP {NAME} 127.0.0.1", "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
    flags = [f"--host-resolver-rules={','.join(rules)}", "--no-proxy-server", "--disable-gpu"]
    flags.append("--use-fake-ui-for-media-stream")
    if film:
        flags += ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    else:
        flags.append("--use-fake-device-for-media-stream=device-count=2,fps=5")  # two lenses, cheap to draw
    with _driver() as driver, driver.chromium.launch(executable_path=find_chromium(), args=flags) as browser:
        yield browser


def phone(browser: "Browser", size: tuple[int, int] = UPRIGHT, **options: Any) -> "Page":
    """With storage of its own, and past the certificate's warning."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        is_mobile=True,
        has_touch=True,
        ignore_https_errors=True,
        **options,
    )
    return context.new_page()


def join(page: "Page", address: str) -> None:
    """Scans the code, and goes on from the scoreboard to the https page."""
    page.goto(address)
    page.get_by_role("link", name="Join the table").tap()
    page.wait_for_url(lambda url: url.startswith("https:"))


def be_the_camera(page: "Page") -> None:
    page.get_by_role("button", name="Camera", exact=True).tap()
    page.get_by_role("link", name="Use this phone as the camera").tap()


def as_camera(video: Path, film: Path, seconds: float = math.inf, full_hd: bool = False) -> float:
    """Writes `film`, and gives its seconds of play. Chromium plays it round and round, so its last picture is held."""
    kinds_of_noise = 5 if full_hd else 0
    noises = cycle(np.random.default_rng(0).normal(0, 3, (kinds_of_noise, 1080, 1920, 1)).astype(np.int16))

    def taken(picture: Array) -> bytes:
        if full_hd:
            picture = (cv2.resize(picture, (1920, 1080)) + next(noises)).clip(0, 255).astype(np.uint8)
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    with closing(VideoFile(video)) as source, film.open("wb") as file:
        written = 0
        for frame in takewhile(lambda frame: frame.time < seconds, filter(None, source.frames())):
            due = round((LEAD_IN + frame.time) * RATE)
            file.write(taken(frame.picture) * (due - written))
            written = due
        file.writelines(islice(cycle([taken(frame.picture) for _ in range(5)]), HELD * RATE))
    return frame.time


class Network:
    """Carries TCP to a port, each piece up to `jitter` seconds late, and counts what is sent there."""

    def __init__(self, to: int, jitter: float = 0.0) -> None:
        self.sent: list[tuple[float, int]] = []  # when, and how many bytes
        self._to, self._jitter, self._chance = to, jitter, random.Random(0)
        self._down_until = 0.0
        self._open: set[asyncio.StreamWriter] = set()
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)], daemon=True)
        self._thread.start()
        ready.wait()

    async def _serve(self, ready: threading.Event) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port: int = listener.sockets[0].getsockname()[1]
        ready.set()
        await self._closing.wait()
        listener.close()
        self._cut()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if time.monotonic() >= self._down_until:
                back, onward = await asyncio.open_connection("127.0.0.1", self._to)
                self._open |= {writer, onward}
                await asyncio.gather(self._carry(reader, onward, self.sent), self._carry(back, writer, []))
                self._open -= {writer, onward}
        writer.close()

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, count: list[tuple[float, int]]
    ) -> None:
        with suppress(OSError):
            while piece := await reader.read(1 << 20):
                count.append((time.monotonic(), len(piece)))
                await asyncio.sleep(self._chance.uniform(0, self._jitter))
                writer.write(piece)
        writer.close()

    def _cut(self) -> None:
        for writer in self._open:
            writer.transport.abort()

    def drop(self, seconds: float) -> None:
        """Cuts every connection, with what is on its way, and takes no other for a time."""
        self._down_until = time.monotonic() + seconds
        self._loop.call_soon_threadsafe(self._cut)

    def megabits(self, start: float, end: float) -> float:
        """A second, between two readings of the monotonic clock."""
        return sum(size for when, size in self.sent if start <= when < end) * 8e-6 / (end - start)

    def quiet_for(self, seconds: float) -> bool:
        """No picture has passed, though the page has spoken."""
        now = time.monotonic()
        return now - seconds > self._down_until and 0 < self.megabits(now - seconds, now) < 0.08

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
