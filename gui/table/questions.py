"""Questions and findings. They never hold up play."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from companion.design import DOUBT_SIGN, SIZES
from companion.state import Question
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label
from gui.widgets.layouts import Scrolling, column, discard, row
from gui.widgets.picture import Picture


class QuestionView(QFrame):
    """One question with its answers, in amber; or one finding, plain."""

    def __init__(self, link: Link, question: Question) -> None:
        super().__init__()
        self.question = question
        self.setProperty("role", "panel" if question.finding else "question")
        top = row()
        if not question.finding:
            top.addWidget(Label(DOUBT_SIGN, "doubt-sign", wrap=False))
        top.addWidget(Label(question.text, "" if question.finding else "strong"), 1)
        if question.picture:
            picture = Picture("The play in question")
            picture.setFixedSize(160, 120)
            link.illustrate(picture, question.picture)
            top.addWidget(picture)
        answers = list(question.actions)
        if question.later:
            answers.append(question.later)
        self.setLayout(column(top, Buttons(link.send, answers), margin=SIZES.gap_large))


class Questions(Scrolling):
    """Some questions, one under another."""

    def __init__(self, link: Link) -> None:
        listing = column()
        super().__init__(column(listing, None), "Questions and findings")
        self._link = link
        self._list = listing
        self._views: list[QuestionView] = []

    @property
    def asked(self) -> list[Question]:
        return [view.question for view in self._views]

    def show_questions(self, questions: Sequence[Question]) -> None:
        """A question that stays keeps its buttons, since one of them may be half way through a click."""
        if list(questions) == self.asked:
            return
        old_views = self._views
        for view in old_views:
            self._list.removeWidget(view)
            if view.question not in questions:
                discard(view)
        self._views = []
        for question in questions:
            kept = [view for view in old_views if view.question == question]
            self._views.append(kept[0] if kept else QuestionView(self._link, question))
            self._list.addWidget(self._views[-1])
