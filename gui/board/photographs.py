"""The photographs of a review: how the cards lie, who played, and the list of files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QFileDialog, QFrame, QListWidget, QListWidgetItem, QProgressBar

from companion.commands.laptop import AddPhotos
from companion.commands.review import MovePhoto, SetReview
from companion.design import SIZES
from companion.state import Photo, Photos
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, button, named
from gui.widgets.drawings import LayoutButton
from gui.widgets.layouts import Scrolling, column, row
from gui.widgets.picture import Picture
from gui.widgets.rules_form import RulesChooser
from scorekeeper.games import KINDS
from scorekeeper.players import listed
from vision.review.layouts import LAYOUTS
from vision.sources.photos import SUFFIXES

SWITCHES = ("dispute", "whole")  # the names of the actions that the page shows at its top, and not here
_ID = Qt.ItemDataRole.UserRole


def _who_played(photos: Photos) -> str:
    who = f"{KINDS[photos.kind].title} for {listed(photos.players)}." if photos.players else "Who played?"
    if photos.first:
        who += f" {photos.first} led first."
    return who


class PhotographsPanel(QFrame):
    """`photo` shows the one that is chosen in the list. The page gives it its place."""

    chosen = Signal(object)  # the id of the picture that was clicked in the list
    edited = Signal()  # a person moved a photograph, or took one out

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._shown: Photos | None = None
        self._photos: Sequence[Photo] = ()
        self.photo = Picture("The photograph, with its cards marked", "Drop photographs, a folder or a zip here")
        send = link.send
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
        self.files.itemClicked.connect(lambda: self.chosen.emit(self.photo.wanted))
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
            row(*self.layouts.values(), gap=SIZES.gap_small),
            self.about,
            row((self.who, 1), button("Change…", lambda: send(SetReview()))),
            self.rules,
            (self.files, 1),
            self.owners,
            self.progress,
            list_buttons,
            self.others,
        )
        self.setProperty("role", "panel")
        self.setLayout(column(Scrolling(inputs), margin=SIZES.gap))

    def show_photos(self, photos: Photos, disputing: bool) -> None:
        if photos == self._shown:
            return
        self._shown = photos
        self.layouts[photos.layout].setChecked(True)
        for layout in self.layouts.values():
            layout.setVisible(not disputing)
        self.about.say(photos.about)
        self.who.say(_who_played(photos))
        self.rules.set_rules(photos.kind, KINDS[photos.kind].rules().with_options(photos.options))
        self.progress.setRange(0, len(photos.photos))
        self.progress.setValue(len(photos.photos) - photos.unread)
        self.progress.setVisible(bool(photos.unread))
        self.others.offer([each for each in photos.actions if each.name not in SWITCHES])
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
            self.edited.emit()
            self._link.send(MovePhoto(self._chosen, place))

    def _take_out(self) -> None:
        if self._chosen is not None:
            self.edited.emit()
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
