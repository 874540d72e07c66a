"""Photographs and checks every screen of a phone: `python -m datasets.phone_screenshots FOLDER [--games NAME…]`.

Every game is shown with its fewest players and its most, all with names of twelve letters, at 320 px, at 390 px and on
a tablet, in both themes. Each screen is checked for cut text, sideways scrolling, small targets and raw option names,
and the command fails if it finds any. FOLDER/sheets has a contact sheet for each table; FOLDER/phones.png is the
manual's picture.
"""

import argparse
import base64
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PIL import Image

from companion import design, home
from companion.commands.laptop import Demo
from companion.companion import Companion
from datasets.browser import NAME, UPRIGHT, as_camera, be_the_camera, chromium, join, phone
from datasets.engines import until
from datasets.phone_scenes import Tour, long_names
from phones.listen import Listen
from phones.server import Server
from scorekeeper.games import KINDS

if TYPE_CHECKING:
    from playwright.sync_api import Page

SIZES = {"320": (320, 568), "tablet": (820, 1100), "390": UPRIGHT}
THEMES: tuple[Literal["dark", "light"], ...] = ("dark", "light")
MANUAL = ("manual-calls", "manual-trick", "others-demo", "manual-sheet")
GAP = 16  # pixels between the pictures of a contact sheet
_FAULTS = Path(__file__).with_name("page_faults.js").read_text(encoding="utf-8")
_SETTLED = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  document.querySelector("#toast").replaceChildren();
}"""


@cache
def _raw_names() -> list[str]:
    """The names of options and of their choices that are no ordinary words, such as `lowest-club`."""
    names = set()
    for kind in KINDS.values():
        rules = kind.rules()
        sentences = ""
        for name, about in rules.described().items():
            names |= {name, *about.choices}
            sentences += about.label + " ".join(about.sentence(choice) for choice in about.choices)
        names -= {name for name in names if name in sentences}
    return sorted(name for name in names if "-" in name.strip("-") or "_" in name)


def faults(page: "Page") -> list[str]:
    """What is wrong with the screen that is shown."""
    page.evaluate(_SETTLED)
    found: list[str] = page.evaluate(_FAULTS, {"target": design.SIZES.target, "rawNames": _raw_names()})
    return found


def _side_by_side(rows: Sequence[Sequence[Path]], file: Path) -> None:
    pictures = [[Image.open(path) for path in row] for row in rows]
    width = max(sum(picture.width + GAP for picture in row) for row in pictures) - GAP
    height = sum(row[0].height + GAP for row in pictures) - GAP
    sheet, top = Image.new("RGB", (width, height), "white"), 0
    for row in pictures:
        left = 0
        for picture in row:
            sheet.paste(picture, (left, top))
            left += picture.width + GAP
        top += row[0].height + GAP
    sheet.save(file, compress_level=3)


class Photographer:
    def __init__(self, page: "Page", folder: Path) -> None:
        self._page, self._folder = page, folder
        self._session = page.context.new_cdp_session(page)  # its screenshots are quicker than Playwright's own
        self.taken, self.faults = 0, 0
        (folder / "sheets").mkdir(parents=True, exist_ok=True)

    def file(self, screen: str, size: str = "390", theme: str = "light") -> Path:
        return self._folder / f"{screen}-{size}-{theme}.png"

    def _shoot(self, screen: str) -> None:
        for size, (width, height) in SIZES.items():
            self._page.set_viewport_size({"width": width, "height": height})
            for fault in faults(self._page):
                print(f"{screen} at {size}: {fault}", flush=True)
                self.faults += 1
            for theme in THEMES:
                self._page.emulate_media(color_scheme=theme)
                shot = self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
                self.file(screen, size, theme).write_bytes(base64.b64decode(shot["data"]))
                self.taken += 1

    def shoot_all(self, table: str, screens: Iterable[str]) -> None:
        """Photograph each screen as it comes, and make their contact sheets."""
        names = []
        for screen in screens:
            names.append(f"{table}-{screen}")
            self._shoot(names[-1])
        for size in SIZES:
            rows = [[self.file(name, size, theme) for name in names] for theme in THEMES]
            _side_by_side(rows, self._folder / "sheets" / f"{table}-{size}.png")


def _drawn(tour: Tour, *tours: Iterator[str]) -> Iterator[str]:
    """The screens of some tours, each once the page has caught up with the game."""
    for screens in tours:
        for screen in screens:
            tour.catch_up()
            yield screen


def _with_a_camera(tour: Tour, server: Server) -> Iterator[str]:
    """The demo's revoke, the page of plain http, this phone filming, and at last the computer closed."""
    companion, page = tour.companion, tour.page
    tour.do(Demo(None))
    until(lambda: companion.state.table and companion.state.table.alert)
    tour.tap("Table")
    page.wait_for_selector(".exhibit img[src]")
    yield "demo"
    page.goto(server.addresses[0])
    page.wait_for_selector("#score .tile")
    yield "scoreboard"
    join(page, server.addresses[0])
    be_the_camera(page)
    page.locator("#take-over:visible, [data-asking=alert] video").first.click()  # unless the demo has ended
    page.wait_for_selector("[data-asking=alert] h1")
    yield "filming"
    page.get_by_role("button", name="Stop").click()
    tour.tap("Table")
    server.close()
    page.wait_for_selector(".stale")
    yield "closed"


def _photograph(tour: Tour, server: Server, photographer: Photographer, games: Sequence[str]) -> None:
    for kind in (name for name in games if name in KINDS):
        for count in sorted(set(KINDS[kind].seats)):
            players = long_names(count)
            screens = _drawn(tour, tour.set_up(kind, players), tour.game(kind, players))
            photographer.shoot_all(f"{kind}-{count}", screens)
    if "review" in games:
        with tempfile.TemporaryDirectory() as scratch:
            photographer.shoot_all("review", tour.after_the_hand(Path(scratch)))
    if "others" in games:
        in_spades = _drawn(tour, tour.game("spades", home.DEMO_PLAYERS))
        photographer.shoot_all("manual", (screen for screen in in_spades if f"manual-{screen}" in MANUAL))
        photographer.shoot_all("common", _drawn(tour, tour.other_screens()))
        photographer.shoot_all("others", _with_a_camera(tour, server))


def main() -> int:
    everything = [*KINDS, "review", "others"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    about = "`review` is the board after the hand, and `others` all else"
    parser.add_argument("--games", nargs="+", choices=everything, default=everything, help=about)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRICKWATCH_HOME"] = scratch
        film = Path(scratch, "film.mjpeg")
        as_camera(home.DEMO_CLIP, film, seconds=5)
        listen = Listen("127.0.0.1", 0, NAME)
        with Companion() as companion, closing(Server(companion, listen)) as server, chromium(film) as browser:
            tour = Tour(companion, phone(browser))
            tour.page.on("pageerror", lambda error: print(f"a script failed: {error.stack}"))
            join(tour.page, server.addresses[0])
            photographer = Photographer(tour.page, options.folder)
            _photograph(tour, server, photographer, options.games)
    if "others" in options.games:
        _side_by_side([[photographer.file(screen) for screen in MANUAL]], options.folder / "phones.png")
    print(f"{photographer.taken} pictures, {photographer.faults} faults")
    return 1 if photographer.faults else 0


if __name__ == "__main__":
    sys.exit(main())
