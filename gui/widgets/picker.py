"""Choosing a card: by one click, or by two keys."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.widgets.cardface import CardButton, CardLook
from gui.widgets.controls import Label
from gui.widgets.layouts import column, row
from scorekeeper import Card, Suit
from scorekeeper.cards import ALL_CARDS, JOKERS, find_card

_SUIT_KEYS = ("C", "D", "H", "S")
_TEN_KEYS = ("1", "0")
JOKERS_COLUMN = 13  # of the keypad, after the aces


class CardTyping:
    """Makes cards of key presses: a rank, and then a suit. The ten is T, 1 or 0, and the jokers are B J and L J."""

    def __init__(self) -> None:
        self._rank = ""

    def press(self, event: QKeyEvent) -> Card | None:
        """Take a key, and return the card that it completes, if any."""
        key = event.text().upper()
        if key in _SUIT_KEYS or self._rank + key in map(str, JOKERS):
            card = find_card(self._rank + key)
            self._rank = ""
            return card
        if key in _TEN_KEYS:
            self._rank = "T"
        elif key:
            self._rank = key
        return None


def _card_button(card: Card, choose: Callable[[Card], object]) -> CardButton:
    made = CardButton(card)
    made.clicked.connect(partial(choose, card))
    return made


class Keypad(QWidget):
    """All the cards, with a row for each suit. Each keeps its place when others have been played."""

    def __init__(self, choose: Callable[[Card], object]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        self.keys = {card: _card_button(card, choose) for card in ALL_CARDS}
        for card, key in self.keys.items():
            if card.is_joker:
                grid.addWidget(key, 2 + JOKERS.index(card), JOKERS_COLUMN)
                key.hide()
            else:
                grid.addWidget(key, list(Suit).index(card.suit), card.rank - 2)

    def offer(self, cards: Collection[Card]) -> None:
        """Let these be chosen, and no others. The jokers appear once either has been offered."""
        if any(joker in cards for joker in JOKERS):
            self.show_jokers(True)
        for card, key in self.keys.items():
            key.setEnabled(card in cards)

    def show_jokers(self, shown: bool) -> None:
        for joker in JOKERS:
            self.keys[joker].setVisible(shown)


class Picker(QWidget):
    """The likeliest cards, large, over the keypad."""

    picked = Signal()

    def __init__(self, cards: Collection[Card], likeliest: Sequence[Card], beside: QWidget | None = None) -> None:
        """`beside` stands next to the likeliest cards."""
        super().__init__()
        self.card: Card | None = None
        self._cards = cards
        self._typing = CardTyping()
        self.keypad = Keypad(self._pick)
        self.keypad.offer(cards)
        self.likeliest = [_card_button(card, self._pick) for card in likeliest]
        for key in self.likeliest:
            key.setFixedSize(66, 92)
        hint = Label("Click the card, or type its rank and suit, like Q S.", "quiet")
        top = row((column(hint, row(*self.likeliest, None), None), 1))
        if beside:
            top.addWidget(beside)
        self.setLayout(column(top, self.keypad))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mark(self, chosen: Card | None) -> None:
        self.card = chosen
        for card, key in self.keypad.keys.items():
            key.hold(card, CardLook(marked=card == chosen))

    def _pick(self, card: Card) -> None:
        self.mark(card)
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        card = self._typing.press(event)
        if card and card in self._cards:
            self._pick(card)
        else:
            super().keyPressEvent(event)
