"""The first page: back into the last game, or on to a new one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gui.pages.history import scores, title
from gui.preferences import Setup
from gui.widgets.cardface import icon
from gui.widgets.controls import Act, Label, button, restyle
from gui.widgets.layouts import boxed, column, row
from gui.widgets.painting import CENTRE
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from scorekeeper.storage import StoredGame


class FrontPage(QWidget):
    def __init__(self, resume: Act, again: Act, new: Act, review: Act, history: Act, demo: Act) -> None:
        super().__init__()
        self.resume, self.again = button("Resume", resume, "main"), button("Same again", again)
        self.new = button("New game", new)
        self._offered: object = None
        logo, name = QLabel(), Label("Trickwatch", "display")
        logo.setPixmap(icon().pixmap(96, 96))
        motto = Label("Play with real cards. It keeps the score.", "quiet")
        for label in (logo, name, motto):
            label.setAlignment(CENTRE)
        for each in (self.resume, self.again, self.new):
            each.setMinimumHeight(58)
        others = row(button("Review photographs", review), button("History", history), button("Watch the demo", demo))
        menu = boxed(column(logo, name, motto, Label(" "), self.resume, self.again, self.new, others), width=560)
        layout = column(None, menu, None)
        layout.setAlignment(menu, Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(layout)

    def offer(self, unfinished: StoredGame | None, setup: Setup | None) -> None:
        if (unfinished, setup) == self._offered:
            return
        self._offered = unfinished, setup
        self.resume.setVisible(unfinished is not None)
        self.again.setVisible(setup is not None)
        if unfinished:
            self.resume.say(f"Resume {title(unfinished)}", scores(unfinished))
        if setup:
            self.again.say("Same again", f"{KINDS[setup.kind].title} for {listed(setup.players)}")
        first = self.resume if unfinished else self.again if setup else self.new
        for each in (self.resume, self.again, self.new):
            restyle(each, "main" * (each is first))
        first.setFocus()
