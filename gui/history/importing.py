"""Brings in files and pasted cells one at a time, and shows each spreadsheet before it is stored."""

from collections import deque
from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from companion.actions import Form, Reply
from companion.command import Command
from companion.commands.laptop import Import
from companion.history_state import ImportPreview
from companion.views.sheet import plain_grid
from gui.history.choices import ActionList
from gui.link import Link
from gui.sheet.view import SheetView
from gui.widgets.actions import Buttons
from gui.widgets.controls import DropDown, Label, button
from gui.widgets.layouts import Scrolling, boxed, column, fit, row, show_only

PREVIEW_SIZE = QSize(1160, 640)
SIDE_WIDTH = 340  # pixels


class ImportDialog(QDialog):
    """A question about a spreadsheet, or its games as sheets. It stays open until they are stored, or it is closed."""

    stored = Signal(str)  # what the companion said of it

    def __init__(self, owner: QWidget, link: Link, form: Form) -> None:
        super().__init__(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(560)
        self._link = link
        self._waiting = False  # for the reply to what was sent
        self._closed = False
        self.title = Label(role="heading")
        self.about = Label()
        self.problem = Label(role="warning")
        self.games = DropDown("Game in the file")
        self.games.currentIndexChanged.connect(self._show_game)
        self.sheet = SheetView(lambda _: None)
        self.understood = Label()
        self.kinds = ActionList("Read it as", self._send)
        self.readings = Buttons(self._send, layout=column())
        self.store = Buttons(self._send, layout=row())
        self._sheets = boxed(column(self.games, (self.sheet, 1)))
        self._details = boxed(column(self.understood, row(Label("Read it as", wrap=False), (self.kinds, 1))))
        self._side = Scrolling(column(self.about, self._details, self.readings, None))
        foot = row(None, button("Cancel", self.reject), self.store)
        self.setLayout(column(self.title, (row((self._sheets, 2), (self._side, 1)), 1), self.problem, foot, margin=16))
        self._side.setMinimumWidth(SIDE_WIDTH)
        self.form = form
        self.open()
        self._show(form)

    def _show(self, form: Form) -> None:
        self.form = form
        self.setWindowTitle(form.title)
        self.title.say(form.title)
        self.about.say(form.about)
        actions = form.groups[0].actions
        is_preview = isinstance(form, ImportPreview)
        show_only(dict.fromkeys([self._sheets, self._details, self.store], is_preview))
        self.readings.offer([each for each in actions if not each.main])
        self.store.offer([each for each in actions if each.main])
        if isinstance(form, ImportPreview):
            self._show_preview(form)
        else:
            fit(self)
        (self.store.buttons or self.readings.buttons)[0].setFocus()

    def _show_preview(self, preview: ImportPreview) -> None:
        self.resize(PREVIEW_SIZE.boundedTo((self.parentWidget() or self).window().size()))
        self.kinds.offer(preview.kinds)
        self.games.clear()
        self.games.addItems([game.label for game in preview.games])
        self.games.setVisible(len(preview.games) > 1)

    def _show_game(self, number: int) -> None:
        if isinstance(self.form, ImportPreview) and number >= 0:
            game = self.form.games[number]
            self.sheet.show_sheet(plain_grid(game.sheet))
            self.understood.say(game.about)

    def _send(self, command: Command | None) -> None:
        if command and not self._waiting:
            self._waiting = True
            self._link.send(command, self._answered)

    def _answered(self, reply: Reply) -> None:
        self._waiting = False
        if self._closed:
            self._link.show(Reply(reply.refusal, said=reply.said))
            return
        self.problem.say(reply.refusal)
        if reply.form:
            self._show(reply.form)
        elif not reply.refusal:
            self.stored.emit(reply.said)
            self.accept()
        elif isinstance(self.form, ImportPreview):
            self.kinds.offer(self.form.kinds)  # back to the kind that is shown

    def done(self, result: int) -> None:
        self._closed = True
        super().done(result)


class Importer:
    """What is said of several files is told together after the last, so that no refusal is covered by the next."""

    def __init__(self, owner: QWidget, link: Link) -> None:
        self._owner = owner
        self._link = link
        self._waiting: deque[Import] = deque()  # the first is being read or shown
        self._said: list[str] = []

    def add(self, imports: Iterable[Import]) -> None:
        was_idle = not self._waiting
        self._waiting.extend(imports)
        if was_idle and self._waiting:
            self._link.send(self._waiting[0], self._answered)

    def _answered(self, reply: Reply) -> None:
        if reply.form:
            dialog = ImportDialog(self._owner, self._link, reply.form)
            dialog.stored.connect(lambda said: self._said.append(said))
            dialog.finished.connect(lambda: self._go_on())
        else:
            self._said.append(reply.refusal or reply.said)
            self._go_on()

    def _go_on(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._link.send(self._waiting[0], self._answered)
            return
        self._link.show(Reply(said=" ".join(filter(None, self._said))))
        self._said.clear()
