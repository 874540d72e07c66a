"""A dispute of two photographs: how far it has come, its verdict, and both tricks."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from companion.board import DisputeBoard, DisputedCard, DisputedTrick
from companion.design import SIZES
from gui.board.verdict import VerdictView
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.cardface import CardButton, CardLook
from gui.widgets.controls import Label
from gui.widgets.flow import Flow
from gui.widgets.layouts import boxed, column, empty, row, show_only
from gui.widgets.painting import CENTRE
from gui.widgets.picture import Picture


class DisputedTrickView(QFrame):
    """One trick's photograph, and the cards that were read in it. A click on a card offers to correct it."""

    def __init__(self, link: Link, trick: DisputedTrick) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._link = link
        self.picture = Picture(trick.caption)
        link.illustrate(self.picture, trick.picture)
        self.cards: list[CardButton] = []
        cards = Flow(SIZES.gap_small)
        for shown in trick.cards:
            cards.addWidget(self._labelled(shown))
        top = Flow(fill=True)
        top.addWidget(Label(trick.caption, "strong", wrap=False))
        top.addWidget(Buttons(link.send, trick.actions, layout=row()))
        self.setLayout(column(boxed(top), (self.picture, 1), boxed(cards), margin=SIZES.gap, gap=SIZES.gap_small))

    def _labelled(self, shown: DisputedCard) -> QWidget:
        card = CardButton()
        card.hold(shown.card, CardLook(marked=bool(shown.note), doubted=shown.doubted), shown.note)
        card.setFixedSize(SIZES.main_target, SIZES.target)
        card.clicked.connect(partial(self._correct, shown))
        self.cards.append(card)
        note = Label(shown.note or " ", "strong", wrap=False)
        note.setAlignment(CENTRE)
        return boxed(column(row(None, card, None), note, gap=0))

    def _correct(self, shown: DisputedCard) -> None:
        self._link.send(shown.command)


class DisputeSteps(QWidget):
    """What a dispute takes, with the present step picked out, and the way back."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._steps = Flow(SIZES.gap_large)
        self._shown: object = None
        self.back = Buttons(link.send, layout=row())
        self.setLayout(row((column(None, boxed(self._steps), None), 1), self.back))

    def show_dispute(self, dispute: DisputeBoard) -> None:
        self.back.offer(dispute.actions)
        if dispute.steps == self._shown:
            return
        self._shown = dispute.steps
        empty(self._steps)
        present = next((step for step in dispute.steps if not step.done), None)
        for number, step in enumerate(dispute.steps, 1):
            words = f"✓ {step.text}" if step.done else f"{number}. {step.text}"
            label = Label(words, "ready" if step is present else "small", wrap=False)
            self._steps.addWidget(label)
            label.show()


class DisputeView(QWidget):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._shown: tuple[DisputedTrick, ...] = ()
        self.verdict = VerdictView()
        self.tricks: list[DisputedTrickView] = []
        self._trick_row = row()
        self.setLayout(column(self.verdict, (self._trick_row, 1)))

    def show_dispute(self, dispute: DisputeBoard, asking: bool) -> None:
        """While it is `asking`, the question has the picture, and the tricks show only their cards."""
        if dispute.verdict:
            self.verdict.show_verdict(dispute.verdict)
            if self.verdict.isHidden():  # the answers have gone, and the focus must not pass to another button
                self.verdict.sentence.setFocus()
        if dispute.tricks != self._shown:
            self._shown = dispute.tricks
            empty(self._trick_row)
            self.tricks = [DisputedTrickView(self._link, trick) for trick in dispute.tricks]
            for view in self.tricks:
                self._trick_row.addWidget(view, 1)
        show_only({self.verdict: dispute.verdict} | {view.picture: not asking for view in self.tricks})
