"""The page that reviews a deal from photographs, and replays one that was played."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QFileDialog, QListWidget, QListWidgetItem, QProgressBar, QWidget

from companion.commands.laptop import AddPhotos
from companion.commands.review import MovePhoto, SetReview
from companion.state import Photo, Photos, Question, ReviewScreen
from gui.link import Link
from gui.table.replay import ReplayView
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, Scrolling, boxed, button, column, combo, named, panel, row
from gui.widgets.drawings import LayoutButton
from gui.widgets.picture import Picture
from gui.widgets.rules_form import RulesChooser
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from vision.review.layouts import LAYOUTS
from vision.sources.photos import SUFFIXES

_ID = Qt.ItemDataRole.UserRole


class ReviewPage(QWidget):
    save_wanted = Signal()
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link, send = link, link.send
        self.review: ReviewScreen | None = None
        self._photos: Sequence[Photo] = ()
        self.layouts = {name: LayoutButton(name, about) for name, about in LAYOUTS.items()}
        for name, each in self.layouts.items():
            each.clicked.connect(lambda _=False, name=name: send(SetReview(layout=name)))
        self.about, self.who, self.rules = Label(role="quiet"), Label(role="strong"), RulesChooser()
        self.files, self.progress = (
            named(QListWidget(), "Photographs, in order"),
            named(QProgressBar(), "Photographs read"),
        )
        self.files.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.files.setMinimumHeight(70)
        self.message, self.replay, self.deals = Label(role="warning"), ReplayView(link), combo("Deal", ())
        self.photo = Picture("The photograph, with its cards marked", "Drop photographs, a folder or a zip here")
        self.offers, self.save = Buttons(send, wrap=False), button("Save the sheet…", self.save_wanted.emit)
        self.owners, self.others = Buttons(send, role="chip", longest=16), Buttons(send, role="chip")
        self.asked, self.answers = Label(role="heading"), Buttons(send)
        self.shown_card = Picture("The photograph in question")
        self.question = panel(self.asked, self.answers, (self.shown_card, 1))
        moves = [
            named(button(sign, partial(self._move, by), "key"), name)
            for sign, by, name in (("▲", -1, "Move earlier"), ("▼", 1, "Move later"), ("✕", None, "Take it out"))
        ]
        inputs = column(
            row(*self.layouts.values()), self.about, row((self.who, 1), button("Change…", lambda: send(SetReview()))),
            self.rules, (self.files, 1), self.owners, self.progress,
            row(button("Files…", self._ask_files), button("Folder…", self._ask_folder), None, *moves),
            self.others,
        )  # fmt: skip
        self.inputs = boxed(column(Scrolling(inputs), margin=10), "panel", 346)
        self.title = Label("Review", "title", wrap=False)
        top = row(self.title, self.deals, None, self.save, self.offers, button("Back", self.left.emit))
        shown = self._shown = column(self.message, self.question, (self.replay, 1), (self.photo, 3))
        self.setLayout(column(top, (row(self.inputs, (shown, 1)), 1), margin=12))
        self.replay.hide()
        self.question.hide()
        self.files.itemClicked.connect(lambda: self.replay.turn_to(self.photo.wanted))
        self.rules.changed.connect(lambda: send(SetReview(options=self.rules.rules.options())))
        self.files.currentItemChanged.connect(self._preview)
        self.files.model().rowsMoved.connect(lambda: self._move(0))
        self.deals.activated.connect(lambda: send(self.deals.currentData().command))

    def show_review(self, review: ReviewScreen | None) -> None:
        before, self.review = self.review, review
        if not review or review == before:
            return
        photos, replay = review.photos, review.replay
        self.title.say("Review" if photos else "Replay")
        self.message.say(review.message)
        self.offers.offer(review.actions)
        self.save.setEnabled(replay is not None)
        self.inputs.setVisible(photos is not None)
        if photos and photos != (before and before.photos):
            self._show_photos(photos)
        self._show_question(review.question)
        covered = bool(review.question and review.question.picture)
        self.replay.setVisible(replay is not None and not covered)
        self.photo.setVisible(bool(photos) and not (replay and replay.tricks) and not covered)
        self.deals.setVisible(bool(replay and replay.deals))
        if replay:
            self.replay.show_replay(replay)
            if not (before and before.replay):
                self.replay.setFocus()
            if replay.deals != (before and before.replay and before.replay.deals):
                self.deals.clear()
                for number, each in enumerate(replay.deals):
                    self.deals.addItem(each.label, each)
                    if each.checked:
                        self.deals.setCurrentIndex(number)

    def _show_question(self, question: Question | None) -> None:
        """One with a picture takes all the room."""
        self.question.setVisible(question is not None)
        if question:
            self.asked.say(question.text)
            self.answers.offer(question.actions)
            self._link.illustrate(self.shown_card, question.picture)
            self.shown_card.setVisible(question.picture is not None)
            self._shown.setStretchFactor(self.question, 1 if question.picture else 0)

    def _show_photos(self, photos: Photos) -> None:
        kind = KINDS[photos.kind]
        self.layouts[photos.layout].setChecked(True)
        self.about.say(photos.about)
        who = f"{kind.title} for {listed(photos.players)}." if photos.players else "Who played?"
        self.who.say(who + f" {photos.first} led first." * bool(photos.first))
        self.rules.set_rules(photos.kind, kind.rules().with_options(photos.options))
        self.progress.setRange(0, len(photos.photos))
        self.progress.setValue(len(photos.photos) - photos.unread)
        self.progress.setVisible(bool(photos.unread))
        chosen, self._photos = self._chosen, photos.photos
        self.others.offer(photos.actions)
        self.files.clear()
        for photo in photos.photos:
            self.files.addItem(item := QListWidgetItem(f"{photo.whose}   {photo.name}".strip()))
            item.setData(_ID, photo.id)
        self.files.setCurrentRow(next((n for n, photo in enumerate(photos.photos) if photo.id == chosen), 0))
        self._preview()

    @property
    def _chosen(self) -> int | None:
        return item.data(_ID) if (item := self.files.currentItem()) else None

    def _move(self, by: int | None) -> None:
        to = None if by is None else self.files.currentRow() + by
        if self._chosen is not None and (to is None or 0 <= to < self.files.count()):
            self._link.send(MovePhoto(self._chosen, to))

    def _preview(self) -> None:
        photo = next((each for each in self._photos if each.id == self._chosen), None)
        self._link.illustrate(self.photo, photo.picture if photo else None)
        if photo or not self._photos:  # nothing is chosen for a moment while the list is refilled
            self.owners.offer(photo.owners if photo else ())
            self.owners.setVisible(bool(self.owners.buttons))

    def _ask_files(self) -> None:
        pattern = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in (*SUFFIXES, ".zip"))
        if paths := QFileDialog.getOpenFileNames(self, "Photographs", "", f"Photographs ({pattern})")[0]:
            self._link.send(AddPhotos([Path(path) for path in paths]))

    def _ask_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A folder of photographs"):
            self._link.send(AddPhotos([Path(folder)]))
