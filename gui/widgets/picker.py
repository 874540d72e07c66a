"""Choosing a card: by one click, or by two keys."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from gui.widgets.cardface import CardButton
from gui.widgets.controls import Act, Label, button, column, literal, row
from gui.widgets.picture import Picture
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
        self.keys = {card: CardButton(card, 52, 38) for card in DECK}
        for card, key in self.keys.items():
            place = list(Suit).index(card.suit), card.rank - 2
            grid.addWidget(key, *(place[::-1] if upright else place))
            key.clicked.connect(lambda _=False, card=card: chosen(card))

    def offer(self, cards: Collection[Card]) -> None:
        for card, key in self.keys.items():
            key.setEnabled(card in cards)


class Picker(QDialog):
    """Closes on the first choice."""

    def __init__(
        self,
        owner: QWidget,
        title: str,
        picture: bytes | None,
        likeliest: Sequence[Card],
        deck: Collection[Card],
        chosen: Callable[[Card], object],
        others: Sequence[tuple[str, Sequence[tuple[str, Act]]]] = (),
    ) -> None:
        super().__init__(owner)
        self.setWindowTitle("Correct a card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._chosen, self._deck, self._typing = chosen, deck, Typing()
        self.keypad = Keypad(self._pick)
        self.keypad.offer(deck)
        self.likeliest = [CardButton(card, 74, 104) for card in likeliest]
        for card, key in zip(likeliest, self.likeliest, strict=True):
            key.setFixedSize(74, 104)
            key.clicked.connect(lambda _=False, card=card: self._pick(card))
        evidence = Picture("The card as the camera saw it")
        evidence.setFixedSize(240, 180)
        evidence.show_jpeg(picture)
        top = column(
            Label(title, "heading"),
            Label("Click the right card, or type its rank and suit, like Q S.", "quiet"),
            row(*self.likeliest, None),
            None,
        )
        layout = column(row((top, 1), *[evidence] * bool(picture)), self.keypad, margin=16)
        for caption, acts in others:
            keys = [button(text, lambda act=act: self._finish(act)) for text, act in acts]  # type: ignore[misc]
            for made, (text, _) in zip(keys, acts, strict=True):
                made.setText(literal(text, 24 if len(acts) < 5 else 11))
            layout.addLayout(row(Label(caption, "quiet", wrap=False), *keys, None))
        self.setLayout(layout)
        self.setFocus()
        self.open()

    def _finish(self, act: Act) -> None:
        self.accept()
        act()

    def _pick(self, card: Card) -> None:
        self._finish(lambda: self._chosen(card))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (card := self._typing.press(event)) and card in self._deck:
            self._pick(card)
        else:
            super().keyPressEvent(event)
