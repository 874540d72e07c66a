"""Cards that are shown to the camera, photographed or keyed in, and added up."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame

from companion.commands.laptop import CountPhoto
from companion.design import SIZES
from companion.state import Counter
from gui.link import Link
from gui.table.calls import KeyRows
from gui.widgets.actions import Buttons
from gui.widgets.controls import Button, Label, button, named, restyle
from gui.widgets.flow import Flow
from gui.widgets.layouts import column, row


class CounterView(QFrame):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.title = Label(role="strong")
        self.read = Label()
        self.verdict = Label(optional=True)
        self.keys = KeyRows(link.send)
        self.ends = Buttons(link.send, layout=Flow(fill=True))
        self.put_away = named(Button("✕", "key"), "Put the counter away")
        # What changes in length stands above the keys, which are held at the foot of the page.
        top = row((column(self.title, self.read, gap=0), 1), button("Photo…", self._ask_photo), self.put_away)
        self.setLayout(column(top, self.verdict, self.keys, self.ends, margin=SIZES.gap, gap=SIZES.gap_small))

    def show_counter(self, counter: Counter, asking: bool) -> None:
        """Unless it is `asking`, it is only a tool, and none of its buttons stands out."""
        restyle(self, "next" if asking else "panel")
        self.put_away.setVisible(not asking)
        self.title.say(counter.title)
        self.read.say(counter.read)
        self.verdict.say(counter.verdict)
        self.keys.show_rows(counter.keys, labelled=False)
        self.ends.offer([replace(offered, main=offered.main and asking) for offered in counter.actions])

    def _ask_photo(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "A photograph of the cards")
        if path:
            self._link.send(CountPhoto(Path(path)))
