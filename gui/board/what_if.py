"""The keys of a what-if: the cards that may be played next, and the ways back."""

from functools import partial

from PySide6.QtWidgets import QFrame

from companion.board import Choice, WhatIf
from companion.design import SIZES
from gui.widgets.actions import Buttons, Send
from gui.widgets.cardface import CardButton, CardLook, spoken
from gui.widgets.controls import Label, named
from gui.widgets.flow import Flow
from gui.widgets.layouts import boxed, column, empty, row
from gui.widgets.painting import CENTRE
from scorekeeper.players import counted

FIGURES = "Under each card are the tricks that its side then takes, if everyone plays their best with all hands open."


class WhatIfView(QFrame):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self.setProperty("role", "next")
        self._send = send
        self._choices: tuple[Choice, ...] = ()
        self.text = Label(role="heading")
        self.ways_back = Buttons(send, layout=row())
        self.keys: list[CardButton] = []
        self._key_row = Flow(2)
        self._key_box = boxed(self._key_row)
        self._key_box.setMinimumHeight(SIZES.target + SIZES.text_heading)
        self._about = Label(role="small")
        top = row((self.text, 1), self.ways_back)
        self.setLayout(column(top, self._key_box, self._about, margin=SIZES.gap, gap=SIZES.gap_small))

    def show_what_if(self, what_if: WhatIf) -> None:
        self.text.say(f"What if… {what_if.text}")
        self.ways_back.offer(what_if.actions)
        has_figures = any(choice.tricks is not None for choice in what_if.choices)
        self._about.say(FIGURES if has_figures else "Choose a card. The record of the deal stays as it is.")
        if what_if.choices != self._choices:
            self._choices = what_if.choices
            self._make_keys()

    def _make_keys(self) -> None:
        had_focus = any(key.hasFocus() for key in self.keys)
        empty(self._key_row)
        self.keys = []
        for choice in self._choices:
            key = CardButton()
            key.hold(choice.card, CardLook(marked=choice.best))
            key.clicked.connect(partial(self._play, choice))
            figure = Label(" ", "ready" if choice.best else "quiet", wrap=False)
            figure.setAlignment(CENTRE)
            name = f"Play the {spoken(choice.card)}"
            if choice.tricks is not None:
                figure.say(str(choice.tricks))
                name += f": {counted(choice.tricks, 'trick')}"
            self.keys.append(named(key, name))
            self._key_row.addWidget(both := boxed(column(key, figure, gap=0)))
            both.show()
        if had_focus:
            self.take_focus()

    def take_focus(self) -> None:
        for control in [*self.keys, *self.ways_back.buttons][:1]:
            control.setFocus()

    def _play(self, choice: Choice) -> None:
        self._send(choice.command)
