"""The menu bar."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence

from companion import home, sitting
from gui.widgets import theme
from gui.widgets.controls import Form, Label, action

if TYPE_CHECKING:
    from gui.window import Window

ABOUT = (
    "Trickwatch watches a card table and keeps the score. It sends nothing anywhere.\n\n"
    "It is free software under the GNU Affero General Public License, version 3, and comes with no warranty.\n\n"
    "Your games are kept in {}"
)


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window, bar, key, preferences = window, window.menuBar(), QKeySequence.StandardKey, window.preferences
        self._export = action(
            window, "&Export…", lambda: window.export(window.page.link.sitting) if window.page else None, "Ctrl+E"
        )
        self._table = action(window, "Back to the &table", window.go_back, "Ctrl+B")
        game = bar.addMenu("&Game")
        game.addActions([
            action(window, "&New game…", window.set_up, key.New),
            action(window, "&Same again", window.same_again, "Ctrl+Shift+N"),
            action(window, "&Review photographs…", window.begin_review, "Ctrl+R"),
            action(window, "&History", window.show_history, key.Open),
            self._table,
            self._export,
        ])  # fmt: skip
        game.addSeparator()
        game.addAction(action(window, "&Quit", window.close, "Ctrl+Q"))
        self.undo = action(window, "&Undo", lambda: window.link.do(sitting.undo) if window.link else None, key.Undo)
        self.redo = action(window, "&Redo", lambda: window.link.do(sitting.redo) if window.link else None, key.Redo)
        bar.addMenu("&Edit").addActions([self.undo, self.redo])
        self.commands = bar.addMenu("&Table")
        self.camera = action(window, "&Camera picture", self._apply, "", preferences.get("camera", True))
        self._sounds = action(window, "S&ounds", self._apply, "", preferences.get("sounds", False))
        self._board = action(window, "Full-screen &scoreboard", window.show_scoreboard, "F11")
        view, themes = bar.addMenu("&View"), QActionGroup(window)
        view.addActions([self.camera, self._sounds, self._board])
        view.addSeparator()
        for name in theme.THEMES:
            chosen = name == preferences.get("theme", "system")
            view.addAction(
                themes.addAction(
                    action(window, f"{name.capitalize()} theme", partial(self.set_theme, name), "", chosen)
                )
            )
        about = action(
            window,
            "&About Trickwatch",
            lambda: Form(window, "Trickwatch", "Close", lambda: None, Label(ABOUT.format(home.folder()))),
        )
        bar.addMenu("&Help").addActions([action(window, "Watch the &demo", window.start_demo), about])

    def set_theme(self, name: str) -> None:
        self._window.preferences.set("theme", name)
        theme.apply(name)

    def _apply(self) -> None:
        window = self._window
        window.preferences.set("camera", self.camera.isChecked())
        window.preferences.set("sounds", self._sounds.isChecked())
        window.sounds.on = self._sounds.isChecked()
        if window.page:
            window.page.refresh()

    def refresh(self) -> None:
        page, link = self._window.page, self._window.link
        at_table = page is not None and self._window.pages.currentWidget() is page
        commands = page.commands if page and at_table else []
        if commands != self.commands.actions():
            for old in self.commands.actions():
                self.commands.removeAction(old)
            self.commands.addActions(commands)
        self.commands.setEnabled(at_table)
        self._table.setEnabled(page is not None and not at_table)
        self._export.setEnabled(page is not None)
        self._board.setEnabled(page is not None)
        self.undo.setEnabled(bool(link and link.sitting.snapshot.next_undo))
        self.redo.setEnabled(bool(link and link.sitting.snapshot.next_redo))
