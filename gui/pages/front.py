"""The first page: back into the last game, or on to a new one."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from companion.design import SIZES
from companion.setup_state import HomeScreen
from gui.widgets.actions import ActionButton, Buttons, Send
from gui.widgets.cardface import HIGHLIGHT, SHAPE, draw_card, icon
from gui.widgets.controls import Act, Label, button, restyle
from gui.widgets.layouts import column, empty, row
from gui.widgets.painting import LEFT, smooth, write
from gui.widgets.theme import colour

GAMES_IN_A_ROW = 3
MOST_ROWS = 3


class GameButton(ActionButton):
    """A game's name on the felt, beside a fan of cards that bears its initial."""

    def __init__(self, send: Send) -> None:
        super().__init__(send, "game")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, SIZES.main_target)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        card_height = min(area.height() * 0.6, area.width() / 4.6)
        words = area.adjusted(card_height * 1.6, 0, -SIZES.gap_large, 0)
        size = max(card_height * 0.36, SIZES.text_heading)
        with smooth(self) as painter:
            painter.setBrush(colour("felt").lighter(120) if self.underMouse() else colour("felt"))
            if self.hasFocus():
                painter.setPen(QPen(HIGHLIGHT, 4))
            painter.drawRoundedRect(area, SIZES.panel_radius, SIZES.panel_radius)
            self._draw_fan(painter, QPointF(area.left() + card_height * 0.8, area.center().y()), card_height)
            ink = colour("on_felt")
            write(painter, words.translated(0, -size * 0.45), self.words, size, ink, True, LEFT)
            write(painter, words.translated(0, size * 0.7), self.offered.hint, max(size * 0.58, 14), ink, align=LEFT)

    def _draw_fan(self, painter: QPainter, centre: QPointF, height: float) -> None:
        card = QRectF(-height * SHAPE / 2, -height * 1.15, height * SHAPE, height)
        for angle in (-18, -4, 10):
            painter.save()
            painter.translate(centre + QPointF(0, height * 0.65))
            painter.rotate(angle)
            draw_card(painter, card, None, face_down=True)
            if angle > 0:
                painter.setBrush(colour("card"))
                painter.drawRoundedRect(card, height / 11, height / 11)
                write(painter, card, self.words[:1], height * 0.5, colour("card_black"), bold=True)
            painter.restore()


class FrontPage(QWidget):
    def __init__(self, send: Send, review: Act, history: Act, demo: Act) -> None:
        super().__init__()
        self._send = send
        self._home = HomeScreen()
        logo = QLabel()
        logo.setPixmap(icon().pixmap(56, 56))
        name = column(Label("Trickwatch", "title"), Label("Play with real cards. It keeps the score.", "quiet"), gap=0)
        others = row(button("Review photographs", review), button("History", history), button("Watch the demo", demo))
        self.ways_back = Buttons(send, role="choice", layout=row(gap=SIZES.gap_large))
        self.title = Label(role="display")
        self.games: list[GameButton] = []
        self._game_rows = column(gap=SIZES.gap)
        top = row(logo, (name, 1), column(None, others, None))
        page = column(top, self.ways_back, self.title, (self._game_rows, 1), margin=20, gap=SIZES.gap_large)
        self.setLayout(page)

    def show_home(self, home: HomeScreen) -> None:
        if home == self._home:
            return
        if home.games != self._home.games:
            self._show_games(home)
        self._home = home
        self.title.say(home.title)
        self.ways_back.offer(home.actions)
        self.ways_back.setVisible(bool(home.actions))
        for way_back in self.ways_back.buttons:
            way_back.setMinimumHeight(SIZES.main_target + SIZES.gap_large)
            restyle(way_back, "main" if way_back.offered.main else "choice")
        if home.actions:
            self.ways_back.buttons[0].setFocus()
        elif self.games:
            self.games[0].setFocus()

    def _show_games(self, home: HomeScreen) -> None:
        empty(self._game_rows)
        self.games = [GameButton(self._send) for _ in home.games]
        for game, offered in zip(self.games, home.games, strict=True):
            game.offer(offered)
        in_a_row = max(GAMES_IN_A_ROW, math.ceil(len(self.games) / MOST_ROWS))
        for first in range(0, len(self.games), in_a_row):
            self._game_rows.addLayout(row(*self.games[first : first + in_a_row]), 1)
