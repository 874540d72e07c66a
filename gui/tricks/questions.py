"""The questions and findings that wait at the side. They never hold up play."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget
from shiboken6 import isValid

from gui.threads import Link
from gui.tricks import forms
from gui.tricks.corrections import correct, locate
from gui.widgets.controls import Act, Label, boxed, button, column, empty, literal, panel
from gui.widgets.picture import Picture
from scorekeeper import Deal, Hearts, Infraction
from scorekeeper.tricks.questions import Question, questions

MOST_SHOWN = 4


class Questions(QScrollArea):
    def __init__(
        self, link: Link[Hearts], reopen: Callable[[Infraction], object], rescue: Callable[[int], object] | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName("Questions and findings")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._link, self._reopen, self._rescue, self._list = link, reopen, rescue, column()
        self.setWidget(boxed(column(self._list, None)))
        self.asked: list[Question] = []
        self._findings: Sequence[Infraction] = ()
        self._known: dict[int, tuple[Deal, list[Question]]] = {}

    @property
    def idle(self) -> bool:
        return not (self.asked or self._findings)

    def show_deals(self, deals: Sequence[Deal], findings: Sequence[Infraction]) -> None:
        old = self._known
        self._known = {d.id: old[d.id] if d.id in old and old[d.id][0] is d else (d, questions(d)) for d in deals}
        asked = [(deal, question) for deal, each in reversed(self._known.values()) for question in each][:MOST_SHOWN]
        if ([question for _, question in asked], findings) == (self.asked, self._findings):
            return
        self.asked, self._findings = [question for _, question in asked], findings
        empty(self._list)
        for deal, question in asked:
            self._list.addWidget(self._card(deal, question, deal is not deals[-1]))
        for found in findings:
            about = Label(
                f"{found.explanation} ({found.status.capitalize()}.)" if found.kind == "revoke" else found.explanation
            )
            open_ = found.kind == "revoke" and found.player and found.status not in ("corrected", "late")
            self._list.addWidget(panel(about, *([button("Look at it", partial(self._reopen, found))] if open_ else [])))

    def _answers(self, deal: Deal, question: Question) -> list[tuple[str, Act]]:
        def doing(change: Callable[..., object], *arguments: object) -> Act:
            return lambda: self._link.do(lambda game: change(game, *arguments))

        if question.kind == "claim":
            likeliest = sorted(deal.players, key=lambda player: player != question.answer)
            return [(player, doing(Hearts.claim, player, deal.id)) for player in likeliest]
        if question.kind == "moon":
            return [
                ("Others go up", doing(Hearts.choose_moon, "others", deal.id)),
                ("Shooter goes down", doing(Hearts.choose_moon, "shooter", deal.id)),
            ]
        if question.play:
            yes = [("Yes", doing(Hearts.correct, question.play, question.answer))] if question.answer else []
            return [*yes, ("Correct it…" if yes else "Choose…", partial(self._correct, question.play))]
        answers: list[tuple[str, Act]] = [("Type the points…", partial(forms.points, self, self._link, deal))]
        answers += [("Show the cards…", partial(self._rescue, deal.id))] if self._rescue else []
        return [*answers, ("Misdeal", doing(Hearts.misdeal, deal.id))]

    def _correct(self, play: int) -> None:
        if found := locate(self._link.game, play):
            correct(self, self._link, *found)

    def _card(self, deal: Deal, question: Question, earlier: bool) -> QFrame:
        grid, picture = QGridLayout(), Picture("The play in question")
        for number, (text, act) in enumerate(self._answers(deal, question)):
            made = button(text, act, "main" * (number == 0))
            made.setText(literal(text, 17))
            grid.addWidget(made, *divmod(number, 2))
        picture.setFixedHeight(130)
        card = panel(Label(f"Deal {deal.number}: " * earlier + question.text, "large"), picture, grid)
        picture.hide()
        self._link.picture(question.play, partial(_illustrate, picture))
        return card


def _illustrate(picture: QWidget, jpeg: bytes | None) -> None:
    if jpeg and isValid(picture) and isinstance(picture, Picture):  # the question may have been answered meanwhile
        picture.show_jpeg(jpeg)
        picture.show()
