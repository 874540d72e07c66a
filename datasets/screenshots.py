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
from PySide6.QtWidgets import QApplication, QWidget

from companion import home
from companion.feed import SourceSettings
from datasets.games import props
from datasets.games.dealing import NAMES, deal
from datasets.games.stills import Photographer
from gui.app import prepare
from gui.phase10.page import Phase10Page
from gui.tricks.page import HeartsPage
from gui.window import Window
from scorekeeper import Hearts, Phase10


def wait(until: Callable[[], object], patience: float = 120) -> None:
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

    def take(self, name: str, widget: QWidget | None = None) -> None:
        settled = time.monotonic() + 0.25
        wait(lambda: time.monotonic() > settled and not self.window.worker.pending)
        (widget or self.window).grab().save(str(self.folder / f"{name}.png"))

    def setup(self) -> None:
        page = self.window.setup
        self.window.set_up()
        page.seating.set_players(list(NAMES[:4]))
        page.use(str(home.DEMO_CLIP))
        page.preview.set_area(QRectF(0.2, 0.04, 0.6, 0.92))
        wait(lambda: len(self.window.feed_link.preview.sightings) >= 3)
        self.take("setup")

    def table(self) -> None:
        game, rng = Hearts(NAMES[:4]), Random(2)
        for _ in range(3):
            game.set_plays(deal(rng).plays())
        self.window.start(game, SourceSettings(str(home.DEMO_CLIP), speed=1.5))
        wait(lambda: self.window.page)
        page = self.window.page
        assert isinstance(page, HeartsPage)
        wait(lambda: len(page.link.game.deals) == 4 and len(page.link.game.deals[3].plays) == 15)
        self.take("table")
        wait(lambda: page.alert.isVisible())
        self.take("revoke")
        page.alert.uphold.click()
        self.window.menus.set_theme("dark")
        wait(lambda: self.window.feed_link.preview.ended)
        self.take("sheet")
        self.window.menus.set_theme("light")

    def review(self, folder: Path) -> None:
        rng = Random(5)
        camera = Photographer(None, props.cloth(rng, None), rng)
        for number, lying in enumerate(camera.arrange(deal(rng), "seats"), 1):
            cv2.imwrite(str(folder / f"IMG_{number + 4100}.jpg"), camera.shoot(lying))
        self.window.review_photos([folder], Hearts(NAMES[:4]), "seats", None)
        wait(lambda: self.window.review.replay)
        assert self.window.review.replay
        self.window.review.replay.step(6)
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
        wait(lambda: isinstance(self.window.page, Phase10Page))
        assert isinstance(self.window.page, Phase10Page)
        for number, key in enumerate(("7", "7", "7", "Wild", "3", "4", "5", "6")):
            self.window.page.counter.colour.setCurrentIndex(number % 3)
            self.window.page.counter.keys[key].click()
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
            studio.review(Path(scratch))
            studio.phase10()
        finally:
            studio.window.close()


if __name__ == "__main__":
    main()
