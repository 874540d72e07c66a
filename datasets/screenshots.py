"""Takes the manual's screenshots, from the real window and the project's own cards.

python -m datasets.screenshots docs/pictures
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import cv2
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from companion import home
from companion.feed import SourceSettings
from datasets.games import props
from datasets.games.dealing import NAMES, deal
from datasets.games.stills import Photographer
from gui.app import prepare
from gui.window import Window
from scorekeeper import Card, Hearts, Phase10, Rules
from scorekeeper.games import KINDS


def wait(until: Callable[[], object], patience: float = 300) -> None:
    deadline = time.monotonic() + patience
    while not until():
        if time.monotonic() > deadline:
            raise TimeoutError("the window never reached the state to be pictured")
        QApplication.processEvents()
        time.sleep(0.01)


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder, self.window = folder, Window()
        self.window.resize(1280, 720)
        self.window.show()

    def settle(self, seconds: float = 0) -> None:
        settled = time.monotonic() + seconds
        wait(lambda: time.monotonic() > settled and not self.window.link.busy)

    def press(self, text: str, within: QWidget) -> None:
        self.settle()
        next(key for key in within.findChildren(QPushButton) if key.isVisible() and key.text() == text).click()

    def take(self, name: str) -> None:
        self.settle(0.25)
        self.window.notice.hide()
        self.window.grab().save(str(self.folder / f"{name}.png"))

    def setup(self) -> None:
        page = self.window.setup
        self.window.preferences.set("players", "\n".join(NAMES[:6]))
        self.window.set_up()
        page.seating.set_players(list(NAMES[:4]))
        page.camera.use(str(home.DEMO_CLIP))
        page.camera.preview.set_area(QRectF(0.2, 0.04, 0.6, 0.92))
        wait(page.camera.ready.text)
        self.take("setup")

    def table(self) -> None:
        game, rng, page = Hearts(NAMES[:4], Rules(target=45)), Random(2), self.window.table
        for _ in range(3):
            game.set_plays(deal(rng).plays())
        game.adjust({NAMES[3]: 5}, "Spilt the tea")
        self.window.start(game, SourceSettings(str(home.DEMO_CLIP), speed=1.5))
        wait(lambda: page.trick.isVisible() and sum(slot.played for slot in page.grid.slots) >= 15)
        self.take("table")
        wait(page.alert.isVisible)
        self.take("revoke")
        self.press("Uphold", page)
        self.window.set_theme("dark")
        wait(page.winner.isVisible)
        self.take("sheet")
        self.window.set_theme("light")

    def calls(self) -> None:
        kind, page = KINDS["spades"], self.window.table
        self.window.start(kind.start(NAMES[:4], kind.rules()), None)
        self.press(NAMES[3], page.calls)
        for player, bid in zip(NAMES, ("4", "nil", "3"), strict=False):
            self.settle()
            self.press(bid, dict(page.calls.rows)[f"{player} bids"])
        for card in ("AC", "4C", "9C", "2C", "KD", "3D"):
            page.play(Card.parse(card))
        self.take("calls")

    def review(self, folder: Path) -> None:
        rng, page = Random(5), self.window.review
        folder.mkdir()
        camera = Photographer(None, props.cloth(rng, None), rng)
        for number, lying in enumerate(camera.arrange(deal(rng), "seats"), 1):
            cv2.imwrite(str(folder / f"IMG_{number + 4100}.jpg"), camera.shoot(lying))
        self.window.review_photos([folder], Hearts(NAMES[:4]), "seats", None)
        wait(lambda: page.replay.isVisible() and not page.progress.isVisible())
        page.replay.step(6)
        self.take("review")

    def phase10(self) -> None:
        game = Phase10(NAMES[:4])
        for points, made in (
            ((0, 25, 60, 15), "Ann Ben Dan"),
            ((35, 5, 0, 80), "Ben Cat"),
            ((10, 0, 45, 20), "Ann Ben Dan"),
        ):
            game.score_hand(dict(zip(NAMES, points, strict=False)), made.split())
        self.window.start(game, None)
        for number, key in enumerate(("7", "7", "7", "Wild", "3", "4", "5", "6")):
            self.press(("Red", "Blue", "Green")[number % 3], self.window.table.counter)
            self.press(key, self.window.table.counter)
        self.take("phase10")


def main() -> None:
    parser = argparse.ArgumentParser(description="Take the manual's screenshots.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", TRICKWATCH_HOME=scratch)
        prepare()
        studio = Studio(folder)
        try:
            studio.setup()
            studio.table()
            studio.calls()
            studio.review(Path(scratch) / "photographs")
            studio.phase10()
        finally:
            studio.window.close()


if __name__ == "__main__":
    main()
