"""The panel beside the board. It shows one of the tricks, what needs an answer, and the photographs."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.design import SIZES
from companion.state import Replay, ReviewScreen
from gui.link import Link
from gui.table.alert import AlertView, ExhibitView
from gui.table.calls import CallsView
from gui.table.questions import Questions
from gui.widgets.controls import button
from gui.widgets.layouts import Scrolling, column, empty, row, show_only

WIDTH = 376  # pixels
EXHIBIT_HEIGHT = 230


def _waiting(replay: Replay) -> int:
    """How many things wait for an answer. The calls that the points need count as one."""
    questions = [question for question in replay.questions if not question.finding]
    if replay.calling and replay.calling.current is not None:
        return len(questions) + 1
    return len(questions)


def _answers_title(replay: Replay | None) -> str:
    if replay is None:
        return ""
    if replay.alert:
        return "Ruling"
    if _waiting(replay):
        return f"To answer ({_waiting(replay)})"
    if replay.calling:
        return "Calls"
    return "Findings" if replay.questions else ""


class ReviewAnswers(Scrolling):
    """A suspected revoke with the plays that it rests on, the deal's calls, and its questions and findings."""

    def __init__(self, link: Link) -> None:
        alert, calls, questions, exhibits = AlertView(link), CallsView(link.send), Questions(link), column()
        super().__init__(column(alert, exhibits, calls, questions, None), "What needs an answer")
        self._link = link
        self.alert, self.calls, self.questions = alert, calls, questions
        self.exhibits: list[ExhibitView] = []
        self._exhibit_column = exhibits
        self._shown: object = None

    def show_replay(self, replay: Replay) -> None:
        self.questions.show_questions(replay.questions)
        if replay.calling:
            self.calls.show_calls(replay.calling)
        if replay.alert:
            self.alert.show_alert(replay.alert)
        exhibits = replay.alert.exhibits if replay.alert else ()
        if exhibits != self._shown:
            self._shown = exhibits
            empty(self._exhibit_column)
            self.exhibits = [ExhibitView(self._link, exhibit) for exhibit in exhibits]
            for view in self.exhibits:
                view.setFixedHeight(EXHIBIT_HEIGHT)
                self._exhibit_column.addWidget(view)
        show_only({self.alert: replay.alert, self.calls: replay.calling, self.questions: replay.questions})


class SidePanel(QWidget):
    """It turns by itself to whatever is needed next, until a person chooses a tab."""

    def __init__(self, link: Link, tricks: QWidget, photographs: QWidget) -> None:
        super().__init__()
        self.setFixedWidth(WIDTH)
        self.answers = ReviewAnswers(link)
        self._parts = {"tricks": tricks, "answers": self.answers, "photographs": photographs}
        self.tabs = {name: button("", partial(self._choose, name), "key") for name in self._parts}
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self._chosen = ""
        self._about: object = None  # the review and the questions that it showed when a tab was chosen
        tabs = row(*self.tabs.values(), gap=SIZES.gap_small)
        self.setLayout(column(tabs, *((part, 1) for part in self._parts.values())))

    def show_review(self, review: ReviewScreen) -> None:
        replay = review.replay
        if replay:
            self.answers.show_replay(replay)
        titles = {"tricks": "", "answers": "", "photographs": "Photographs" if review.photos else ""}
        if not (review.question and review.question.picture):
            titles["tricks"] = "Tricks" if review.board and review.board.tricks else ""
            titles["answers"] = _answers_title(replay)
        offered = [name for name, title in titles.items() if title]
        for name, tab in self.tabs.items():
            tab.say(titles[name])
            tab.setVisible(name in offered and len(offered) > 1)
        about = (review.id, review.question is not None, replay and replay.alert and replay.alert.headline)
        if about != self._about or self._chosen not in offered:
            self._chosen = ""
        self._about = about
        self.setVisible(bool(offered))
        self._turn_to(self._chosen or self._needed(review, titles))

    def _needed(self, review: ReviewScreen, titles: Mapping[str, str]) -> str:
        if review.photos and (review.question or review.photos.unread):
            return "photographs"
        if review.replay and (review.replay.alert or _waiting(review.replay)):
            return "answers"
        return next((name for name in ("tricks", "photographs") if titles[name]), "answers")

    def stay(self) -> None:
        """Keep the photographs in front, since a person is at work on them."""
        self._chosen = "photographs"

    def _choose(self, name: str) -> None:
        self._chosen = name
        self._turn_to(name)

    def _turn_to(self, name: str) -> None:
        for each, tab in self.tabs.items():
            tab.setChecked(each == name)
        show_only({part: each == name for each, part in self._parts.items()})
