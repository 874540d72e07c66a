import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMenu

from gui.window import Window


class Person:
    """Someone at the real window."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.open()

    def open(self):
        self.window = Window()
        self.window.resize(1280, 720)
        self.window.show()
        self.settle()

    @property
    def page(self):
        return self.window.page

    @property
    def game(self):
        return self.page.link.game

    def wait(self, until, seconds=60):
        self.qtbot.waitUntil(lambda: bool(until()), timeout=seconds * 1000)

    def settle(self):
        self.wait(lambda: not (self.window.worker.pending or self.window.review.reading.pending))
        QApplication.processEvents()

    def click(self, target, within=None):
        """A button, or the visible one with that text."""
        if isinstance(target, str):
            buttons = (within or self.window).findChildren(QAbstractButton)
            target = next(each for each in buttons if each.isVisible() and each.text().startswith(target))
        assert target.isVisible()
        assert target.isEnabled()
        self.qtbot.mouseClick(target, Qt.MouseButton.LeftButton)
        self.settle()

    def type(self, widget, keys):
        self.qtbot.keyClicks(widget, keys)
        self.settle()

    def command(self, text):
        """From any menu."""
        actions = [action for menu in self.window.findChildren(QMenu) for action in menu.actions()]
        next(each for each in actions if each.text().replace("&", "").startswith(text) and each.isEnabled()).trigger()
        self.settle()

    def choose(self, text):
        menu = next(menu for menu in self.window.findChildren(QMenu) if menu.isVisible())
        next(action for action in menu.actions() if action.text() == text).trigger()
        menu.close()
        self.settle()

    @property
    def dialog(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    def sit(self, game, source_settings=None):
        self.window.start(game, source_settings)
        self.settle()

    def totals(self):
        return {tile.name: tile.total for tile in self.page.scores.tiles}


@pytest.fixture
def person(qtbot):
    before = set(threading.enumerate())
    someone = Person(qtbot)
    yield someone
    someone.window.close()
    someone.window.deleteLater()
    assert [
        thread.name
        for thread in set(threading.enumerate()) - before
        if thread.name.startswith(("feed", "camera", "worker"))
    ] == []
