"""Files into and out of the window: asked for in a dialog, dropped on it, or pasted."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from companion.actions import sentence
from companion.commands.laptop import AddPhotos, CountPhoto, Export, ExportHistory, Import, SaveReport
from gui.history.importing import Importer
from gui.link import Link
from gui.sheet import sharing
from gui.widgets.controls import Label, TickBox
from gui.widgets.prompt import Prompt
from scorekeeper import Bridge, TrickwatchError
from scorekeeper.formats import FORMATS
from vision.sources.photos import SUFFIXES

_FOR_ANY_GAME = ("html", "xlsx", "csv", "notation", "json")  # keys of FORMATS
_FOR_BRIDGE = ("pbn", "lin")
REPORT = (
    "It holds where and when each card was seen to land, the players' names and your corrections. "
    "It is only saved, and is sent nowhere."
)


def local_files(data: QMimeData | None) -> list[Path]:
    """The files among what was dragged or copied."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []


def _is_photograph(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _may_hold_photographs(path: Path) -> bool:
    return _is_photograph(path) or path.is_dir() or path.suffix.lower() == ".zip"


class Files:
    def __init__(self, owner: QWidget, link: Link) -> None:
        self._owner = owner
        self._link = link
        self._importer = Importer(owner, link)

    def take(self, paths: Sequence[Path], counting: bool) -> bool:
        """Take files that were dropped on the window, and return whether they went to a review.

        Photographs go to a review, but one alone goes to the counter while `counting`. Any other file is a game.
        """
        if not any(_may_hold_photographs(path) for path in paths):
            self._importer.add(Import(path) for path in paths)
            return False
        if counting and len(paths) == 1 and _is_photograph(paths[0]):
            self._link.send(CountPhoto(paths[0]))
            return False
        self._link.send(AddPhotos(paths))
        return True

    def take_text(self, text: str) -> None:
        """Take cells that were copied or dragged from a spreadsheet."""
        if text.strip():
            self._importer.add([Import(text=text)])
        else:
            self._link.told.emit(
                "There are no cells to paste. Copy the names and the points in your spreadsheet first."
            )

    def paste(self) -> None:
        """Import the cells on the clipboard, or the files that were copied to it."""
        copied = QGuiApplication.clipboard().mimeData()
        if paths := local_files(copied):
            self._importer.add(Import(path) for path in paths)
        else:
            self.take_text(copied.text() if copied else "")

    def open_game(self) -> None:
        endings = " ".join(f"*{each.ending}" for each in FORMATS.values() if each.read)
        filters = f"Spreadsheets and games ({endings});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._owner, "Open a spreadsheet or a game", "", filters)
        if name:
            self._importer.add([Import(Path(name))])

    def _ask_where(self, title: str, stem: str, forms: Sequence[str]) -> tuple[Path, str] | None:
        """Ask for a file to write, and for one of these formats. The first is offered."""
        filters = {f"{FORMATS[form].title} (*{FORMATS[form].ending})": form for form in forms}
        offered = stem + FORMATS[forms[0]].ending
        name, chosen = QFileDialog.getSaveFileName(self._owner, title, offered, ";;".join(filters))
        return (Path(name), filters.get(chosen, forms[0])) if name else None

    def export(self, game: int | None = None, table: int = 0, kind: str = "") -> None:
        """Export the game on the table; or a stored `game`, or that of another `table`, which is of this `kind`."""
        on_table = self._link.state.table
        if on_table and game is None and table in (0, on_table.id):
            kind = on_table.kind
        may_be_bridge = kind in ("", Bridge.variant.kind)
        forms = (*_FOR_ANY_GAME, *_FOR_BRIDGE) if may_be_bridge else _FOR_ANY_GAME
        if where := self._ask_where("Export the game", "score-sheet", forms):
            self._link.send(Export(*where, game, table))

    def export_history(self) -> None:
        if where := self._ask_where("Export all the games", "history", ("xlsx", "csv")):
            self._link.send(ExportHistory(*where))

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
