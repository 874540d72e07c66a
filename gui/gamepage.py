"""What every game's page has: the totals, a status line, undo, and a camera if there is one."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.controls import Label, button, sentence
from gui.picture import Picture
from gui.preferences import Preferences
from gui.scores import Scores, Tile
from gui.sheet import SheetView
from gui.sounds import Sounds
from gui.threads import Eye, G, Link
from trickwatch import sitting
from trickwatch.feed import Glance, Onlooker, Sight, Tuning
from vision.reader import Reader


class GamePage(QWidget, Generic[G]):
    shown = Signal()  # the tiles or the status line changed
    replay_wanted = Signal(int)  # a deal's place in the game

    def __init__(
        self, link: Link[G], eye: Eye, tuning: Tuning | None, preferences: Preferences, sounds: Sounds
    ) -> None:
        super().__init__()
        self.link, self.eye, self.tuning, self.preferences, self.sounds = link, eye, tuning, preferences, sounds
        self.scores, self.status, self.sheet = Scores(), Label(role="title", wrap=False), SheetView()
        self.scores.setMaximumHeight(140)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.camera, self.warning = Picture("What the camera sees", "Opening the camera…"), Label(role="warning")
        self.camera.setFixedHeight(192)
        self.undo = button("Undo", lambda: link.do(sitting.undo))
        self.commands: list[QAction] = []
        self.build()
        link.changed.connect(self.refresh)
        eye.seen.connect(self.see)
        self.refresh()
        self.look()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.undo.setEnabled(self.link.game.next_undo is not None)
        self.camera.setVisible(bool(self.tuning) and self.preferences.get("camera", True))

    def onlooker(self) -> Callable[[Reader], Onlooker]:
        return Glance

    def look(self) -> None:
        if self.tuning:
            self.eye.watch(self.tuning, self.onlooker())

    def announce(self, tiles: Sequence[Tile], status: str) -> None:
        self.scores.show_tiles(tiles)
        self.status.say(status)
        self.shown.emit()

    def headline(self) -> str:
        """For the scoreboard."""
        return self.status.text()

    def warnings(self, sight: Sight) -> list[str]:
        return [sentence(sight.problem)] if sight.problem else list(sight.advice)

    def see(self, sight: Sight) -> None:
        self.camera.blank = "The video has ended" if sight.ended and not sight.problem else "No picture"
        if self.camera.isVisible() or sight.picture is None:
            self.camera.show_array(sight.picture)
        text = " ".join(self.warnings(sight))
        if text and not self.warning.text():
            self.sounds.play("warning")
        self.warning.say(text)
