"""The manual's pictures, and the README's moving picture of a deal."""

import time
from pathlib import Path
from random import Random

from PIL import Image, ImageQt
from PySide6.QtGui import QImage

from companion import home
from companion.commands.laptop import Leave, Start
from companion.commands.setup import NewGame, SetPlayers, SetSource
from companion.feed import SourceSettings
from datasets.board_scenes import photographed_revoke
from datasets.games.dealing import NAMES, deal
from datasets.screenshots.games import after_rounds, new_game
from datasets.screenshots.studio import Studio, wait
from gui.dialog import FormDialog
from scorekeeper import Hearts, Rules
from vision.sources.framing import Framing

FOUR = NAMES[:4]
FILM_SIZE = (880, 495)
FILM_STEP = 0.14  # seconds between frames
FILM_FROM_TRICK = 3
FILM_COLOURS = 96
LAST_FRAME_FOR = 3500  # milliseconds


def _setup(studio: Studio) -> None:
    studio.take("home")
    studio.send(NewGame("hearts"))
    studio.send(SetPlayers(FOUR))
    studio.send(SetSource(SourceSettings(str(home.DEMO_CLIP), Framing((0.16, 0.02, 0.84, 0.98)))))
    wait(lambda: studio.window.link.state.setup and studio.window.link.state.setup.camera.ready)
    studio.take("setup")


def _shrunk(picture: QImage) -> Image.Image:
    return ImageQt.fromqimage(picture).convert("RGB").resize(FILM_SIZE, Image.Resampling.LANCZOS)


def _save_film(frames: list[Image.Image], path: Path) -> None:
    """As a GIF, with one palette and no dithering, so that what stands still costs nothing."""
    samples = [*frames[:: len(frames) // 4], frames[-1]]
    width, height = FILM_SIZE
    together = Image.new("RGB", (width, height * len(samples)))
    for place, sample in enumerate(samples):
        together.paste(sample, (0, place * height))
    palette = together.quantize(FILM_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [round(FILM_STEP * 1000)] * len(rest) + [LAST_FRAME_FOR]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def _wait_until(moment: float) -> None:
    wait(lambda: time.monotonic() > moment)


def _watched_deal(studio: Studio) -> None:
    """The demo's deal, as the fourth of a game."""
    page = studio.window.table
    game = Hearts(FOUR, Rules(target=45))
    rng = Random(2)
    for _ in range(3):
        game.set_plays(deal(rng).plays())
    game.adjust({FOUR[3]: 5}, "Spilt the tea")
    studio.send(Start(game, SourceSettings(str(home.DEMO_CLIP))))

    def trick_number() -> int:
        return next((button.trick.number for button in page.strip.buttons if button.trick.current), 0)

    wait(lambda: not studio.table.between and trick_number() >= FILM_FROM_TRICK)
    frames = []
    table_is_taken = False
    while not studio.table.alert:
        due = time.monotonic() + FILM_STEP
        frames.append(studio.picture())
        if (
            not table_is_taken
            and trick_number() > FILM_FROM_TRICK
            and sum(slot.played for slot in page.felt.slots) == 3
        ):
            studio.take("table")
            table_is_taken = True
        _wait_until(due)
    studio.take("revoke")
    frames.append(studio.picture())
    studio.press("Uphold")
    studio.window.set_theme("dark")
    wait(page.winner.isVisible)
    studio.take("sheet")
    studio.window.set_theme("light")
    _save_film([_shrunk(frame) for frame in frames], studio.folder / "deal.gif")


def _calls(studio: Studio) -> None:
    """Spades with no camera: two deals that are typed, and half the bids of a third."""
    keys = studio.window.table.asking.calls.keys
    studio.send(Start(new_game("spades", FOUR)))
    studio.press(FOUR[3], keys)
    for bids, tricks in ((("4", "2", "3", "3"), "5233"), (("nil", "3", "5", "4"), "3046")):
        for bid in bids:
            studio.press(bid, keys)
        studio.press("Type the tricks")
        assert isinstance(studio.dialog, FormDialog)
        for editor, taken in zip(studio.dialog.fields.editors, tricks, strict=False):
            editor.write(taken)
        studio.dialog.go.click()
        studio.settle()
    for bid in ("4", "3"):
        studio.press(bid, keys)
    studio.take("calls")


def _phase10(studio: Studio) -> None:
    studio.send(Start(after_rounds("phase10", FOUR, 3)))
    studio.press("Count a hand")
    for key in ("3", "4", "5", "Wild", "7", "8", "9"):
        studio.press(key, studio.window.table.asking.counter)
    studio.take("phase10")


def _review(studio: Studio, folder: Path) -> None:
    folder.mkdir()
    _, paths = photographed_revoke(FOUR, folder)
    studio.send(Leave())
    studio.window.review_photos(paths, Hearts(FOUR), "seats", None)
    studio.settle()
    studio.press("Tricks")
    studio.take("review")


def take_all(studio: Studio, scratch: Path) -> None:
    _setup(studio)
    _watched_deal(studio)
    _calls(studio)
    _phase10(studio)
    _review(studio, scratch / "photographs")
