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
    "standings": ("Standin&gs", ""),
    "import": ("&Open a spreadsheet or a game…", "Ctrl+I"),
    "paste": ("&Paste a spreadsheet's cells…", _KEY.Paste),
    "back": ("Back to the &table", "Ctrl+B"),
    "copy": ("&Copy the sheet as a picture", "Ctrl+Shift+C"),
    "print": ("&Print the sheet…", "Ctrl+Shift+P"),
    "pdf": ("Save the sheet as a P&DF…", ""),
    "export": ("&Export…", "Ctrl+E"),
    "quit": ("&Quit", "Ctrl+Q"),
    "undo": ("&Undo", _KEY.Undo),
    "redo": ("&Redo", _KEY.Redo),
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
_SHARING = ["copy", "print", "pdf", "export"]
# Each menu's sections, by the names of their entries. The companion fills the table's.
_MENUS: dict[str, list[list[str]]] = {
    "&Game": [["new", "again", "review", "history", "standings", "import", "back"], ["phones"], _SHARING, ["quit"]],
    "&Edit": [["undo", "redo"], ["paste"]],
    "&Table": [],
    "&View": [["picture", "sounds", "scoreboard"], list(THEMES)],
    "&Help": [["manual", "demo"], ["check", "log", "report"], ["about"]],
}
NO_UNDO = Action("Undo", None)
NO_REDO = Action("Redo", None)


class Menus:
    def __init__(self, bar: QMenuBar, send: Send, acts: Mapping[str, Act | QAction]) -> None:
        """`acts` says what each entry does, by its name. One that is a ready-made switch needs no place in ENTRIES."""
        self._send = send
        self._groups: Sequence[Group] = ()
        self._undo = NO_UNDO
        self._redo = NO_REDO
        own_acts = {"undo": lambda: send(self._undo.command), "redo": lambda: send(self._redo.command)}
        self.entries = {name: _entry(bar, name, act) for name, act in {**own_acts, **acts}.items()}
        themes = QActionGroup(bar)
        for name in THEMES:
            themes.addAction(self.entries[name]).setCheckable(True)
        menus = {title: self._fill(bar.addMenu(title), sections) for title, sections in _MENUS.items()}
        self.table = menus["&Table"]
        self.sharing = [self.entries[name] for name in _SHARING]

    def _fill(self, menu: QMenu, sections: Sequence[Sequence[str]]) -> QMenu:
        for names in sections:
            menu.addSeparator()  # Qt shows none at the top
            menu.addActions([self.entries[name] for name in names])
        return menu

    def refresh(self, table: Table | None, shown: Table | Replay | None) -> None:
        """Enable what can be done now. `shown` is the game in front, which undo and redo apply to."""
        at_table = table is not None and shown is table
        self._undo = shown.undo if shown else NO_UNDO
        self._redo = shown.redo if shown else NO_REDO
        for name, offered in (("undo", self._undo), ("redo", self._redo)):
            self.entries[name].setText("&" + literal(offered.label))
            self.entries[name].setEnabled(offered.command is not None)
        for name in (*_SHARING, "scoreboard", "report"):
            self.entries[name].setEnabled(table is not None)
        self.table.menuAction().setEnabled(at_table)
        self.entries["back"].setEnabled(table is not None and not at_table)
        groups = _groups(table) if table and at_table else []
        if groups != self._groups:
            self._groups = groups
            fill_menu(self.table, groups, self._send)


def _entry(bar: QMenuBar, name: str, act: Act | QAction) -> QAction:
    if isinstance(act, QAction):
        return act
    text, keys = ENTRIES[name]
    return action(bar, text, act, keys)


def _groups(table: Table) -> list[Group]:
    """The table's menu. Its buttons are in it too, which gives them their keys."""
    in_menu = {offered.name or offered.label for group in table.menu for offered in group.actions}
    buttons = [table.main, *table.beside] if table.main else table.beside
    others = tuple(offered for offered in buttons if (offered.name or offered.label) not in in_menu)
    return [Group("", others), *table.menu]
