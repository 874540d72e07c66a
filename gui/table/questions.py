"""The questions and findings that wait at the side. They never hold up play."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from companion.state import Question
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label
from gui.widgets.layouts import Scrolling, column, panel
from gui.widgets.picture import Picture


class Questions(Scrolling):
    def __init__(self, link: Link) -> None:
        listing = column()
        super().__init__(column(listing, None), "Questions and findings")
        self._link, self._list = link, listing
        self.asked: Sequence[Question] = ()
        self._cards: list[QFrame] = []

    def show_questions(self, questions: Sequence[Question]) -> None:
        """A question that stays keeps its buttons, since one of them may be half way through a click."""
        if questions == self.asked:
            return
        cards = []
        for question, card in zip(self.asked, self._cards, strict=True):
            self._list.removeWidget(card)
            if question not in questions:
                card.hide()
                card.deleteLater()
        for question in questions:
            cards.append(self._cards[self.asked.index(question)] if question in self.asked else self._card(question))
            self._list.addWidget(cards[-1])
        self.asked, self._cards = questions, cards

    def _card(self, question: Question) -> QFrame:
        parts = [Label(question.text, "" if question.finding else "large")]
        if question.picture:
            picture = Picture("The play in question")
            picture.setFixedHeight(120)
            self._link.illustrate(picture, question.picture)
            return panel(*parts, picture, Buttons(self._link.send, question.actions))
        return panel(*parts, Buttons(self._link.send, question.actions))
