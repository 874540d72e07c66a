"""The page for after the hand: a deal from photographs, one that was played, a dispute, or a kept review."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QFrame, QWidget

from companion.board import KeptReviewRow
from companion.commands.board import SaveReviewPage
from companion.design import SIZES
from companion.state import Question, Replay, ReviewScreen
from gui.board.dispute import DisputeSteps, DisputeView
from gui.board.kept import KeptList
from gui.board.photographs import SWITCHES, PhotographsPanel
from gui.board.side import SidePanel
from gui.board.view import BoardView
from gui.link import Link
from gui.widgets.actions import ActionButton, Buttons
from gui.widgets.controls import DropDown, Label, button
from gui.widgets.layouts import Scrolling, boxed, column, empty, row, show_only
from gui.widgets.picture import Picture


def _title(review: ReviewScreen) -> str:
    if review.dispute:
        return "One dispute"
    return "After the hand" if review.board else "Review"


class ReviewPage(QWidget):
    save_wanted = Signal()
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.review: ReviewScreen | None = None
        self.message = Label(role="warning")
        self.steps = DisputeSteps(link)
        self.question = self._make_question()
        self.board = BoardView(link)
        self.dispute = DisputeView(link)
        self.photographs = PhotographsPanel(link)
        self._kept_pictures = boxed(row())
        self.kept = KeptList(link.send)
        self.side = SidePanel(link, self.board.tricks, self.photographs)
        self.photographs.chosen.connect(self.board.turn_to)
        self.photographs.edited.connect(self.side.stay)
        self._shown = column(
            self.steps,
            self.message,
            self.question,
            self.board,
            self.dispute,
            (self.photographs.photo, 1),
            (self._kept_pictures, 1),
            (self.kept, 1),
        )
        middle = row((Scrolling(self._shown), 1), self.side)
        self.setLayout(column(self._make_top(), (middle, 1), margin=SIZES.gap_large))

    def _make_top(self) -> QBoxLayout:
        self.title = Label("Review", "heading", wrap=False)
        self.deals = DropDown("Deal")
        self.deals.activated.connect(lambda: self._link.send(self.deals.currentData().command))
        self.undo = ActionButton(self._link.send)
        self.share = button("Save as a web page…", self._save_page)
        self.save = button("Save the sheet…", self.save_wanted.emit)
        self.offers = Buttons(self._link.send, layout=row())
        back = button("Back", self.left.emit)
        return row(self.title, self.deals, None, self.undo, self.share, self.save, self.offers, back)

    def _make_question(self) -> QFrame:
        self.asked = Label(role="heading")
        self.answers = Buttons(self._link.send)
        self.shown_card = Picture("The photograph in question")
        return boxed(column(self.asked, self.answers, (self.shown_card, 1), margin=SIZES.gap_large), "question")

    def show_review(self, review: ReviewScreen | None, kept: Sequence[KeptReviewRow] = ()) -> None:
        """The kept reviews are listed until the first photograph comes."""
        before = self.review
        self.review = review
        if review is None:
            return
        is_empty = bool(review.photos and not (review.photos.photos or review.photos.unread or review.dispute))
        self.kept.show_reviews(kept if is_empty else ())
        if review == before:
            return
        self.title.say(_title(review))
        self.message.say(review.message)
        switches = [each for each in review.photos.actions if each.name in SWITCHES] if review.photos else []
        self.offers.offer([*switches, *review.actions])
        if review.photos:
            self.photographs.show_photos(review.photos, disputing=review.dispute is not None)
        self._show_question(review.question)
        self._show_replay(review.replay)
        self._show_deal(review)
        self.side.show_review(review)

    def _show_deal(self, review: ReviewScreen) -> None:
        """Show the board or the dispute. A question with a picture comes before either, and takes the room."""
        asking = bool(review.question and review.question.picture)
        board, dispute = None if asking else review.board, review.dispute
        has_tricks = bool((board and board.tricks) or (dispute and dispute.tricks))
        kept_pictures = board.photographs if board and not review.photos else ()
        show_only(
            {
                self.board: board,
                self.steps: dispute and review.photos,
                self.dispute: dispute and dispute.tricks,
                self.photographs.photo: review.photos and not has_tricks and not asking,
                self._kept_pictures: kept_pictures,
                self.share: board or (dispute and dispute.verdict),
                self.save: board,
            }
        )
        if board:
            self.board.show_board(board)
        if dispute:
            self.steps.show_dispute(dispute)
            self.dispute.show_dispute(dispute, asking)
        self._show_kept_pictures(kept_pictures)
        self._shown.setStretchFactor(self.board, 1 if has_tricks or not (review.photos or kept_pictures) else 0)
        self._shown.setStretchFactor(self.dispute, 0 if asking else 1)

    def _show_kept_pictures(self, pictures: Sequence[str]) -> None:
        """Those of a kept review that has no tricks, such as one of piles."""
        layout = self._kept_pictures.layout()
        assert layout
        empty(layout)
        for id in pictures:
            picture = Picture("A photograph of the deal")
            self._link.illustrate(picture, id)
            layout.addWidget(picture)

    def _show_replay(self, replay: Replay | None) -> None:
        show_only({self.undo: replay and replay.undo.command, self.deals: replay and replay.deals})
        if replay is None:
            return
        self.undo.offer(replay.undo)
        if list(replay.deals) != [self.deals.itemData(place) for place in range(self.deals.count())]:
            self.deals.clear()
            for number, deal in enumerate(replay.deals):
                self.deals.addItem(deal.label, deal)
                if deal.checked:
                    self.deals.setCurrentIndex(number)

    def _show_question(self, question: Question | None) -> None:
        self.question.setVisible(question is not None)
        if question:
            self.asked.say(question.text)
            self.answers.offer(question.actions)
            self._link.illustrate(self.shown_card, question.picture)
            self.shown_card.setVisible(question.picture is not None)
            self._shown.setStretchFactor(self.question, 1 if question.picture else 0)

    def _save_page(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Save the review", "review.html", "Web page (*.html)")
        if name and self.review:
            self._link.send(SaveReviewPage(Path(name), self.review))
