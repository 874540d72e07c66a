"""A deal's tricks in a row. Each shows who took it, and a click on it lists its cards to put right."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from companion.design import DOUBT_SIGN, SIZES
from companion.state import StripTrick
from gui.widgets.actions import Send
from gui.widgets.controls import ActsOnce, tip
from gui.widgets.flow import Flow
from gui.widgets.layouts import discard
from gui.widgets.painting import draw_sign, smooth, write
from gui.widgets.theme import colour, side_colour

LETTERS = 3  # of the taker's name


class TrickButton(ActsOnce, QAbstractButton):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self.trick = StripTrick(0, "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: send(self.trick.command))

    def show_trick(self, trick: StripTrick) -> None:
        if trick != self.trick:
            self.trick = trick
            self.setAccessibleName(trick.in_words)
            self.setToolTip(tip(trick.in_words))
            self.setEnabled(trick.command is not None)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(SIZES.target, SIZES.target)

    def _outline(self) -> QPen:
        if self.hasFocus():
            return QPen(colour("text"), 3)
        if self.trick.doubted:
            return QPen(colour("doubt_edge"), 2)
        if self.trick.current:
            return QPen(colour("accent"), 2)
        return QPen(colour("edge" if self.isEnabled() else "line"), 1)

    def paintEvent(self, event: object) -> None:
        trick = self.trick
        box = QRectF(self.rect()).adjusted(2, 1.5, -2, -1.5)
        ground = "panel" if self.isEnabled() else "window"
        with smooth(self) as painter:
            painter.setBrush(colour("doubt_tint" if trick.doubted else ground))
            painter.setPen(self._outline())
            painter.drawRoundedRect(box, 7, 7)
            if trick.taker:
                write(painter, box.adjusted(0, 2, 0, -26), str(trick.number), 11, colour("quiet"))
                write(painter, box.adjusted(2, 13, -2, -7), trick.taker[:LETTERS], 14, colour("text"), bold=True)
            else:
                write(painter, box, str(trick.number), SIZES.text_body, colour("quiet"), bold=trick.current)
            if trick.side is not None:
                painter.fillRect(QRectF(box.left() + 6, box.bottom() - 7, box.width() - 12, 4), side_colour(trick.side))
            if trick.doubted:
                draw_sign(painter, box.topRight() + QPointF(-6, 7), 7, DOUBT_SIGN, colour("doubt"), colour("on_doubt"))


class TrickStrip(QWidget):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self.setAccessibleName("The tricks of this deal")
        self._send = send
        self._flow = Flow(0, fill=True)
        self.setLayout(self._flow)
        self.buttons: list[TrickButton] = []

    def show_tricks(self, tricks: Sequence[StripTrick]) -> None:
        while len(self.buttons) > len(tricks):
            self._flow.removeWidget(self.buttons[-1])
            discard(self.buttons.pop())
        while len(self.buttons) < len(tricks):
            self.buttons.append(TrickButton(self._send))
            self._flow.addWidget(self.buttons[-1])
            self.buttons[-1].show()
        for button, trick in zip(self.buttons, tricks, strict=True):
            button.show_trick(trick)
