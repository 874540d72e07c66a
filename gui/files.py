"""Files into and out of the window: asked for in a dialog, or dropped on it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from companion.actions import sentence
from companion.commands.laptop import AddPhotos, CountPhoto, Export, Import, SaveReport
from gui.link import Link
from gui.sheet import sharing
from gui.widgets.controls import Label, TickBox
from gui.widgets.prompt import Prompt
from scorekeeper import TrickwatchError
from vision.sources.photos import SUFFIXES

_FORMATS = {
    "Score sheet (*.html)": "html",
    "Notation (*.txt)": "notation",
    "Spreadsheet (*.csv)": "csv",
    "JSON (*.json)": "json",
    "Bridge records (*.pbn)": "pbn",
    "Bridge records (*.lin)": "lin",
}
REPORT = (
    "It holds where and when each card was seen to land, the players' names and your corrections. "
    "It is only saved, and is sent nowhere."
)


def _is_photograph(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _may_hold_photographs(path: Path) -> bool:
    return _is_photograph(path) or path.is_dir() or path.suffix.lower() == ".zip"


class Files:
    def __init__(self, owner: QWidget, link: Link) -> None:
        self._owner = owner
        self._link = link

    def take(self, paths: Sequence[Path], counting: bool) -> bool:
        """Take files that were dropped on the window, and return whether they went to a review.

        Photographs go to a review, but one alone goes to the counter while `counting`. Any other file is a game.
        """
        if not any(_may_hold_photographs(path) for path in paths):
            for path in paths:
                self._link.send(Import(path))
            return False
        if counting and len(paths) == 1 and _is_photograph(paths[0]):
            self._link.send(CountPhoto(paths[0]))
            return False
        self._link.send(AddPhotos(paths))
        return True

    def open_game(self) -> None:
        filters = "Games (*.txt *.csv *.pbn *.lin);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._owner, "Open a game", "", filters)
        if name:
            self._link.send(Import(Path(name)))

    def export(self, game: int | None = None, table: int = 0) -> None:
        """Export the game on the table, or a stored `game`, or the game of another `table`."""
        filters = ";;".join(_FORMATS)
        name, chosen = QFileDialog.getSaveFileName(self._owner, "Export the game", "score-sheet.html", filters)
        if name:
            self._link.send(Export(Path(name), _FORMATS.get(chosen, "html"), game, table))

    def copy(self) -> None:
        if table := self._link.state.table:
            sharing.copy_picture(table.grid)
            self._link.told.emit("The sheet is copied as a picture. Paste it into a chat.")

    def print(self) -> None:
        if table := self._link.state.table:
            sharing.print_sheet(self._owner, table.grid)

    def save_pdf(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self._owner, "Save the sheet", "score-sheet.pdf", "PDF (*.pdf)")
        if name and (table := self._link.state.table):
            try:
                sharing.save_pdf(table.grid, Path(name))
            except TrickwatchError as error:
                self._link.told.emit(sentence(error))
            else:
                self._link.told.emit(f"Saved as {Path(name).name}.")

    def save_report(self) -> None:
        pictures = TickBox("Put in the camera's pictures of the plays too")

        def save() -> bool:
            name, _ = QFileDialog.getSaveFileName(self._owner, "Save a problem report", "problem-report.zip")
            if name:
                self._link.send(SaveReport(Path(name), pictures.isChecked()))
            return bool(name)

        Prompt(self._owner, "Save a problem report", "Save…", save, Label(REPORT), pictures)
