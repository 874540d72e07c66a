"""Steps through one deal with its pictures: one that was photographed, or any that is stored."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.threads import Link
from gui.tricks.alert import Alert, suspected
from gui.tricks.corrections import correct
from gui.tricks.questions import Questions
from gui.tricks.tricks import DealGrid, turn_of
from gui.widgets.controls import Label, boxed, button, column, row
from gui.widgets.picture import Picture
from scorekeeper import Deal, Hearts, Infraction


class Replay(QWidget):
    def __init__(self, link: Link[Hearts], deal: int) -> None:
        super().__init__()
        self.link, self._id, self.at = link, deal, 0
        self._finding: tuple[int, ...] | None = None
        self.picture, self.grid, self.alert = Picture("The trick", "No picture of this trick"), DealGrid(), Alert(link)
        self.story, self.running, self.outcome = Label(role="heading"), Label(), Label(role="large")
        self.questions = Questions(link, self._open)
        self.back, self.on = button("◀", lambda: self.step(-1)), button("▶", lambda: self.step(1))
        self.back.setAccessibleName("Previous trick")
        self.on.setAccessibleName("Next trick")
        self.alert.later.setText("Tricks")
        self.alert.shelved.connect(lambda: self._open(None))
        self.grid.clicked.connect(self._correct)
        self.middle = QStackedWidget()
        beside = boxed(column(self.story, self.running, (self.questions, 1)), width=310)
        self.middle.addWidget(boxed(row(self.back, (self.picture, 1), self.on, beside)))
        self.middle.addWidget(self.alert)
        self.setLayout(column(self.outcome, (self.middle, 1), self.grid))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        link.changed.connect(self.refresh)
        self._open(next(iter(suspected(self.deal)), None) if self.deal else None)

    @property
    def deal(self) -> Deal | None:
        return next((deal for deal in self.link.game.deals if deal.id == self._id), None)

    def _open(self, found: Infraction | None) -> None:
        self._finding = found.plays if found else None
        self.refresh()

    def step(self, by: int) -> None:
        self.at += by
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def _correct(self, number: int) -> None:
        deal = self.deal
        assert deal
        self.at, seat = divmod(number, len(deal.players))
        self.refresh()
        if turn := turn_of(deal.tricks[self.at], deal.players[seat]):
            correct(self, self.link, deal, deal.tricks[self.at], turn)

    def refresh(self) -> None:
        self.setEnabled((deal := self.deal) is not None)
        if deal is None:
            return
        self.outcome.say(
            "    ".join(f"{player} {points}" for player, points in deal.points.items()) + f"    ({deal.known})"
        )
        self.grid.show_deal(deal.players, deal.terms.each, deal, True)
        self.grid.setVisible(bool(deal.tricks))
        self.questions.show_deals([deal], deal.infractions)
        if found := next((x for x in deal.infractions if x.kind == "revoke" and x.plays == self._finding), None):
            self.alert.show_finding(found)
        self.middle.setCurrentIndex(found is not None)
        self.at = max(min(self.at, len(deal.tricks) - 1), 0)
        self.back.setEnabled(self.at > 0)
        self.on.setEnabled(self.at < len(deal.tricks) - 1)
        if not deal.tricks:
            self.story.say("This deal has its points, but no tricks.")
            return
        trick = deal.tricks[self.at]
        taken = f", and {trick.winner} took it" if trick.winner else ""
        self.story.say(f"Trick {trick.number}: {trick.leader} led{taken}.")
        values = deal.terms.values
        points = {
            p: sum(values.get(c, 0) for t in deal.tricks[: self.at + 1] if t.winner == p for c in t.cards if c)
            for p in deal.players
        }
        self.running.say("So far: " + ", ".join(f"{player} {value}" for player, value in points.items()))
        pictures = (self.link.sitting.picture(turn.id) for turn in reversed(trick.order))
        self.link.worker.run(lambda: next(filter(None, pictures), None), self.picture.show_jpeg)
