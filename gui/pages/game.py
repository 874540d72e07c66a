"""What every game's page has: the totals, a status line, undo, and a camera if there is one."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from companion import sitting
from companion.feed import FrameHandler, Preview, Scanner, SourceSettings
from gui.preferences import Preferences
from gui.threads import FeedLink, G, Link
from gui.widgets.controls import Label, button, sentence
from gui.widgets.picture import Picture
from gui.widgets.scores import Scores, Tile
from gui.widgets.sheet import SheetView
from gui.widgets.sounds import Sounds
from vision.reader import Reader


class GamePage(QWidget, Generic[G]):
    shown = Signal()  # the tiles or the status line changed
    replay_wanted = Signal(int)  # a deal's place in the game

    def __init__(
        self,
        link: Link[G],
        feed_link: FeedLink,
        source_settings: SourceSettings | None,
        preferences: Preferences,
        sounds: Sounds,
    ) -> None:
        super().__init__()
        self.link, self.feed_link, self.source_settings, self.preferences, self.sounds = (
            link,
            feed_link,
            source_settings,
            preferences,
            sounds,
        )
        self.scores, self.status, self.sheet = Scores(), Label(role="title", wrap=False), SheetView()
        self.scores.setMaximumHeight(140)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.camera, self.warning = Picture("What the camera sees", "Opening the camera…"), Label(role="warning")
        self.camera.setFixedHeight(192)
        self.undo = button("Undo", lambda: link.do(sitting.undo))
        self.commands: list[QAction] = []
        self.build()
        link.changed.connect(self.refresh)
        feed_link.seen.connect(self.see)
        self.refresh()
        self.look()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.undo.setEnabled(self.link.game.next_undo is not None)
        self.camera.setVisible(bool(self.source_settings) and self.preferences.get("camera", True))

    def handler(self) -> Callable[[Reader], FrameHandler]:
        return Scanner

    def look(self) -> None:
        if self.source_settings:
            self.feed_link.watch(self.source_settings, self.handler())

    def announce(self, tiles: Sequence[Tile], status: str) -> None:
        self.scores.show_tiles(tiles)
        self.status.say(status)
        self.shown.emit()

    def headline(self) -> str:
        """For the scoreboard."""
        return self.status.text()

    def warnings(self, preview: Preview) -> list[str]:
        return [sentence(preview.problem)] if preview.problem else list(preview.advice)

    def see(self, preview: Preview) -> None:
        self.camera.blank = "The video has ended" if preview.ended and not preview.problem else "No picture"
        if self.camera.isVisible() or preview.picture is None:
            self.camera.show_array(preview.picture)
        text = " ".join(self.warnings(preview))
        if text and not self.warning.text():
            self.sounds.play("warning")
        self.warning.say(text)
