"""The list of the reviews that are kept."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from companion.board import KeptReviewRow
from companion.design import SIZES
from gui.board.verdict import LOOKS
from gui.widgets.actions import Buttons, Send
from gui.widgets.controls import Label
from gui.widgets.layouts import Scrolling, boxed, column, empty, row


class KeptList(QWidget):
    """It is hidden while there are none."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send
        self.reviews: Sequence[KeptReviewRow] = ()
        self._list = column()
        self.setLayout(column(Label("Kept reviews", "heading"), (Scrolling(column(self._list, None)), 1)))
        self.hide()

    def show_reviews(self, reviews: Sequence[KeptReviewRow]) -> None:
        self.setVisible(bool(reviews))
        if reviews != self.reviews:
            self.reviews = reviews
            empty(self._list)
            for review in reviews:
                self._list.addWidget(self._line(review))

    def _line(self, review: KeptReviewRow) -> QWidget:
        _, _, sign, sign_look = LOOKS[review.finding]
        about = " · ".join(filter(None, (review.title, review.when)))
        words = column(Label(review.verdict, "strong"), Label(about, "small"), gap=0)
        buttons = Buttons(self._send, [replace(each, main=False) for each in review.actions], layout=row())
        for each in buttons.buttons:
            each.setAccessibleName(f"{each.offered.label} {about}")
        parts = row(Label(sign, sign_look, wrap=False, optional=True), (words, 1), buttons, margin=SIZES.gap)
        return boxed(parts, "panel")
