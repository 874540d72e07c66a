"""Cards that are shown to the camera, photographed or keyed in, and added up."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame

from companion.commands.laptop import CountPhoto
from companion.state import Counter
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, button
from gui.widgets.layouts import Scrolling, column, empty, row


class CounterView(QFrame):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._link, self._keypad = link, column()
        self.title, self.read, self.verdict = Label(role="strong"), Label(role="large"), Label()
        self.keys: list[Buttons] = []
        self.ends = Buttons(link.send)
        top = row((self.title, 1), button("Photo…", self._ask_photo))
        self.setLayout(
            column(Scrolling(column(top, self._keypad, self.read, self.ends, self.verdict, None)), margin=12)
        )

    def show_counter(self, counter: Counter) -> None:
        self.title.say(counter.title)
        self.read.say(counter.read)
        self.verdict.say(counter.verdict)
        self.ends.offer(counter.actions)
        if len(counter.keys) != len(self.keys):
            empty(self._keypad)
            self.keys = [Buttons(self._link.send, role="key") for _ in counter.keys]
            for keys in self.keys:
                self._keypad.addWidget(keys)
        for keys, group in zip(self.keys, counter.keys, strict=True):
            keys.setAccessibleName(group.label)
            keys.offer(group.actions)

    def _ask_photo(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "A photograph of the cards")[0]:
            self._link.send(CountPhoto(Path(path)))
