"""Steps through one deal: the verdict, the open hands, each trick's picture, and the keys that move through it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from companion.actions import Action, Reply
from companion.board import DealBoard, PlayedCard
from companion.commands import Command
from companion.design import SIZES
from gui.board.makeable import MakeableView
from gui.board.position import as_imagined, as_played, in_words
from gui.board.table import OpenTable
from gui.board.timeline import Timeline
from gui.board.tricks import TrickList
from gui.board.verdict import VerdictView
from gui.board.what_if import WhatIfView
from gui.link import Link
from gui.widgets.actions import ActionButton
from gui.widgets.controls import Act, Button, Label, button, named
from gui.widgets.layouts import boxed, column, row, show_only
from gui.widgets.painting import sized
from gui.widgets.picture import Picture
from gui.widgets.prompt import CLOSE, Prompt

PLAYING_PACE = 900  # milliseconds for each card
WORDS_HEIGHT = 44  # pixels; two lines are kept for what is said of a step, so that the keys stay where they are


class StepKey(Button):
    """A key that is pressed again and again, so a double click counts twice."""

    def __init__(self, sign: str, name: str, act: Act) -> None:
        super().__init__(sign, "key")
        self.setFont(sized(self.font(), SIZES.text_title))
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.clicked.connect(lambda: act())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


class BoardView(QWidget):
    """`tricks` is kept up to date here, but is not laid out: it stands in the page's side panel."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.board: DealBoard | None = None
        self.step = 0
        self._moved = False  # a person has chosen a step since this deal came up
        self._trying = False  # the what-if is shown here; it is shared, and each screen chooses
        self._player = QTimer(self, interval=PLAYING_PACE)
        self._player.timeout.connect(self._play_on)
        self.verdict = VerdictView()
        self.makeable = MakeableView()
        self.table = OpenTable(self._correct)
        self.picture = Picture("The trick's picture", "No picture of this trick")
        self.running = Label(role="small")
        self.enlarge = button("Enlarge", self._enlarge)
        self._pictured = boxed(column((self.picture, 1), row((self.running, 1), self.enlarge), gap=SIZES.gap_small))
        self.tricks = TrickList()
        self.tricks.chosen.connect(self._choose_in_list)
        self.what_if = WhatIfView(link.send)
        self._stepping = self._make_keys()
        self.notes = Label(role="small", optional=True)
        self._middle = boxed(row((self.table, 5), (self._pictured, 3)))
        parts = (row((self.verdict, 1), self.makeable), (self._middle, 1), self._stepping, self.what_if, self.notes)
        self.setLayout(column(*parts, gap=SIZES.gap_small + 2))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The board. The arrow keys step through the deal, and the space bar plays it.")

    def _make_keys(self) -> QFrame:
        self.words = Label(role="strong")
        self.words.setMinimumHeight(WORDS_HEIGHT)
        self.earlier_trick = StepKey("«", "Earlier trick", partial(self._skip, -1))
        self.back = StepKey("‹", "Back one card", partial(self._step_by, -1))
        self.play = button("Play", self._toggle_playing)
        self.play.setFixedWidth(78)
        self.on = StepKey("›", "On one card", partial(self._step_by, 1))
        self.later_trick = StepKey("»", "Later trick", partial(self._skip, 1))
        self.correct = named(ActionButton(self._correct), "Correct this card")
        self.try_another = ActionButton(self._try)
        self.see_what_if = button("See the what-if", self._see_what_if)
        self.timeline = Timeline()
        self.timeline.chosen.connect(self.go_to)
        keys = row(self.earlier_trick, self.back, self.play, self.on, self.later_trick, gap=SIZES.gap_small)
        upper = row((self.words, 1), column(None, row(self.correct, self.try_another, self.see_what_if)))
        return boxed(column(upper, row(column(keys, None), (self.timeline, 1)), gap=SIZES.gap_small))

    def show_board(self, board: DealBoard) -> None:
        is_another = self.board is None or board.id != self.board.id
        if self._trying and (is_another or board.what_if is None):
            self._trying = False
            self.setFocus()
        if is_another:
            self._moved = False
            self._player.stop()
        if not self._moved:
            self.step = board.start
        self.board = board
        self.step = max(min(self.step, len(board.steps) - 1), 0)
        self.verdict.show_board(board)
        self.makeable.show_table(board.makeable)
        self.table.trumps = board.trumps
        self.tricks.show_board(board)
        self.notes.say(" ".join([board.graph.summary, *board.notes] if board.graph else board.notes))
        self._draw()

    def _draw(self) -> None:
        board = self.board
        assert board
        what_if = board.what_if if self._trying else None
        has_pictures = any(trick.picture for trick in board.tricks)
        show_only(
            {
                self._middle: board.steps or board.hands,
                self._pictured: has_pictures and not what_if,
                self._stepping: board.steps and not what_if,
                self.what_if: what_if,
            }
        )
        if what_if:
            self.table.show_position(as_imagined(what_if))
            self.what_if.show_what_if(what_if)
        else:
            self.table.show_position(as_played(board, self.step))
        if board.steps:
            self._draw_step(board)

    def _draw_step(self, board: DealBoard) -> None:
        step = board.steps[self.step]
        trick = board.tricks[step.trick - 1]
        is_taken = self.step == trick.cards[-1].step
        self.words.say(in_words(board, self.step))
        self.running.say(f"{trick.story} {trick.running}" if is_taken else f"Trick {trick.number}")
        self._link.illustrate(self.picture, trick.picture, moving=True)
        self.enlarge.setEnabled(trick.picture is not None)
        self.tricks.show_step(self.step)
        self.timeline.show_step(board, self.step)
        self.play.say("Pause" if self._player.isActive() else "Play")
        played = self._just_played
        self.correct.offer(Action("Correct…", played.command if played else None))
        self.try_another.setVisible(step.what_if is not None)
        self.see_what_if.setVisible(board.what_if is not None)
        if step.what_if:
            self.try_another.offer(replace(step.what_if, hint="Try another card here, and play on"))

    @property
    def _just_played(self) -> PlayedCard | None:
        tricks = self.board.tricks if self.board else ()
        return next((played for trick in tricks for played in trick.cards if played.step == self.step), None)

    def go_to(self, step: int, playing: bool = False) -> None:
        """Show a step of the record. Unless it is `playing` by itself, that stops."""
        if not (self.board and self.board.steps):
            return
        last = len(self.board.steps) - 1
        self.step = max(min(step, last), 0)
        self._moved = True
        self._trying = False
        if self.step == last or not playing:
            self._player.stop()
        self._draw()

    def turn_to(self, picture: str | None) -> None:
        """Go to the end of the first trick in this picture, if there is one."""
        for trick in self.board.tricks if self.board and picture else ():
            if trick.picture == picture:
                self.go_to(trick.cards[-1].step)
                return

    def _choose_in_list(self, step: int) -> None:
        self.go_to(step)
        self.setFocus()

    def _step_by(self, cards: int) -> None:
        self.go_to(self.step + cards)

    def _skip(self, direction: int) -> None:
        """Go to the end of the next trick, or of the one before."""
        ends = [trick.cards[-1].step for trick in self.board.tricks] if self.board else []
        if direction > 0:
            self.go_to(min((end for end in ends if end > self.step), default=self.step))
        else:
            self.go_to(max((end for end in ends if end < self.step), default=0))

    def _toggle_playing(self) -> None:
        if self._player.isActive():
            self.go_to(self.step)
        elif self.board:
            self._player.start()
            is_at_end = self.step == len(self.board.steps) - 1
            self.go_to(0 if is_at_end else self.step + 1, playing=True)

    def _play_on(self) -> None:
        self.go_to(self.step + 1, playing=True)

    def _correct(self, command: Command | None) -> None:
        if command:
            self.go_to(self.step)
            self._link.send(command)

    def _try(self, command: Command | None) -> None:
        def show(reply: Reply) -> None:
            self._link.show(reply)
            if not reply.refusal:
                self._see_what_if()

        self.go_to(self.step)
        self._link.send(command, show)

    def _see_what_if(self) -> None:
        self.go_to(self.step)
        self._trying = True
        self._draw()
        self.what_if.take_focus()

    def _enlarge(self) -> None:
        assert self.board
        self.go_to(self.step)
        large = Picture("The trick's picture, enlarged")
        large.setMinimumSize(self.window().size() * 0.72)
        self._link.illustrate(large, self.picture.wanted, moving=True)
        Prompt(self.window(), f"Trick {self.board.steps[self.step].trick}", CLOSE, lambda: None, large)

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._player.stop()
        self.play.say("Play")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, Act] = {
            Qt.Key.Key_Left: partial(self._step_by, -1),
            Qt.Key.Key_Right: partial(self._step_by, 1),
            Qt.Key.Key_Up: partial(self._skip, -1),
            Qt.Key.Key_Down: partial(self._skip, 1),
            Qt.Key.Key_Home: partial(self.go_to, 0),
            Qt.Key.Key_End: partial(self.go_to, len(self.board.steps) if self.board else 0),
            Qt.Key.Key_Space: self._toggle_playing,
        }
        if event.key() in keys and not self._trying:
            keys[event.key()]()
        else:
            super().keyPressEvent(event)
