"""Every screen of every game, with the fewest players and the most, all with long names."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import cv2
from PIL import Image

from companion import home
from companion.commands.laptop import Leave, Start
from companion.commands.setup import CancelSetup, NewGame, SetPlayers
from companion.commands.table import EndGame
from datasets.board_scenes import BoardScenes
from datasets.screenshots.games import add_deal, after_rounds, new_game
from datasets.screenshots.studio import Studio
from datasets.seasons import spreadsheet, store_seasons
from gui.sheet import sharing
from scorekeeper.games import KINDS
from scorekeeper.ledger import Game
from scorekeeper.tricks.game import TrickGame

THEMES = ("light", "dark")
WIDTHS = {500: 960, 720: 1280, 1080: 1920}  # of the window, by its height
LONG_NAMES = (
    *("Christabelle", "Maximilianus", "Wilhelmina R", "Bartholomeus", "Alexandrinna", "Konstantinos"),
    *("Evangelina M", "Montgomery J", "Scheherazade", "Ferdinanda P", "Gwendolyn St", "Hieronymus B"),
    *(f"Annabella {number}" for number in range(13, 31)),
)
GROWING_FIGURES = "Ann\tBen\n5\t2\n9\t8\n20\t11"  # which may be running totals
ROUNDS = 3
PART_OF_A_DEAL = 0.43
A_TRICK_IN_THE_DEMO = 7.5  # seconds into its clip
THUMBNAIL = (640, 360)
THUMBNAILS_ACROSS = 3
THUMBNAILS_ON_A_SHEET = 15


class Survey:
    """Takes each screen in one theme, at one size."""

    def __init__(self, studio: Studio, theme: str, height: int) -> None:
        studio.window.set_theme(theme)
        studio.window.resize(WIDTHS[height], height)
        self._studio = studio
        self._page = studio.window.table
        self._look = f"{theme}-{height}"
        clip = cv2.VideoCapture(str(home.DEMO_CLIP))
        clip.set(cv2.CAP_PROP_POS_MSEC, A_TRICK_IN_THE_DEMO * 1000)
        _, self._frame = clip.read()
        clip.release()

    def _take(self, name: str) -> None:
        self._studio.take(f"{self._look}-{name}")
        self._studio.close_dialog()

    def _sit_down(self, game: Game) -> None:
        self._studio.send(Start(game))

    def game(self, kind: str, players: Sequence[str]) -> None:
        studio = self._studio
        name = f"{kind}-{len(players)}"
        studio.send(Leave())
        studio.send(NewGame(kind))
        studio.send(SetPlayers(tuple(players)))
        self._take(f"{name}-setup")
        studio.send(CancelSetup())
        self._sit_down(new_game(kind, players))
        self._take(f"{name}-start")
        if studio.table.asking == "calling" and studio.table.calling and len(studio.table.calling.calls) > 1:
            self._page.asking.calls.keys.rows[0][1].buttons[0].click()
            self._take(f"{name}-calls")
        game = after_rounds(kind, players, ROUNDS)
        if isinstance(game, TrickGame):
            add_deal(game, Random(2), PART_OF_A_DEAL)
        self._sit_down(game)
        self._take(f"{name}-play")
        if isinstance(game, TrickGame):
            self._take_watched(f"{name}-camera")
            revoked = after_rounds(kind, players, 1)
            assert isinstance(revoked, TrickGame)
            add_deal(revoked, Random(3), revoke=True)
            self._sit_down(revoked)
            self._take(f"{name}-revoke")
            self._sit_down(after_rounds(kind, players, ROUNDS))
        studio.send(EndGame())
        self._take(f"{name}-won")
        paper = studio.folder / f"paper-{name}.png"
        if paper not in studio.taken:  # it is the same in every look
            studio.taken.append(paper)
            sharing.picture(studio.table.grid).save(str(paper))

    def _take_watched(self, name: str) -> None:
        """The table as it is drawn under a camera. A still from the demo stands in for the picture, and is not read."""
        state = self._studio.window.link.state
        table = self._studio.table
        assert table.tricks
        self._page.show_state(
            replace(state, table=replace(table, watched=True, tricks=replace(table.tricks, by_hand=False)))
        )
        self._page.felt.show_picture(self._frame)
        self._take(name)

    def after_the_hand(self) -> None:
        def press(words: str) -> None:
            self._studio.settle()
            self._studio.press(words)

        with tempfile.TemporaryDirectory() as scratch:
            for screen in BoardScenes(self._studio.window.link.companion, press).every(LONG_NAMES[:7], Path(scratch)):
                self._take(f"board-{screen}")

    def shared_screens(self) -> None:
        """Those that are much the same for every game."""
        studio = self._studio
        game = after_rounds("hearts", LONG_NAMES[:4], ROUNDS)
        assert isinstance(game, TrickGame)
        add_deal(game, Random(2), PART_OF_A_DEAL)
        self._sit_down(game)
        studio.press("More")
        self._take("more")
        studio.press("Type the")
        self._take("typing")
        next(card for card in self._page.felt.buttons if card.card).click()
        self._take("correcting")
        game = new_game("hearts", LONG_NAMES[:4])
        assert isinstance(game, TrickGame)
        add_deal(game, Random(2), PART_OF_A_DEAL)
        game.set_plays([replace(play, doubted=n == 5, asked=n == 5) for n, play in enumerate(game.current_deal.plays)])
        self._sit_down(game)
        self._take("question")
        studio.window.navigation.show_history()
        self._take("history")
        studio.press("Replay")
        self._take("replay")
        studio.press("Back")
        studio.window.begin_review()
        self._take("review")
        studio.press("Close the review")
        studio.send(Leave())
        self._take("home")

    def history_screens(self) -> None:
        studio = self._studio
        for name, cells in (("import", spreadsheet(LONG_NAMES[:4])), ("import-question", GROWING_FIGURES)):
            studio.window.files.take_text(cells)
            self._take(name)
        studio.window.navigation.show_history()
        studio.settle()
        studio.press("Set the date")
        self._take("date")
        studio.press("Merge players")
        self._take("merge")
        studio.press("Standings")
        self._take("standings")
        studio.window.navigation.go_back()


def _contact_sheets(pictures: Sequence[Path], folder: Path) -> None:
    width, height = THUMBNAIL
    for number, first in enumerate(range(0, len(pictures), THUMBNAILS_ON_A_SHEET), 1):
        sheet = Image.new(
            "RGB", (THUMBNAILS_ACROSS * width, THUMBNAILS_ON_A_SHEET // THUMBNAILS_ACROSS * height), "grey"
        )
        for place, path in enumerate(pictures[first : first + THUMBNAILS_ON_A_SHEET]):
            down, across = divmod(place, THUMBNAILS_ACROSS)
            with Image.open(path) as picture:
                picture.thumbnail((width - 6, height - 6))
                sheet.paste(picture, (across * width + 3, down * height + 3))
        sheet.save(folder / f"contact-{number:02}.png")


def take_all(studio: Studio, kinds: Sequence[str], themes: Sequence[str], heights: Sequence[int]) -> None:
    store_seasons(LONG_NAMES[:4])
    for theme, height in product(themes, heights):
        survey = Survey(studio, theme, height)
        survey.history_screens()
        survey.shared_screens()
        survey.after_the_hand()
        for kind in kinds:
            for seats in sorted(set(KINDS[kind].seats)):
                survey.game(kind, LONG_NAMES[:seats])
    _contact_sheets(sorted(studio.taken), studio.folder)
