"""Photographs every page of a phone, upright and sideways: `python -m datasets.phone_screenshots FOLDER`.

FOLDER/phones.png is the manual's picture.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PIL import Image

from companion import home
from companion.commands.laptop import Demo, Start
from companion.companion import Companion
from datasets.browser import NAME, SIDEWAYS, UPRIGHT, as_camera, chromium, join, phone
from phones.listen import Listen
from phones.server import Server
from scorekeeper.games import KINDS

MANUAL = ("bids-upright", "alert-upright", "sheet-upright")


def _until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _photograph(companion: Companion, server: Server, film: Path, folder: Path) -> None:
    def start(kind: str) -> None:
        companion.send(Start(KINDS[kind].start(home.DEMO_PLAYERS, KINDS[kind].rules()))).result()

    def shoot(name: str) -> None:
        for way, (width, height) in {"sideways": SIDEWAYS, "upright": UPRIGHT}.items():
            page.emulate_media(color_scheme="dark" if way == "sideways" else "light")
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(400)
            page.screenshot(path=folder / f"{name}-{way}.png")

    def tap(*names: str) -> None:
        for name in names:
            page.get_by_role("button", name=re.compile(rf"^{name}\b")).first.tap()
            page.wait_for_timeout(300)

    with chromium(film) as browser:
        page = phone(browser)
        join(page, server.addresses[0])
        shoot("empty")
        companion.send(Demo(None)).result()
        _until(lambda: companion.preview.ended)
        shoot("alert")
        for name in ("Sheet", "Photos", "Camera", "More"):
            tap(name)
            shoot(name.lower())
        tap("Large scoreboard")
        shoot("board")
        tap("Back to the table", "Sheet", "Deal 1")
        shoot("menu")
        tap("Look through")
        shoot("replay")
        tap("Close", "Table")
        start("spades")
        page.get_by_role("group", name="Dealer").get_by_role("button", name="Dan").tap()
        page.wait_for_timeout(300)
        tap("3", "4", "ace of clubs", "5 of clubs")
        shoot("bids")
        page.goto(server.addresses[0])
        shoot("scoreboard")
        page.get_by_role("link", name="Join the table").tap()
        tap("Ann: ace")
        shoot("correct")
        tap("Cancel", "Type")
        shoot("points")
        tap("Cancel")
        for kind in ("phase10", "pad", "euchre"):
            start(kind)
            shoot(kind)
        start("hearts")
        tap("Camera")
        page.get_by_role("link").tap()
        _until(lambda: len(companion.preview.sightings) > 2)
        shoot("filming")
        tap("Stop", "Table")
        server.close()
        page.wait_for_selector(".stale")
        shoot("stale")


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRICKWATCH_HOME"] = scratch
        film = Path(scratch, "film.mjpeg")
        as_camera(home.DEMO_CLIP, film, seconds=5)
        with Companion() as companion, closing(Server(companion, Listen("127.0.0.1", 0, NAME))) as server:
            _photograph(companion, server, film, folder)
    (width, height), gap = UPRIGHT, 24
    strip = Image.new("RGB", (len(MANUAL) * (width + gap) - gap, height), "white")
    for n, name in enumerate(MANUAL):
        strip.paste(Image.open(folder / f"{name}.png"), (n * (width + gap), 0))
    strip.save(folder / "phones.png", optimize=True)


if __name__ == "__main__":
    main()
