"""The first page: back into the last game, or on to a new one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gui.pages.history import scores, title
from gui.preferences import Setup
from gui.widgets.cardface import icon
from gui.widgets.controls import CENTRE, Act, Label, boxed, button, column, literal, row
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from scorekeeper.storage import StoredGame


class FrontPage(QWidget):
    def __init__(self, resume: Act, again: Act, new: Act, review: Act, history: Act, demo: Act) -> None:
        super().__init__()
        self.resume, self.again = button("Resume", resume, "main"), button("Same again", again)
        self.new = button("New game", new)
        self.unfinished: StoredGame | None = None
        logo, name = QLabel(), Label("Trickwatch", "title")
        logo.setPixmap(icon().pixmap(112, 112))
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

    def offer(self, latest: StoredGame | None, setup: Setup | None) -> None:
        self.unfinished = latest if latest and not (latest.winners or latest.problem) else None
        self.resume.setVisible(self.unfinished is not None)
        self.again.setVisible(setup is not None)
        if self.unfinished:
            self.resume.setText(f"Resume {title(self.unfinished)}\n{literal(scores(self.unfinished), 56)}")
        if setup:
            self.again.setText(f"Same again\n{literal(f'{KINDS[setup.kind].title} for {listed(setup.players)}', 56)}")
        (self.resume if self.unfinished else self.again if setup else self.new).setFocus()
