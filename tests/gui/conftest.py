import threading
import time

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QComboBox, QDialog, QFileDialog, QMenu, QWidget

from gui.window import Window

LEFT = Qt.MouseButton.LeftButton


class Person:
    """Someone at the real window. `clicks` counts what they have pressed."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self._patch, self.clicks = qtbot, monkeypatch, 0
        self.open()

    def open(self):
        self.window = Window()
        self.window.resize(1366, 700)
        self.window.show()
        self.page = self.window.table
        self.settle()

    def leave(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.leave()
        self.open()

    def wait(self, until, seconds=60):
        began = time.monotonic()
        while not until():
            waited = time.monotonic() - began
            assert waited < seconds, f"the window never came to it, and says {self.page.status.text()!r}"
            time.sleep(min(0.001 + waited / 10, 0.05))
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)

    def settle(self):
        for _ in range(2):  # what is drawn may ask for pictures
            QApplication.processEvents()
            self.wait(lambda: not self.window.link.busy)

    def buttons(self, within=None):
        return [b for b in (within or self.dialog or self.window).findChildren(QAbstractButton) if b.isVisible()]

    def click(self, target, within=None):
        """A button, or the visible one whose text is that, or else begins so."""
        if isinstance(target, str):
            found = [each for each in self.buttons(within) if each.text().startswith(target)]
            assert found, (target, [each.text() for each in self.buttons(within) if each.text()])
            target = min(found, key=lambda each: len(each.text()))
        assert target.isVisible()
        assert target.isEnabled()
        self._press(target, target.rect().center())

    def _press(self, widget, at):
        self.qtbot.mouseClick(widget, LEFT, pos=at)
        self.clicks += 1
        self.settle()

    def cell(self, row, player=None):
        """Click the sheet: a row by its label, or with None the heading."""
        cells, heading, lines = self.page.sheet.cells, *self._sheet()
        across = heading.index(player) if player else 0
        assert cells.isVisible()
        if row is None:
            header = cells.horizontalHeader()
            self._press(header.viewport(), QPoint(header.sectionViewportPosition(across) + 20, 8))
        else:
            cells.scrollToItem(item := cells.item([line[0] for line in lines].index(row), across))
            self._press(cells.viewport(), cells.visualItemRect(item).center())

    def _sheet(self):
        cells = self.page.sheet.cells
        across = range(cells.columnCount() - 1)
        lines = [[cells.item(down, n).text() for n in across] for down in range(cells.rowCount())]
        return [cells.horizontalHeaderItem(n).text() for n in across], lines

    def sheet(self):
        """As it is drawn, without the remarks."""
        assert self.page.sheet.isVisible()
        return {label: cells for label, *cells in self._sheet()[1]}

    def field(self, name):
        widgets = (self.dialog or self.window).findChildren(QWidget)
        return next(each for each in widgets if each.accessibleName() == name and each.isVisible())

    def fill(self, named=(), **more):
        for name, value in (dict(named) | more).items():
            field = self.field(name)
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, QComboBox):
                assert field.findText(value) >= 0
                field.setCurrentText(value)
            else:
                field.setText(str(value))

    def send(self, named=(), **more):
        self.fill(named, **more)
        self.click((self.dialog or self.page.pad).go)

    def type(self, widget, keys):
        self.qtbot.keyClicks(widget, keys)
        self.settle()

    def command(self, text):
        """From any menu, which takes two clicks."""
        actions = [action for menu in self.window.menuBar().findChildren(QMenu) for action in menu.actions()]
        next(each for each in actions if each.text().replace("&", "").startswith(text) and each.isEnabled()).trigger()
        self.clicks += 2
        self.settle()

    def call(self, label, answer):
        self.click(answer, dict(self.page.calls.rows)[label])

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        self.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.NoModifier))
        self.settle()

    def will_choose(self, path):
        for asking in ("getSaveFileName", "getOpenFileName"):
            self._patch.setattr(QFileDialog, asking, lambda *_: (str(path), ""))
        return path

    @property
    def dialog(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    @property
    def status(self):
        return self.page.winner.outcome if self.page.winner.isVisible() else self.page.status.text()

    @property
    def notice(self):
        return self.window.notice.text() if self.window.notice.isVisible() else ""

    def sit(self, game, camera=None):
        self.window.start(game, camera)
        self.settle()

    def set_up(self, game, players, preset=None, options=()):
        """With no camera."""
        self.command("New game")
        setup = self.window.setup
        self.click(game)
        setup.seating.line.setText(players)
        setup.camera.use("")
        if preset:
            setup.rules.presets.setCurrentText(preset)
            setup.rules.presets.textActivated.emit(preset)
        if options:
            self.click("House rules")
            self.send(options)
        self.click("Start")
        assert self.page.isVisible()

    def totals(self):
        return {tile.name: tile.total for tile in self.page.scores.tiles}

    def played(self):
        """The grid's cards, trick by trick and seat by seat; None for one that lies face down."""
        keys = [key for key in self.page.grid.buttons if not key.isHidden() and "no card" not in key.accessibleName()]
        return [key.card and str(key.card) for key in keys]


@pytest.fixture
def person(qtbot, monkeypatch):
    before = set(threading.enumerate())
    someone = Person(qtbot, monkeypatch)
    yield someone
    someone.leave()
    left = [thread.name for thread in set(threading.enumerate()) - before]
    assert [name for name in left if name.startswith(("feed", "camera", "companion", "awake"))] == []
