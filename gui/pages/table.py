"""The table, for any game: the totals above, the play at the left, and the sheet over whatever asks at the right."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from companion.design import SIZES
from companion.feed import Preview
from companion.state import State, Table, TrickSlot
from gui.link import Link
from gui.sheet.view import SheetView
from gui.table.alert import Exhibits
from gui.table.asking import AskingCorner
from gui.table.felt import Felt
from gui.table.more import MoreDialog, WaitingDialog
from gui.table.pad import PadView
from gui.table.status import StatusLine
from gui.table.strip import TrickStrip
from gui.table.winner import WinnerBanner
from gui.widgets.actions import ActionButton, Buttons
from gui.widgets.chart import Chart
from gui.widgets.controls import Label, action, button
from gui.widgets.layouts import SCROLL_BAR, Scrolling, boxed, column, row, show_only
from gui.widgets.picker import CardTyping, Keypad
from gui.widgets.scores import LEAST_ROW_HEIGHT, Scores
from gui.widgets.theme import LARGE_TYPE
from scorekeeper import Card

SHEET_SHARE = 0.42  # of the page's width
CROWDED_SHEET_SHARE = 0.47  # with more than four sides
ROOM_UNDER_PAD = 230  # pixels of height
MOST_SEATS_DRAWN = 10
LARGE_FROM = QSize(1700, 940)  # of the page; its words are then set larger


class TablePage(QWidget):
    def __init__(self, link: Link, picture_wanted: bool) -> None:
        super().__init__()
        self._link = link
        self._typing = CardTyping()
        self.table: Table | None = None
        self.sharing: Sequence[QAction] = ()  # the window's ways to share the sheet
        self.show_picture = action(self, "&Camera picture", self._redraw, "", picture_wanted)
        self.scores = Scores()
        self.sheet = SheetView(link.send)
        self.asking = AskingCorner(link)
        self.asking.waiting_wanted.connect(lambda: WaitingDialog(self.window(), link))
        self._side = boxed(column((self.sheet, 1), self.asking))
        top = self._make_status_row()
        middle = row((self._make_play(), 1), self._side, gap=SIZES.gap_large)
        page = column(self.scores, top, (middle, 1))
        page.setContentsMargins(SIZES.gap_large, SIZES.gap_small, SIZES.gap_large, SIZES.gap_large)
        self.setLayout(page)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.ensurePolished()  # now, so that no part is slow when it is first shown in the middle of a deal
        link.seen.connect(self._see)

    def _make_status_row(self) -> QBoxLayout:
        self.status = StatusLine()
        self.clock = Label(role="heading", wrap=False, optional=True)
        self.undo = ActionButton(self._link.send)
        self.undo.setMaximumWidth(260)
        self.beside = Buttons(self._link.send, role="plain", layout=row())
        self.more = button("More…", self._show_more)
        return row((self.status, 1), self.clock, self.undo, self.beside, self.more)

    def _make_play(self) -> QWidget:
        link = self._link
        self.warning = Label(role="warning")
        self.notes = Label(role="doubt")
        self.pad = PadView(link)
        self.winner = WinnerBanner()
        self.chart = Chart()
        self.felt = Felt(link.send)
        self.exhibits = Exhibits(link)
        self.strip = TrickStrip(link.send)
        self.keypad = Keypad(self.play)
        # The keypad is at the foot, so that it stays where it is whatever comes and goes above it.
        self._play = column(self.warning, self.notes, self.pad, (self.winner, 2), (self.felt, 4), (self.chart, 4))
        self._play.addWidget(self.exhibits, 4)
        self._play.addWidget(self.strip)
        self._play.addWidget(self.keypad)
        for part in (self.pad, self.winner, self.chart, self.exhibits, self.keypad):
            part.hide()
        self._play_area = Scrolling(self._play)
        return self._play_area

    def show_state(self, state: State) -> None:
        before = self.table
        table = self.table = state.table
        if table is None:
            return
        if before is None or before.id != table.id:
            self.keypad.show_jokers(False)
            self.felt.show_picture(None)
        self.warning.say(state.camera.warning if state.camera else "")
        self.notes.say(" ".join(table.notes), "warning" if state.laptop.unsaved else "doubt")
        self.scores.show_tiles(table.sides)
        self.status.say(table.title if self._is_won(table) else table.status, table.context)
        self.clock.say(table.clock)
        self.undo.offer(table.undo)
        self.beside.offer(table.beside)
        self._share_height()
        self._show_play(table)
        self._share_width()
        self.sheet.show_sheet(table.grid)
        self.asking.show_table(table)

    def take_focus(self) -> None:
        if self.pad.isVisible():
            self.pad.fields.focus()
        else:
            self.setFocus()

    def _redraw(self) -> None:
        self.show_state(self._link.state)

    def _is_won(self, table: Table) -> bool:
        return bool(table.winners) and not table.alert  # a ruling may yet change the winner

    @property
    def _shows_picture(self) -> bool:
        table = self.table
        return bool(table and table.watched and (self.show_picture.isChecked() or table.asking == "counter"))

    def _middle(self, table: Table) -> QWidget | None:
        """What fills the left side. Under a pad it is the camera's picture, or given room, the chart or the seats."""
        if self._is_won(table):
            return self.chart
        if table.tricks:
            return self.felt
        room = self.height() - self.scores.height() - self.status.height() - self.pad.sizeHint().height()
        if self._shows_picture:
            return self.felt
        if room < ROOM_UNDER_PAD:
            return None
        return self.chart if table.scored or len(table.players) > MOST_SEATS_DRAWN else self.felt

    def _show_play(self, table: Table) -> None:
        won = self._is_won(table)
        tricks = None if won else table.tricks
        alert = table.alert if table.asking == "alert" else None
        takes_cards = bool(tricks and tricks.by_hand and not alert and table.asking != "counter")
        if won:
            self.winner.show_outcome(table.status)
        if table.pad:
            self.pad.show_form(table.pad, table.advice)
        self.strip.show_tricks(tricks.strip if tricks else ())
        if tricks and takes_cards:
            self.keypad.offer(tricks.keypad.fields[0].cards)
        middle = self._middle(table)
        if tricks:
            self.felt.show_trick(tricks.lying, table.seats, table.paused)
        elif middle is self.felt and not self._shows_picture:
            self.felt.show_trick([TrickSlot(player) for player in table.players], table.seats)
        else:
            self.felt.show_trick(())
        if not self._shows_picture:
            self.felt.show_picture(None)
        self.exhibits.show_exhibits(alert.exhibits if alert else ())
        self.chart.show_series(table.series)
        show_only(
            {
                self.winner: won,
                self.pad: table.pad,
                self.felt: middle is self.felt,
                self.chart: middle is self.chart,
                self.exhibits: alert,
                self.strip: tricks and not alert,
                self.keypad: takes_cards,
            }
        )

    def _see(self, preview: Preview) -> None:
        if self._shows_picture and (self.felt.isVisible() or preview.picture is None):
            self.felt.show_picture(preview.picture)

    def _show_more(self) -> None:
        if self.table:
            MoreDialog(self.window(), self._link, self.table.menu, self.sharing)

    def play(self, card: Card) -> None:
        if self.table and self.table.tricks and self.table.tricks.keypad.command:
            self._link.send(self.table.tricks.keypad.filled([card]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        table = self.table
        takes_cards = table and table.tricks and table.tricks.by_hand and not (table.winners or table.counter)
        if takes_cards and (card := self._typing.press(event)):
            self.play(card)
        else:
            super().keyPressEvent(event)

    def _share_width(self) -> None:
        """The sheet gives way to the keypad, and where it can, to a strip of tricks that would take two lines."""
        crowded = len(self.scores.tiles) > 4
        width = round(self.width() * (CROWDED_SHEET_SHARE if crowded else SHEET_SHARE))
        room = self.width() - 3 * SIZES.gap_large
        beside_strip = room - len(self.strip.buttons) * SIZES.target
        if beside_strip > 0.85 * width:
            width = min(width, beside_strip)
        self._side.setFixedWidth(min(width, room - self.keypad.minimumSizeHint().width() - SCROLL_BAR))

    def _share_height(self) -> None:
        for_many = self.scores.rows * max(self.height() // 13, LEAST_ROW_HEIGHT)
        self.scores.setFixedHeight(max(min(self.height() // 7, 190), 68, for_many))
        self.status.setFixedHeight(min(max(self.height() // 13, SIZES.target + 4), 90))
        self.keypad.setFixedHeight(4 * max(self.height() // 16, SIZES.target))

    def resizeEvent(self, event: QResizeEvent) -> None:
        style = LARGE_TYPE if self.height() >= LARGE_FROM.height() and self.width() >= LARGE_FROM.width() else ""
        if style != self.styleSheet():
            self.setStyleSheet(style)
        self._share_height()
        if self.table:
            self._show_play(self.table)
        self._share_width()
