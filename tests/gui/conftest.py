import threading
import time

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QComboBox, QDialog, QFileDialog, QMenu, QWidget

from companion.commands.setup import SetPlayers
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
        self.window.closing.close_anyway()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.leave()
        self.open()

    def wait(self, until, seconds=60):
        """The window runs, and sleeps only until its next event."""
        deadline = time.monotonic() + seconds
        alarm = QTimer(interval=100)  # for what changes with no event, such as a camera's count of its viewers
        alarm.start()
        while not until():
            assert time.monotonic() < deadline, f"the window never came to it, and says {self.status!r}"
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def settle(self):
        for _ in range(4):  # what is drawn may ask for pictures, and each level of layouts takes a turn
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

    def cell(self, row, side=None):
        """Click a side's points in a row of the sheet; with no side, the row's label; with no row, the side's name."""
        sheet = self.page.sheet
        lines, words = sheet.head, side
        if row:
            lines, words = sheet.body, (self._points()[row][side] if side else self._row(row).label).in_words
        assert lines.isVisible()
        (item, *_) = lines.findItems(words, Qt.MatchFlag.MatchContains)
        lines.scrollToItem(item)
        self._press(lines.viewport(), lines.visualItemRect(item).center())

    def _row(self, label):
        return next(row for row in self.page.sheet.grid.rows if row.label.in_words == label)

    def _points(self):
        """Each side's cell of points, in each row that has been scored."""
        grid, points = self.page.sheet.grid, {}
        for row in grid.rows:
            if not row.current:
                points[row.label.in_words] = {
                    group.label: cell
                    for group, cells in zip(grid.groups, row.cells, strict=True)
                    for column, cell in zip(group.columns, cells, strict=True)
                    if column.kind == "points"
                }
        return points

    def sheet(self):
        """The points and the totals, with the marks for a cell that was changed and for a row that is not sure."""
        assert self.page.sheet.isVisible()
        lines = {}
        for label, cells in self._points().items():
            doubt = "" if self._row(label).sure else "?"
            lines[label] = [(f"{cell.text} ✎" if cell.written else cell.text) + doubt for cell in cells.values()]
        _, *totals = self.page.sheet.foot.lines[0].boxes
        return lines | {"Total": [box.texts[0].text + box.texts[0].sign for box in totals]}

    def drawn_sheet(self):
        """Every text of the sheet's rows, with its sign."""
        lines = self.page.sheet.body.lines
        return [[text.text + text.sign for box in line.boxes for text in box.texts] for line in lines]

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

    def more(self, text):
        """From behind the table's More button, which takes two clicks."""
        self.click("More")
        self.click(text)

    def call(self, label, answer, row=None):
        """Make a call. Unless it is the next, its chip is clicked first."""
        calls = self.page.asking.calls
        if not (calls.call and calls.call.label == label):
            self.click(next(chip for chip in calls.chips if chip.accessibleName().startswith(f"{label}:")))
        self.click(answer, dict(calls.keys.rows)[row] if row else calls.keys)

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
        return self.page.winner.outcome if self.page.winner.isVisible() else self.page.status.status

    @property
    def notice(self):
        return self.window.notice.text() if self.window.notice.isVisible() else ""

    def sit(self, game, camera=None):
        self.window.start(game, camera)
        self.settle()

    def new_game(self):
        self.command("New game")
        if self.dialog:
            self.click("Leave it for now")

    def set_up(self, game, players, preset=None, options=()):
        """With no camera. `options` are typed rules, by their names."""
        self.new_game()
        setup = self.window.setup
        self.click(game, setup.games)
        self.window.link.send(SetPlayers(()))
        self.type(setup.players.line, players.replace(", ", " ").replace(" ", ", ") + "\r")
        self.click("No camera")
        if preset:
            names = [each.name for each in self.window.link.state.setup.rules.presets]
            setup.rules.presets.setCurrentIndex(names.index(preset))
            setup.rules.presets.activated.emit(names.index(preset))
            self.settle()
        for name, value in dict(options).items():
            self.set_rule(name, value)
        self.click("Start")
        assert self.page.isVisible()

    def set_rule(self, name, value):
        names = [rule.name for rule in self.window.link.state.setup.rules.rules]
        self.click(self.window.setup.rules.sentences.buttons[names.index(name)])
        self.send({self.dialog.windowTitle(): value})

    def totals(self):
        return {tile.name: tile.total for tile in self.page.scores.tiles}

    def played(self):
        """The deal's cards, trick by trick and seat by seat; None for one that lies face down."""
        tricks = self.page.table.tricks.grid if self.page.table else ()
        return [slot.card and str(slot.card) for trick in tricks for slot in trick if slot.played]

    def asked(self):
        """The question that asks, and then those that wait."""
        return [each.text for each in (*self.page.asking.question.asked, *self.page.table.waiting)]


@pytest.fixture
def person(qtbot, monkeypatch, pictures_read_once):
    before = set(threading.enumerate())
    someone = Person(qtbot, monkeypatch)
    yield someone
    someone.leave()
    left = [thread.name for thread in set(threading.enumerate()) - before]
    assert [name for name in left if name.startswith(("feed", "camera", "companion", "awake"))] == []
