"""The menu bar. It is told what each entry does, and knows nothing of the window."""

import sys
from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from companion.actions import Action, Group
from companion.state import Replay, Table
from gui.widgets.actions import Send, fill_menu
from gui.widgets.controls import Act, action, literal
from gui.widgets.theme import THEMES

_KEY = QKeySequence.StandardKey
ENTRIES: dict[str, tuple[str, QKeySequence.StandardKey | str]] = {
    "new": ("&New game…", _KEY.New),
    "again": ("&Same again", "Ctrl+Shift+N"),
    "review": ("&Review photographs…", "Ctrl+R"),
    "history": ("&History", _KEY.Open),
    "import": ("&Open a game's file…", "Ctrl+I"),
    "back": ("Back to the &table", "Ctrl+B"),
    "copy": ("&Copy the sheet as a picture", "Ctrl+Shift+C"),
    "print": ("&Print the sheet…", "Ctrl+Shift+P"),
    "pdf": ("Save the sheet as a P&DF…", ""),
    "export": ("&Export…", "Ctrl+E"),
    "quit": ("&Quit", "Ctrl+Q"),
    "undo": ("&Undo", _KEY.Undo),
    "redo": ("&Redo", _KEY.Redo),
    "camera": ("&Camera and playing area…", ""),
    "phones": ("&Phones…", ""),
    "scoreboard": ("Full-screen &scoreboard", _KEY.FullScreen if sys.platform == "darwin" else "F11"),
    "manual": ("&Manual", "F1"),
    "demo": ("Watch the &demo", ""),
    "check": ("&Check this computer…", ""),
    "log": ("Show the &log…", ""),
    "report": ("Save a &problem report…", ""),
    "about": ("&About Trickwatch", ""),
    **{name: (f"{name.capitalize()} theme", "") for name in THEMES},
}
_SHARING = "copy print pdf export"
_MENUS = {
    "&Game": f"new again review history import back | phones | {_SHARING} | quit",
    "&Edit": "undo redo",
    "&Table": "",
    "&View": "sheet picture sounds scoreboard | " + " ".join(THEMES),
    "&Help": "manual demo | check log report | about",
}


class Menus:
    def __init__(self, bar: QMenuBar, send: Send, acts: Mapping[str, Act | QAction]) -> None:
        """An act that is a ready-made switch needs no entry."""
        self._send = send
        self._groups: Sequence[Group] = ()
        self._undo = self._redo = Action("", None)
        acts = {"undo": lambda: send(self._undo.command), "redo": lambda: send(self._redo.command), **acts}
        self.entries = {
            name: act if isinstance(act, QAction) else action(bar, ENTRIES[name][0], act, ENTRIES[name][1])
            for name, act in acts.items()
        }
        themes = QActionGroup(bar)
        for name in THEMES:
            themes.addAction(self.entries[name]).setCheckable(True)
        menus = {title: self._fill(bar.addMenu(title), names) for title, names in _MENUS.items()}
        self.table, self.share = menus["&Table"], self._fill(QMenu(bar), _SHARING)

    def _fill(self, menu: QMenu, names: str) -> QMenu:
        for name in names.split():
            menu.addSeparator() if name == "|" else menu.addAction(self.entries[name])
        return menu

    def refresh(self, table: Table | None, shown: Table | Replay | None) -> None:
        """`shown` is the game in front, which undo and redo apply to."""
        at_table = table is not None and shown is table
        self._undo, self._redo = (shown.undo, shown.redo) if shown else (Action("Undo", None), Action("Redo", None))
        for name, offered in (("undo", self._undo), ("redo", self._redo)):
            self.entries[name].setText("&" + literal(offered.label))
            self.entries[name].setEnabled(offered.command is not None)
        for name in (*_SHARING.split(), "scoreboard", "report"):
            self.entries[name].setEnabled(table is not None)
        for each in (self.entries["camera"], self.entries["sheet"], self.table.menuAction()):
            each.setEnabled(at_table)
        self.entries["back"].setEnabled(table is not None and not at_table)
        groups = _groups(table) if table and at_table else []
        if groups != self._groups:
            self._groups = groups
            fill_menu(self.table, groups, self._send)
            self._fill(self.table, "| camera")


def _groups(table: Table) -> list[Group]:
    """The buttons are in the menu too, which gives them their keys."""
    listed = {each.name or each.label for group in table.menu for each in group.actions}
    return [Group("", tuple(each for each in table.buttons if (each.name or each.label) not in listed)), *table.menu]
