"""Choosing a card: by one click, or by two keys."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.widgets.cardface import CardButton
from gui.widgets.controls import Label, column, row
from scorekeeper import Card, Suit
from scorekeeper.cards import DECK, find_card


class Typing:
    """A rank key, then a suit key. The ten is T, 1 or 0."""

    def __init__(self) -> None:
        self._rank = ""

    def press(self, event: QKeyEvent) -> Card | None:
        key = event.text().upper()
        if key and key in "CDHS":
            card, self._rank = find_card(self._rank + key), ""
            return card
        if key:
            self._rank = "T" if key in "10" else key
        return None


class Keypad(QWidget):
    """All 52 cards: a row for each suit, or upright, a column."""

    def __init__(self, chosen: Callable[[Card], object], upright: bool = False) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        self.keys = {card: CardButton(card, 48, 34) for card in DECK}
        for card, key in self.keys.items():
            place = list(Suit).index(card.suit), card.rank - 2
            grid.addWidget(key, *(place[::-1] if upright else place))
            key.clicked.connect(lambda _=False, card=card: chosen(card))

    def offer(self, cards: Collection[Card]) -> None:
        for card, key in self.keys.items():
            key.setEnabled(card in cards)


class Picker(QWidget):
    """The likeliest cards, large, over the keypad."""

    picked = Signal()

    def __init__(self, cards: Collection[Card], likeliest: Sequence[Card], beside: QWidget | None = None) -> None:
        super().__init__()
        self.card: Card | None = None
        self._cards, self._typing = cards, Typing()
        self.keypad = Keypad(self._pick)
        self.keypad.offer(cards)
        self.likeliest = [CardButton(card) for card in likeliest]
        for card, key in zip(likeliest, self.likeliest, strict=True):
            key.setFixedSize(66, 92)
            key.clicked.connect(lambda _=False, card=card: self._pick(card))
        hint = Label("Click the card, or type its rank and suit, like Q S.", "quiet")
        top = column(hint, row(*self.likeliest, None), None)
        self.setLayout(column(row((top, 1), *[beside] * bool(beside)), self.keypad))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mark(self, chosen: Card | None) -> None:
        self.card = chosen
        for card, key in self.keypad.keys.items():
            key.hold(card, "", marked=card == chosen)

    def _pick(self, card: Card) -> None:
        self.mark(card)
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (card := self._typing.press(event)) and card in self._cards:
            self._pick(card)
        else:
            super().keyPressEvent(event)
