"""Works the window as a person would, and takes its picture."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from companion.command import Command
from companion.state import Table
from datasets.screenshots.checks import faults
from gui.widgets.controls import Button
from gui.window import Window

PATIENCE = 300  # seconds
LOOK_EVERY = 10  # milliseconds


def wait(until: Callable[[], object]) -> None:
    """Let the window run until something holds."""
    deadline = time.monotonic() + PATIENCE
    alarm = QTimer(interval=LOOK_EVERY)
    alarm.start()
    while not until():
        if time.monotonic() > deadline:
            raise TimeoutError("the window never reached the state to be pictured")
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.taken: list[Path] = []
        self.faults: list[str] = []
        self.window = Window()
        self.window.resize(1280, 720)
        self.window.show()
        self.settle()

    @property
    def table(self) -> Table:
        assert self.window.link.state.table
        return self.window.link.state.table

    @property
    def dialog(self) -> QDialog | None:
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return shown[-1] if shown else None

    def settle(self) -> None:
        """Wait for every reply, and for the layouts, which take a turn for each level of them."""
        for _ in range(4):
            wait(lambda: not self.window.link.busy)
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def send(self, command: Command | None) -> None:
        self.window.link.send(command)
        self.settle()

    def press(self, words: str, within: QWidget | None = None) -> None:
        """Press the button whose words or name are these, or else begin so."""
        buttons = (within or self.dialog or self.window).findChildren(Button)
        shown = [button for button in buttons if button.isVisible()]
        found = [button for button in shown if button.words.startswith(words) or button.accessibleName() == words]
        min(found, key=lambda button: len(button.words)).click()
        self.settle()

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.reject()
        self.settle()

    def picture(self) -> QImage:
        """The window, with any dialog over the middle of it."""
        picture = self.window.grab().toImage()
        if dialog := self.dialog:
            with QPainter(picture) as painter:
                painter.fillRect(picture.rect(), QColor(0, 0, 0, 110))
                painter.drawPixmap(picture.rect().center() - dialog.rect().center(), dialog.grab())
        return picture

    def take(self, name: str, with_notice: bool = False) -> None:
        """Check the screen, and save its picture."""
        if not with_notice:
            self.window.notice.fade()
        self.settle()
        self.faults += [f"{name}: {fault}" for fault in faults(self.dialog or self.window)]
        self.taken.append(self.folder / f"{name}.png")
        self.picture().save(str(self.taken[-1]))
