"""Files into and out of the window: asked for in a dialog, or dropped on it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from companion.actions import sentence
from companion.commands.laptop import AddPhotos, CountPhoto, Export, Import, SaveReport
from gui import sharing
from gui.link import Link
from gui.widgets.controls import Check, Form, Label
from scorekeeper import TrickwatchError
from vision.sources.photos import SUFFIXES

_FORMATS = {
    "Score sheet (*.html)": "html",
    "Notation (*.txt)": "notation",
    "Spreadsheet (*.csv)": "csv",
    "JSON (*.json)": "json",
}
REPORT = (
    "It holds where and when each card was seen to land, the players' names and your corrections. "
    "It is only saved, and is sent nowhere."
)


class Files:
    def __init__(self, owner: QWidget, link: Link) -> None:
        self._owner, self._link = owner, link

    def take(self, paths: Sequence[Path], counting: bool) -> bool:
        """Photographs go to the counter, if one is in front, or to a review. Any other file is taken for a game.

        Returns whether they went to a review.
        """
        if not any(path.is_dir() or path.suffix.lower() in (*SUFFIXES, ".zip") for path in paths):
            for path in paths:
                self._link.send(Import(path))
        elif counting and len(paths) == 1 and paths[0].suffix.lower() in SUFFIXES:
            self._link.send(CountPhoto(paths[0]))
        else:
            self._link.send(AddPhotos(paths))
            return True
        return False

    def open_game(self) -> None:
        if name := QFileDialog.getOpenFileName(self._owner, "Open a game", "", "Games (*.txt *.csv);;All files (*)")[0]:
            self._link.send(Import(Path(name)))

    def export(self, game: int | None = None, table: int = 0) -> None:
        name, kind = QFileDialog.getSaveFileName(
            self._owner, "Export the game", "score-sheet.html", ";;".join(_FORMATS)
        )
        if name:
            self._link.send(Export(Path(name), _FORMATS.get(kind, "html"), game, table))

    def copy(self) -> None:
        if table := self._link.state.table:
            sharing.copy_picture(table)
            self._link.told.emit("The sheet is copied as a picture. Paste it into a chat.")

    def print(self) -> None:
        if table := self._link.state.table:
            sharing.print_sheet(self._owner, table)

    def save_pdf(self) -> None:
        name = QFileDialog.getSaveFileName(self._owner, "Save the sheet", "score-sheet.pdf", "PDF (*.pdf)")[0]
        if name and (table := self._link.state.table):
            try:
                sharing.save_pdf(table, Path(name))
            except TrickwatchError as error:
                self._link.told.emit(sentence(error))
            else:
                self._link.told.emit(f"Saved as {Path(name).name}.")

    def save_report(self) -> None:
        pictures = Check("Put in the camera's pictures of the plays too")

        def save() -> bool:
            name = QFileDialog.getSaveFileName(self._owner, "Save a problem report", "problem-report.zip")[0]
            if name:
                self._link.send(SaveReport(Path(name), pictures.isChecked()))
            return bool(name)

        Form(self._owner, "Save a problem report", "Save…", save, Label(REPORT), pictures)
