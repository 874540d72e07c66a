"""The page that reviews a deal from photographs, and replays stored ones."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QFileDialog, QListWidget, QListWidgetItem, QProgressBar, QWidget

from companion.review import Review, review_shots
from companion.sitting import Sitting
from gui.threads import Link, Worker
from gui.tricks.replay import Replay
from gui.widgets.controls import Label, button, column, combo, empty, named, panel, row, sentence
from gui.widgets.drawings import LayoutButton
from gui.widgets.picture import Picture
from gui.widgets.rules_form import RulesChooser
from gui.widgets.seating import Seating
from scorekeeper import Hearts, Rules
from vision.reader import Reader
from vision.reader.marking import annotated
from vision.review.layouts import LAYOUTS
from vision.review.shots import KEPT_SIZE, Shot, gather, read_shots
from vision.sources.photos import SUFFIXES

FIND_LEADER = "First lead: as the rules give it"
_PATH = Qt.ItemDataRole.UserRole


class ReviewPage(QWidget):
    add_wanted = Signal(object)  # a Review
    save_wanted = Signal(object)  # a Sitting
    left = Signal()
    staged = Signal()  # the deal on show, or what can be undone in it, changed
    _progressed = Signal(int)

    def __init__(self, games: Worker) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._games, self.reading = games, Worker(self)
        self._shots: dict[Path, Shot] = {}
        self._request = 0
        self.review: Review | None = None
        self.replay: Replay | None = None
        self.layouts = {name: LayoutButton(name, about) for name, about in LAYOUTS.items()}
        self.layouts["seats"].setChecked(True)
        self.about, self.seating, self.rules = Label(role="quiet"), Seating(ring=False), RulesChooser()
        self.first, self.files = combo("Who led first", [FIND_LEADER]), named(QListWidget(), "Photographs, in order")
        self.files.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.progress, self.message = named(QProgressBar(), "Photographs read"), Label(role="warning")
        self.photo, self._stage = (
            Picture("The photograph, with its cards marked", "Drop photographs or a folder here"),
            column(),
        )
        self.add = button("Add to the game", lambda: self.add_wanted.emit(self.review), "main")
        self.save = button(
            "Save the sheet…", lambda: self.save_wanted.emit(self.replay.link.sitting) if self.replay else None
        )
        self.go, self.deals = button("Review", self.run, "main"), combo("Deal", ())
        up, down = (
            named(button("▲", partial(self.shift, -1)), "Move earlier"),
            named(button("▼", partial(self.shift, 1)), "Move later"),
        )
        self.inputs = panel(
            row(*self.layouts.values()), self.about, self.seating, self.rules, self.first, (self.files, 1),
            row(button("Files…", self._ask_files), button("Folder…", self._ask_folder), up, down),
            self.progress, row(button("Clear", self.clear), (self.go, 1)), width=350,
        )  # fmt: skip
        top = row(
            Label("Review", "title", wrap=False), self.deals, None, self.save, self.add, button("Back", self.left.emit)
        )
        self.setLayout(
            column(top, (row(self.inputs, (column(self.message, (self._stage, 1), (self.photo, 99)), 1)), 1), margin=12)
        )
        for each in self.layouts.values():
            each.clicked.connect(self.run)
        self.seating.changed.connect(self._seated)
        self.files.currentItemChanged.connect(self._preview)
        self.files.model().rowsMoved.connect(self.run)
        self._progressed.connect(self.progress.setValue)
        self.deals.activated.connect(
            lambda: self.replay and self._stage_deal(self.replay.link, self.deals.currentData())
        )

    def begin(self, game: Hearts | None, addable: bool) -> None:
        if game:
            self.seating.set_players(list(game.players))
            self.rules.set_rules(game.kind, game.rules)
        self.inputs.show()
        self.deals.hide()
        self.add.setVisible(addable)
        self.clear()

    def replay_deal(self, link: Link[Hearts], number: int) -> None:
        self.clear()
        self.inputs.hide()
        self.add.hide()
        self.deals.clear()
        for deal in link.game.deals:
            self.deals.addItem(f"Deal {deal.number}", deal.id)
        self.deals.setCurrentIndex(number)
        self.deals.show()
        self._stage_deal(link, self.deals.currentData())

    def clear(self) -> None:
        self._request += 1
        self.files.clear()
        self._shots = {}
        self.photo.show_array(None)
        self.run()

    def _seated(self) -> None:
        chosen = self.first.currentText()
        self.first.clear()
        self.first.addItems([FIND_LEADER, *self.seating.players])
        self.first.setCurrentText(chosen)

    @property
    def paths(self) -> list[Path]:
        return [Path(self.files.item(n).data(_PATH)) for n in range(self.files.count())]

    def take(self, given: Sequence[Path]) -> None:
        def listed(paths: list[Path]) -> None:
            for path in (path for path in paths if path not in self.paths):
                self.files.addItem(item := QListWidgetItem(path.name))
                item.setData(_PATH, str(path))
            self.run()

        self.reading.run(partial(gather, given), listed, self._refused)

    def shift(self, by: int) -> None:
        at = self.files.currentRow()
        if at >= 0 and 0 <= at + by < self.files.count():
            self.files.insertItem(at + by, self.files.takeItem(at))
            self.files.setCurrentRow(at + by)
            self.run()

    def run(self) -> None:
        """Review again. Photographs are read only once, and a newer request stops an older one."""
        layout = next(name for name, each in self.layouts.items() if each.isChecked())
        self.about.say(sentence(LAYOUTS[layout]))
        self._request += 1
        request, paths, players, rules, known = (
            self._request,
            self.paths,
            self.seating.players,
            self.rules.rules,
            self._shots,
        )
        first = self.first.currentText() if self.first.currentIndex() > 0 else None
        self._unstage("")
        self.progress.setRange(0, len(new := [path for path in paths if path not in known]))
        self.progress.setValue(0)
        self.progress.setVisible(bool(new))

        def going(done: int) -> bool:
            self._progressed.emit(done)
            return request == self._request

        def job() -> Review | None:
            if unread := [path for path in paths if path not in known]:
                known.update((shot.path, shot) for shot in read_shots(Reader(), unread, going))
            assert isinstance(rules, Rules)
            return (
                review_shots([known[path] for path in paths], players, rules, layout, first)
                if request == self._request
                else None
            )

        if paths:
            self.reading.run(
                job,
                lambda review: self._reviewed(review) if request == self._request else None,
                lambda reason: self._refused(reason) if request == self._request else None,
            )

    def _unstage(self, message: str) -> None:
        self.review = self.replay = None
        empty(self._stage)
        self.message.say(message)
        self.progress.hide()
        self.add.setEnabled(False)
        self.save.setEnabled(False)
        self._reveal(photo=True)

    def _refused(self, reason: str) -> None:
        self._unstage(sentence(reason))
        self.files.setCurrentRow(max(self.files.currentRow(), 0))
        self._preview()

    def _reviewed(self, review: Review | None) -> None:
        assert review
        guesses = (
            [
                f"{card.symbol} did not show clearly, and is given to {review.piles.takers[card]}."
                for card in sorted(review.piles.guessed)
            ]
            if review.piles
            else []
        )
        self._unstage(" ".join([*map(sentence, review.notes), *guesses]))
        sitting = Sitting(review.game)
        sitting.keep_pictures(review.pictures)
        self._stage_deal(Link(sitting, self._games), review.game.deals[0].id)
        self.review = review
        self.add.setEnabled(True)
        if review.piles and self.replay:
            self.replay.middle.hide()
            self.files.setCurrentRow(0)
            self._preview()
            self._reveal(photo=True)

    def _stage_deal(self, link: Link[Hearts], deal: int) -> None:
        empty(self._stage)
        self.replay = Replay(link, deal)
        self._stage.addWidget(self.replay)
        self.save.setEnabled(True)
        self._reveal(photo=False)
        self.replay.setFocus()
        link.changed.connect(self.staged)
        self.staged.emit()

    def _reveal(self, photo: bool) -> None:
        """The photograph itself shows while there are no tricks to step through."""
        self.photo.setVisible(photo and not (self.replay and self.replay.deal and self.replay.deal.tricks))

    def _preview(self) -> None:
        item = self.files.currentItem()
        if shot := item and self._shots.get(Path(item.data(_PATH))):
            self.reading.run(partial(annotated, shot.picture, shot.read, KEPT_SIZE), self.photo.show_array)

    def _ask_files(self) -> None:
        pattern = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
        self.take(
            [
                Path(path)
                for path in QFileDialog.getOpenFileNames(self, "Photographs", "", f"Photographs ({pattern})")[0]
            ]
        )

    def _ask_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A folder of photographs"):
            self.take([Path(folder)])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.inputs.isVisible() and any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.take([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def stop(self) -> None:
        self._request += 1
        self.reading.close()
