"""The page that reviews a deal from photographs, and replays one that was played."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QFileDialog,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QWidget,
)

from companion.commands.laptop import AddPhotos
from companion.commands.review import MovePhoto, SetReview
from companion.design import SIZES
from companion.state import Photo, Photos, Question, Replay, ReviewScreen
from gui.link import Link
from gui.table.replay import ReplayView
from gui.widgets.actions import Buttons
from gui.widgets.controls import DropDown, Label, button, named
from gui.widgets.drawings import LayoutButton
from gui.widgets.layouts import Scrolling, boxed, column, row
from gui.widgets.picture import Picture
from gui.widgets.rules_form import RulesChooser
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from vision.review.layouts import LAYOUTS
from vision.sources.photos import SUFFIXES

_ID = Qt.ItemDataRole.UserRole
INPUTS_WIDTH = 376  # pixels


def _who_played(photos: Photos) -> str:
    who = f"{KINDS[photos.kind].title} for {listed(photos.players)}." if photos.players else "Who played?"
    if photos.first:
        who += f" {photos.first} led first."
    return who


class ReviewPage(QWidget):
    save_wanted = Signal()
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.review: ReviewScreen | None = None
        self._photos: Sequence[Photo] = ()
        self.replay = ReplayView(link)
        self.replay.hide()
        self.photo = Picture("The photograph, with its cards marked", "Drop photographs, a folder or a zip here")
        self.message = Label(role="warning")
        self.inputs = self._make_inputs()
        self.question = self._make_question()
        self._shown = column(self.message, self.question, (self.replay, 1), (self.photo, 3))
        self.setLayout(column(self._make_top(), (row(self.inputs, (self._shown, 1)), 1), margin=SIZES.gap_large))

    def _make_top(self) -> QBoxLayout:
        self.title = Label("Review", "title", wrap=False)
        self.deals = DropDown("Deal")
        self.deals.activated.connect(lambda: self._link.send(self.deals.currentData().command))
        self.save = button("Save the sheet…", self.save_wanted.emit)
        self.offers = Buttons(self._link.send, layout=row())
        return row(self.title, self.deals, None, self.save, self.offers, button("Back", self.left.emit))

    def _make_question(self) -> QFrame:
        self.asked = Label(role="heading")
        self.answers = Buttons(self._link.send)
        self.shown_card = Picture("The photograph in question")
        question = boxed(column(self.asked, self.answers, (self.shown_card, 1), margin=SIZES.gap_large), "question")
        question.hide()
        return question

    def _make_inputs(self) -> QFrame:
        """The panel at the side: how the cards lie, who played, and the list of photographs."""
        send = self._link.send
        self.layouts = {name: LayoutButton(name, about) for name, about in LAYOUTS.items()}
        for name, choice in self.layouts.items():
            choice.clicked.connect(lambda _=False, name=name: send(SetReview(layout=name)))
        self.about = Label(role="small")
        self.who = Label(role="strong")
        self.rules = RulesChooser()
        self.rules.changed.connect(lambda: send(SetReview(options=self.rules.rules.options())))
        self.files = named(QListWidget(), "Photographs, in order")
        self.files.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.files.setMinimumHeight(2 * SIZES.target + SIZES.gap_large)
        self.files.itemClicked.connect(lambda: self.replay.turn_to(self.photo.wanted))
        self.files.currentItemChanged.connect(self._preview)
        self.files.model().rowsMoved.connect(lambda: self._move(0))
        self.owners = Buttons(send)
        self.progress = named(QProgressBar(), "Photographs read")
        self.others = Buttons(send)
        list_buttons = row(
            button("Files…", self._ask_files),
            button("Folder…", self._ask_folder),
            None,
            named(button("▲", partial(self._move, -1), "key"), "Move earlier"),
            named(button("▼", partial(self._move, 1), "key"), "Move later"),
            named(button("✕", self._take_out, "key"), "Take it out"),
            gap=SIZES.gap_small,
        )
        inputs = column(
            row(*self.layouts.values()),
            self.about,
            row((self.who, 1), button("Change…", lambda: send(SetReview()))),
            self.rules,
            (self.files, 1),
            self.owners,
            self.progress,
            list_buttons,
            self.others,
        )
        return boxed(column(Scrolling(inputs), margin=SIZES.gap), "panel", INPUTS_WIDTH)

    def show_review(self, review: ReviewScreen | None) -> None:
        before = self.review
        self.review = review
        if not review or review == before:
            return
        photos = review.photos
        replay = review.replay
        self.title.say("Review" if photos else "Replay")
        self.message.say(review.message)
        self.offers.offer(review.actions)
        self.save.setEnabled(replay is not None)
        self.inputs.setVisible(photos is not None)
        if photos and (before is None or photos != before.photos):
            self._show_photos(photos)
        self._show_question(review.question)
        question_fills_the_page = bool(review.question and review.question.picture)
        has_tricks = bool(replay and replay.tricks)
        self.replay.setVisible(replay is not None and not question_fills_the_page)
        self.photo.setVisible(photos is not None and not has_tricks and not question_fills_the_page)
        self.deals.setVisible(bool(replay and replay.deals))
        if replay:
            self._show_replay(replay, before.replay if before else None)

    def _show_replay(self, replay: Replay, before: Replay | None) -> None:
        self.replay.show_replay(replay)
        if before is None:
            self.replay.setFocus()
        if before is None or replay.deals != before.deals:
            self.deals.clear()
            for number, deal in enumerate(replay.deals):
                self.deals.addItem(deal.label, deal)
                if deal.checked:
                    self.deals.setCurrentIndex(number)

    def _show_question(self, question: Question | None) -> None:
        """Show the question, if there is one. One with a picture takes all the room."""
        self.question.setVisible(question is not None)
        if question:
            self.asked.say(question.text)
            self.answers.offer(question.actions)
            self._link.illustrate(self.shown_card, question.picture)
            self.shown_card.setVisible(question.picture is not None)
            self._shown.setStretchFactor(self.question, 1 if question.picture else 0)

    def _show_photos(self, photos: Photos) -> None:
        self.layouts[photos.layout].setChecked(True)
        self.about.say(photos.about)
        self.who.say(_who_played(photos))
        self.rules.set_rules(photos.kind, KINDS[photos.kind].rules().with_options(photos.options))
        self.progress.setRange(0, len(photos.photos))
        self.progress.setValue(len(photos.photos) - photos.unread)
        self.progress.setVisible(bool(photos.unread))
        self.others.offer(photos.actions)
        chosen = self._chosen
        self._photos = photos.photos
        self.files.clear()
        for photo in photos.photos:
            item = QListWidgetItem(f"{photo.whose}   {photo.name}".strip())
            item.setData(_ID, photo.id)
            self.files.addItem(item)
        ids = [photo.id for photo in photos.photos]
        self.files.setCurrentRow(ids.index(chosen) if chosen in ids else 0)
        self._preview()

    @property
    def _chosen(self) -> int | None:
        """The id of the photograph that is chosen in the list."""
        item = self.files.currentItem()
        return item.data(_ID) if item else None

    def _move(self, places: int) -> None:
        place = self.files.currentRow() + places
        if self._chosen is not None and 0 <= place < self.files.count():
            self._link.send(MovePhoto(self._chosen, place))

    def _take_out(self) -> None:
        if self._chosen is not None:
            self._link.send(MovePhoto(self._chosen, None))

    def _preview(self) -> None:
        photo = next((each for each in self._photos if each.id == self._chosen), None)
        self._link.illustrate(self.photo, photo.picture if photo else None)
        if photo or not self._photos:  # nothing is chosen for a moment while the list is refilled
            self.owners.offer(photo.owners if photo else ())
            self.owners.setVisible(bool(self.owners.buttons))

    def _ask_files(self) -> None:
        pattern = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in (*SUFFIXES, ".zip"))
        paths, _ = QFileDialog.getOpenFileNames(self, "Photographs", "", f"Photographs ({pattern})")
        if paths:
            self._link.send(AddPhotos([Path(path) for path in paths]))

    def _ask_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A folder of photographs"):
            self._link.send(AddPhotos([Path(folder)]))
