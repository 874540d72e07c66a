"""The table, for any game: the totals, what happens next, and whatever needs the players' attention."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from companion.feed import Preview
from companion.state import State, Table
from gui.link import Link
from gui.table.alert import AlertView
from gui.table.calls import CallsView
from gui.table.counter import CounterView
from gui.table.pad import PadView
from gui.table.questions import Questions
from gui.table.sheet import SheetView
from gui.table.tricks import DealGrid, TrickView
from gui.table.winner import Winner
from gui.widgets.actions import ActionButton, Buttons
from gui.widgets.controls import Button, Label, action, button
from gui.widgets.layouts import Scrolling, boxed, column, row
from gui.widgets.picker import CardTyping, Keypad
from gui.widgets.picture import Picture
from gui.widgets.scores import Scores
from scorekeeper import Card

CRAMPED = 560  # pixels of height; with fewer, the sheet does not share the page
LONG_STATUS = 48  # characters; a longer line is set smaller


def _reveal(parts: dict[QWidget, bool]) -> None:
    """Those that go are hidden first, to make room."""
    for part in sorted(parts, key=parts.__getitem__):
        part.setVisible(parts[part])


class TablePage(QWidget):
    def __init__(self, link: Link, camera_wanted: bool) -> None:
        super().__init__()
        self._link, self._typing, send = link, CardTyping(), link.send
        self.table: Table | None = None
        self._watched = False
        self.show_sheet = action(self, "Show the score &sheet", self._redraw, "Ctrl+L", False)
        self.show_camera = action(self, "&Camera picture", self._redraw, "", camera_wanted)
        self.scores, self.winner = Scores(), Winner(send)
        self.status, self.clock = Label(role="title"), Label(role="heading", wrap=False)
        self.advice, self.notes, self.warning = Label(role="large"), Label(role="warning"), Label(role="warning")
        self.buttons, self.undo = Buttons(send, layout=row()), ActionButton(send)
        self.flip, self.more = button("Sheet", self.show_sheet.trigger), Button("More  ▾")
        self.flip.setCheckable(True)
        self.trick, self.grid, self.sheet = TrickView(send), DealGrid(send), SheetView(send)
        self.alert, self.questions, self.calls = AlertView(link), Questions(link), CallsView(send)
        self.pad, self.counter, self.keypad = PadView(link), CounterView(link), Keypad(self.play)
        self.camera, self.close_up = Picture("What the camera sees"), Picture("What the camera sees")
        middle = row((self.trick, 5), (self.alert, 9), (self.close_up, 5), (self.sheet, 5))
        main = column(self.pad, (middle, 2), (self.grid, 1), self.keypad)
        beside = column(self.camera, self.warning, self.questions, (self.counter, 4))
        beside.addStretch(0)
        self.side = boxed(beside)
        top = row((self.status, 1), self.clock, self.undo, self.buttons, self.flip, self.more)
        self.hints = boxed(row((self.advice, 1), self.calls.folded))
        parts = (
            self.scores,
            (self.winner, 1),
            top,
            self.hints,
            self.notes,
            (row((main, 5), (self.calls, 4), self.side), 4),
        )
        self.setLayout(column(Scrolling(column(*parts)), margin=12))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for part in (self.winner, self.alert, self.close_up, self.sheet, self.calls, self.pad, self.side):
            part.hide()
        link.seen.connect(self._see)

    def show_state(self, state: State) -> None:
        table, camera, before = state.table, state.camera, self.table
        self.table = table
        if not table:
            return
        self._watched = bool(camera)
        if not before or before.id != table.id:
            self.show_sheet.setChecked(False)
        self.warning.say(camera.warning if camera else "")
        self.camera.blank = self.close_up.blank = camera.blank if camera else ""
        self._show_top(table)
        self._show_middle(table)
        self._show_side(table)

    def take_focus(self) -> None:
        self.pad.fields.focus() if self.pad.isVisible() else self.setFocus()

    def _redraw(self) -> None:
        self.show_state(self._link.state)

    def _show_top(self, table: Table) -> None:
        over = bool(table.winners) and not table.alert  # a ruling may yet change the winner
        self.scores.show_tiles(table.tiles)
        self.winner.setVisible(over)
        if over:
            rematch = [each for each in table.buttons if each.name == "rematch"]
            self.winner.show_outcome(table.status, rematch)
        self.status.say(
            table.title if over else table.status, "heading" if len(table.status) > LONG_STATUS else "title"
        )
        self.clock.say(table.clock)
        self.buttons.offer([each for each in table.buttons if not (over and each.name == "rematch")])
        self.undo.offer(table.undo)
        self.advice.say(table.advice)
        self.notes.say(" ".join(table.notes))
        self.calls.show_calls(() if table.alert else table.calls)
        self.hints.setVisible(bool(table.advice) or not self.calls.folded.isHidden())

    def _show_middle(self, table: Table) -> None:
        tricks, counting = table.tricks, bool(table.counter and table.counter.urgent and self._watched)
        cramped = self.height() < CRAMPED
        playing = (self.trick if not (table.between or table.winners) else None) if tricks else self.pad
        if playing is self.pad and not (table.pad and cramped):
            playing = None
        front = playing if playing and not self.show_sheet.isChecked() else self.sheet
        shown = self.close_up if counting else self.alert if table.alert else front
        if table.alert:
            self.alert.show_alert(table.alert)
        if shown is self.sheet:
            self.sheet.show_sheet(table.sheet)
        if tricks:
            self.trick.show_trick(tricks.lying, tricks.caption, table.paused)
            self.grid.show_deal(tricks.grid)
        played = bool(tricks) and any(slot.played for slot in self.grid.slots)
        wanted: dict[QWidget, bool] = {
            each: each is shown for each in (self.trick, self.alert, self.close_up, self.sheet)
        }
        wanted[self.grid] = shown is self.trick or (shown is self.sheet and played and not table.winners)
        wanted[self.pad] = shown is self.pad or bool(table.pad and not cramped)
        wanted[self.sheet.edits] = not (cramped and wanted[self.grid])
        _reveal(wanted | {self.flip: playing is not None})
        self.flip.setChecked(self.show_sheet.isChecked())
        if table.pad:
            self.pad.show_form(table.pad)

    def _show_side(self, table: Table) -> None:
        by_hand = bool(table.tricks and table.tricks.by_hand and not (table.winners or table.counter))
        if table.tricks and by_hand:
            self.keypad.offer(table.tricks.keypad.fields[0].cards)
        if table.counter:
            self.counter.show_counter(table.counter)
        self.questions.show_questions(table.questions)
        watching = self._watched and self.show_camera.isChecked() and self.close_up.isHidden() and not table.winners
        parts: dict[QWidget, bool] = {
            self.camera: watching,
            self.questions: bool(table.questions),
            self.counter: bool(table.counter),
        }
        self.keypad.setVisible(by_hand and not table.alert)
        _reveal(parts | {self.side: any(parts.values()) or bool(self.warning.text())})

    def _see(self, preview: Preview) -> None:
        for picture in (self.camera, self.close_up):
            if picture.isVisible() or preview.picture is None:
                picture.show_array(preview.picture)

    def play(self, card: Card) -> None:
        if self.table and self.table.tricks and self.table.tricks.keypad.command:
            self._link.send(self.table.tricks.keypad.filled([card]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.table and self.table.tricks and self.table.tricks.by_hand and (card := self._typing.press(event)):
            self.play(card)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scores.setFixedHeight(min(max(self.height() // 6, 80), 190))
        self.side.setFixedWidth(min(max(self.width() // 4, 250), 480))
        self.camera.setMaximumHeight(self.side.width() * 9 // 16)
        self.camera.setMinimumHeight(min(self.camera.maximumHeight(), self.height() // 5))
        if (event.oldSize().height() < CRAMPED) != (self.height() < CRAMPED):
            self._redraw()
